"""The client: one XMPP account's commands to a hall, and the states and notices that come back."""

import asyncio
import contextlib
import itertools
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Self
from xml.etree.ElementTree import Element

from tablehall._failure import Failure, UsageError
from tablehall._game import Json
from tablehall._plugins import game_names, load_game
from tablehall._refusal import PASSING, Refusal
from tablehall.wire import address
from tablehall.wire.protocol import NS, Notice, State, read_notice, read_state
from tablehall.wire.session import Session, pauses
from tablehall.wire.xml import Xml, element

_FINISHED_KEPT = 32


def _checked(text: str) -> str:
    if not (normal := address.normalise(text)):
        raise UsageError(f"{text!r} is not an XMPP address. Write one such as ada@example.org.")
    return normal


class Client:
    """A player in a hall, for use with `async with`. Iterate over it for each `State` and `Notice`, in order.

    `jid` is an account, or a bare domain to be an anonymous guest there. `server` is the host and port, where DNS
    does not give them. TLS is required and verified, except on loopback. Entering raises a `Failure` if it cannot
    log in. From then on the client reconnects by itself and asks again for its tables; a guest comes back as a new
    guest. A state older than one already seen is dropped, but the latest may come again. A state whose proofs fail its
    game's audit is followed by a notice of the kind `unverified`. A table that moves to another arbiter is followed:
    any address that it has had will do.
    """

    def __init__(
        self, jid: str, password: str | None = None, *, hall: str, server: tuple[str, int] | None = None
    ) -> None:
        jid, hall = _checked(jid), _checked(hall)
        if bool(address.local(jid)) != bool(password):
            raise UsageError("give an account with its password, or a bare domain and no password to be a guest.")
        if not address.portable(jid):
            raise UsageError(f"this client cannot log in as {jid!r}. Write the part after the slash in plain letters.")
        if hall != address.domain(hall):
            raise UsageError(f"{hall!r} is not a hall. Write its domain alone, such as example.org.")
        self._arbiter = f"arbiter.{hall}"
        self._lobby = f"play@{self._arbiter}"
        # Other domains under the hall's, such as that of its guests, hold ordinary users.
        self._is_hall = re.compile(rf"(arbiter|rooms)[0-9]*\.{re.escape(hall)}").fullmatch
        self._session = Session(jid, password, server, f"login.{hall}", self._hear)
        self._session.on_update = self._hear_result
        self._events: asyncio.Queue[State | Notice | Failure | None] = asyncio.Queue()
        self._live: dict[str, State] = {}
        self._finished: dict[str, State] = {}
        self._doubted: str | None = None
        """The domain of the arbiter that was last unavailable. It is asked last, until a state comes from it again."""
        self._keeping: asyncio.Task[None] | None = None
        self._resuming: asyncio.Task[None] | None = None

    @property
    def jid(self) -> str:
        """The bare JID that the hall knows this player by. A guest's is known once it has logged in."""
        return address.bare(self._session.jid)

    async def __aenter__(self) -> Self:
        await self._session.open()
        self._events = asyncio.Queue()
        self._keeping = asyncio.create_task(self._keep())
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [task for task in (self._keeping, self._resuming) if task]
        for task in tasks:
            task.cancel()
        self._session.close()
        self._events.put_nowait(None)
        await asyncio.gather(*tasks, return_exceptions=True)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> State | Notice:
        """Ends when the client is closed. Raises a `Failure` if it can no longer log in."""
        event = await self._events.get()
        if isinstance(event, State | Notice):
            return event
        self._events.put_nowait(event)  # Put back, so that every later call ends in the same way.
        raise event or StopAsyncIteration

    async def command(self, words: str, to: str | None = None) -> Notice | None:
        """Does what the words would do in chat, in the lobby or at the table whose JID is `to`.

        Raises a `Refusal`. After one that is `unavailable`, the command may or may not have been done.
        """
        target = self._addresses(_checked(to))[0] if to else self._lobby
        return read_notice(await self._ask("set", target, element("act", words, xmlns=NS)))

    async def act(self, state: State, words: str) -> None:
        """Plays an action in answer to a state, and returns once it is stored. It is safe to repeat.

        The new state comes by iteration, like any other. Raises a `Refusal`.
        """
        act = element("act", words, xmlns=NS, seq=state.seq, reply="state")
        await self._ask_table("set", state.jid, act, for_update=True)

    async def state(self, table: str) -> State:
        """The current state of the table with this JID. Raises a `Refusal`."""
        state = read_state(await self._ask_table("get", _checked(table), element("state", xmlns=NS)))
        if state is None:
            raise Refusal("not-found", f"{table} is not a table. Give the `jid` of a state.")
        if (last := self._latest(state.table)) and (last.jid, last.room) != (state.jid, state.room):
            self._follow(state)
        return state

    def _latest(self, table: str) -> State | None:
        return self._live.get(table) or self._finished.get(table)

    def _addresses(self, jid: str) -> list[str]:
        """The addresses at which a table may answer, the likeliest first: its own, and that at the lobby's arbiter."""
        table, domain = address.local(jid), address.domain(jid)
        if not (table and domain.startswith("arbiter") and self._is_hall(domain)):
            return [jid]
        own, forwarded = last.jid if (last := self._latest(table)) else jid, f"{table}@{self._arbiter}"
        if own == forwarded:
            return [own]
        return [forwarded, own] if address.domain(own) == self._doubted else [own, forwarded]

    async def _ask(self, type: str, to: str, payload: Xml, *, for_update: bool = False) -> Element:
        try:
            return await self._session.ask(type, to, payload, for_update=for_update)
        except Refusal as refusal:
            if refusal.condition == "unavailable":
                self._doubted = address.domain(to)
            raise

    async def _ask_table(self, type: str, jid: str, payload: Xml, *, for_update: bool = False) -> Element:
        """Sends an IQ to each of a table's addresses in turn, until one is available. It must be safe to repeat."""
        tried = [self._addresses(jid)[0]]
        while True:
            try:
                return await self._ask(type, tried[-1], payload, for_update=for_update)
            except Refusal as refusal:
                untried = [to for to in self._addresses(jid) if to not in tried]
                if refusal.condition != "unavailable" or not untried:
                    raise
                tried.append(untried[0])

    def _deliver(self, event: State | Notice | Failure) -> None:
        self._events.put_nowait(event)

    def _hear(self, message: Element) -> None:
        if self._is_hall(address.domain(message.get("from", ""))):
            if notice := read_notice(message):
                self._deliver(notice)
            if state := read_state(message):
                self._follow(state)

    def _hear_result(self, result: Element) -> None:
        """Takes the state in the result of an action. An older hall leaves that empty, and sends a message.

        A forwarded result can be overtaken by a message, so of two states with one `seq`, the message's counts.
        """
        if self._is_hall(address.domain(result.get("from", ""))) and (state := read_state(result)):
            last = self._latest(state.table)
            if last is None or state.seq > last.seq:
                self._follow(state)

    def _follow(self, state: State) -> None:
        """Delivers a state unless it is out of date, notes where its table now is, and audits its deal."""
        last = self._latest(state.table)
        if last and state.seq < last.seq:
            return
        if last and last.jid != state.jid:
            self._session.give_up(last.jid)  # A paused arbiter would keep us waiting, with the clock running.
        if self._doubted and self._doubted == address.domain(state.jid):
            self._doubted = None
        self._live.pop(state.table, None)
        self._finished.pop(state.table, None)
        stood = last is not None and last.seat is not None and state.seat is None
        (self._finished if stood or state.status == "finished" else self._live)[state.table] = state
        if len(self._finished) > _FINISHED_KEPT:
            del self._finished[next(iter(self._finished))]
        self._deliver(state)
        if state.game in game_names() and (
            complaint := load_game(state.game).audit(last.view if last else None, state.view)
        ):
            text = f"The deal at {state.table} cannot be verified. {complaint}"
            self._deliver(Notice.of("unverified", text, table=state.table, seq=state.seq))

    async def _keep(self) -> None:
        """Keeps the session connected, and asks for the tables again after each reconnection."""

        def reconnected() -> None:
            if self._resuming:
                self._resuming.cancel()
            self._resuming = asyncio.create_task(self._resume())

        try:
            await self._session.keep(reconnected)
        except Failure as failure:
            self._deliver(failure)

    async def _resume(self) -> None:
        """Asks for every table where we sit or watch, and for those that may have ended while we were away."""
        known = {state.table: state.jid for state in self._live.values()}

        async def find_others() -> None:
            others = [one for one in await own_tables(partial(insist, self)) if one["table"] not in known]
            await asyncio.gather(*(insist(self, "board", table["jid"]) for table in others))

        # Concurrently, since a table's arbiter may be up while the lobby's is down.
        await asyncio.gather(find_others(), *(insist(self, "board", jid) for jid in known.values()))


async def own_tables(command: Callable[[str], Awaitable[Notice | None]]) -> list[Json]:
    """The tables on all the pages of `games`, for which it asks with `command`."""
    tables: list[Json] = []
    for page in itertools.count(1):
        notice = await command("games" if page == 1 else f"games {page}")  # An older hall takes no page.
        data = notice.data if notice else {}
        tables += data.get("tables", ())
        if not data.get("more"):
            break
    return tables


async def insist(client: Client, words: str, to: str | None = None) -> Notice | None:
    """Sends a command until the hall answers it, so it must be safe to repeat. None if it is refused for good."""
    with contextlib.suppress(Refusal):
        for pause in pauses():
            try:
                return await client.command(words, to)
            except Refusal as refusal:
                if refusal.condition not in PASSING:
                    raise
            await asyncio.sleep(pause)
    return None
