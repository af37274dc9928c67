"""Which messages become calls, and what those calls know."""

import pytest

from arbiter.commands.table.talk import TALK
from arbiter.inbound.admission import CALLS
from arbiter.inbound.dispatcher import Dispatcher
from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tablehall.wire.protocol import DISCO_ITEMS, NS, PING
from tests.arbiter.stage import ARBITER


@pytest.fixture
def calls(monkeypatch):
    taken = []
    monkeypatch.setattr(Dispatcher, "take", lambda _, call: taken.append(call))
    return taken


async def test_a_call_has_the_senders_own_words_and_what_they_correct_and_their_age(hall, calls):
    extra = "<replace xmlns='urn:xmpp:message-correct:0' id='m0'/><delay xmlns='urn:xmpp:delay' stamp='2020-01-01'/>"
    await (await hall.person("ana")).says("> resign\ne4", extra=extra)
    [call] = calls
    assert (call.words, call.replaces, call.age > 3600) == ("e4", "m0", True)


async def test_an_encrypted_message_reaches_the_desk_without_words(hall, calls):
    ana = await hall.person("ana")
    await ana.says("This is OMEMO", extra="<encrypted xmlns='urn:xmpp:omemo:2'/>")
    await hall.note(room_notes.Said(room="lobby", jid=ana.jid, id="1", text="", encrypted=True))
    assert [(call.words, call.encrypted) for call in calls] == [("", True)] * 2


async def test_a_mere_quote_is_nothing_in_chat_and_talk_in_a_room(hall):
    ana = await hall.person("ana")
    assert await ana.says("> resign") == ""
    await hall.note(room_notes.Said(room="lobby", jid=ana.jid, id="1", text="", quote="> resign"))
    assert [note.text for note in hall.notes(room_notes.Talk)] == ["> resign"]


@pytest.mark.parametrize(
    ("query", "to"),
    [(f"<state xmlns='{NS}'/>", f"gone234@{ARBITER}"), (f"<query xmlns='{DISCO_ITEMS}'/>", ARBITER)],
)
async def test_queries_count_as_commands_but_a_ping_is_always_answered(strict_hall, query, to):
    eve = await strict_hall.person("eve")
    for _ in range(CALLS.account.count):
        strict_hall.receive(f"<iq from='{eve.jid}' to='{to}' type='get' id='q'>{query}</iq>")
    with pytest.raises(Refusal, match=r"Too many commands\. Try again in 1 s"):
        await eve.asks(query, to, "get")
    await eve.asks(f"<ping xmlns='{PING}'/>", type="get")
    await (await strict_hall.person("ana")).asks(f"<query xmlns='{DISCO_ITEMS}'/>", ARBITER, "get")


async def test_quotes_are_screened_and_limited_like_other_talk(strict_hall):
    eve = await strict_hall.person("eve")
    for id in [0, *range(CALLS.account.count)]:
        await strict_hall.note(room_notes.Said(room="lobby", jid=eve.jid, id=str(id), text="", quote="> buy"))
    assert [talk.id for talk in strict_hall.notes(room_notes.Talk)] == [str(id) for id in range(TALK.account.count)]
    warnings = [tell.notice.text.partition(".")[0] for tell in strict_hall.notes(room_notes.Tell)]
    assert warnings == ["Too many messages", "Too many commands"]
