"""The process in which an author's agents live. Each call runs in a thread, so that the next request is still read.

A request is `(number, verb, agent's id, *arguments)`, and is answered by `(number, value)`. The first answer has the
number `STARTED`. While the process can run Python, it also sends a `HEARTBEAT` at least each second.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from tablehall._agent import Agent
from tablehall._failure import Failure
from tablehall._game import Json
from tablehall._plugins import load_agent
from tablehall._refusal import Refusal
from tablehall.bot.agent_extras import advantage_of, take_talk
from tablehall.bot.agent_thread import AgentThread, Hang

STARTED, HEARTBEAT = 0, -1
HEARTBEAT_SECONDS = 1.0


class Answer(NamedTuple):
    words: str | None = None
    talk: Sequence[str] = ()
    advantage: float | None = None
    fault: str | None = None


def log_to_terminal() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("tablehall").setLevel(logging.INFO)


def serve(connection: Connection, reference: str, games: Sequence[str]) -> None:
    """Loads the class, and tells whether it plays each game's variants or why it is refused. Then serves requests."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # After Ctrl-C, the games in play go on.
    multiprocessing.set_start_method(None, force=True)  # The author's own processes start in the usual way.
    _restore_standard_input()
    _die_with_the_bot()
    with suppress(EOFError, OSError):
        try:
            connection.send((STARTED, {game: bool(load_agent(game, reference).plays_variants) for game in games}))
        except Refusal as refusal:
            connection.send((STARTED, str(refusal.text)))
            return
        log_to_terminal()
        _Worker(connection, reference).run()


def _restore_standard_input() -> None:
    """Lets an agent call `input()` or `breakpoint()`. `multiprocessing` has put the null device in `sys.stdin`."""
    with suppress(OSError):
        sys.stdin = os.fdopen(0, closefd=False)


def _die_with_the_bot() -> None:
    """Has Linux send a fatal SIGIO when the bot is killed, since a frozen process cannot notice that by itself."""
    if sys.platform == "linux" and (bot := multiprocessing.parent_process()):
        with suppress(ImportError):
            import fcntl  # Not every system has it.

            fcntl.fcntl(bot.sentinel, fcntl.F_SETOWN, os.getpid())
            fcntl.fcntl(bot.sentinel, fcntl.F_SETFL, fcntl.fcntl(bot.sentinel, fcntl.F_GETFL) | os.O_ASYNC)


class _Worker:
    def __init__(self, connection: Connection, reference: str) -> None:
        self._connection, self._reference = connection, reference
        self._sending = threading.Lock()
        self._agents: dict[int, list[Agent]] = {}
        """For each id, a list that its thread puts the agent in. So a late thread cannot bring back a dropped id."""
        self._calls: dict[int, AgentThread[Answer]] = {}

    def run(self) -> None:
        while True:
            self._send(HEARTBEAT, None)
            if not self._connection.poll(HEARTBEAT_SECONDS):
                continue
            number, verb, id, *arguments = self._connection.recv()
            if verb == "exit":
                self._send(number, None)
                return
            if verb == "drop":
                self._agents.pop(id, None)
                threading.Thread(target=self._stop, args=(number, self._calls.pop(id, None)), daemon=True).start()
            else:
                call = AgentThread(partial(self._call, self._agents.setdefault(id, []), verb, *arguments))
                self._calls[id] = call
                call.done.add_done_callback(partial(self._answer, number))

    def _call(self, made: list[Agent], verb: str, game: str, view: Json) -> Answer:
        try:
            if not made:
                made.append(load_agent(game, self._reference))
            words = getattr(made[0], verb)(view)
            words = str(words) if isinstance(words, str) else None
            return Answer(words, take_talk(made[0]), advantage_of(made[0]))
        except (Failure, Refusal) as error:
            return Answer(fault=str(error))
        except BaseException:
            return Answer(fault="\n" + traceback.format_exc().rstrip())

    def _answer(self, number: int, done: Future[Answer]) -> None:
        self._send(number, done.result())

    def _stop(self, number: int, call: AgentThread[Answer] | None) -> None:
        self._send(number, call.stop() if call and not call.done.done() else Hang("", has_ended=True))

    def _send(self, number: int, value: Any) -> None:
        with self._sending, suppress(OSError):
            self._connection.send((number, value))
