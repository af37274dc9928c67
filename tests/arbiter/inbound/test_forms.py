"""Commands from a client's menu."""

import pytest

from components.runtime.xmpp import room_notes
from components.runtime.xmpp.forms import COMMANDS, DATA, Order
from tablehall import Refusal
from tablehall.wire.protocol import DISCO_INFO, DISCO_ITEMS
from tablehall.wire.xml import element
from tests.arbiter.stage import DESK, ROOMS, play
from tests.arbiter.vocabulary import VOCABULARY


async def run(person, node, action=None, session=None, **values):
    fields = [element("field", element("value", value), var=name) for name, value in values.items()]
    form = element("x", *fields, xmlns=DATA, type="submit") if values else None
    return (await person.asks(element("command", form, xmlns=COMMANDS, node=node, action=action, sessionid=session)))[0]


async def test_every_command_is_on_the_menu_and_either_runs_or_shows_its_form(hall):
    ana = await hall.person("ana")
    menu = await ana.asks(f"<query xmlns='{DISCO_ITEMS}' node='{COMMANDS}'/>", DESK, "get")
    for command, item in zip(VOCABULARY.commands, menu[0], strict=True):
        info = await ana.asks(element("query", xmlns=DISCO_INFO, node=item.get("node")), DESK, "get")
        assert info.find(".//{*}identity").get("type") == "command-node"
        answer = await run(ana, item.get("node"))
        asked = [parameter for parameter in command.parameters if parameter.in_form]
        assert answer.get("status") == ("executing" if asked else "completed")
        fields = [(field.get("var"), field.find("{*}required") is None) for field in answer.iterfind(".//{*}field")]
        assert fields == [(parameter.name, parameter.optional) for parameter in asked]


@pytest.mark.parametrize("action", ["complete", None], ids=["Gajim", "Profanity"])
async def test_a_filled_form_does_what_typing_does_and_the_game_comes_as_chat(hall, action):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    session = (await run(ana, "challenge")).get("sessionid")
    done = await run(ana, "challenge", action, session, GAME="chess 5+3 white", ADDRESS=ben.bare)
    assert (done.get("status"), done.get("sessionid")) == ("completed", session)
    assert done.find("{*}note").get("type") == "info"
    await ben.says("accept")
    assert "Your turn" in ana.read


async def test_a_refusal_is_a_note_that_says_what_to_do(hall):
    note = (await run(await hall.person("ana"), "challenge", ADDRESS="ben", GAME="chess")).find("{*}note")
    assert note.get("type") == "error"
    assert "is not an address" in note.text


async def test_a_cancelled_form_does_nothing(hall):
    ana = await hall.person("ana")
    assert (await run(ana, "open", "cancel", GAME="poker")).get("status") == "canceled"
    assert ana.states == []


@pytest.mark.parametrize(
    ("node", "action", "text"), [("e4", None, "x"), ("say", "prev", "x"), ("say", None, "x" * 3000)]
)
async def test_a_request_that_no_form_could_make_is_an_error(hall, node, action, text):
    with pytest.raises(Refusal, match=r"item-not-found|bad-request|too long"):
        await run(await hall.person("ana"), node, action, TEXT=text)


async def test_a_rooms_menu_acts_on_its_table_and_is_answered_through_the_room(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5")
    table = ana.state.table
    order = Order(sender=ana.jid, to=f"{table}@{ROOMS}", id="1", node="resign", session="s", words="resign")
    await hall.note(room_notes.Ordered(room=table, order=order))
    assert ben.state.status == "finished"
    assert [(note.order, note.failed) for note in hall.notes(room_notes.Completed)] == [(order, False)]
