"""The encrypted conversations in memory. Work on each is done in order, once its row has been read.

Work is done at once where it can be, so that a move and the ratchets that tell of it share a commit. But cryptography
gets only a slice of each turn of the event loop, and what is left waits for the next, so that other games go on.
"""

import asyncio
import logging
from collections import OrderedDict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from time import perf_counter
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, select

from arbiter.encryption.devices import Devices
from arbiter.encryption.libraries import import_libraries
from arbiter.encryption.plain_lines import PlainLines
from arbiter.feature import Feature, Spawn
from arbiter.outbound.message_types import Secret
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal, Row
from components.runtime.db.database import upsert
from components.runtime.db.schema import omemo_sessions
from tablehall import Refusal

log = logging.getLogger(__name__)

MOST_CACHED = 1000
MOST_HELD = 100
SLICE_SECONDS = 0.003
OVERTIME_SECONDS = 0.012  # For the messages that a job causes, which should share its commit.
UNSAVED_SECONDS = 2
_IN_ONE_QUERY = 100

STORED = TypeAdapter(Devices)
Job = Callable[["Conversation"], None]


class KeyRequest(NamedTuple):
    """A request to an account's server for its list of devices, or for one device's bundle."""

    device: int | None
    """The device whose bundle is wanted. None for the list."""
    renews: bool = False
    """Whether the device's session is broken, and is to be replaced."""


@dataclass(eq=False, slots=True)
class Conversation:
    account: str
    devices: Devices = field(default_factory=Devices)
    is_read: bool = False
    is_unsaved: bool = False
    is_running: bool = False
    jobs: deque[tuple[Job, float]] = field(default_factory=deque)
    """The jobs that wait, each with how many seconds past the end of a slice it may still begin."""
    requests: dict[str, KeyRequest] = field(default_factory=dict)
    """The unanswered requests, by the ids of their IQs."""
    waits_for_keys: bool = False
    """Whether messages wait for those answers, although some device could read them now."""
    held: deque[Secret] = field(default_factory=partial(deque, maxlen=MOST_HELD))
    """The messages that wait for keys."""

    @property
    def is_idle(self) -> bool:
        return not (self.jobs or self.requests or self.is_unsaved or self.is_running)


