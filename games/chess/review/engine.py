"""Asks Stockfish for the best lines in a position, in a way that always gives the same answer."""

import threading
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

import chess
from chess.engine import INFO_PV, INFO_SCORE, EngineError, Limit, PovScore, SimpleEngine

from games.chess.engine_pool import EnginePool
from games.chess.uci import Stockfish, find_program
from tablehall import Failure, Refusal, Text

SEARCH_SECONDS = 60.0
"""A search takes some 30 ms, but at the lowest priority on a busy machine it may wait far longer for its turn."""

_MISSING = Text(
    "A review needs Stockfish, which is not installed. Whoever runs Tablehall can put it on PATH, or on Debian and "
    "Ubuntu install it with: apt install stockfish"
)
_OPTIONS = {"Threads": 1, "Hash": 16}  # With a second thread, no search could be repeated.
_FAULTS = (EngineError, OSError)  # A timeout is an OSError.


class Line(NamedTuple):
    score: PovScore
    moves: list[chess.Move]


class Analyst:
    """A running engine. What it has learnt in one search helps it in the next, until `forget`."""

    def __init__(self, engine: SimpleEngine) -> None:
        self._engine = engine
        self._game = object()
        self.name = engine.id.get("name", "Stockfish")

    def forget(self) -> None:
        self._game = object()

    def lines(self, board: chess.Board, nodes: int, count: int = 1) -> list[Line]:
        """Up to `count` lines from a position that has a legal move, the best first."""
        began = monotonic()
        watchdog = threading.Timer(SEARCH_SECONDS, self._engine.close)  # python-chess would wait for ever.
        watchdog.daemon = True
        watchdog.start()
        try:
            found = self._engine.analyse(
                board, Limit(nodes=nodes), multipv=count, game=self._game, info=INFO_SCORE | INFO_PV
            )
        except _FAULTS as error:
            if monotonic() - began >= SEARCH_SECONDS:
                raise EngineError(f"it did not answer within {SEARCH_SECONDS:g} s") from error
            raise
        finally:
            watchdog.cancel()
        if not (lines := [Line(one["score"], one["pv"]) for one in found if "score" in one and one.get("pv")]):
            raise EngineError("it gave no evaluation")
        return lines


@contextmanager
def stockfish() -> Iterator[Analyst]:
    """Runs Stockfish during the block. Raises `Refusal` if it is not installed, and `Failure` if it fails."""
    try:
        command = find_program(Stockfish.command)
    except Refusal:
        raise Refusal("unavailable", _MISSING) from None
    try:
        with EnginePool(command).borrow() as engine:
            engine.configure({name: value for name, value in _OPTIONS.items() if name in engine.options})
            yield Analyst(engine)
        wait([engine.returncode], SEARCH_SECONDS)  # Until it is reaped, its processor time is charged to nobody.
    except _FAULTS as error:
        why = str(error) or "it did not answer"
        raise Failure(f"Stockfish failed ({why}). Check that {command[0]} runs, and try again.") from error
