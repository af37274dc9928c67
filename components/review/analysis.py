"""Reviews one game in a child process. `analyse` starts the child, which runs this module as a program.

The child lives for that game only, so neither it nor an engine holds memory between reviews. It never opens the
database, where a lock held at low priority would make moves wait.
"""

import asyncio
import json
import os
import pickle
import resource
import signal
import sys
import traceback
from asyncio.subprocess import PIPE
from contextlib import suppress

from tablehall import Failure, Json, Record, Refusal, load_game
from tablehall.wire.text import write_text

MOST_CPU_SECONDS = 120
MOST_SECONDS = 900


class NoEngine(Exception):
    """A program that the review needs is not installed."""

    def __init__(self, reason: Json) -> None:
        super().__init__(reason)
        self.reason = reason
        """The game's explanation of what is missing, as `write_text` gives them."""


async def analyse(game: str, record: Record, niceness: int) -> Json:
    """Returns a game's review, or raises `NoEngine` or a `Failure`. Cancelling it ends the process."""
    request = pickle.dumps((game, record))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = sys.executable, "-P", "-m", __name__
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=environment)
    try:
        with suppress(PermissionError, ProcessLookupError):  # An engine that it starts later inherits this.
            os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
        async with asyncio.timeout(MOST_SECONDS):
            output, _ = await process.communicate(request)
    except TimeoutError:
        raise Failure(f"it took over {MOST_SECONDS} s") from None
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()  # An engine ends when its input does.
            await process.wait()
    if process.returncode or not output:
        raise Failure(f"its process ended with status {process.returncode}")
    match json.loads(output):
        case {"no-engine": reason}:
            raise NoEngine(reason)
        case {"failure": reason}:
            raise Failure(reason)
        case answer:
            review: Json = answer["review"]
            return review


def _review(game: str, record: Record) -> Json:
    try:
        return {"review": load_game(game).review(record)}
    except Refusal as refusal:
        if refusal.condition == "unavailable":
            return {"no-engine": write_text(refusal.text)}
        return {"failure": refusal.text}
    except Failure as failure:
        return {"failure": str(failure)}
    except Exception as fault:  # Its text is left out of the log, since it could quote a private card.
        return {"failure": f"{type(fault).__name__} in\n{''.join(traceback.format_tb(fault.__traceback__))}"}


def _main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which ends this process.
    with suppress(ValueError):  # The limit is lower already.
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
    with suppress(BrokenPipeError), os.fdopen(os.dup(1), "w") as answer:
        os.dup2(2, 1)  # What a game prints goes to the log, and not into the answer.
        answer.write(json.dumps(_review(*pickle.load(sys.stdin.buffer)), allow_nan=False))


if __name__ == "__main__":
    _main()
