"""Light clients, and chess games between them. They work against the hall and against the relay."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

from benchmarks.rig.domains import DOMAIN
from benchmarks.rig.light_stream import LightStream
from tablehall.wire.protocol import MUC, NS, PING, read_notice

PLAY_JID = f"play@arbiter.{DOMAIN}"
TERMS = "chess 60+0"
TIMEOUT_SECONDS = 60
AT_ONCE = 50
_STATE = f"{{{NS}}}state"
T = TypeVar("T")


class Person:
    """A player on a `LightStream`, who remembers only the latest state that they were sent."""

    def __init__(self, stream: LightStream) -> None:
        self.stream, self.account = stream, stream.jid.partition("/")[0]
        self.state: dict[str, str] = {}
        """The attributes of the latest state."""
        self.view = ""
        """Its JSON."""
        self.seq = -1
        self.updated_at = 0.0
        self._updated = asyncio.Event()
        stream.receive = self._receive
        stream.send(f"<presence/><presence to='login.{DOMAIN}'/>")

    async def command(self, words: str) -> dict[str, Any]:
        """Sends a command, and returns the data of the notice that answers it."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            notice = read_notice(await self.stream.ask(PLAY_JID, f"<act xmlns='{NS}'>{words}</act>"))
        return notice.data if notice else {}

    async def act_for_state(self, words: str) -> None:
        """Acts with `reply='state'`, and takes the state from the result."""
        act = f"<act xmlns='{NS}' seq='{self.seq}' reply='state'>{words}</act>"
        self._receive(await self.stream.ask(self.state["jid"], act))

    def act(self, words: str) -> Awaitable[Element]:
        """Sends an action to the person's table, and returns the IQ's result to await."""
        return self.stream.ask(self.state["jid"], f"<act xmlns='{NS}' seq='{self.seq}'>{words}</act>")

    def say(self, words: str) -> None:
        """Types an action in the chat with the person's table."""
        table = self.state["jid"]
        self.stream.send(f"<message to='{table}' type='chat' id='m{self.seq}'><body>{words}</body></message>")

    async def watch(self, room: str, nick: str) -> None:
        """Joins a table's room, and waits for the table's state."""
        self.stream.send(f"<presence to='{room}/{nick}'><x xmlns='{MUC}'/></presence>")
        await self.sees(0)

    async def log_out(self) -> None:
        """Logs out, and returns once that is stored: login holds back its answer to a ping until then."""
        self.stream.send(f"<presence type='unavailable' to='login.{DOMAIN}'/>")
        await self.stream.ask(f"login.{DOMAIN}", f"<ping xmlns='{PING}'/>", "get")

    async def sees(self, seq: int) -> None:
        """Waits until the person has had a state with at least this `seq`."""
        while self.seq < seq:
            self._updated.clear()
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._updated.wait()

    def _receive(self, stanza: Element) -> None:
        if (state := stanza.find(_STATE)) is not None and (seq := int(state.attrib["seq"])) > self.seq:
            self.state, self.seq, self.updated_at = state.attrib, seq, time.perf_counter()
            self.view = state[0].text or ""
            self._updated.set()


class Board:
    """One game between two people."""

    def __init__(self, white: Person, black: Person) -> None:
        self.white, self._mover, self._waiter = white, white, black
        self.is_replied = False
        """Whether the movers get their states in the results of their actions."""

    async def start(self, terms: str = TERMS) -> "Board":
        """Starts the game by a challenge, and waits until both have its first state."""
        white, black = self._mover, self._waiter
        await black.command("games")  # Only a member whom the hall has seen can be challenged.
        await white.command(f"challenge {black.account} {terms} white")
        await black.command("accept")
        await white.sees(0)
        await black.sees(0)
        return self

    async def move(self, words: str) -> float:
        """Makes the next move, and returns the seconds from sending it to the opponent's update."""
        mover, waiter = self._mover, self._waiter
        seq, sent_at = mover.seq + 1, time.perf_counter()
        await (mover.act_for_state(words) if self.is_replied else mover.act(words))
        await mover.sees(seq)
        await waiter.sees(seq)
        self._mover, self._waiter = waiter, mover
        return waiter.updated_at - sent_at

    async def type(self, moves: Sequence[str]) -> None:
        """As `play`, but the moves are typed in chat, and so are answered with boards."""
        for move in [*moves, "resign"]:
            if self.white.state["status"] == "playing":
                seq = self._mover.seq + 1
                self._mover.say(move)
                await self._mover.sees(seq)
                await self._waiter.sees(seq)
                self._mover, self._waiter = self._waiter, self._mover

    async def play(self, moves: Sequence[str]) -> None:
        """Plays to the end, which is a resignation if the moves bring no other."""
        for move in moves:
            await self.move(move)
        if self.white.state["status"] == "playing":
            await self.move("resign")


async def many(count: int, make: Callable[[], Awaitable[T]]) -> list[T]:
    """Calls `make` `count` times, at most `AT_ONCE` at a time, and returns the results."""
    made: list[T] = []
    while len(made) < count:
        made += await asyncio.gather(*(make() for _ in range(min(AT_ONCE, count - len(made)))))
    return made
