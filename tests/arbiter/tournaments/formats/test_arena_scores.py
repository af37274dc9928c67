"""An arena's points and standings."""

import pytest

from arbiter.table.player_contact import Contact
from arbiter.tournaments.formats.arena_scores import ArenaScores
from arbiter.tournaments.model import Entrant, Pairing

RESULTS = {"W": "first", "D": "draw", "L": "second", "F": "first-by-forfeit"}


def field(*ratings):
    contact = Contact("ana@example.net/phone", "play@arbiter.hall.example", chat=True)
    return {n: Entrant(n, f"p{n}@example.net", contact, rating, seed=n) for n, rating in enumerate(ratings, 1)}


def game(letter, first=1, second=2, board=1, actions=40, berserk=()):
    return Pairing(1, board, first, second, RESULTS[letter], facts={"actions": actions, "berserk": berserk})


@pytest.mark.parametrize(
    ("games", "points"),
    [
        ("WDL", [2, 1, 0]),
        ("WWWW", [2, 2, 4, 4]),
        ("WWDW", [2, 2, 2, 2]),
        ("WWLWW", [2, 2, 0, 2, 2]),
        ("WFW", [2, 2, 4]),
    ],
)
def test_after_two_wins_points_double_until_a_game_is_not_won(games, points):
    scores = ArenaScores(field(None, None))
    assert [scores.add(game(letter))[1] for letter in games] == points


@pytest.mark.parametrize(("letter", "actions", "points"), [("W", 13, 3), ("W", 12, 2), ("D", 40, 1), ("L", 40, 0)])
def test_berserk_adds_a_point_to_a_win_of_seven_moves(letter, actions, points):
    assert ArenaScores(field(None, None)).add(game(letter, actions=actions, berserk=[1]))[1] == points


def test_the_point_for_berserk_is_not_doubled():
    scores = ArenaScores(field(None, None), [game("W"), game("W", board=2)])
    assert scores.add(game("W", berserk=[1])) == {1: 5, 2: 0}


@pytest.mark.parametrize(("actions", "points"), [(18, 0), (19, 1)])
def test_a_draw_before_the_tenth_move_scores_nothing(actions, points):
    assert ArenaScores(field(None, None)).add(game("D", actions=actions)) == {1: points, 2: points}


def test_a_tie_goes_to_the_better_performance():
    standings = ArenaScores(field(1500, 1500, 1200, 1800), [game("W", 1, 3), game("W", 2, 4)]).standings()
    assert [(n, one.tiebreaks["performance"]) for n, one in standings.items()] == [
        (2, 2300),
        (1, 1700),
        (3, 1000),
        (4, 1000),
    ]
