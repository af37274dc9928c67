"""Calls a function in a process that then ends, since Python never gives back the memory of what it has imported.

`up` lives for months, and needs the database's libraries only at its start and for a moment each day.
"""

import asyncio
import logging
import os
import pickle
import pkgutil
import signal
import sys
import threading
from asyncio.subprocess import PIPE
from contextlib import closing, redirect_stdout, suppress
from typing import Any

from deploy.child import python
from deploy.logs import log_to_stderr
from tablehall import Failure

log = logging.getLogger(__name__)


async def run(function: str, *arguments: object) -> Any:
    """Returns what the function named "module:name" returns, or raises its `Failure`. Its log joins the caller's.

    Any other end of the process is a `Failure` too. The process ends if the caller is cancelled, or killed.
    """
    process = await asyncio.create_subprocess_exec(
        *python("deploy.errand", function), stdin=PIPE, stdout=PIPE, stderr=PIPE, process_group=0
    )
    assert process.stdin
    assert process.stdout
    assert process.stderr
    try:
        with closing(process.stdin):
            process.stdin.write(pickle.dumps(arguments))
            answer, output = await asyncio.gather(process.stdout.read(), process.stderr.read())
    finally:
        await process.wait()
    lines = output.decode(errors="replace").splitlines()
    for line in lines:
        log.info("%s", line)
    if not answer:
        cause = lines[-1] if lines and process.returncode == 1 else f"status {process.returncode}"
        raise Failure(f"{function} ended with {cause}. The hall's log may say more.")
    if isinstance(result := pickle.loads(answer), Failure):
        raise result
    return result


def _main(function: str) -> None:
    log_to_stderr("up", (), as_json=False)
    arguments = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_exit_with_caller, daemon=True).start()
    try:
        with redirect_stdout(sys.stderr):
            result = pkgutil.resolve_name(function)(*arguments)
    except Failure as failure:
        result = failure
    sys.stdout.buffer.write(pickle.dumps(result))


def _exit_with_caller() -> None:
    """Waits for the end of a pipe, which the system closes however the caller ends. Ends what it has started, too."""
    with suppress(OSError):
        os.read(sys.stdin.fileno(), 1)
    os.killpg(os.getpid(), signal.SIGKILL)  # `run` has made it the leader of a group.


if __name__ == "__main__":
    _main(sys.argv[1])
