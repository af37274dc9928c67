"""An arena, as its players meet it."""

import pytest

from arbiter.tournaments import model
from tablehall import Refusal
from tests.arbiter.stage import play
from tests.arbiter.tournaments.evening import started

ARENA = "arena 10 chess 5+3"
SEVEN_MOVES = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3"


def met(arena):
    return {frozenset(player.bare.partition("@")[0] for player in board) for board in arena.boards}


async def test_players_are_paired_again_after_a_rest_and_not_with_the_same_opponent(hall):
    arena = await started(hall, ARENA)
    first = met(arena)
    await arena.play_round()
    assert "you gain 2 points, and have 2" in arena.players[0].read
    assert not arena.boards
    await hall.wait(3)
    assert len(first) == len(met(arena)) == 2
    assert not first & met(arena)


async def test_two_alone_play_on_and_a_streak_doubles_points_through_a_restart(hall):
    arena = await started(hall, ARENA, "ana ben")
    ana, ben = arena.players
    for _ in range(3):
        await arena.play_round()
        await hall.crash()
        await ana.log("login")
        await ben.log("login")
        await hall.wait(3)
    assert await arena.points() == {"ana": 8, "ben": 0}
    assert "1. ana (on a streak): 8" in await ana.says("standings")


async def test_berserk_halves_a_clock_through_a_restart_and_wins_a_point_more(hall):
    arena = await started(hall, ARENA, "ana ben")
    [(white, black)] = arena.boards
    await white.says("berserk")
    assert "ana goes berserk" in black.read
    assert "already" in await white.says("berserk")
    await hall.crash()
    await play(white, black, SEVEN_MOVES)
    assert (black.state.view["berserk"], black.state.view["clocks"]) == ([0], [150_000, 315_000])
    assert "only before your first move" in await black.says("berserk")
    await black.says("resign")
    await hall.crash()
    await hall.wait(1)
    assert await arena.points() == {"ana": 3, "ben": 0}


@pytest.mark.parametrize("words", ["arena 10 chess 0+5", "arena 10 chess 5d3", "round-robin chess 5+3"])
async def test_there_is_no_berserk_elsewhere(hall, words):
    [(white, _)] = (await started(hall, words, "ana ben")).boards
    with pytest.raises(Refusal, match="Berserk is for arenas"):
        await white.acts("berserk")


async def test_a_short_draw_scores_nothing_and_its_players_are_told_why(hall):
    arena = await started(hall, ARENA, "ana ben")
    for player in arena.players:
        await player.says("draw")
    assert "A draw before move 10 scores nothing" in player.read
    assert await arena.points() == {"ana": 0, "ben": 0}


async def test_a_player_pauses_and_comes_back_and_another_enters_late(hall):
    arena = await started(hall, ARENA, "ana ben")
    ana = arena.players[0]
    await ana.says("withdraw")
    await arena.play_round()
    await hall.wait(3)
    assert not arena.boards
    assert "ana (paused): 2" in await ana.says("standings")
    arena.players.append(cat := await hall.person("cat"))
    for player in (ana, cat):
        await player.says(f"join {arena.id}")
    await hall.wait(1)
    assert [("cat" in pair) for pair in met(arena)] == [True]


async def test_a_no_show_loses_and_is_paused(hall):
    arena = await started(hall, ARENA, "ana ben")
    await arena.players[0].says("e4")
    await hall.wait(61)
    await hall.wait(3)
    assert arena.players[1].notices("withdrawn")[-1].data["may_return"]
    assert (await arena.points(), arena.boards) == ({"ana": 2, "ben": 0}, [])


async def test_someone_offline_is_not_paired_and_after_a_minute_is_paused(hall):
    arena = await started(hall, ARENA, "ana ben cat")
    await arena.players[2].log("logout")
    await arena.play_round()
    await hall.wait(3)
    assert not arena.boards
    await hall.wait(60)
    assert met(arena) == {frozenset(("ana", "ben"))}
    assert [one.status for one in arena.tournament.entrants.values()] == ["in", "in", "withdrawn"]


async def test_no_game_begins_just_before_the_bell_and_one_that_ends_after_it_does_not_count(hall):
    arena = await started(hall, "arena 10 chess 20+0")
    early, late = arena.boards
    for board in (early, late):
        await play(*board, "e4 e5")
    await hall.wait(500)
    await early[1].says("resign")
    await hall.wait(3)
    assert early[0].notices("last-call")
    assert "no more entries" in await (await hall.person("eve")).says(f"join {arena.id}")
    await hall.wait(97)
    assert late[0].notices("bell")
    assert early[0].notices("tournament-ended")[0].data["rank"] == 1
    await late[1].says("resign")
    await hall.wait(3)
    assert sorted((await arena.points()).values()) == [0, 0, 0, 2]