@dataclass(eq=False)
class Conversations(Feature):
    time: HallTime
    journal: Journal
    plain_lines: PlainLines
    spawn: Spawn
    _cached: OrderedDict[str, Conversation] = field(default_factory=OrderedDict)
    _unread: deque[Conversation] = field(default_factory=deque)
    _ready: dict[Conversation, None] = field(default_factory=dict)
    """The conversations whose jobs wait for a slice of time, in order."""
    _is_reading: bool = False
    _is_working: bool = False
    _running: int = 0
    _slice_ends: float | None = None

    def __len__(self) -> int:
        return len(self._cached)

    def get(self, account: str) -> Conversation | None:
        return self._cached.get(account)

    def is_holding(self, account: str) -> bool:
        """Whether a message to this account may not have been handed to the journal yet."""
        return bool((conversation := self.get(account)) and (conversation.jobs or conversation.held))

    def run(self, account: str, job: Job) -> None:
        """Queues a job on an account's conversation. If the database fails first, the account is told so instead."""
        if not self.journal.is_loaded:
            self.plain_lines.away(account)
            return
        if (conversation := self.get(account)) is None:
            conversation = self._cached[account] = Conversation(account)
            self._unread.append(conversation)
            if not self._is_reading:
                self._is_reading = True
                self.spawn(self._read_all())
        self._cached.move_to_end(account)
        conversation.jobs.append((job, OVERTIME_SECONDS if self._running else 0))
        if conversation.is_read and not conversation.is_running:
            self._work(conversation)

    def save(self, conversation: Conversation) -> None:
        conversation.is_unsaved = False
        state = STORED.dump_python(conversation.devices)
        self.journal.write(_save, {"jid": conversation.account, "state": state})

    def save_with_answer(self, conversation: Conversation) -> None:
        """Leaves the saving to the next message that is encrypted, or to a moment later if there is none.

        A message that has been read is thus stored as read no sooner than what it does, even if that waits for the
        database or for a shard. After a crash between the two, its repeat can be read again.
        """

        def save() -> None:
            if conversation.is_unsaved and self._is_current(conversation):
                self.save(conversation)

        conversation.is_unsaved = True
        self.time.set_alarm(("ratchet", conversation.account), self.time.now() + UNSAVED_SECONDS, save)

    def erase(self, account: str) -> None:
        self._cached.pop(account, None)
        self.journal.do(lambda db: db.execute(delete(omemo_sessions).where(omemo_sessions.c.jid == account)))

    def forget(self) -> None:
        for account in filter(self.is_holding, self._cached):
            self.plain_lines.away(account)
        self._cached.clear()

    def _is_current(self, conversation: Conversation) -> bool:
        return self.journal.is_loaded and self.get(conversation.account) is conversation

    async def _read_all(self) -> None:
        try:
            await import_libraries()
            while self._unread:
                await self._read([self._unread.popleft() for _ in range(min(len(self._unread), _IN_ONE_QUERY))])
        finally:
            self._is_reading = False

    async def _read(self, conversations: list[Conversation]) -> None:
        try:
            stored = await self.journal.read(partial(read_devices, accounts=[one.account for one in conversations]))
        except Refusal:
            for conversation in filter(self._is_current, conversations):
                del self._cached[conversation.account]
                self.plain_lines.away(conversation.account)
            return
        for conversation in conversations:
            conversation.devices, conversation.is_read = stored.get(conversation.account) or Devices(), True
            self._work(conversation)
        idle = (account for account, conversation in self._cached.items() if conversation.is_idle)
        for account in list(islice(idle, max(0, len(self._cached) - MOST_CACHED))):
            del self._cached[account]

    def _work(self, conversation: Conversation, *, has_turn: bool = False) -> None:
        """Does a conversation's jobs while the slice of time lasts, and at least one if it `has_turn`."""
        conversation.is_running, self._running = True, self._running + 1
        while conversation.jobs and self._is_current(conversation):
            job, overtime = conversation.jobs[0]
            if not (has_turn or self._has_time(overtime)):
                self._postpone(conversation)
                break
            has_turn = False
            conversation.jobs.popleft()
            try:
                job(conversation)
            except Exception:
                log.exception("Failed on the encrypted conversation with %r.", conversation.account)
        conversation.is_running, self._running = False, self._running - 1

    def _has_time(self, overtime: float = 0) -> bool:
        if self._slice_ends is None:
            self._slice_ends = perf_counter() + SLICE_SECONDS
            asyncio.get_running_loop().call_soon(self._end_slice)
            return True
        return perf_counter() < self._slice_ends + overtime

    def _end_slice(self) -> None:
        self._slice_ends = None

    def _postpone(self, conversation: Conversation) -> None:
        self._ready[conversation] = None
        if not self._is_working:
            self._is_working = True
            self.spawn(self._work_on_postponed())

    async def _work_on_postponed(self) -> None:
        while self._ready:
            if self._has_time():
                del self._ready[conversation := next(iter(self._ready))]
                self._work(conversation, has_turn=True)
            else:
                await asyncio.sleep(0)
        self._is_working = False


def read_devices(connection: Connection, accounts: list[str]) -> dict[str, Devices]:
    rows = connection.execute(select(omemo_sessions).where(omemo_sessions.c.jid.in_(accounts)))
    return {row.jid: STORED.validate_python(row.state) for row in rows}


def _save(connection: Connection, rows: list[Row]) -> None:
    connection.execute(upsert(connection, omemo_sessions, "state"), list({row["jid"]: row for row in rows}.values()))
