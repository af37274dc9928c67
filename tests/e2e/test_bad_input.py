"""Forged and malformed stanzas, sent by ordinary users, change nothing."""

from dataclasses import replace

import pytest

from components.runtime.xmpp import login_notes, notes, room_notes
from tablehall import Refusal
from tablehall.wire.protocol import CHESSPARK, NS, write_state
from tablehall.wire.xml import element
from tests.lab.person import FAR, HALL, LOGIN
from tests.lab.tables import start, types

ARBITER, ROOMS = f"arbiter.{HALL}", f"rooms.{HALL}"


async def settled(*people):
    """Waits until the hall has read all that these people sent, and they have all that it sent."""
    for person in people:
        for component in (LOGIN, ROOMS, ARBITER, ROOMS):
            assert await person.reaches(component)


async def test_forged_notes_neither_move_a_piece_nor_speak_in_a_room(lab, ana, ben):
    table, eve = await start(ana, ben, "chess white"), await lab.person("eve", FAR)
    await ana.joins(table.room)
    forged = replace(table, seq=99, status="finished")
    part = room_notes.Part(to=None, body="Forged.", state=forged)

    for room in table.table, table.room:
        for to, note in [
            (ARBITER, room_notes.Said(room=room, jid=ana.jid, id="1", text="resign")),
            (ROOMS, room_notes.Update(room=room, parts=[part], playing=[])),
            (ROOMS, room_notes.Deny(room=room, jid=ana.jid, text="Forged.")),
        ]:
            eve.send(element("message", notes.write(note), to=to))
    await settled(eve, ana)

    assert "Forged" not in ana.transcript
    assert (await ana.looks()).seq == table.seq
    await types(ana, "e4", ben, to=table.room)


async def test_a_forged_login_makes_nobody_a_member(lab, ana):
    eve, ghost = await lab.person("eve"), f"ghost@{FAR}"
    eve.send(element("message", element("member-login", xmlns=CHESSPARK, jid=f"{ghost}/desk"), to=ARBITER))
    eve.send(element("message", notes.write(login_notes.Seen(jid=f"{ghost}/desk")), to=LOGIN))
    await settled(eve)
    who = await ana.commands("who")
    assert "ghost" not in f"{who.text} {who.data}"
    assert (await ana.commands(f"challenge {ghost} chess")).data["presence"] == "invited"


async def test_a_room_does_not_pass_on_a_state_that_an_occupant_wrote(lab, ana, ben):
    table = await start(ana, ben, "chess white")
    eve, sam = await lab.person("eve"), await lab.person("sam")
    await eve.joins(table.room)
    await sam.joins(table.room)

    forged = write_state(replace(table, seq=99))
    eve.send(element("message", element("body", "look at this"), forged, type="groupchat", to=table.room))

    await sam.hears("look at this")
    assert {state.seq for state in sam.states} == {table.seq}


async def test_malformed_requests_are_refused(ana, ben):
    table = await start(ana, ben, "chess white")
    for payload in [
        element("act", xmlns=NS),
        element("act", element("move", "e4"), xmlns=NS, seq=table.seq),
        element("act", "e4", xmlns=NS, seq="first"),
        element("act", "e4", xmlns=NS, seq="-1"),
        element("act", "e4", xmlns=NS, seq="9" * 5000),
        element("act", "e4" * 20_000, xmlns=NS),
        element("act", "--", xmlns=NS, seq=table.seq),
        element("move", "e4", xmlns=NS),
    ]:
        with pytest.raises(Refusal):
            await ana.asks(table.jid, payload, "set")
    with pytest.raises(Refusal) as refused:
        await ana.looks(f"nowhere@{ARBITER}")
    assert refused.value.condition == "not-found"
    assert (await ana.looks()).seq == table.seq


async def test_nonsense_in_chat_is_pointed_to_help(ben):
    ben.says("</body> what's <this> &amp; that?")
    await ben.hears("help")


ODD_XML = [
    "<stream:odd/>",
    "<undeclared:x/>",
    "<x xmlns='odd' xmlns:p='q'><p:y p:a='1'/></x>",
    "<xml:x xml:odd='1'/>",
    "<x xmlns='a}b{c'/>",
    "<x xmlns=''/>",
    "<x xmlns='odd'>" + "<x>" * 200 + "</x>" * 201,
]


async def test_no_xml_that_a_server_passes_on_costs_a_component_its_link(lab, ana):
    connections = [lab.log(part).count("Connected as") for part in lab.components]
    for xml in ODD_XML:
        eve = await lab.person("eve")  # Her own server may close her stream.
        for part in lab.components:
            eve.send(f"<message to='{part}.{HALL}' type='chat'><body>help</body>{xml}</message>")
        await eve.reaches(LOGIN)
    for part in lab.components:
        await ana.waits_for(f"{part}.{HALL}")
    assert [lab.log(part).count("Connected as") for part in lab.components] == connections
