"""Runs a format's jobs where they hold up no move, and has its stand-in do one that fails or hangs."""

import logging
import signal
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from arbiter.tournaments.formats.base import Progress, RoundsFormat
from components.runtime.worker import Worker

log = logging.getLogger(__name__)

MOST_WORKED_OUT_HERE = 300  # Entrants and pairings together. With more, every job goes to the worker's process.
LARGE_FIELD = 200  # Pairing so many leaves the process large, so it is ended at once.
CPU_SECONDS = 10.0
CPU_SECONDS_AN_ENTRANT = 0.1
T = TypeVar("T")
Job = Callable[[RoundsFormat, Progress], T]


@dataclass(eq=False)
class FormatJobs:
    pairing_worker: Worker

    async def run(self, job: Job[T], format: RoundsFormat, progress: Progress, *, is_costly: bool = False) -> T:
        """Returns the job's result. The job may be pickled, so it must be a module-level function."""
        field = len(progress.competitors)
        try:
            if not is_costly and field + len(progress.pairings) <= MOST_WORKED_OUT_HERE:
                return job(format, progress)
            limited = partial(_within, CPU_SECONDS + CPU_SECONDS_AN_ENTRANT * field, partial(job, format, progress))
            result = await self.pairing_worker.run(limited)
        except Exception:
            log.exception("%s failed with %d entrants after round %d.", progress.plan.format, field, progress.round)
            return job(format.stand_in(), progress)
        if is_costly and field >= LARGE_FIELD:
            self.pairing_worker.close()
        return result


def _within(cpu_seconds: float, work: Callable[[], T], _: object) -> T:
    """Has the system kill this process if the work takes longer, which it does even if the arbiter has died."""
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    try:
        return work()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
