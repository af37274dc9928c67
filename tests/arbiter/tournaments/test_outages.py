"""The hall's own outages cost nobody a game, or the news of one."""

import pytest

from arbiter.live.changes import RECONNECTING_SECONDS
from arbiter.table.play import FIRST_MOVE_SECONDS
from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.stage import ARBITER
from tests.arbiter.tournaments.evening import entered, started

SWISS = "swiss 1 chess 5+3"


@pytest.mark.parametrize(("since", "points"), [(0, 1), (RECONNECTING_SECONDS, 0)])
async def test_a_waiting_player_who_seems_logged_out_soon_after_a_restart_does_not_forfeit(hall, since, points):
    evening = await entered(hall, SWISS, "ana ben")
    await hall.wait(1)
    await hall.crash()
    await hall.wait(since)
    await evening.start()
    await hall.wait(FIRST_MOVE_SECONDS + 1)
    assert sum((await evening.points()).values()) == points


async def test_nor_does_one_whose_connection_the_restart_has_cut_at_the_board(hall):
    [(_, black)] = (evening := await started(hall, SWISS, "ana ben")).boards
    await hall.wait(1)
    await hall.crash()
    await black.log("logout")
    await hall.wait(FIRST_MOVE_SECONDS + 1)
    assert (await evening.points())[black.bare.partition("@")[0]] == 1


async def test_a_game_that_ends_before_the_lobbys_death_is_noticed_is_shown_to_its_players(tmp_path):
    async with troupe(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        evening = await started(hall, SWISS, "ana ben")
        await hall.freeze(ARBITER, FIRST_MOVE_SECONDS + 1)
        for player in evening.players:
            assert player.state.status == "finished"
            assert "by forfeit" in player.read
