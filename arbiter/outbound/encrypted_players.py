"""Who plays encrypted: those whose latest chat message to the hall came under OMEMO. Every arbiter knows them all."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from typing import Any

from sqlalchemy import Connection, delete, select

from arbiter.feature import Feature, NoteHandlers, Restore
from arbiter.outbound.addresses import Addresses
from arbiter.store.journal import Journal
from components.runtime.db.database import upsert
from components.runtime.db.schema import encrypted_players
from components.runtime.xmpp.notes import Hello, Note
from tablehall.wire import address


class EncryptionChanged(Note):
    """Arbiter to arbiter: this person has begun or ceased to play encrypted."""

    player: str
    is_encrypted: bool


@cache
def has_omemo() -> bool:
    """Whether the extra `omemo` is installed. Asking does not import it."""
    return find_spec("oldmemo") is not None


@dataclass(eq=False)
class EncryptedPlayers(Feature):
    """`jid in encrypted` answers at once, for an account or a device."""

    journal: Journal
    addresses: Addresses
    unix_time: Callable[[], float]
    notify_others: Callable[[Note], None]
    _accounts: set[str] = field(default_factory=set)
    _heard: list[EncryptionChanged] = field(default_factory=list)
    """The changes that a read of the database may have missed, because they were heard while it was under way."""
    _reads: int = 0

    def __contains__(self, jid: str) -> bool:
        return bool(self._accounts) and address.bare(jid) in self._accounts

    def notes(self) -> NoteHandlers:
        return {EncryptionChanged: self._hear_changed, Hello: self._hear_hello}

    def load(self, connection: Connection) -> Restore:
        accounts = _read(connection)
        return lambda: self._replace(accounts)

    def record(self, account: str, is_encrypted: bool) -> None:
        """Notes how someone has just written, and tells the other arbiters before anything that is sent after it.

        Only the lobby stores it. What a shard notes while the lobby is away holds until the lobby is back.
        """
        if (account in self._accounts) == is_encrypted:
            return
        self._apply(change := EncryptionChanged(player=account, is_encrypted=is_encrypted))
        if self._is_lobby:
            self._store(account, is_encrypted)
        self.notify_others(change)

    @property
    def _is_lobby(self) -> bool:
        return self.addresses.arbiter == self.addresses.lobby_arbiter

    def _store(self, account: str, is_encrypted: bool) -> None:
        if is_encrypted:
            row = {"jid": account, "since_at": self.unix_time()}
            self.journal.do(lambda db: db.execute(upsert(db, encrypted_players), row))
        else:
            self.journal.do(lambda db: db.execute(delete(encrypted_players).where(encrypted_players.c.jid == account)))

    def _apply(self, change: EncryptionChanged) -> None:
        if change.is_encrypted:
            self._accounts.add(change.player)
        else:
            self._accounts.discard(change.player)

    def _hear_changed(self, _: str, change: EncryptionChanged) -> None:
        if self._is_lobby:
            return self._take_up(change)
        self._apply(change)
        if self._reads or not self.journal.is_loaded:
            self._heard.append(change)
        return None

    def _take_up(self, change: EncryptionChanged) -> None:
        """Stores what a shard has noted. If that cannot be done, the shards are put right."""
        if self.journal.is_loaded:
            self.record(change.player, change.is_encrypted)
        else:
            self.notify_others(EncryptionChanged(player=change.player, is_encrypted=change.player in self._accounts))

    def _hear_hello(self, sibling: str, _: Hello) -> Coroutine[Any, Any, None] | None:
        return self._read_again() if sibling == self.addresses.lobby_arbiter else None  # A change may have been lost.

    async def _read_again(self) -> None:
        self._reads += 1
        try:
            accounts = await self.journal.read(_read, vital=True)
        finally:
            self._reads -= 1
        self._replace(accounts)

    def _replace(self, accounts: list[str]) -> None:
        self._accounts = {*accounts}
        for change in self._heard:
            self._apply(change)
        if not self._reads:
            self._heard.clear()


def _read(connection: Connection) -> list[str]:
    """Nobody, if the extra has been removed: the hall then asks people to turn encryption off."""
    return list(connection.scalars(select(encrypted_players.c.jid))) if has_omemo() else []
