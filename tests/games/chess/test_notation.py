"""Telling moves from talk, without a board."""

import pytest

from tests.games.chess.boards import CHESS


@pytest.mark.parametrize("words", ["e4", "Qxh7#", "Ka1", "a1h8", "O-O-O", "12... exd8=N+", "Nbd2", "R1a3", "♞f6"])
def test_a_move_is_recognised_whether_or_not_it_is_legal(words):
    assert CHESS.recognises(words)


@pytest.mark.parametrize(
    "words",
    [
        *("", " ", "gg", "hi", "bad", "ooo", "Oo", "00", "1-0", "1.", "?", "e9", "i4", "he1", "gg1", "flag", "resign"),
        *("e4 is best", "try Nf3", "e4 e5 Nf3", "a 4", "b4 you go", "> e4", "--", "Z0", "0000", "Q@e9", "e٤", "Ke1=P"),
        *("castle", "nice knight on f3", "knight on f3", "knight to f3?", "queen takes", "check"),
        *("to e4", "on e4", "a d4", "a to d4", "back to e4", "take it", "why take the knight", "castle in the air"),
        pytest.param("e4" + "!" * 100_000, id="a flood"),
    ],
)
def test_talk_is_not_taken_for_a_move(words):
    assert not CHESS.recognises(words)
