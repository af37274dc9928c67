"""Normal forms and parts of XMPP addresses."""

import pytest

from tablehall._failure import UsageError
from tablehall.wire.address import bare, domain, endpoint, local, names, normalise, resource


def test_case_is_folded_everywhere_but_in_the_resource():
    assert normalise("Ana@Example.NET/Phone") == "ana@example.net/Phone"
    assert normalise("ZOË@example.net") == normalise("zoe\u0308@example.net") == "zoë@example.net"


@pytest.mark.parametrize("name", ["Zoe 🎲", "♟\ufe0f", "👩\u200d💻", "\U0001fa77", "Ana's שלום 2", "\ufb01", "a/b@c"])
def test_a_resource_is_kept_as_its_server_gave_it(name):
    assert normalise(f"Ana@example.net/{name}") == f"ana@example.net/{name}"


@pytest.mark.parametrize("name", ["a\0b", "a\nb", "\ud800", "\uffff", "🎲" * 256])
def test_a_resource_holds_only_text_and_not_too_much(name):
    assert normalise(f"ana@example.net/{name}") is None


@pytest.mark.parametrize("words", ["", "@", "ana@", "@example.net", "a b@example.net", "a@b@c", "ana@example.net/"])
def test_what_is_no_address_has_no_normal_form(words):
    assert normalise(words) is None


@pytest.mark.parametrize(
    ("address", "parts"),
    [
        ("ana@example.net/phone", ("ana@example.net", "ana", "example.net", "phone")),
        ("example.net", ("example.net", "", "example.net", "")),
        ("example.net/bo@example.org", ("example.net", "", "example.net", "bo@example.org")),
        ("lobby@rooms.example.org/a/b@c", ("lobby@rooms.example.org", "lobby", "rooms.example.org", "a/b@c")),
    ],
)
def test_an_address_splits_at_its_first_slash(address, parts):
    assert (bare(address), local(address), domain(address), resource(address)) == parts


def test_an_endpoint_splits_at_its_last_colon():
    assert (endpoint("localhost:5222"), endpoint("[::1]:65535")) == (("localhost", 5222), ("::1", 65535))


@pytest.mark.parametrize("words", ["localhost", ":5222", "[]:5222", "localhost:0", "localhost:65536", "localhost:-1"])
def test_an_endpoint_needs_a_host_and_a_port(words):
    with pytest.raises(UsageError, match="HOST:PORT"):
        endpoint(words)


def test_a_seat_is_called_by_its_local_part_only_for_a_reader_on_its_domain():
    seats = ["ana@near.example", "ben@near.example", None, "ana@far.example", "bot.example"]
    assert names(seats, "ben@near.example/phone") == ["ana", "ben", "", "ana@far.example", "bot.example"]
    assert names(seats, "far.example") == ["ana@near.example", "ben@near.example", "", "ana", "bot.example"]
    assert names(seats, "bot.example") == names(seats, None) == [seat or "" for seat in seats]
