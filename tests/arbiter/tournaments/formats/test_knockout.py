"""Knock-outs, on paper."""

import pytest

from tests.arbiter.tournaments.formats.on_paper import OnPaper, higher_seed


def met(event, round):
    return [tuple(sorted(board)) for board in event.boards(round)]


def test_the_top_seeds_have_the_byes_and_meet_last():
    event = OnPaper("knockout", 6).play()
    assert [met(event, round) for round in (1, 2, 3)] == [[(1,), (4, 5), (2,), (3, 6)], [(1, 4), (2, 3)], [(1, 2)]]
    assert (event.ranks, event.points) == ([1, 2, 3, 3, 5, 5], [3, 2, 1, 1, 0, 0])


@pytest.mark.parametrize("players", [2, 3, 5, 8, 17, 1000])
def test_all_but_one_go_out_and_each_loses_once(players):
    event = OnPaper("knockout", players).play(lambda game: "second")
    assert sum(game.second is not None for game in event.pairings) == players - 1
    assert len(event.format.eliminated(event.progress)) == players - 1
    assert event.ranks.count(1) == 1


def test_seats_change_with_each_game_and_a_match_stops_once_it_is_decided():
    event = OnPaper("knockout", 2, match_games=5).play()
    assert event.boards(1) == [(1, 2), (2, 1), (1, 2)]


def test_whoever_has_had_the_first_seat_less_begins_in_it():
    event = OnPaper("knockout", 4).play(lambda game: "first" if game.board == 1 else "second")
    assert event.boards(2) == [(3, 1)]


@pytest.mark.parametrize("games", [1, 2, 3, 4])
def test_a_game_that_is_always_drawn_is_decided_by_one_more_with_draw_odds(games):
    event = OnPaper("knockout", 2, match_games=games).play(lambda game: "draw")
    assert [game.draw_odds for game in event.pairings] == [None] * games + [1]
    assert (event.pairings[-1].second, event.ranks) == (1, [1, 2])


def test_the_first_seat_goes_on_by_winning_the_deciding_game():
    event = OnPaper("knockout", 2, match_games=2).play(lambda game: "first")
    assert (event.boards(1), event.ranks) == ([(2, 1), (1, 2), (2, 1)], [2, 1])


def test_a_forfeit_loses_the_match_whatever_the_score():
    results = iter(["first", "first-by-forfeit"])
    event = OnPaper("knockout", 2, match_games=3).play(lambda game: next(results))
    assert event.ranks == [2, 1]


def test_after_a_double_forfeit_the_next_opponent_has_a_bye():
    event = OnPaper("knockout", 4)
    event.mark("withdrawn", 1, 4)
    assert (event.play().boards(2), event.ranks) == ([(2,)], [3, 1, 3, 3])


def test_someone_who_has_withdrawn_does_not_go_on_by_a_bye():
    event = OnPaper("knockout", 3)
    event.mark("withdrawn", 1)
    assert event.play().ranks == [3, 1, 3]


def test_a_final_to_which_neither_comes_has_no_winner():
    assert OnPaper("knockout", 2).play(lambda game: "double-forfeit").ranks == [2, 2]


def test_it_ends_early_when_nobody_is_left():
    event = OnPaper("knockout", 8).play(lambda game: "double-forfeit")
    assert (event.progress.round, set(event.ranks)) == (1, {5})


def test_the_standings_hold_the_bracket():
    event = OnPaper("knockout", 4, match_games=2)
    event.play_round(lambda game: "draw" if game.leg == 1 else higher_seed(game))
    event.pair()
    assert event.standings[2].facts["matches"] == [
        {"round": 1, "board": 2, "score": 1.5, "won": True},
        {"round": 2, "board": 1, "score": 0, "won": None},
    ]
    assert event.standings[3].facts["matches"] == [{"round": 1, "board": 2, "score": 0.5, "won": False}]


def test_a_correction_changes_who_goes_on_only_until_the_next_round_is_paired():
    event = OnPaper("knockout", 4)
    event.play_round()
    event.pairings[0].result = "second"
    assert event.format.eliminated(event.progress) == {1, 3}
    event.play_round()
    event.pairings[0].result = "first"
    assert event.ranks == [3, 1, 3, 2]
