"""Every message leaves by the outbox, which knows its recipient."""

import ast
from typing import get_args
from xml.etree.ElementTree import fromstring

import pytest

from arbiter.live.plain_moves import PlainMoves
from arbiter.lobby.announcements import DELAY_SECONDS
from arbiter.outbound.message_types import Message
from arbiter.outbound.xml_rendering import Renderer
from components.runtime.xmpp.forms import COMMANDS
from tablehall import Refusal
from tablehall.wire.protocol import DISCO_INFO, NS, PING
from tablehall.wire.xml import element
from tests.arbiter.card_room import seated
from tests.arbiter.stage import DESK
from tests.source import called, nodes


async def test_each_stanza_of_an_evening_was_rendered_from_a_message_to_its_recipient(hall, monkeypatch):
    render, kinds, recipients = Renderer.render, set(), []

    def noting(renderer, message):
        xml = render(renderer, message)
        kinds.add(type(message))
        stanzas = fromstring(f"<all>{xml}</all>")
        recipients.extend((message.to, stanza.get("to")) for stanza in stanzas)
        return xml

    monkeypatch.setattr(Renderer, "render", noting)
    monkeypatch.setattr(PlainMoves, "publish", lambda *_: False)  # Its own test holds it to the very same stanzas.
    hall.sent.clear()
    ana, ben = await hall.pair()
    await ana.says("style picture")
    await ana.says("e4")
    await ben.acts("e5")
    eve, fay = await hall.pair(names=("eve", "fay"))
    for mover, move in ((eve, "e4"), (fay, "e5"), (eve, "d4")):
        await mover.acts(move)
    await ana.says("d4")
    for mover in ben, fay:
        await mover.asks(element("act", "d5", xmlns=NS, seq=mover.state.seq, reply="state"), mover.state.jid)
    await (await hall.person("sam")).joins(ana.state.table)
    await ana.asks(f"<ping xmlns='{PING}'/>", type="get")
    await ana.asks(f"<query xmlns='{DISCO_INFO}'/>", type="get")
    await ana.asks(f"<command xmlns='{COMMANDS}' node='games'/>")
    for payload in (f"<act xmlns='{NS}' seq='x'>e4</act>", "<what xmlns='unknown'/>"):
        with pytest.raises(Refusal):
            await ana.asks(payload)
    for to in (DESK, ana.state.jid):
        await hall.feed(f"<presence from='{ana.bare}' to='{to}' type='subscribe'/>")
    await ben.joins("lobby")
    await seated(hall, "poker", "cat dan")
    await hall.wait(DELAY_SECONDS)

    assert kinds == set(get_args(Message))
    assert [pair for pair in recipients if pair[0] != pair[1]] == []
    assert sorted(to for to, _ in recipients) == sorted(stanza.get("to") for stanza in hall.sent)


def test_only_outbound_writes_xml_and_only_the_outbox_sends():
    def writes_xml(node):
        return (
            isinstance(node, ast.ImportFrom)
            and node.module == "tablehall.wire.xml"
            and {one.name for one in node.names} != {"Xml"}
        )

    source = list(nodes("arbiter"))
    assert {place.split("/")[1] for place, node in source if writes_xml(node)} == {"outbound"}
    senders = {place.partition(":")[0] for place, node in source if called(node) in ("journal.speak", "self.send")}
    assert senders == {"arbiter/outbound/outbox.py", "arbiter/store/journal.py"}


async def test_a_table_holds_no_xml_and_no_words_that_wait_to_be_sent(hall):
    ana, ben, cat = await seated(hall, "poker")
    await cat.commands("board")
    await (await hall.person("sam")).joins(ana.state.table)
    await ben.says("sit out")
    await next(one for one in (ana, ben) if one.state.my_turn).says("call")
    table = hall.hall.tables.own(ana.state.table)
    held = repr([vars(table), vars(table.play)])
    backlogs = hall.hall.updates._unsent[table.id].values()
    assert any(one.lines and not one.is_told for one in backlogs), "some news should be waiting"
    assert [words for words in ("Stencil", "<state", " calls", " sits out") if words in held] == []
