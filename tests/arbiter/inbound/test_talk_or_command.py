"""Commands that are also everyday words, said in a room."""

import pytest

from components.runtime.xmpp import room_notes


def heard(hall):
    """What the room heard, and the kinds of answer that the speaker got."""
    return [talk.text for talk in hall.notes(room_notes.Talk)], [
        tell.notice.kind for tell in hall.notes(room_notes.Tell)
    ]


@pytest.mark.parametrize(
    "words",
    [
        *("say what?", "Say who is winning", "say", "help me", "Help!", "?", "stop", "Stop.", "stop that"),
        *("back", "come back", "back soon", "top", "top 2", "top pair", "call me later"),
        *("block", "Blocked!", "block it"),
    ],
)
async def test_table_talk_is_passed_on_whole_and_does_nothing(hall, words):
    ana, _ = await hall.pair("poker")
    await ana.says_in(ana.state.table, words)
    assert heard(hall) == ([words], [])
    assert not hall.hall.profiles[ana.bare].preferences.stopped


@pytest.mark.parametrize(("words", "kind"), [("Help", "help"), ("help resign", "help"), ("top chess", "top")])
async def test_what_can_only_be_a_command_is_one_at_a_table(hall, words, kind):
    ana, _ = await hall.pair()
    await ana.says_in(ana.state.table, words)
    assert heard(hall) == ([], [kind])


@pytest.mark.parametrize("words", ["resign", "e4"])
async def test_say_speaks_what_would_otherwise_be_done(hall, words):
    ana, ben = await hall.pair()
    await ana.says_in(ana.state.table, f"say {words}")
    assert (heard(hall), ben.state.seq) == (([words], []), 1)


async def test_back_is_a_command_for_someone_who_sits_out(hall):
    ana, ben = await hall.pair("poker")
    await ana.says("sit out")
    await ana.says_in(ana.state.table, "Back!")
    assert "ana is back" in "\n".join(ben.bodies)
    assert heard(hall) == ([], [])


async def test_the_lobby_takes_a_plain_stop_and_says_that_it_did(hall):
    ana = await hall.person("ana")
    for words in ("stop!", "top!", "top", "stop"):
        await ana.says_in("lobby", words)
    assert heard(hall) == (["stop!", "top!"], ["top", "stopped"])
    assert 'took "stop" as a command' in (text := hall.notes(room_notes.Tell)[-1].notice.text)
    assert '"unblock"' in text


async def test_a_bare_number_is_talk_in_a_room_and_a_bet_in_chat(hall):
    mover = max(await hall.pair("poker"), key=lambda player: player.state.my_turn)
    await mover.says_in(mover.state.table, "12")
    assert [talk.text for talk in hall.notes(room_notes.Talk)] == ["12"]
    await mover.says("14")
    assert max((await mover.looks_at(mover.state.jid)).view["bets"]) == 14
