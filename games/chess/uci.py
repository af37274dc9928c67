"""Any UCI engine as an agent."""

import os
import shlex
import shutil
import threading
import weakref
from collections.abc import Mapping
from random import Random
from time import monotonic
from typing import ClassVar

import chess
from chess.engine import INFO_SCORE, EngineError, Limit, PlayResult

from games.chess.claims import CLAIM
from games.chess.engine_pool import pool_for
from games.chess.fen import board_of
from tablehall import Agent, Failure, Json, Refusal

Options = Mapping[str, str | int]

HEADLESS_NODES = 20_000  # Not seconds, so that a run can be repeated.
UNHURRIED_SECONDS = 3.0
FIRST_MOVE_SECONDS = 0.5  # No clock runs yet, but the hall aborts a game whose first move is late.
LAG_SECONDS = 0.3
GRACE_SECONDS = 10.0
DRAWS_FROM_MOVE = 30

_DEBIAN_GAMES = "/usr/games"
_FAULTS = (EngineError, OSError)  # A timeout is an OSError.


def limit_for(view: Json, colour: chess.Color, spent: float = 0) -> Limit:
    """The limit of an engine's search, `spent` seconds into the turn. With a running clock, it shares out its time."""
    control, seat = view.get("time_control"), 0 if colour else 1
    if control is None:  # The arena has no clocks.
        return Limit(nodes=HEADLESS_NODES)
    speed, _, increment, delay = control
    if speed == "correspondence" or not view.get("clocks"):
        return Limit(time=UNHURRIED_SECONDS)
    if seat in view.get("awaited", ()):
        return Limit(time=FIRST_MOVE_SECONDS)
    clocks = [left / 1000 for left in view["clocks"]]
    left = max(clocks[seat] - spent, 0.01)
    clocks[seat] = max(left - LAG_SECONDS, left / 2)
    if second := view.get("second_period"):  # The engine counts on no time that it may not get.
        increment = min(increment, second[2])
    gain = increment + delay  # UCI knows no delay.
    return Limit(white_clock=clocks[0], black_clock=clocks[1], white_inc=gain, black_inc=gain)


class Engine(Agent):
    """An agent that runs the program `command` with the UCI `options`.

    A subclass sets both. Otherwise they come from TABLEHALL_UCI and TABLEHALL_UCI_OPTIONS.
    """

    command: ClassVar[str | None] = None
    options: ClassVar[Options] = {}
    plays_variants = False

    def __init__(self, random: Random | None = None) -> None:
        super().__init__(random)
        self._words = find_program(self.command or os.environ.get("TABLEHALL_UCI", ""))
        self._options = dict(self.options if self.command else _read_options())
        try:
            self._pool = pool_for(self._words, tuple(self._options.items()))
        except _FAULTS as error:
            advice = "Check that it is a UCI engine, and that it has the options given."
            raise Refusal("unavailable", f"{self._words[0]} did not start ({_why(error)}). {advice}") from error
        self._board = chess.Board.empty()
        self._game = object()
        self.advantage: int | None = None
        """How well the engine stood in its last search, in centipawns."""
        self._leave: weakref.finalize[[], Engine] | None = None

    def observe(self, view: Json) -> None:
        self._follow(view)
        if self._leave and (view["result"] != "*" or view.get("outcome")):
            self._leave()
            self._leave, self._game = None, object()

    def act(self, view: Json) -> str:
        self._follow(view)
        if self._leave is None:
            self._pool.join()
            self._leave = weakref.finalize(self, self._pool.leave)
        began = monotonic()
        try:
            played = self._search(view, began)
        except _FAULTS:
            try:
                played = self._search(view, began)
            except _FAULTS as error:
                raise Failure(f"{self._words[0]} failed twice on {view['fen']} ({_why(error)}).") from error
        assert played.move
        self.advantage = played.info["score"].relative.score(mate_score=100_000) if "score" in played.info else None
        return self._draw_action(view) or played.move.uci()

    def _plan(self, view: Json, spent: float) -> tuple[Limit, Options]:
        """The limit and the UCI options for the next search."""
        return limit_for(view, self._board.turn, spent), self._options

    def _search(self, view: Json, began: float) -> PlayResult:
        with self._pool.borrow() as engine:
            limit, options = self._plan(view, monotonic() - began)
            clock = limit.white_clock if self._board.turn else limit.black_clock
            # python-chess waits for ever on a search that has no fixed time.
            watchdog = threading.Timer((limit.time or clock or 6 * GRACE_SECONDS) + GRACE_SECONDS, engine.close)
            watchdog.daemon = True
            watchdog.start()
            try:
                played = engine.play(self._board, limit, game=self._game, info=INFO_SCORE, options=options)
            finally:
                watchdog.cancel()
            if not played.move:
                raise EngineError("it named no move")
            return played

    def _draw_action(self, view: Json) -> str | None:
        """The action that claims or accepts a draw, if one is available and the engine does not stand better."""
        if self.advantage is None or self.advantage > 0:
            return None
        if view.get("claim"):
            return CLAIM
        offered = view.get("offer") == {"kind": "draw", "seat": 1 if self._board.turn else 0}
        return "draw" if offered and self._board.fullmove_number >= DRAWS_FROM_MOVE else None

    def _follow(self, view: Json) -> None:
        """Brings the board up to the view, keeping its earlier moves so that the engine can see a repetition coming."""
        if "variant" in view:
            raise Failure(f'A UCI engine plays no {view["variant"]} here. Use the agent "house" for variants.')
        shown, board = board_of(view), self._board
        while board.move_stack and board.ply() > shown.ply():  # A takeback.
            board.pop()
        if board.ply() < shown.ply() and view["last"] and board.is_legal(last := chess.Move.from_uci(view["last"])):
            board.push(last)
        if board.chess960 != shown.chess960 or board.fen() != shown.fen():
            self._board = shown


class Stockfish(Engine):
    command: ClassVar[str] = "stockfish"


def find_program(command: str) -> tuple[str, ...]:
    """Splits a command into its program's full path and its arguments. Raises `Refusal` if there is no such program."""
    try:
        program, *arguments = shlex.split(command)
    except ValueError:
        advice = 'Set TABLEHALL_UCI to one, such as "/opt/lc0/lc0 --threads=2".'
        raise Refusal(
            "malformed", f"The engine's command is {'badly quoted' if command else 'missing'}. {advice}"
        ) from None
    if not (path := shutil.which(program) or shutil.which(program, path=_usual_folders())):
        raise Refusal("not-found", f'There is no program "{program}" to run. Install the engine, or give its path.')
    return path, *arguments


def _usual_folders() -> str:
    """The folders to search after PATH: where Debian installs engines, and where `tablehall up` unpacks Stockfish."""
    cache = os.environ.get("XDG_CACHE_HOME", "")
    cache = cache if cache.startswith("/") else os.path.expanduser("~/.cache")  # noqa: PTH111 - `Path` may raise.
    return os.pathsep.join([_DEBIAN_GAMES, f"{cache}/tablehall/stockfish/usr/games"])


def _read_options() -> Options:
    pairs = [pair.partition("=") for pair in os.environ.get("TABLEHALL_UCI_OPTIONS", "").split(",") if pair.strip()]
    if not all(equals for _, equals, _ in pairs):
        raise Refusal("malformed", 'TABLEHALL_UCI_OPTIONS cannot be read. Write it like "Threads=2, Hash=256".')
    return {name.strip(): value.strip() for name, _, value in pairs}


def _why(error: Exception) -> str:
    return str(error) or "it did not answer"
