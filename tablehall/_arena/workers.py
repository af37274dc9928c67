"""Plays a plan's sittings, in this process or in several."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from functools import partial

from tablehall._arena.plan import Plan
from tablehall._arena.sitting import SittingResult, play_sitting
from tablehall._failure import Failure
from tablehall._plugins import load_agent


def play(
    plan: Plan, workers: int = 1, advance: Callable[[int], None] = lambda games: None
) -> Generator[SittingResult, None, None]:
    """Yields each sitting's result, in the plan's order. `advance` is called with the number of games just ended."""
    if workers == 1:
        yield from (play_sitting(plan, sitting, advance) for sitting in plan.sittings())
        return
    # The progress bar has a thread, and a process with threads must not fork.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare, (plan,))
    try:
        for sitting_result in pool.map(partial(play_sitting, plan), plan.sittings()):
            advance(len(sitting_result.games))
            yield sitting_result
    except BrokenProcessPool:
        raise Failure("A worker died. Run again without --workers to see why.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare(plan: Plan) -> None:
    """Starts a worker. It imports the agents now, since an import may draw from generators that a sitting seeds."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with redirect_stdout(sys.stderr):
        for agent in plan.agents:
            load_agent(plan.name, agent)
