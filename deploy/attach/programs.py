"""Runs the system's own programs."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from tablehall import Failure

PATIENCE_SECONDS = 60
_FOR_ROOT = "/usr/sbin", "/sbin"  # After a plain `su`, PATH lacks them.


def run(name: str, *arguments: str | Path, typed: str = "", variables: Mapping[str, str] | None = None) -> str:
    """Returns all that a program prints. Raises a `Failure` that quotes it if it fails."""
    program = shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), *_FOR_ROOT]))
    if program is None:
        raise Failure(f"{name} is not installed. Install it, or set the hall up by hand (docs/own-server.md).")
    try:
        done = subprocess.run(
            [program, *arguments],
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, **(variables or {})},
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{name} did not end within {PATIENCE_SECONDS} s. Try it by itself.") from None
    if done.returncode:
        raise Failure(f"{name} fails: {' '.join(done.stdout.split())[-400:].rstrip('.')}. Mend that, and try again.")
    return done.stdout
