"""A mistyped command in a room is passed on as talk, and its speaker alone is told what to type."""

import pytest

from arbiter.inbound.room_hints import HINTS
from components.runtime.xmpp import room_notes
from tests.arbiter.card_room import to_act
from tests.arbiter.stage import play

TALK = [
    *("hello all", "good game", "game", "move", "what the hell", "hell", "yes", "no", "ok", "10 minutes", "never mind"),
    *("play nice everyone", "watch out", "watch closely", "challenge accepted", "block party", "history repeats"),
    *("top pair", "stop that", "call me later", "say what?", "well played", "play on", "back soon"),
    *("who is winning", "who cares", "sit down", "open your eyes", "resign already", "please resign", "help me"),
    *("I love chess", "chess is hard", "play fast", "draw your own conclusions", "standing by", "nice table", "thanks"),
]


async def hint_for(hall, person, room, words):
    """Says the words in a room, sees that they were passed on, and returns the notice that the speaker got."""
    hall.sent.clear()
    await person.says_in(room, words)
    assert [talk.text for talk in hall.notes(room_notes.Talk)] == [words]
    tells = hall.notes(room_notes.Tell)
    assert all((tell.jid, tell.notice.kind) == (person.jid, "hint") for tell in tells)
    return tells[0].notice if tells else None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("chalenge ben", "challenge ben@example.net chess"),
        ("seek ches 5+3", "seek chess 5+3"),
        ("hlep", "help"),
        ("play blitz", "play chess blitz"),
        ("blitz anyone?", "seek chess blitz"),
    ],
)
async def test_the_hint_is_a_command_that_the_room_takes(hall, typed, meant):
    ana, _ = await hall.person("ana"), await hall.person("ben")
    assert (await hint_for(hall, ana, "lobby", typed)).data["words"] == meant
    assert (hall.hall.challenges.sent_by(ana.bare), ana.states) == ([], [])
    await ana.says_in("lobby", meant)
    assert len(hall.notes(room_notes.Talk)) == 1


@pytest.mark.parametrize(
    ("typed", "fault"),
    [("seek chess 500+3", "180 minutes"), ("challenge zed", '"zed" is not an address'), ("seek", "GAME is missing")],
)
async def test_a_misused_command_is_told_what_is_wrong(hall, typed, fault):
    assert fault in (await hint_for(hall, await hall.person("ana"), "lobby", typed)).text


async def test_ordinary_talk_gets_no_hint_in_the_lobby_or_at_a_table(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5")
    idle, table = await hall.person("cem"), ana.state.table
    for words in TALK:
        assert await hint_for(hall, idle, "lobby", words) is None, words
        assert await hint_for(hall, ana, table, words) is None, words


@pytest.mark.parametrize(("typed", "meant"), [("yes", "accept"), ("no thanks", "decline"), ("resing", "resign")])
async def test_an_answer_or_a_typo_at_a_table_changes_nothing_and_gets_the_word(hall, typed, meant):
    ana, ben = await hall.pair()
    await ben.says("draw")
    table = hall.hall.tables.own(ana.state.table)
    assert (await hint_for(hall, ana, table.id, typed)).data["words"] == meant
    await hint_for(hall, ana, table.id, "yes")
    assert (table.status, table.state.offer.kind) == ("playing", "draw")


async def test_a_bare_number_gets_the_prompt_only_on_ones_turn(hall):
    people = await hall.pair("poker")
    mover, table = to_act(people), people[0].state.table
    [other] = [one for one in people if one is not mover]
    assert "raise 4 to 200" in (await hint_for(hall, mover, table, "30")).text
    assert await hint_for(hall, other, table, "30") is None


async def test_hints_are_rationed_and_the_talk_goes_on(strict_hall):
    ana = await strict_hall.person("ana")
    hints = [await hint_for(strict_hall, ana, "lobby", "hlep") for _ in range(HINTS.count + 2)]
    assert sum(map(bool, hints)) == HINTS.count
