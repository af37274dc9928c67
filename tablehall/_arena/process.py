"""An entrant's process: asks it questions in JSON lines, and stops it if it breaks a limit.

Threads do all the reading and writing, so the arena never blocks on a pipe, whatever the entrant does with its end.
"""

import json
import math
import os
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import monotonic
from typing import IO

from tablehall._arena.launch import Launch
from tablehall._arena.player import Stopped, Unfit
from tablehall._arena.process_tree import ProcessTree
from tablehall._game import Json
from tablehall.terminal import printable

PRINTED_LINES = 500
PATIENCE_SECONDS = 10
_LINE_BYTES = 2**16
_SHOWN_CHARACTERS = 1000
_TICK_SECONDS = 0.05
_TICKS_A_SEARCH = 10
_EXIT_SECONDS = 2


class Printer:
    """Shows what an entrant prints, under its name, up to a limit."""

    def __init__(self, label: str) -> None:
        self._label, self._lines, self._waited = label, 0, False

    @property
    def is_full(self) -> bool:
        return self._lines > PRINTED_LINES

    def show(self, line: bytes) -> None:
        self._lines += 1
        if not self.is_full:
            self._say(f"[{self._label}] {line.decode(errors='replace').rstrip()[:_SHOWN_CHARACTERS]}")
        elif self._lines == PRINTED_LINES + 1:
            self._say(f"{self._label} has printed {PRINTED_LINES} lines. The rest are not shown.")

    def note_wait(self) -> None:
        if not self._waited:
            self._waited = True
            self._say(f"Still waiting for {self._label}. With --time-limit, an entrant that hangs forfeits.")

    def _say(self, words: str) -> None:
        with suppress(OSError, ValueError):
            sys.stderr.write(printable(words) + "\n")


class Process:
    def __init__(self, launch: Launch, printer: Printer, megabytes: int) -> None:
        pipe, environment = subprocess.PIPE, {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8", **os.environ}
        try:
            # In a session of its own it is spared the terminal's Ctrl-C, which would look like a crash.
            self._child = subprocess.Popen(
                launch.command,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                cwd=launch.folder,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            advice = 'Make it executable, with a #! line if it is a script, or name it like "exec:node bot.js".'
            raise Unfit(f"It cannot be run ({error.strerror}). {advice}") from None
        self._tree, self._printer = ProcessTree(self._child.pid), printer
        self._requests, self._answers = SimpleQueue[bytes](), SimpleQueue[Json | None]()
        self._closed, self._excess = Event(), ""
        self._threads = [
            Thread(target=self._converse, args=(self._child.stdin, self._child.stdout), daemon=True),
            Thread(target=self._relay, args=(self._child.stderr,), daemon=True),
            Thread(target=self._watch_memory, args=(megabytes,), daemon=True),
        ]
        for thread in self._threads:
            thread.start()
        self._is_busy = False

    def ask(self, request: Json, seconds: float | None, task: str) -> Json:
        """Returns the answer, or raises `Stopped`, after which the process must be closed.

        `task` is the verb for a timeout's message: "took more than 1 s to act".
        """
        self._is_busy = True
        self._requests.put(json.dumps(request).encode() + b"\n")
        began, limit = monotonic(), seconds or math.inf
        while (waited := monotonic() - began) < limit:
            has_ended = self._child.poll() is not None  # A child of its own may hold the pipe open.
            try:
                answer = self._answers.get(timeout=min(_TICK_SECONDS, limit - waited))
            except Empty:
                if has_ended:
                    raise Stopped(self._ending()) from None
                if seconds is None and waited > PATIENCE_SECONDS:
                    self._printer.note_wait()
                continue
            if answer is None:
                raise Stopped(self._ending())
            self._is_busy = False
            return answer
        raise Stopped(self._excess or f"took more than {limit:g} s to {task}.")

    def close(self) -> None:
        """Closes its input and, unless it owes an answer, lets it exit by itself. Then kills all that is left of it."""
        self._closed.set()
        self._tree.look_for_children()
        self._requests.put(b"")
        try:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(0 if self._is_busy else _EXIT_SECONDS)
        finally:
            self._tree.close()
            self._child.wait()
        for thread in self._threads:
            thread.join(_EXIT_SECONDS)

    def _ending(self) -> str:
        try:
            status = self._child.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its input or its output."
        if status < 0:
            return self._excess or f"crashed: {signal.strsignal(-status)}."
        return self._excess or f"exited with status {status}."

    def _converse(self, requests: IO[bytes], answers: IO[bytes]) -> None:
        with suppress(OSError), answers, requests:
            while request := self._requests.get():
                requests.write(request)
                requests.flush()
                self._answers.put(self._read_answer(answers))
            requests.close()
            self._relay(answers)
        self._answers.put(None)

    def _read_answer(self, answers: IO[bytes]) -> Json | None:
        """The next line that is a JSON object, or None at the end. Other lines count as printing."""
        while line := answers.readline(_LINE_BYTES):
            with suppress(ValueError, RecursionError):
                if isinstance(answer := json.loads(line), dict):
                    return answer
            self._printer.show(line)
        return None

    def _relay(self, output: IO[bytes]) -> None:
        with output:
            while line := output.read(_LINE_BYTES) if self._printer.is_full else output.readline(_LINE_BYTES):
                self._printer.show(line)

    def _watch_memory(self, megabytes: int) -> None:
        """Kills the entrant if its resident memory passes the limit.

        A limit on address space would stop Java and Node, which reserve far more than they use.
        """
        for tick in count():
            if self._closed.wait(_TICK_SECONDS):
                return
            if tick % _TICKS_A_SEARCH == 0:
                self._tree.look_for_children()
            if self._tree.megabytes() > megabytes:
                self._excess = f"used more than {megabytes:,} MB of memory."
                self._tree.kill()
                return
