"""Which sets of games are marked as like an engine's."""

import pytest

from tablehall import Assessment, load_game
from tests.games.chess.review.made_reviews import made_review


@pytest.mark.parametrize(
    ("review", "games", "expected"),
    [
        (made_review((0, 0.8)), 10, Assessment(10, 96, 80, True)),
        (made_review((1, 0.6)), 10, Assessment(10, 96, 60, False)),
        (made_review((0, 0.8), accuracy=85), 10, Assessment(10, 85, 80, False)),
        (made_review((0, 1)), 9, Assessment(9, 96, 100, None)),
        (made_review((0, 1), forced=True), 10, Assessment(10, 96, None, None)),
        (made_review((0, 1), chances=-0.9), 10, Assessment(10, 96, None, None)),
        (made_review((0, 1), accuracy=None), 10, None),
    ],
)
def test_a_mark_takes_ten_accurate_games_whose_real_choices_agree_with_the_engine(review, games, expected):
    assert load_game("chess").assess([(review, 1)] * games) == expected
