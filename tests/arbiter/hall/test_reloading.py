"""Memory that is dropped and loaded again, while people go on asking."""

import asyncio

import pytest
from sqlalchemy.exc import OperationalError

from arbiter.hall import lifecycle
from components.runtime.xmpp import notes, room_notes
from tablehall.wire.protocol import CHESSPARK
from tests.arbiter.card_room import audit, seated, to_act
from tests.arbiter.stage import ARBITER, DESK, FOOLS_MATE, LOGIN, ROOMS, play


@pytest.fixture(autouse=True)
def _reload_at_once(monkeypatch):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)


def chat(person, words):
    return f"<message from='{person.jid}' to='{DESK}' type='chat'><body>{words}</body></message>"


async def lose(hall, stanza, just_before=""):
    """Takes a stanza whose commit fails. Another may arrive in the same turn of the event loop as that news."""
    commit = asyncio.get_running_loop().create_future()
    hall.database.run = lambda work: commit
    hall.receive(stanza)
    await asyncio.sleep(0)
    del hall.database.run
    commit.set_exception(OperationalError("", None, Exception("the disk is full")))
    if just_before:
        hall.receive(just_before)
    await asyncio.sleep(0)
    assert not hall.hall.journal.is_loaded


async def test_a_command_that_was_about_to_start_builds_nothing_on_a_lost_commit(hall):
    people = await seated(hall, "poker", "ana ben")
    cat = await hall.person("cat")
    await cat.says("chips")
    await lose(hall, chat(to_act(people), "fold"), just_before=chat(cat, f"sit {people[0].state.table}"))
    await hall.settle()
    assert await audit(hall) == []
    assert "cannot store" in cat.read


@pytest.mark.parametrize("news", ["left", "hello"])
async def test_the_flop_of_a_lost_commit_is_shown_to_nobody(hall, news):
    ana, ben = people = await seated(hall, "poker", "ana ben")
    await to_act(people).says("call")
    await ana.joins(table := ana.state.table)
    await lose(hall, chat(ben if ben.state.my_turn else ana, "check"))
    note = room_notes.Left(room=table, jid=ana.jid) if news == "left" else notes.Hello()
    await hall.feed(notes.message(ROOMS, ARBITER, note))
    assert not any(state.view["board"] for person in people for state in person.states)


async def test_nobody_can_claim_against_a_player_whose_return_was_not_stored(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5 d4")
    await ben.log("logout")
    news = f"<member-login xmlns='{CHESSPARK}' jid='{ben.jid}'/>"
    await lose(hall, f"<message from='{LOGIN}' to='{ARBITER}'>{news}</message>")
    await hall.settle()
    await hall.wait(100)
    assert "has not left" in await ana.says("claim")


async def test_a_sweep_does_not_take_the_profile_of_someone_who_is_being_answered(hall):
    ana = await hall.person("ana")
    await ana.says("chips")
    hall.hall.profile_sweep.run()
    hall.receive(chat(ana, "challenge ben@example.net chess"))
    hall.hall.profile_sweep.run()
    await hall.settle()
    assert "You have challenged" in ana.read


async def old_game(hall):
    """Ana, someone else, and the table of a game of hers that has left memory."""
    ana, ben = await hall.pair()
    await play(ana, ben, FOOLS_MATE)
    await hall.wait(1000)
    return ana, await hall.person("eve"), ana.state.table


async def test_watching_an_old_game_does_not_undo_its_players_choice_of_table(hall):
    ana, eve, old = await old_game(hall)
    await hall.pair(names=("ana", "cat"))
    chosen = ana.state.table
    await hall.pair(names=("ana", "dan"))
    await ana.says(f"board {chosen}")
    await eve.says(f"watch {old}")
    await ana.says("e4")
    assert (ana.state.table, ana.state.view["last"]) == (chosen, "e2e4")


@pytest.mark.parametrize("words", ["rematch", "board"])
async def test_watching_an_old_game_does_not_make_it_its_players_latest(hall, words):
    ana, eve, old = await old_game(hall)
    _, cat = await hall.pair(names=("ana", "cat"))
    await play(ana, cat, FOOLS_MATE)
    await eve.says(f"watch {old}")
    await ana.says(words)
    assert ana.state.table == cat.state.table
