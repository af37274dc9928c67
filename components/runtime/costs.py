"""Measures what one request costs: its time on the event loop, in the database's threads and in a worker."""

from collections.abc import Callable, Coroutine, Generator
from contextvars import ContextVar
from time import perf_counter, thread_time
from typing import Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


class Cost:
    """The seconds that a request has taken so far. Time for which it only waited is not counted."""

    def __init__(self) -> None:
        self.on_loop = 0.0
        self.elsewhere = 0.0

    def call(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Calls `work`, and adds the processor time that it takes."""
        token, began = _current.set(self), thread_time()
        try:
            return work(*args, **kwargs)
        finally:
            self.on_loop += thread_time() - began
            _current.reset(token)


_current: ContextVar[Cost | None] = ContextVar("cost", default=None)


class Measured(Coroutine[Any, Any, T]):
    """A coroutine whose steps are added to a `Cost`. It calls `ended` when it has returned or raised."""

    def __init__(self, inner: Coroutine[Any, Any, T], cost: Cost, ended: Callable[[], None]) -> None:
        self._inner, self._cost, self._ended = inner, cost, ended

    def __await__(self) -> Generator[Any, Any, T]:
        return cast("Generator[Any, Any, T]", self)

    def __next__(self) -> Any:
        return self.send(None)

    def send(self, value: Any) -> Any:
        return self._step(self._inner.send, value)

    def throw(self, *error: Any) -> Any:
        return self._step(self._inner.throw, *error)

    def close(self) -> None:
        self._inner.close()

    def _step(self, resume: Callable[..., Any], *given: Any) -> Any:
        try:
            return self._cost.call(resume, *given)
        except BaseException:  # A coroutine returns by raising StopIteration.
            self._ended()
            raise


def add_seconds(seconds: float) -> None:
    """Adds time that another process has spent to the request that is being measured, if there is one."""
    if cost := _current.get():
        cost.elsewhere += seconds


def counted(query: Callable[P, T]) -> Callable[P, T]:
    """Wraps a query that another thread will run, so that its time is added to the request that is being measured.

    This goes by the clock, since a database server's work takes none of this process's processor time.
    """
    if (cost := _current.get()) is None:
        return query

    def timed(*args: P.args, **kwargs: P.kwargs) -> T:
        began = perf_counter()
        try:
            return query(*args, **kwargs)
        finally:
            cost.elsewhere += perf_counter() - began

    return timed
