"""Runs a command's job in a `Worker`, and turns the worker's failures into refusals."""

import logging
from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Connection

from components.runtime.refusals import fault
from components.runtime.worker import Busy, JobLost, Worker
from tablehall import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")


async def run_job(worker: Worker, job: Callable[[Connection], T], *, what: str, if_busy: Refusal) -> T:
    """Returns the job's result, or raises a `Refusal`. `what` names the job in the log."""
    try:
        return await worker.run(job)
    except Busy:
        raise if_busy from None
    except JobLost as error:
        log.error("%s failed: %s", what, error)
        raise fault() from None
