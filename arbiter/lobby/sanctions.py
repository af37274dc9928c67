"""Bans and mutes. Each names an account or a domain, and holds until an administrator lifts it."""

import time
from collections.abc import Coroutine
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, delete, insert, select

from arbiter.feature import Feature, NoteHandlers, Restore
from arbiter.store.journal import Journal, Row, Writer
from components.runtime.config.settings import Settings
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import sanctions
from components.runtime.refusals import CodedRefusal
from components.runtime.xmpp.notes import Hello
from tablehall import Refusal, Text
from tablehall.wire import address

Kind = Literal["ban", "mute"]
Sanction = tuple[Kind, str]
BANNED = "banned"

_add = Prepared(insert(sanctions))
_remove = Prepared(delete(sanctions).where(sanctions.c.kind == bindparam("of"), sanctions.c.name == bindparam("on")))


def banned() -> Refusal:
    advice = Text('You can still type "stop", "my data" or "erase me".')
    return CodedRefusal("forbidden", BANNED, Text("You are banned from this hall.").with_advice(advice))


def _read(connection: Connection) -> set[Sanction]:
    return {(row.kind, row.name) for row in connection.execute(select(sanctions))}


class Sanctions(Feature):
    def __init__(self, settings: Settings, journal: Journal, stores: bool) -> None:
        """Every arbiter keeps the sanctions in memory, and the lobby's is the one that `stores` them."""
        self._settings, self._journal, self._stores = settings, journal, stores
        self.in_force: set[Sanction] = set()

    def notes(self) -> NoteHandlers:
        return {Hello: self._hear_hello}

    def load(self, connection: Connection) -> Restore:
        stored = _read(connection)

        def restore() -> None:
            self.in_force = stored

        return restore

    def _hear_hello(self, sibling: str, _: Hello) -> Coroutine[Any, Any, None] | None:
        """When the lobby has connected again, a shard may have missed its word of a sanction."""
        return self._reload() if sibling == self._settings.lobby_jid else None

    async def _reload(self) -> None:
        self.in_force = await self._journal.read(_read)

    def spares(self, account: str) -> bool:
        """Whether an account is an administrator or a house bot, whom a ban on their domain does not lock out."""
        return account in self._settings.admins or self._settings.is_house(account)

    def holds(self, kind: Kind, jid: str) -> bool:
        """Whether such a sanction covers an address. One on a domain covers its subdomains, which are free to make."""
        if not self.in_force or self.spares(account := address.bare(jid)):
            return False
        labels = address.domain(account).split(".")
        domains = (".".join(labels[first:]) for first in range(len(labels)))
        return any((kind, name) in self.in_force for name in (account, *domains))

    def impose(self, kind: Kind, name: str) -> None:
        if (kind, name) not in self.in_force:
            self.in_force.add((kind, name))
            self._store(_add, {"kind": kind, "name": name, "made_at": time.time()})

    def lift(self, kind: Kind, name: str) -> None:
        self.in_force.discard((kind, name))
        self._store(_remove, {"of": kind, "on": name})

    def _store(self, writer: Writer, row: Row) -> None:
        if self._stores:
            self._journal.write(writer, row)
