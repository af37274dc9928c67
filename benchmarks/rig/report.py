"""How a benchmark is run, and how it says whether its targets were met."""

import gc
import os
import signal
import statistics
import sys
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import uvloop

T = TypeVar("T")


class Target(NamedTuple):
    """A measured figure, and the most that it may be."""

    what: str
    figure: float
    most: float

    @property
    def met(self) -> bool:
        return self.figure <= self.most


def judge(benchmark: Coroutine[Any, Any, list[Target]]) -> None:
    """Runs a benchmark, prints its targets, and exits with 1 if it has missed any."""
    gc.disable()  # The crowd's own pauses would be taken for the servers'.
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell starts a background job with it ignored.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))  # So that it stops its servers.
    load, began = os.getloadavg()[0], time.monotonic()
    targets = uvloop.run(benchmark)
    for target in targets:
        print(f"{'met' if target.met else 'MISSED':>6}  {target.what}: {target.figure:.3g}, at most {target.most:g}")
    loads = f"{load:.1f} before and {os.getloadavg()[0]:.1f} after"
    print(f"It took {time.monotonic() - began:.0f} s on {os.cpu_count()} cores. The load average was {loads}.")
    sys.exit(0 if all(target.met for target in targets) else 1)


def cost(before: Mapping[str, float], after: Mapping[str, float], moves: int) -> dict[str, float]:
    """By process, the milliseconds of processor time for a move."""
    return {part: 1000 * (after[part] - before[part]) / moves for part in before}


def shares(milliseconds: Mapping[str, float]) -> str:
    """A line that gives the cost of a move, and each process's share of it."""
    whole = sum(milliseconds.values())
    parts = ", ".join(f"{part} {own:.3f} ({own / whole:.0%})" for part, own in milliseconds.items())
    return f"{whole:.3f} ms of CPU a move: {parts}"


async def compare(what: str, pair: Sequence[T], do: Callable[[T], Awaitable[object]], times: int) -> float:
    """How many times as long `do` takes for the second as for the first, by the medians.

    The two take turns, so that other work on the machine slows both alike.
    """
    samples: tuple[list[float], list[float]] = [], []
    for _ in range(times):
        for one, seconds in zip(pair, samples, strict=True):
            began = time.perf_counter()
            await do(one)
            seconds.append(time.perf_counter() - began)
    small, large = map(statistics.median, samples)
    print(f"{what}: {1000 * small:.2f} ms in the small hall, {1000 * large:.2f} ms in the large", flush=True)
    return large / small
