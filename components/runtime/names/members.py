"""The names of the members on the hall's own domain, in a form that is small and quick to search."""

import time
from array import array
from bisect import bisect_left, insort
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from components.runtime.accounts.store import AccountStore
from components.runtime.config.settings import Settings
from components.runtime.db.schema import members
from components.runtime.lookalikes import skeletons
from tablehall.wire import address

_MOST_INSERTED = 1000  # For more, it is quicker to sort them all.


class Newcomers(NamedTuple):
    hashes: Sequence[int]
    """The hashes of the skeletons of their names, sorted."""
    joined_at: float
    """When the hall's latest member joined, on any domain."""
    accounts_changed_at: int


class MemberNames:
    """Holds only the sorted hashes of the names' skeletons, which take 8 bytes for each member.

    It only grows, so the name of someone who has been erased stays taken until the process restarts.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._accounts_changed_at = 0
        self._hashes = array("q")
        self._read_up_to = 0.0

    def has_lookalike(self, name: str) -> bool:
        return any(self._has(hash(key)) for key in skeletons(name))

    def read_newcomers(self, connection: Connection) -> Newcomers:
        """Reads those who have joined since the last `add`. It changes nothing, so it can run in another thread."""
        latest = connection.scalar(select(func.max(members.c.joined_at))) or 0
        ours = members.c.jid.endswith(f"@{self._settings.domain}", autoescape=True)
        query = select(members.c.jid).where(members.c.joined_at >= self._read_up_to, ours)
        accounts = connection.scalars(query.execution_options(yield_per=1000))
        made, changed_at = self._read_accounts()
        hashes = {hash(key) for name in chain(map(address.local, accounts), made) for key in skeletons(name)}
        return Newcomers(array("q", sorted(hashes)), latest, changed_at)

    def _read_accounts(self) -> tuple[set[str], int]:
        """The names of the hall's own accounts, which may never have logged in, if they have changed; and when."""
        if self._settings.members.accounts:
            store = AccountStore.of(self._settings)
            with suppress(OSError):  # Those who have logged in are still protected, and the next reading tries again.
                if (changed_at := store.changed_at()) != self._accounts_changed_at:
                    return store.names_ever_given(), changed_at
        return set(), self._accounts_changed_at

    def add(self, newcomers: Newcomers) -> bool:
        """Returns whether any of the names is new."""
        before = len(self._hashes)
        if not before:
            self._hashes = array("q", newcomers.hashes)
        elif len(newcomers.hashes) > _MOST_INSERTED:
            self._hashes = array("q", sorted({*self._hashes, *newcomers.hashes}))
        else:
            for one in newcomers.hashes:
                if not self._has(one):
                    insort(self._hashes, one)
        self._accounts_changed_at = newcomers.accounts_changed_at
        self._read_up_to = min(newcomers.joined_at, time.time())  # The clock may have been set back.
        return len(self._hashes) > before

    def _has(self, one: int) -> bool:
        at = bisect_left(self._hashes, one)
        return at < len(self._hashes) and self._hashes[at] == one
