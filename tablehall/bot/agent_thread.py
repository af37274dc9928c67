"""Calls an agent in a thread of its own, and stops one that has hung."""

import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

_TRIES = 20  # A loop with a bare `except` swallows some.
_SECONDS_A_TRY = 0.025
_FRAMES_SHOWN = 3


class Hang(NamedTuple):
    place: str
    """The innermost calls in which the thread was."""
    has_ended: bool


class _Stop(SystemExit):
    """Is raised in a hung thread. `except Exception` does not catch it, and a thread ends by it in silence."""


class AgentThread(Generic[T]):
    """Starts `work` in a new daemon thread. In a pool, slow agents would keep others waiting, and the process alive."""

    def __init__(self, work: Callable[[], T]) -> None:
        self.done: Future[T] = Future()
        self.done.set_running_or_notify_cancel()
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        with suppress(_Stop):
            try:
                result = work()
            except Exception as error:
                self.done.set_exception(error)
            else:
                self.done.set_result(result)

    def stop(self) -> Hang:
        """Raises an exception in the thread, and waits up to half a second for its end.

        That ends a loop in Python, but not a wait or a call of native code.
        """
        import ctypes  # The house seldom needs it.

        assert self._thread.ident
        frame = sys._current_frames().get(self._thread.ident)
        calls = [one for one in traceback.extract_stack(frame) if _is_the_agents(one.filename)] if frame else []
        places = [f"{one.name} ({Path(one.filename).name}, line {one.lineno})" for one in calls[-_FRAMES_SHOWN:]]
        for _ in range(_TRIES):
            if self._thread.is_alive() and not self.done.done():
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread.ident), ctypes.py_object(_Stop))
            self._thread.join(_SECONDS_A_TRY)
        return Hang(" > ".join(places), not self._thread.is_alive())


def _is_the_agents(file: str) -> bool:
    return file != threading.__file__ and Path(file).parent != Path(__file__).parent
