"""People who play at random wherever they sit. Each keeps to one route, so that no other hides a fault of it."""

import asyncio
import time
from contextlib import suppress

from tablehall.wire.protocol import NS
from tablehall.wire.xml import element
from tests.faults.search import choices
from tests.faults.search.client import ASKING_SECONDS, LOBBY, SETBACKS, Client, EncryptingClient
from tests.lab.person import PLAY
from tests.lab.process import PATIENCE

THINKING_SECONDS = 0.3, 1.1
LETTER_SECONDS = 1, 20, 40  # In correspondence. The rig's arbiters take a table out of memory after 3 to 6 s.
QUIET_SECONDS = 3  # After so long with no news, an update may have been lost.
RETYPING_SECONDS = 2
REPEATS, NAPS = 0.1, 0.005  # The shares of actions that are sent twice, and of turns that are slept through.
NAP = "the player let it run"


def _players(state):
    view = state.view
    return [one and one["player"] for one in view["seats"]] if "seats" in view else view["players"]


class Player:
    """Acts by IQ, as a program or the browser does."""

    client_class = Client
    types = False
    quiet_seconds = QUIET_SECONDS

    def __init__(self, client, witness, chance):
        self.client, self.jid, self._witness, self._chance = client, client.bare, witness, chance
        self.is_leaving = False
        self.actions = 0
        client.witness = witness
        self._latest = {}  # By table, the last attempt.

    async def arrive(self):
        self.client.patience = 3 * PATIENCE
        await self.client.connect()
        await self._greet()
        self.client.patience = ASKING_SECONDS

    async def _greet(self):
        await self.client.commands("help")

    @property
    def known_seats(self):
        """The latest state of each table at which they believe that they sit."""
        return [one for one in self.client.tables.values() if one.status != "finished" and self.jid in _players(one)]

    async def seats(self):
        return (await self.client.commands("my status")).data["tables"]

    async def play(self):
        await asyncio.gather(self._keep_informed(), self._keep_acting())

    async def _keep_informed(self):
        known, since = None, 0
        while True:
            await asyncio.sleep(0.25)
            if known != (known := [(one.table, one.seq) for one in self.known_seats]):
                since = time.monotonic()
            with suppress(*SETBACKS):
                if not self.client.is_connected:
                    await self.client.connect()
                if self.client.has_unseen_news or time.monotonic() > since + self.quiet_seconds:
                    self.client.has_unseen_news, since = False, time.monotonic()
                    await self._survey()

    async def _survey(self):
        """Asks for what may have been missed."""
        if live := [one for one in self.known_seats if one.table not in self._witness.correspondence]:
            await asyncio.gather(*(self._look(one.table, one.jid) for one in live))
            return
        known, listed = {(one.table, one.seq) for one in self.known_seats}, await self.seats()
        for table in {table for table, _ in known ^ {(one["table"], one["seq"]) for one in listed}}:
            await self._look(table)

    async def _look(self, table, last_address=None):
        """Asks at the table's last address and at the lobby's, since either may be the dead one."""

        async def ask(jid):
            with suppress(*SETBACKS):
                await self.client.looks(jid)

        await asyncio.gather(*map(ask, {last_address, f"{table}@{LOBBY}"} - {None}))

    async def _keep_acting(self):
        while True:
            await asyncio.sleep(self._chance.uniform(*THINKING_SECONDS))
            for state in self.known_seats:
                with suppress(*SETBACKS):
                    await self._attend(state)

    async def _attend(self, state):
        seat, view = _players(state).index(self.jid), state.view
        own = view["seats"][seat] if "seats" in view else {}
        if own and "tournament" not in view and (self.is_leaving or self._chance.random() < 0.005):
            await self.client.commands("stand", state.jid)
        elif own.get("out"):
            self.client.chats.pop(state.table, None)  # After an IQ, the hall no longer writes to them in chat.
            await self.client.commands("back" if own["stack"] else "rebuy", state.jid)
        elif seat not in state.turn:
            return
        elif (last := self._latest.get(state.table)) and last.seq == state.seq:
            await self._try_again(last, state)
        elif self._is_sleepy(state):
            await self._nap(state)
        elif self._has_thought(state):
            await self._act(state, self._choose(state))

    def _has_thought(self, state):
        return True

    def _is_sleepy(self, state):
        """Only where a flag falls within 20 s."""
        is_short = state.game == "poker" or (0 < state.view["time_control"][1] <= 15 and "awaited" not in state.view)
        return is_short and self._chance.random() < NAPS

    async def _nap(self, state):
        absence = self._witness.absent(self.jid, NAP)
        while not self.is_leaving and self.client.tables[state.table].seq == state.seq:  # noqa: ASYNC110
            await asyncio.sleep(0.25)
        absence.end = time.monotonic()

    def _choose(self, state):
        if state.game == "chess":
            return choices.move(state.view, self._chance, is_leaving=self.is_leaving)
        seat = _players(state).index(self.jid)
        return choices.poker_action(state.view, seat, self._chance, is_leaving=self.is_leaving, is_typed=self.types)

    async def _act(self, state, words):
        is_typed = self.types and words != "resign"  # Typed late, that would end the next game.
        attempt = self._latest[state.table] = self._witness.attempt(self.jid, state, words, is_typed=is_typed)
        self.actions += 1
        await self._send(attempt, state)
        if self._chance.random() < REPEATS:  # As if the answer had been lost.
            await self._send(attempt, state)

    async def _try_again(self, attempt, state):
        if not attempt.is_acknowledged:
            await self._send(attempt, state)

    async def _send(self, attempt, state):
        reply = self._chance.choice(["state", None])
        await self.client.asks(state.jid, element("act", attempt.words, xmlns=NS, seq=attempt.seq, reply=reply), "set")
        if not attempt.is_acknowledged:
            self._witness.acknowledge(attempt)


