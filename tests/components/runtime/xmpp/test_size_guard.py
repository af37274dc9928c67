"""No component writes a stanza that is too large, or echoes what could make one."""

import pytest

from components.rooms.service import Rooms
from components.runtime import metrics
from components.runtime.xmpp.sizes import MOST_STANZA_BYTES
from login.service import Login
from tablehall.wire.protocol import PING, read_refusal
from tablehall.wire.xml import copies, element
from tests.components.runtime.wire import wired

ANA = "ana@far.example/phone"
QUOTES = '"' * (MOST_STANZA_BYTES // 6)  # Far below the limit as we write them, and over it as a server does.


@pytest.fixture(params=[Login, Rooms])
async def wire(request, tmp_path):
    async with wired(tmp_path, request.param) as wire:
        yield wire


def dropped():
    return next(metrics.OVERSIZED.collect()).samples[0].value


def ping(wire, id="p1", sender=ANA):
    wire.feed(element("iq", element("ping", xmlns=PING), type="get", id=id, from_=sender, to=wire.component.jid))
    return wire.take()


async def test_a_message_that_is_too_large_is_logged_and_counted_in_place_of_being_sent(wire, caplog):
    before = dropped()
    wire.component.send(element("message", QUOTES, to=ANA))
    wire.component.send(copies(element("message", QUOTES), [ANA, ANA]))
    assert wire.take() == []
    assert dropped() == before + 2
    assert caplog.text.count("Dropped a message") == 2


async def test_copies_are_measured_one_by_one(wire):
    wire.component.send(copies(element("message", QUOTES[100:]), [ANA] * 3))
    assert len(wire.take()) == 3


async def test_an_answer_that_is_too_large_becomes_a_refusal(wire):
    wire.component.send(element("iq", QUOTES, type="result", id="a'>b", from_=wire.component.jid, to=ANA))
    [answer] = wire.take(ANA)
    assert (answer.get("id"), answer.get("from")) == ("a'>b", wire.component.jid)
    assert read_refusal(answer).condition == "unavailable"


async def test_a_request_whose_id_is_too_long_to_echo_is_ignored(wire):
    before = dropped()
    assert [answer.get("id") for answer in ping(wire, "'" * 1_000)] == ["'" * 1_000]
    assert ping(wire, "'" * 100_000) == []
    assert dropped() == before


async def test_the_long_id_of_a_message_is_cut(wire):
    wire.feed(element("message", element("body", "hi"), id="'" * 100_000, from_=ANA, to=wire.component.jid))
    assert [answer.get("id") for answer in wire.take(ANA)] == ["'" * 1_000]


async def test_an_address_that_is_too_long_is_told_so_and_its_errors_are_not_answered(wire):
    sender = f"{'a' * 200}@far.example/phone"
    [answer] = ping(wire, sender=sender)
    assert read_refusal(answer).condition == "forbidden"
    wire.feed(element("presence", type="error", from_=sender, to=wire.component.jid))
    assert wire.take() == []
