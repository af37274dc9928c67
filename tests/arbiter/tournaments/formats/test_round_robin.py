"""Round robins, on paper."""

from itertools import combinations, permutations

import pytest

from tests.arbiter.tournaments.evening import started
from tests.arbiter.tournaments.formats.on_paper import OnPaper, fide_accepts


def test_six_players_follow_bergers_table():
    event = OnPaper("round-robin", 6).play()
    assert [event.boards(round) for round in range(1, 6)] == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]


@pytest.mark.parametrize("players", range(2, 12))
def test_each_pair_meets_once_and_a_rest_scores_nothing(players, tmp_path):
    event = OnPaper("round-robin", players).play()
    met = sorted(tuple(sorted(game.entrants)) for game in event.pairings if game.second)
    assert met == list(combinations(range(1, players + 1), 2))
    assert event.points == list(reversed(range(players)))
    assert event.progress.round == event.format.rounds(event.progress)
    assert fide_accepts(event.trf(), tmp_path)


@pytest.mark.parametrize("players", range(2, 12))
def test_in_a_double_one_each_pair_meets_with_each_colour(players, tmp_path):
    event = OnPaper("round-robin", players, cycles=2).play()
    met = sorted(game.entrants for game in event.pairings if game.second)
    assert met == list(permutations(range(1, players + 1), 2))
    assert fide_accepts(event.trf(), tmp_path)


@pytest.mark.parametrize("players", [6, 8, 10])
def test_nobody_has_one_colour_three_times_running(players):
    event = OnPaper("round-robin", players, cycles=2).play()
    for player in range(1, players + 1):
        colours = "".join("wb"[game.entrants.index(player)] for game in event.pairings if player in game.entrants)
        assert "www" not in colours
        assert "bbb" not in colours


def test_a_league_is_paired_whole_before_any_result_and_scored_in_any_order():
    event = OnPaper("round-robin", 4, pace="at-once")
    while event.pair():
        pass
    assert (len(event.pairings), event.ranks) == (6, [1, 1, 1, 1])
    last = event.pairings[-1]
    last.result = "second"
    assert (event.standings[last.second].rank, sum(event.points)) == (1, 1)


def test_the_results_of_someone_who_leaves_before_half_way_are_struck_out():
    event = OnPaper("round-robin", 4)
    event.play_round(lambda game: "second")  # 4 beats 1, and 3 beats 2.
    event.mark("withdrawn", 4)
    event.play()
    assert (event.points, event.ranks) == ([2, 0, 1, 0], [1, 3, 2, 4])
    assert event.standings[4].facts == {"struck_out": True}
    assert "### Player 4 left early" in event.trf()


def test_they_count_again_if_that_player_comes_back():
    event = OnPaper("round-robin", 4)
    event.play_round(lambda game: "second")
    event.mark("withdrawn", 4)
    event.play_round()
    event.mark("in", 4)
    assert event.play().points == [2, 1, 2, 1]


def test_someone_who_has_played_half_stays_in_the_table_and_forfeits_the_rest():
    event = OnPaper("round-robin", 5)
    for _ in range(3):
        event.play_round()
    event.mark("withdrawn", 1)
    assert event.play().points == [2, 3, 2, 2, 1]


def test_it_has_standings_even_if_everyone_leaves():
    event = OnPaper("round-robin", 3)
    event.mark("withdrawn", 1, 2, 3)
    assert event.play().points == [0, 0, 0]


def test_a_tie_goes_to_the_direct_encounter_and_then_to_sonneborn_berger():
    def played(*wins):
        def result(game):
            return "first" if game.entrants in wins else "second" if game.entrants[::-1] in wins else "draw"

        return OnPaper("round-robin", 4).play(result)

    event = played((2, 1), (1, 3), (1, 4))
    assert (event.points, event.ranks) == ([2, 2, 1, 1], [2, 1, 3, 3])
    event = played((2, 3), (3, 4), (1, 4))
    assert (event.points, event.ranks) == ([2, 2, 1.5, 0.5], [2, 1, 3, 4])
    assert [event.standings[one].tiebreaks["sonneborn_berger"] for one in (1, 2)] == [2.25, 2.75]


async def test_the_standings_in_chat_say_whose_results_are_struck_out(hall):
    evening = await started(hall, "round-robin chess 5+3")
    await evening.play_round()
    await evening.players[3].says("withdraw")
    assert (await evening.points())["ana"] == 0
    assert "4. dan (left early, results struck out): 0" in await evening.players[0].says("standings")
