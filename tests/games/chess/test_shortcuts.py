"""A shortcut never proves what python-chess denies."""

from random import Random

import chess
import pytest

from games.chess.shortcuts import has_pawn_step, is_plain_move, san_of_last


@pytest.mark.parametrize("chess960", [False, True])
def test_a_plain_move_is_legal_and_most_legal_moves_are_plain(chess960):
    random, proved, possible = Random(1), 0, 0
    for _ in range(10):
        board = chess.Board.from_chess960_pos(random.randrange(960)) if chess960 else chess.Board()
        while (moves := list(board.legal_moves)) and board.ply() < 150:
            if not board.is_check():
                legal = {move.uci() for move in moves}
                tried = {move.uci()[:4] for move in board.pseudo_legal_moves}
                tried |= {start + end for start in random.sample(chess.SQUARE_NAMES, 8) for end in chess.SQUARE_NAMES}
                plain = {words for words in tried if is_plain_move(board, words)}
                assert plain <= legal
                assert not has_pawn_step(board) or any(board.generate_legal_moves(board.pawns))
                proved, possible = proved + len(plain), possible + len(legal)
            board.push(random.choice(moves))
    assert proved > 0.8 * possible


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        ("4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1", "e2c3"),  # Pinned.
        ("8/6bk/8/3Pp3/8/8/1K6/8 w - e6 0 1", "d5e6"),  # The pawn that is taken shields the king.
        ("3r3k/8/8/8/8/8/8/4K3 w - - 0 1", "e1d1"),  # Into check.
        ("7k/8/8/8/8/4n3/4P3/4K3 w - - 0 1", "e2e4"),  # Over a piece.
        ("7k/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8"),  # It names no promotion.
        *((chess.STARTING_FEN, words) for words in ("", "e2", "e2e4q", "e2e4 ", "e7e5", "a1a1", "0000")),
    ],
)
def test_these_are_left_to_the_rules(fen, words):
    assert not is_plain_move(chess.Board(fen), words)


@pytest.mark.parametrize(
    "fen",
    [
        chess.STARTING_FEN,
        "r3k2r/1P4P1/8/2N1N1pP/2n1n3/8/1p4p1/R3K2R w KQkq g6 0 1",  # Castling, promotion, en passant and twins.
        "6k1/5ppp/8/8/1b6/8/3N4/R3K1N1 w Q - 0 1",  # A mate, and a twin that is pinned.
        "7k/1Q1Q2pp/8/1Q3RR1/8/r1B1K3/3N1N2/q3r3 b - - 1 1",  # Triplets, and twins in a row.
    ],
)
def test_the_san_of_a_move_that_was_played_is_that_of_python_chess_and_is_mostly_known(fen):
    random, board, written = Random(2), chess.Board(fen), []
    while (moves := list(board.legal_moves)) and board.ply() < 60:
        for move in moves:
            san = board.san_and_push(move)
            written.append(san_of_last(board, move, check=board.is_check()))
            assert written[-1] in (None, san)
            board.pop()
        board.push(random.choice(moves))
    assert written.count(None) < 0.1 * len(written)
