"""Reviews a game that the hall has stored."""

import io

import chess.pgn

from games.chess import pgn
from games.chess.fen import board_of
from games.chess.position import move_of
from games.chess.review import analysis, marks
from games.chess.review.engine import stockfish
from tablehall import Json, Record


def review(record: Record) -> Json:
    moves = [move for step in record.steps if (move := move_of(step.action))]
    with stockfish() as analyst:
        return analysis.review(analyst, board_of(record.setup), moves)


def export(record: Record, review: Json) -> str:
    game = chess.pgn.read_game(io.StringIO(pgn.write(record)))
    assert game
    return marks.write(game, review)
