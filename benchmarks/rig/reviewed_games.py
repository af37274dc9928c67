"""Games of chess by people and by a cheating Stockfish, with their reviews. A folder keeps what has been worked out."""

import hashlib
import json
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn
from chess.engine import INFO_SCORE, Cp, Limit, SimpleEngine

from games.chess.review import analysis
from games.chess.review.engine import stockfish
from games.chess.uci import Stockfish, find_program
from tablehall import Json

OPENING_PLIES, MOST_PLIES = 8, 120
VICTIMS_SKILLS, VICTIMS_NODES = (3, 8, 13, 20), 2000
RESIGNS_AT = Cp(800)


class Cache(NamedTuple):
    folder: Path

    def get(self, key: object, work: Callable[[], Json]) -> Json:
        file = self.folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:20]}.json"
        if not file.exists():
            (draft := file.with_suffix(".draft")).write_text(json.dumps(work()))
            draft.replace(file)
        found: Json = json.loads(file.read_text())
        return found

    def review(self, start: chess.Board, moves: list[chess.Move]) -> Json:
        def work() -> Json:
            with stockfish() as analyst:
                return analysis.review(analyst, start, moves)

        return self.get((analysis.METHOD, analysis.NODES, start.fen(), [move.uci() for move in moves]), work)

    def cheats_game(self, number: int, opening: list[chess.Move], nodes: int) -> tuple[list[chess.Move], int]:
        """The moves of a game in which one side is Stockfish at full strength, and that side's seat."""
        seat, skill = number % 2, VICTIMS_SKILLS[number // 2 % len(VICTIMS_SKILLS)]
        game = self.get((number, opening, nodes), lambda: {"moves": _play(opening, seat, nodes, skill)})
        return [chess.Move.from_uci(move) for move in game["moves"]], seat


def peoples_games(file: Path) -> Iterator[chess.pgn.Game]:
    """The games of a file that are between two named people, and were played from a starting position."""
    with file.open(encoding="utf-8-sig", errors="replace") as text:
        while game := chess.pgn.read_game(text):
            names = game.headers["White"], game.headers["Black"]
            is_between_people = not any(name == "?" or "computer" in name.lower() for name in names)
            start = game.board()
            is_from_start = start.uci_variant == "chess" and start.chess960_pos() is not None
            if is_between_people and is_from_start and not game.errors:
                yield game


def move_seconds(game: chess.pgn.Game, seat: int) -> list[float]:
    """How long a side took for each move, by the clocks in the file. Empty if it has none."""
    base, _, increment = game.headers.get("TimeControl", "").partition("+")
    clocks = [clock for node in list(game.mainline())[seat::2] if (clock := node.clock()) is not None]
    if not (clocks and increment):
        return []
    return [max(0, before - after + float(increment)) for before, after in pairwise([float(base), *clocks])]


def _play(opening: list[chess.Move], seat: int, nodes: int, skill: int) -> list[str]:
    board, command = chess.Board(), list(find_program(Stockfish.command))
    for move in opening[:OPENING_PLIES]:
        board.push(move)
    with SimpleEngine.popen_uci(command) as cheat, SimpleEngine.popen_uci(command) as victim:
        victim.configure({"Skill Level": skill})
        while not board.is_game_over() and board.ply() < MOST_PLIES:
            is_cheats = board.ply() % 2 == seat
            engine, limit = (cheat, nodes) if is_cheats else (victim, VICTIMS_NODES)
            played = engine.play(board, Limit(nodes=limit), info=INFO_SCORE)
            assert played.move
            board.push(played.move)
            if is_cheats and played.info["score"].relative >= RESIGNS_AT:
                break
    return [move.uci() for move in board.move_stack]
