"""The chess games that the benchmarks play, as lists of UCI moves."""

import itertools
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import chess
import chess.pgn

PLIES = 80


def random_games(count: int, plies: int = PLIES) -> list[list[str]]:
    """Games of random legal moves, the same on every run. None of them has ended at its last move."""
    random, games = Random(0), []
    while len(games) < count:
        board = chess.Board()
        while board.ply() < plies and not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
        if not board.is_game_over():
            games.append([move.uci() for move in board.move_stack])
    return games


def long_game(plies: int) -> list[str]:
    """A game without captures that has not ended after so many plies. A pawn moves only to put off a draw."""
    random, board = Random(0), chess.Board()
    while board.ply() < plies:
        quiet = [move for move in board.legal_moves if not (board.is_capture(move) or board.gives_check(move))]
        fitting = [move for move in quiet if board.is_zeroing(move) == (board.halfmove_clock > 90)]
        board.push(random.choice(fitting or quiet))
        if board.is_repetition(2):
            board.pop()
    return [move.uci() for move in board.move_stack]


def recorded_games(count: int, pgn: Path, plies: int | None = None) -> list[list[str]]:
    """The first games in the file that are legal and start as usual. With `plies`, so many of each that has more."""
    games = list(itertools.islice((game[:plies] for game in _read(pgn) if len(game) > (plies or 0)), count))
    if len(games) < count:
        sys.exit(f"{pgn} holds {len(games)} games of standard chess. Ask for no more with --games.")
    return games


def _read(pgn: Path) -> Iterator[list[str]]:
    with pgn.open(encoding="utf-8-sig", errors="replace") as file:
        while game := chess.pgn.read_game(file):
            if game.errors or (board := game.board()) != chess.Board():
                continue
            for move in game.mainline_moves():
                if not move or board.is_game_over():  # Players sometimes go on where the rules end the game.
                    break
                board.push(move)
            if board.ply() >= 2:
                yield [move.uci() for move in board.move_stack]
