"""The dispatcher stack, after Joel Reymont's design for poker bots. It knows nothing of the network.

An event is offered to each dispatcher from the top down, at the moment that it is posted. The script's dispatcher lies
at the bottom, and cannot be popped. A dispatcher is pushed for the length of a `with` block and in no other way, so
whatever goes wrong in the block, the stack is afterwards as it was before.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal, TypeVar

from tablehall._failure import Failure
from tablehall.wire.protocol import Notice, State

EVENTS_KEPT = 12
_LONGEST_LINE = 160

T = TypeVar("T")
Trace = Literal["off", "steps", "events"]


class Handling(Enum):
    """A dispatcher's answer to an event."""

    EAT = "eat"
    """The event goes no further."""
    SKIP = "skip"
    """It goes to the dispatcher below."""
    STOP = "stop"
    """The script ends here, without failing."""


@dataclass(frozen=True, slots=True)
class Event:
    """What a snippet posts when it is done, such as `joined_table`."""

    kind: str
    value: Any = None


Dispatcher = Callable[[object], Handling]


class TimeUp(Failure):
    """A wait's timer ran out."""


@dataclass(eq=False, slots=True)
class _Frame:
    name: str
    dispatcher: Dispatcher | None


class _Stopped(Exception):
    """Keeps a script that has been stopped from starting anything more."""


class Stack:
    """One bot's dispatchers. It serves one script at a time, which runs one snippet at a time."""

    def __init__(self, script: Dispatcher, *, write: Callable[[str], None] = print) -> None:
        self.trace: Trace = "off"
        self._frames, self._write = [_Frame("script", script)], write
        self._posted: deque[object] = deque()
        self._recent: deque[str] = deque(maxlen=EVENTS_KEPT)  # As text, since a view takes 100 times the memory.
        self._scope: asyncio.Timeout | None = None
        self._stopped = False
        self._fault: Exception | None = None
        self._failed_at: tuple[Exception, list[str]] | None = None

    @property
    def names(self) -> list[str]:
        """The names of the dispatchers, from the top down."""
        return [frame.name for frame in reversed(self._frames)]

    async def run(self, script: Callable[[], Awaitable[object]]) -> bool:
        """Runs a script, and returns False if a dispatcher stopped it. What a dispatcher raises is raised from here."""
        depth = len(self._frames)
        try:
            async with asyncio.timeout(None) as self._scope:
                await script()
        except Exception:
            if not self._stopped:
                raise
        finally:
            stopped, fault = self._stopped, self._fault
            self._scope, self._stopped, self._fault = None, False, None
            del self._frames[depth:]
        if fault:
            raise fault
        return not stopped

    def post(self, event: object) -> None:
        """Dispatches an event. One that is posted during a dispatch waits its turn, so events keep their order."""
        self._posted.append(event)
        if len(self._posted) == 1:
            while self._posted:
                try:
                    self._dispatch(self._posted[0])
                finally:
                    self._posted.popleft()

    @contextmanager
    def pushed(self, name: str, dispatcher: Dispatcher | None = None) -> Iterator[None]:
        """Keeps a dispatcher on top for a block. With none, the name only shows in traces and failures."""
        if self._stopped:
            raise _Stopped
        self._frames.append(frame := _Frame(name, dispatcher))
        if self.trace != "off":
            self._write(f"{'  ' * (len(self._frames) - 2)}{name}")
        try:
            yield
        except Exception as error:
            self._note_failure(error)
            raise
        finally:
            if frame in self._frames:  # Frames that the block pushed and left behind are popped with it.
                del self._frames[self._frames.index(frame) :]

    async def expect(self, what: str, fits: Callable[[Any], object], seconds: float) -> Any:
        """Eats the next event that fits and returns it. Others go on down. Raises a `Failure` when time is up."""
        eaten: list[object] = []

        def eat_one(event: object) -> Handling:
            if eaten or not fits(event):
                return Handling.SKIP
            eaten.append(event)
            return Handling.EAT

        return (await self._wait(what, lambda: eaten, seconds, eat_one))[0]

    async def until(self, what: str, found: Callable[[], T | None], seconds: float) -> T:
        """Calls `found` now and after each event, and returns its first true answer. It eats no event.

        Raises a `Failure` when time is up.
        """
        return await self._wait(what, found, seconds, lambda _: Handling.SKIP)

    def explain(self, error: Exception) -> str:
        """A failure's details as text: the stack as it stood when the error was raised, and the last events."""
        names = self._failed_at[1] if self._failed_at and self._failed_at[0] is error else self.names
        lines = ["Stack, from the top:", *(f"  {name}" for name in names), "Last events:"]
        return "\n".join([*lines, *(f"  {line}" for line in self._recent or ["none"])])

    def note(self, line: str) -> None:
        """Adds a line to the last events, and to a trace of events."""
        self._recent.append(line := " ".join(line.split())[:_LONGEST_LINE])
        if self.trace == "events":
            self._write(f"{'  ' * (len(self._frames) - 1)}{line}")

    async def _wait(self, what: str, found: Callable[[], T | None], seconds: float, dispatcher: Dispatcher) -> T:
        if answer := found():
            return answer
        woken = asyncio.Event()

        def wake(event: object) -> Handling:
            woken.set()
            return dispatcher(event)

        with self.pushed(f"waiting for {what}", wake):
            try:
                async with asyncio.timeout(seconds):
                    while not (answer := found()):
                        await woken.wait()
                        woken.clear()
            except TimeoutError:
                # A busy event loop can bring the event and the timer in the same turn.
                if not (answer := found()):
                    raise TimeUp(f"Waited {seconds:g} s for {what}.") from None
        return answer

    def _dispatch(self, event: object) -> None:
        fate = "dropped"
        for frame in self._frames[::-1]:
            try:
                answer = frame.dispatcher(event) if frame.dispatcher else Handling.SKIP
                if not isinstance(answer, Handling):
                    raise TypeError(f'The dispatcher "{frame.name}" must answer with a Handling, not {answer!r}.')
            except Exception as error:
                self._note_failure(error)
                self._stop(error)
                fate = f"failed in {frame.name}"
                break
            if answer is not Handling.SKIP:
                if answer is Handling.STOP:
                    self._stop(None)
                fate = f"{answer.value}: {frame.name}"
                break
        self.note(f"{_describe(event)[:100]} ({fate})")

    def _stop(self, fault: Exception | None) -> None:
        if not self._stopped:
            self._stopped, self._fault = True, fault
            if self._scope:
                self._scope.reschedule(0)

    def _note_failure(self, error: Exception) -> None:
        """Keeps the stack's names as they stand where an error is first seen, for `explain`."""
        if not self._stopped and not (self._failed_at and self._failed_at[0] is error):
            self._failed_at = error, self.names


def _describe(event: object) -> str:
    match event:
        case State():
            return f"state {event.seq} of {event.table}: {event.status}{', my turn' * event.my_turn}"
        case Notice():
            return f"notice {event.kind}: {event.text}"
        case Event():
            return event.kind
    return str(event)