async def test_downtime_is_given_back_to_the_bell(hall):
    arena = await started(hall, "arena 10 chess 20+0", "ana ben")
    await hall.wait(300)
    await hall.crash(down=3600)
    await hall.wait(290)
    assert (await arena.standings())["status"] == "playing"
    await hall.wait(10)
    assert (await arena.standings())["status"] == "finished"


async def test_an_organisers_pause_stops_the_pairing_and_the_bell(hall):
    arena = await started(hall, ARENA, "ana ben")
    await arena.organiser.commands(f"pause tournament {arena.id}")
    await arena.play_round()
    await hall.wait(3600)
    await hall.crash()
    for player in arena.players:
        await player.log("login")
    await hall.wait(3)
    assert (await arena.points(), arena.boards) == ({"ana": 2, "ben": 0}, [])
    await arena.organiser.commands(f"resume tournament {arena.id}")
    await hall.wait(1)
    assert len(arena.boards) == 1
    await hall.wait(598)
    assert (await arena.standings())["status"] == "playing"
    await hall.wait(1)
    assert (await arena.standings())["status"] == "finished"


async def test_someone_who_is_removed_is_ranked_last_and_plays_no_more(hall):
    arena = await started(hall, ARENA, "ana ben cat")
    await arena.play_round()
    await arena.organiser.commands(f"remove player {arena.id} ana@example.net")
    await hall.wait(3)
    assert met(arena) == {frozenset(("ben", "cat"))}
    assert list(await arena.points())[-1] == "ana"


async def test_an_arena_that_is_called_off_has_no_more_games_and_no_bell(hall):
    arena = await started(hall, ARENA)
    await arena.organiser.commands(f"cancel tournament {arena.id} confirm")
    await hall.wait(601)
    ana = arena.players[0]
    assert [notice.data["cancelled"] for notice in ana.notices("tournament-ended")] == [True]
    assert len(ana.notices("paired")) == 1


async def test_a_correction_breaks_a_streak_even_after_the_end(hall):
    arena = await started(hall, ARENA, "ana ben")
    for _ in range(3):
        await hall.wait(3)
        await arena.play_round()
    await hall.wait(600)
    await hall.crash()
    await arena.organiser.commands(f"correct result {arena.id} round 2 ben won")
    assert [one["gains"] for one in (await arena.standings())["players"]] == [
        [[1, 2], [2, 0], [3, 2]],
        [[1, 0], [2, 2], [3, 0]],
    ]


async def test_the_standings_of_a_large_arena_follow_a_little_later(hall, monkeypatch):
    monkeypatch.setattr(model, "RANKED_A_SECOND", 2)
    arena = await started(hall, ARENA)
    await arena.play_round()
    assert arena.players[0].notices("scored")[0].data.items() >= {"points": 2, "rank": None}.items()
    await hall.wait(2)
    assert sum((await arena.points()).values()) == 4


@pytest.mark.parametrize("paused", [False, True])
async def test_an_arena_ends_early_once_the_games_in_play_have_counted_even_through_a_crash(hall, paused):
    arena = await started(hall, ARENA)
    if paused:
        await arena.organiser.says("pause tournament")
    await arena.organiser.says("end tournament")
    await arena.organiser.says("yes")
    assert arena.players[0].notices("last-call")
    await hall.crash()
    await arena.boards[0][1].says("resign")
    await hall.wait(3)
    assert len(arena.boards) == 1
    await arena.play_round()
    await hall.wait(1)
    standings = await arena.standings()
    assert (standings["status"], standings["cancelled"]) == ("finished", False)
    assert [one["points"] for one in standings["players"]] == [2, 2, 0, 0]
    assert "First place went by tie-break" in str(arena.players[0].notices("tournament-ended")[0].text)


async def test_whoever_is_left_over_at_the_start_is_told_and_has_no_performance_yet(hall):
    arena = await started(hall, ARENA, "ana ben cat")
    [board] = arena.boards
    assert [one for one in arena.players if one.notices("tournament-started")] == [
        one for one in arena.players if one not in board
    ]
    await arena.play_round()
    assert (await arena.organiser.says("standings")).count("performance") == 1


async def test_a_quick_win_after_berserk_says_why_it_brings_no_extra_point(hall):
    [(white, black)] = (await started(hall, ARENA, "ana ben")).boards
    await white.says("berserk")
    await play(white, black, "e4 e5")
    await black.says("resign")
    assert "and have 2. Berserk adds no point to a win before move 7" in white.read
