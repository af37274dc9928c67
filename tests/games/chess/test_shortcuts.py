"""A shortcut never proves what python-chess denies."""

from random import Random

import chess
import pytest

from games.chess.shortcuts import has_pawn_step, is_plain_move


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
