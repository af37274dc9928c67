"""Boards as chat clients show them."""

from random import Random

import chess
import pytest

from games.chess.speech import say
from tests.games.chess.boards import CHESS, NAMES, after


def test_white_and_spectators_see_the_board_from_whites_side():
    view = after("e4").view(None)
    assert CHESS.text(view, 0, NAMES, "letters") == CHESS.text(view, None, NAMES, "letters")
    assert CHESS.text(view, 0, NAMES, "letters").splitlines() == [
        "`8 r n b q k b n r`",
        "`7 p p p p p p p p`",
        "`6 · · · · · · · ·`",
        "`5 · · · · · · · ·`",
        "`4 · · · · P · · ·`",
        "`3 · · · · · · · ·`",
        "`2 P P P P · P P P`",
        "`1 R N B Q K B N R`",
        "`+ a b c d e f g h`",
    ]


def test_black_sees_the_board_turned_round_and_pawns_that_are_not_emoji():
    rows = CHESS.text(after("e4").view(1), 1, NAMES).splitlines()
    assert rows[:2] == ["`1 ♖ ♘ ♗ ♔ ♕ ♗ ♘ ♖`", "`2 ♙ ♙ ♙ · ♙ ♙ ♙ ♙`"]
    assert rows[6:] == ["`7" + " ♟\ufe0e" * 8 + "`", "`8 ♜ ♞ ♝ ♚ ♛ ♝ ♞ ♜`", "`+ h g f e d c b a`"]


def test_a_screen_reader_gets_words():
    assert CHESS.text(after(fen="k6R/8/8/8/8/8/1PP5/K7 b - - 0 1").view(1), 1, NAMES, "words").splitlines() == [
        "White: king a1; rook h8; pawns b2, c2.",
        "Black: king a8.",
        "Black is in check.",
    ]


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("Nf3", "knight to f3"),
        ("e4 d5 exd5", "pawn takes pawn on d5"),
        ("d4 d5 Nf3 e6 Nbd2", "knight on b1 to d2"),
        ("e4 a6 e5 d5 exd6", "pawn takes d6 en passant"),
        ("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O", "castles kingside"),
        ("e4 f5 Qh5", "queen to h5, check"),
        ("e4 f6 d4 g5 Qh5", "queen to h5, checkmate"),
        ("a4 b5 axb5 h6 b6 h5 bxc7 h4 cxd8=N", "pawn takes queen on d8, promoting to knight"),
    ],
)
def test_a_screen_reader_hears_a_move_in_words(moves, said):
    assert after(moves).news(NAMES, "words") == [f"Ana played {said}."]


def test_a_move_can_be_typed_as_it_is_said():
    random = Random(5)
    for _ in range(4):
        board, position = chess.Board(), after()
        while position.turn and board.ply() < 160:
            (seat,), moves = position.turn, list(board.legal_moves)
            for move in moves:
                assert position.read(seat, say(board, move).capitalize() + ".", typed=True) == move.uci()
            board.push(move := random.choice(moves))
            position.apply(seat, move.uci())
