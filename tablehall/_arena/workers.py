"""Plays a plan's sittings, in this process or in several."""

import _thread
import atexit
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from itertools import islice
from multiprocessing.connection import Connection, wait
from threading import Thread

from tablehall._arena.plan import Plan, Sitting
from tablehall._arena.results import SittingResult
from tablehall._arena.roster import Roster
from tablehall._arena.schedule import Match
from tablehall._arena.sitting import play_sitting
from tablehall._failure import Failure

STRIKES = 3
_QUEUED_A_WORKER = 4


class _Exclusions:
    """The entrants that are not started for a sitting: those that did not load, or that keep hanging or crashing."""

    def __init__(self, plan: Plan) -> None:
        self._absent = plan.absent
        self._strikes: dict[tuple[Match, int], int] = {}

    def at(self, sitting: Sitting) -> dict[int, str]:
        why = f"was not started again, after it hung, crashed or ran out of memory {STRIKES} times running."
        struck = {one: why for one in sitting.match if self._strikes.get((sitting.match, one)) == STRIKES}
        return struck | {one: self._absent[one] for one in sitting.match if one in self._absent}

    def note(self, result: SittingResult) -> SittingResult:
        match = result.sitting.match
        for entrant in match:
            if (strikes := self._strikes.get((match, entrant), 0)) < STRIKES:
                forfeit = result.forfeits.get(entrant)
                self._strikes[match, entrant] = strikes + 1 if forfeit and forfeit.stopped else 0
        return result


def play(
    plan: Plan, workers: int = 1, advance: Callable[[int], None] = lambda games: None
) -> Generator[SittingResult, None, None]:
    """Yields each sitting's result, in the plan's order. `advance` is called with the number of games just ended."""
    exclusions = _Exclusions(plan)
    if workers > 1:
        yield from _play_in_pool(plan, exclusions, workers, advance)
        return
    with closing(Roster(plan)) as roster:
        for sitting in plan.sittings():
            yield exclusions.note(play_sitting(plan, roster, sitting, exclusions.at(sitting), advance))


def _play_in_pool(
    plan: Plan, exclusions: _Exclusions, workers: int, advance: Callable[[int], None]
) -> Generator[SittingResult, None, None]:
    context = multiprocessing.get_context("spawn")  # A process with threads must not fork.
    listening, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _Worker.prepare, (plan, listening))
    sittings, queued = plan.sittings(), deque[tuple[Sitting, dict[int, str], Future[SittingResult]]]()
    try:
        while True:
            for sitting in islice(sittings, workers * _QUEUED_A_WORKER - len(queued)):
                excluded = exclusions.at(sitting)
                queued.append((sitting, excluded, pool.submit(_Worker.play, sitting, excluded)))
            if not queued:
                return
            sitting, excluded, future = queued.popleft()
            if excluded != exclusions.at(sitting):  # It is played again, to give the same result as a single worker.
                future.cancel()
                future = pool.submit(_Worker.play, sitting, exclusions.at(sitting))
            result = exclusions.note(future.result())
            advance(len(result.games))
            yield result
    except BrokenProcessPool:
        raise Failure("A worker died. Run again without --workers to see why.") from None
    finally:
        lifeline.close()
        pool.shutdown(cancel_futures=True)
        listening.close()


class _Worker:
    """The state of a worker's process. When the arena closes its lifeline, the worker gives up its sitting."""

    _plan: Plan
    _roster: Roster
    _is_playing = _is_halted = False

    @classmethod
    def prepare(cls, plan: Plan, lifeline: Connection) -> None:
        cls._plan, cls._roster = plan, Roster(plan)
        atexit.register(cls._roster.close)
        signal.signal(signal.SIGINT, cls._halt)
        Thread(target=cls._follow, args=(lifeline,), daemon=True).start()

    @classmethod
    def play(cls, sitting: Sitting, excluded: dict[int, str]) -> SittingResult:
        cls._is_playing = True
        try:
            if cls._is_halted:
                raise KeyboardInterrupt
            return play_sitting(cls._plan, cls._roster, sitting, excluded)
        finally:
            cls._is_playing = False

    @classmethod
    def _halt(cls, *_: object) -> None:
        """Interrupts only a sitting. A worker that is cut off while it sends a result would hang the pool."""
        was_halted, cls._is_halted = cls._is_halted, True
        if cls._is_playing and not was_halted:
            raise KeyboardInterrupt

    @staticmethod
    def _follow(lifeline: Connection) -> None:
        wait([lifeline])
        _thread.interrupt_main()
        if arena := multiprocessing.parent_process():
            arena.join()  # It returns only if the arena was killed, and so cannot end this worker.
            os._exit(1)
