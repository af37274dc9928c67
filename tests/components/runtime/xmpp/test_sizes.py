"""A size is what a server could make of a stanza."""

from xml.sax.saxutils import escape

from hypothesis import given, settings
from hypothesis import strategies as st

from components.runtime.xmpp.sizes import batches, fits, is_too_long, stanza_size, text_size
from tablehall.wire.xml import element

TEXTS = st.text("a \"'<>&\\é€𝄞", max_size=40)


@settings(derandomize=True, deadline=None)
@given(TEXTS)
def test_a_text_is_as_large_as_a_server_that_escapes_everything_makes_it(text):
    assert text_size(text) == len(escape(text, {'"': "&quot;", "'": "&apos;"}).encode())


@settings(derandomize=True, deadline=None)
@given(TEXTS, st.integers(0, 400))
def test_not_scanning_a_short_stanza_changes_no_verdict(text, most):
    stanza = element("a", text)
    assert fits(stanza, most) == (stanza_size(stanza) <= most)


def test_an_account_and_a_resource_each_have_128_bytes():
    account = f"{'a' * 116}@example.net"
    assert not is_too_long(f"{account}/{'/' * 128}")
    assert is_too_long(f"a{account}")
    assert is_too_long(f"ana@example.net/{'é' * 65}")


def test_batches_are_as_full_as_they_may_be_and_a_large_item_goes_alone():
    assert list(batches(["aa", "bb", "c", "dddddd", "e"], 4, len)) == [["aa", "bb"], ["c"], ["dddddd"], ["e"]]
    assert list(batches([], 4, len)) == [[]]
