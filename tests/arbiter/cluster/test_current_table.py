"""A player's current table follows them, even if the lobby has missed the note that told of it."""

import pytest

from arbiter.cluster.player_rerouting import DOUBT_SECONDS
from arbiter.live.current_table import TurnedTo
from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.stage import ARBITER, FOOLS_MATE, play

GAME = "chess 60+0 white"


@pytest.fixture
async def hall(tmp_path):
    async with troupe(f"sqlite:///{tmp_path / 'hall.db'}") as stage:
        yield stage


async def finished_game(hall, *names):
    people = await hall.pair(GAME, names)
    await play(*people, FOOLS_MATE)
    return people


async def restart_lobby(hall):
    hall.arbiters.pop(ARBITER).hall.lifecycle.close()
    await hall.hall.journal.flush()
    await hall.launch(ARBITER)


async def unheard_rematch_after_another_game(hall):
    """A shard starts the rematch, in which Ben is to move. His current table stays that of his game with Cat."""
    ana, ben = await finished_game(hall, "ana", "ben")
    table = ben.state.jid
    await finished_game(hall, "cat", "ben")
    hall.hall.rpc._handlers[TurnedTo].clear()
    for person in ana, ben:
        await person.says("rematch", to=table)
    assert (ben.state.jid, ben.state.my_turn) == (table, True)
    return ana, ben


async def test_a_move_needs_no_question_after_a_restart_of_the_lobby(hall):
    ana, ben = await unheard_rematch_after_another_game(hall)
    await restart_lobby(hall)
    await ben.says("e4")
    assert ana.state.my_turn, ben.read


async def test_nor_after_a_long_outage(hall):
    ana, ben = await unheard_rematch_after_another_game(hall)
    await hall.freeze(ARBITER)
    for _ in range(3):
        await hall.wait(DOUBT_SECONDS)
    await hall.launch(ARBITER)
    await ben.says("e4")
    assert ana.state.my_turn, ben.read


@pytest.mark.parametrize("has_ended", [False, True], ids=["a table chosen since", "one that has ended much later"])
async def test_a_restart_does_not_turn_a_player_back_to_a_table_that_they_have_turned_from(hall, has_ended):
    ana, ben = await finished_game(hall, "ana", "ben")
    for person in ana, ben:
        await person.says("rematch", to=person.state.jid)
    await play(ben, ana, "d4 d5")
    _, cat = await hall.pair(GAME, ("ben", "cat"))
    if has_ended:
        await play(ben, cat, FOOLS_MATE)
        await hall.wait(2 * DOUBT_SECONDS)
    await restart_lobby(hall)
    await ben.says("e4")
    assert not ana.state.my_turn
