"""A pool of a UCI engine's processes, shared by all the games that use that engine."""

import atexit
import concurrent.futures
import contextlib
import threading
from collections.abc import Iterator
from functools import cache

from chess.engine import SimpleEngine

MOST_PROCESSES = 8
START_SECONDS = 30.0


class EnginePool:
    """Lends a process to a game for one move. There are never more processes than games, nor than `MOST_PROCESSES`."""

    def __init__(self, command: tuple[str, ...]) -> None:
        self._command = command
        self._slots = threading.Semaphore(MOST_PROCESSES)
        self._lock = threading.RLock()  # The garbage collector may call `leave` while this thread holds it.
        self._games = 0
        self._idle: list[SimpleEngine] = []
        self._running: set[SimpleEngine] = set()

    def join(self) -> None:
        """Counts one more game as using the pool."""
        with self._lock:
            self._games += 1

    def leave(self) -> None:
        """Counts one game fewer, and ends the idle processes that are no longer needed."""
        with self._lock:
            self._games -= 1
            self._trim()

    def close(self) -> None:
        with self._lock:
            for engine in list(self._running):
                self._end(engine)
            self._idle.clear()

    @contextlib.contextmanager
    def borrow(self) -> Iterator[SimpleEngine]:
        """Lends a process, waiting if all are busy. If the block raises, the process is ended: its state is unknown."""
        with self._slots:
            with self._lock:
                engine = self._idle.pop() if self._idle else None
            engine = engine or self._start()
            try:
                yield engine
            except BaseException:
                self._end(engine)
                raise
            with self._lock:
                self._idle.append(engine)
                self._trim()

    def _start(self) -> SimpleEngine:
        started: concurrent.futures.Future[SimpleEngine] = concurrent.futures.Future()

        def start() -> None:
            try:
                # In a group of its own, Ctrl-C does not reach it, and so the games in play can finish.
                started.set_result(SimpleEngine.popen_uci(list(self._command), timeout=START_SECONDS, setpgrp=True))
            except Exception as error:
                started.set_exception(error)

        # python-chess's own thread is a daemon only if a daemon starts it. Otherwise it would keep Python from exiting.
        threading.Thread(target=start, daemon=True).start()
        engine = started.result()
        with self._lock:
            self._running.add(engine)
        return engine

    def _trim(self) -> None:
        while self._idle and len(self._running) > self._games:
            self._end(self._idle.pop(0))

    def _end(self, engine: SimpleEngine) -> None:
        with self._lock:
            self._running.discard(engine)
        engine.close()


@cache
def pool_for(command: tuple[str, ...], options: tuple[tuple[str, str | int], ...]) -> EnginePool:
    """The one pool for this command and these options.

    It starts a process to try them, and so raises python-chess's error if the command is no engine or lacks an option.
    """
    pool = EnginePool(command)
    with pool.borrow() as engine:
        engine.configure(dict(options))
    atexit.register(pool.close)
    return pool
