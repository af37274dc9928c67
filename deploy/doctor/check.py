"""A check, which runs beside all the others and is given up at its deadline.

Its function returns what it found. Otherwise it raises a `Failure` that says how to mend the fault, a `Concern` or
`Skipped`.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, Literal, TypeVar

from tablehall import Failure

T = TypeVar("T")
Verdict = Literal["ok", "FAULT", "warning", "skipped"]

TIMEOUT_SECONDS = 5
"""How long any one answer is awaited."""
DEADLINE_SECONDS = 20


class Skipped(Exception):
    """A check has nothing to examine, or must wait until another's fault is mended."""


class Concern(Exception):
    """Something is amiss, but does not keep anyone from playing yet."""


class Check(Generic[T]):
    """Starts `work` at once, on a thread that does not keep the program from ending."""

    def __init__(self, work: Callable[..., T], *arguments: object, seconds: float = DEADLINE_SECONDS) -> None:
        self._outcome: Future[T] = Future()
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        threading.Thread(target=self._run, args=(work, arguments), daemon=True).start()

    def _run(self, work: Callable[..., T], arguments: tuple[object, ...]) -> None:
        try:
            self._outcome.set_result(work(*arguments))
        except Exception as error:
            self._outcome.set_exception(error)

    def result(self) -> T:
        """Waits for what the work returns, and raises what it raises. At the deadline it raises a `Failure`."""
        if not wait([self._outcome], max(0, self._deadline - time.monotonic())).done:
            raise Failure(f"no answer within {self._seconds:g} s. See whether it hangs, or the machine is overloaded.")
        return self._outcome.result()

    def result_if_any(self) -> T | None:
        """The result, or None if the check has found a fault or was skipped."""
        try:
            return self.result()
        except (Failure, Skipped):
            return None

    def needed(self, advice: str) -> T:
        """The result, for a check that cannot go on without it. If there is none, that check is skipped."""
        if (result := self.result_if_any()) is None:
            raise Skipped(advice)
        return result

    def finding(self) -> tuple[Verdict, str]:
        try:
            return "ok", str(self.result())
        except Skipped as reason:
            return "skipped", str(reason)
        except Concern as concern:
            return "warning", str(concern)
        except Failure as fault:
            return "FAULT", str(fault)
        except OSError as error:
            return "FAULT", f"cannot use {error.filename}: {error.strerror}. Run this as root, or as the hall's user."