class Typist(Player):
    """Types to `play@` without naming the table, and follows the table if it writes in another chat."""

    types = True
    _line = _line_of = None
    _typed_at = 0

    async def _try_again(self, attempt, state):
        """Sends the same message again, as a client may, or types a new one."""
        if not attempt.is_typed:
            await super()._try_again(attempt, state)
        elif time.monotonic() > self._typed_at + RETYPING_SECONDS:
            if self._chance.random() < 0.3 and self._line_of is attempt:
                await self._send(attempt, state)
            else:
                await self._act(state, self._choose(state))

    async def _send(self, attempt, state):
        if not attempt.is_typed:
            await super()._send(attempt, state)
            return
        if self._line_of is not attempt:
            to = await self._address(state)
            self._line, self._line_of = await self.client.writes(self._words(attempt, state), to), attempt
            place = {PLAY: "play@", state.room: "a room"}.get(to, "a table")
            self._witness.counts[f"lines typed to {place}"] += 1
        self.client.send(self._line)
        self._typed_at = time.monotonic()

    def _words(self, attempt, state):
        return attempt.words

    async def _address(self, state):
        """Until a table has written to them, the hall cannot divert them, so they must see that the lobby is dead."""
        if chat := self.client.chats.get(state.table):
            return state.jid if chat.startswith(f"{state.table}@arbiter") else PLAY
        return PLAY if await self.client.is_answered_by(LOBBY) else state.jid


class PenFriend(Typist):
    """Plays several games by correspondence, and leaves the hall alone in between."""

    quiet_seconds = 20

    def __init__(self, client, witness, chance):
        super().__init__(client, witness, chance)
        self._due = {}  # By table and `seq`, when the move is to be made.

    def _has_thought(self, state):
        due = self._due.setdefault((state.table, state.seq), time.monotonic() + self._chance.choice(LETTER_SECONDS))
        return self.is_leaving or "awaited" in state.view or due < time.monotonic()

    def _words(self, attempt, state):
        return f"{state.table} {attempt.words}"


class RoomTypist(Typist):
    """Types in the table's room, unless they cannot get in or are diverted."""

    _room = None

    async def _attend(self, state):
        if self._room not in (None, state.room):
            self.client.leaves(self._room)
        self._room = state.room
        if state.room not in self.client.rooms:
            self.client.enters(state.room)
        await super()._attend(state)

    async def _address(self, state):
        chat = self.client.chats.get(state.table, state.room)
        if chat == state.room and chat in self.client.rooms:
            return chat
        if "@rooms" in chat:
            self.client.chats.pop(state.table, None)
        return await super()._address(state)


class EncryptingTypist(Typist):
    """Types to `play@` with OMEMO, and never in the clear."""

    client_class = EncryptingClient

    async def _greet(self):
        self.client.says("help")
        async with asyncio.timeout(3 * PATIENCE):
            while not self.client.has_unseen_news:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        self._witness.encrypting.add(self.jid)

    async def _address(self, state):
        return PLAY


class Spectator(Player):
    """Stays in the room of each table of poker at which the others sit."""

    def __init__(self, client, witness, chance):
        super().__init__(client, witness, chance)
        self.others = []

    async def play(self):
        while True:
            await asyncio.sleep(QUIET_SECONDS)
            with suppress(*SETBACKS):
                if not self.client.is_connected:
                    await self.client.connect()
                wanted = {one.room for other in self.others for one in other.known_seats if one.game == "poker"}
                for room in self.client.rooms - wanted:
                    self.client.leaves(room)
                for room in wanted - self.client.rooms:
                    self.client.enters(room)
