"""Light clients who enter a tournament, and follow it from table to table."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from random import Random
from xml.etree.ElementTree import Element

from benchmarks.rig.crowd import Person
from benchmarks.rig.light_stream import LightStream
from tablehall import State
from tablehall.wire.protocol import NS, read_state

ALL_IN_SHARE = 0.35


class Entrant(Person):
    """A player who is seated by the hall, and keeps the latest state of their latest table."""

    def __init__(self, stream: LightStream) -> None:
        super().__init__(stream)
        self.table: State | None = None
        self.seated_at = 0.0
        self.free_since: float | None = None
        self.waits: list[float] = []
        """The seconds from the end of each game to the first state of the next."""
        self.on_state: Callable[[State], None] = lambda state: None

    async def until(self, condition: Callable[[State], bool]) -> State:
        while not (self.table and condition(self.table)):
            self._updated.clear()
            await self._updated.wait()
        return self.table

    async def next_game(self) -> State:
        return await self.until(lambda state: state.status == "playing")

    async def play_chess(self, seconds: Callable[[str], float]) -> None:
        """Plays one move of the next game. The side that its table's id picks resigns so many `seconds` later."""
        table = (await self.next_game()).table
        state = await self.until(lambda state: state.my_turn)
        await self.answer(state, "e5" if state.seat else "e4")
        if Random(table).randrange(2) == state.seat:
            state = await self.until(lambda state: "awaited" not in state.view)
            await asyncio.sleep(seconds(table))
            await self.answer(state, "resign")
        await self.until(lambda state: state.table != table or state.status == "finished")

    def play_poker(self, random: Random) -> None:
        """From now on goes all in, or else checks or folds, as soon as it is their turn."""

        def act(state: State) -> None:
            if state.my_turn and (legal := state.view.get("legal")):
                words = "all in" if random.random() < ALL_IN_SHARE else "check" if "check" in legal else "fold"
                self.stream.send(f"<iq type='set' id='poker' to='{state.jid}'>{_act(state, words)}</iq>")

        self.on_state = act

    def answer(self, state: State, words: str) -> Awaitable[Element]:
        return self.stream.ask(state.jid, _act(state, words))

    def _receive(self, stanza: Element) -> None:
        if (state := read_state(stanza)) is None:
            return
        if self.table is None or state.table != self.table.table:
            self.seated_at = time.perf_counter()
            if self.free_since is not None:
                self.waits.append(self.seated_at - self.free_since)
        elif state.seq <= self.table.seq:
            return
        self.table, self.free_since = state, time.perf_counter() if state.status == "finished" else None
        self._updated.set()
        self.on_state(state)


def _act(state: State, words: str) -> str:
    return f"<act xmlns='{NS}' seq='{state.seq}'>{words}</act>"
