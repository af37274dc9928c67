"""A board that is kept up move by move is the one that python-chess would have."""

from random import Random

import chess
import pytest

from tests.games.chess.boards import CHESS, after


@pytest.mark.parametrize("chess960", [False, True])
def test_every_view_and_ending_agrees_with_python_chess(chess960):
    random, castled, took_en_passant = Random(1), 0, 0
    for _ in range(25):
        board = chess.Board.from_chess960_pos(random.randrange(960)) if chess960 else chess.Board()
        position = after(fen=board.fen(), chess960=chess960)
        while position.turn:
            moves = list(board.legal_moves)
            rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
            move = random.choice(rare or moves)
            if rare:
                assert move.uci() in CHESS.legal(position.view(None))
            assert position.read(position.turn[0], move.uci()) == move.uci()
            castled += board.is_castling(move)
            took_en_passant += board.is_en_passant(move)
            position.apply(position.turn[0], move.uci())
            board.push(move)
            view = position.view(None)
            assert (view["fen"], view["result"], "check" in view) == (board.fen(), board.result(), board.is_check())
            assert position._board == board
    assert castled
    assert took_en_passant
