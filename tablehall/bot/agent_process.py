"""Keeps an author's agents out of the bot's own process, so that neither a crash nor a hang in native code stops it.

All tables share one process, and so a module's data, until an agent crashes it or hangs there beyond stopping. From
then on each table has its own, which is killed if its agent hangs.
"""

import itertools
import logging
import multiprocessing
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from time import monotonic
from typing import Any

from tablehall._failure import Failure, UsageError
from tablehall._game import Json
from tablehall.bot.agent_extras import Remote
from tablehall.bot.agent_thread import Hang
from tablehall.bot.agent_worker import HEARTBEAT_SECONDS, STARTED, Answer, serve

log = logging.getLogger(__name__)

FROZEN_SECONDS = 5.0
"""After this long without a heartbeat, native code is taken to hold the shared process's interpreter."""
LOADING_SECONDS = 60.0
"""A process that takes longer to load the class has hung."""
EXIT_SECONDS = 30.0
"""How long a process that is not frozen gets to exit by itself, since an author's `atexit` may be saving a model."""
_ANSWER_SECONDS = 2.0
_POLL_SECONDS = 0.2


class _Ended(Exception):
    """The process has ended before it answered."""


class _Process:
    """One worker. Any thread may use it."""

    def __init__(self, reference: str, games: Sequence[str]) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._child = context.Process(target=serve, args=(theirs, reference, games))
        self._child.start()
        theirs.close()
        self.agents: set[int] = set()
        self.started: Future[dict[str, bool] | str] = Future()
        self.heard = monotonic()
        self.has_ended = self.was_ended = False
        self.has_stray_call = False
        """Whether the call of an agent that was dropped may still be running."""
        self._numbers = itertools.count(STARTED + 1)
        self._asked: dict[int, Future[Any]] = {STARTED: self.started}
        self._lock = threading.Lock()
        self._writer = ThreadPoolExecutor(1)  # A write to a frozen process may block until that is killed.
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def is_loading(self) -> bool:
        return not self.started.done() and monotonic() - self.heard < LOADING_SECONDS

    @property
    def ending(self) -> str:
        self._child.join(_ANSWER_SECONDS)
        return f"its process has ended, with status {self._child.exitcode}."

    def ask(self, *request: object) -> Future[Any]:
        answer: Future[Any] = Future()
        with self._lock:
            if self.has_ended:
                answer.set_exception(_Ended())
            else:
                self._asked[number := next(self._numbers)] = answer
                self._writer.submit(self._connection.send, (number, *request))
        return answer

    def end(self) -> None:
        """Asks the process to exit. If it does not, it is killed, with all that it has started."""
        is_idle, self.was_ended = not self._asked, True
        agreed = self.ask("exit", None)
        can_exit = not self.has_stray_call and (is_idle or wait([agreed], HEARTBEAT_SECONDS).done)
        self._child.join(EXIT_SECONDS if can_exit else _POLL_SECONDS)
        if self._child.is_alive():
            import psutil  # Few bots ever need it.

            with suppress(psutil.Error):
                for descendant in psutil.Process(self._child.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        descendant.kill()
            self._child.kill()
            self._child.join()
        self._reader.join(_ANSWER_SECONDS)

    def _read(self) -> None:
        with suppress(EOFError, OSError):
            while self._connection.poll(2 * HEARTBEAT_SECONDS) or self._child.is_alive():
                if self._connection.poll():  # Its own children may keep the pipe open after its death.
                    number, value = self._connection.recv()
                    self.heard = monotonic()
                    if answer := self._asked.pop(number, None):
                        answer.set_result(value)
        with self._lock:
            self.has_ended = True
            self._writer.shutdown(wait=False)
        for answer in self._asked.values():
            answer.set_exception(_Ended())


class AgentProcesses:
    """Makes the agents of one class. It must be closed."""

    def __init__(self, reference: str, games: Sequence[str]) -> None:
        self._reference, self._games = reference, games
        self._lock = threading.Lock()
        self._shared: _Process | None = _Process(reference, games)
        self._running = {self._shared}
        self._ids = itertools.count()
        self._is_closed = False

    def check(self) -> dict[str, bool]:
        """Waits for the class to load, and returns whether it plays each game's variants. Raises a `UsageError`."""
        assert self._shared
        try:
            found = self._shared.started.result()
        except _Ended:
            raise UsageError(f"{self._reference} cannot be loaded: {self._shared.ending}") from None
        if isinstance(found, str):
            raise UsageError(found)
        return found

    def agent_for(self, game: str) -> "RemoteAgent":
        return RemoteAgent(self, game, next(self._ids))

    def close(self) -> None:
        with self._lock:
            self._is_closed, running = True, list(self._running)
        for process in running:
            process.end()

    def admit(self, id: int) -> _Process:
        """The process in which a new agent is to live."""
        if (shared := self._shared) and shared.has_ended and not self._is_closed:
            self._stop_sharing()
        with self._lock:
            if self._is_closed:
                raise SystemExit
            if (process := self._shared) is None:
                process = _Process(self._reference, self._games)
                self._running = {one for one in self._running if not one.has_ended} | {process}
            process.agents.add(id)
            return process

    def release(self, process: _Process, id: int, *, is_hung: bool) -> Hang:
        """Drops an agent, and stops its call. A process that is not the shared one ends with its last agent."""
        try:
            hang: Hang = process.ask("drop", id).result(_ANSWER_SECONDS)
        except TimeoutError:
            hang = Hang("", has_ended=False)
        except _Ended:
            hang = Hang("", has_ended=True)
        if is_hung and not hang.has_ended:
            process.has_stray_call = True
            self._stop_sharing()
        with self._lock:
            process.agents.discard(id)
        if process is not self._shared and not process.agents:
            process.end()
        return hang

    def end_if_frozen(self, process: _Process) -> None:
        """Kills a process in which one table keeps others waiting. Each of them then gets a new agent."""
        holds_others = len(process.agents) > 1 or process.has_stray_call
        if holds_others and monotonic() - process.heard > FROZEN_SECONDS:
            self._stop_sharing()
            process.end()

    def _stop_sharing(self) -> None:
        with self._lock:
            shared, self._shared = self._shared, None
        if shared:
            log.warning("An agent has crashed or cannot be interrupted, so each table now gets its own process.")


class RemoteAgent(Remote):
    """Stands for an agent in a worker. Its calls block, and raise a `Failure` for any fault there."""

    def __init__(self, processes: AgentProcesses, game: str, id: int) -> None:
        super().__init__()
        self.table_talk: list[str] = []
        self.advantage: float | None = None
        self._processes, self._game, self._id = processes, game, id
        self._process: _Process | None = None
        self._is_released = False

    @property
    def is_loading(self) -> bool:
        return self._process is None or self._process.is_loading

    def act(self, view: Json) -> str:
        return self._call("act", view) or ""

    def observe(self, view: Json) -> None:
        self._call("observe", view)

    def release(self, *, is_hung: bool) -> Hang:
        self._is_released = True
        if self._process is None:
            return Hang("", has_ended=True)
        return self._processes.release(self._process, self._id, is_hung=is_hung)

    def _call(self, verb: str, view: Json) -> str | None:
        if is_new := self._process is None or self._process.has_ended:
            self._process = self._processes.admit(self._id)
        process = self._process
        assert process
        try:
            if isinstance(refusal := self._wait(process.started), str):
                raise Failure(refusal)
            if is_new and verb == "act":
                self._wait(process.ask("observe", self._id, self._game, view))
            answer: Answer = self._wait(process.ask(verb, self._id, self._game, view))
        except _Ended:
            if process.was_ended and not self._is_released:  # For another table's fault.
                return self._call(verb, view)
            raise Failure(process.ending) from None
        if answer.fault is not None:
            raise Failure(answer.fault)
        self.table_talk += answer.talk
        self.advantage = answer.advantage
        return answer.words

    def _wait(self, answer: Future[Any]) -> Any:
        assert self._process
        while not self._is_released:
            with suppress(TimeoutError):
                return answer.result(_POLL_SECONDS)
            if self._process.started.done():
                self._processes.end_if_frozen(self._process)
        raise SystemExit
