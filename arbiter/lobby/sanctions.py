"""Bans and mutes. Each names an account or a domain, and holds until an administrator lifts it."""

import time
from contextlib import suppress
from typing import Literal

from sqlalchemy import Connection, bindparam, delete, insert, select

from arbiter.store.journal import Journal, Row, Writer
from components.runtime.config.settings import Settings
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import sanctions
from tablehall import Refusal
from tablehall.wire import address

Kind = Literal["ban", "mute"]
Sanction = tuple[Kind, str]

_add = Prepared(insert(sanctions))
_remove = Prepared(delete(sanctions).where(sanctions.c.kind == bindparam("of"), sanctions.c.name == bindparam("on")))


def banned() -> Refusal:
    return Refusal("forbidden", 'You are banned from this hall. You can still type "stop", "my data" or "erase me".')


def load(connection: Connection) -> set[Sanction]:
    return {(row.kind, row.name) for row in connection.execute(select(sanctions))}


class Sanctions:
    def __init__(self, settings: Settings, journal: Journal) -> None:
        self._settings, self._journal = settings, journal
        self.in_force: set[Sanction] = set()

    async def reload(self) -> None:
        """For a shard that may have missed the lobby's word."""
        with suppress(Refusal):
            self.in_force = await self._journal.read(load)

    def spares(self, account: str) -> bool:
        """The operator's own accounts, so that a ban on their domain locks out neither them nor the house."""
        return account in self._settings.admins or self._settings.is_house(account)

    def holds(self, kind: Kind, jid: str) -> bool:
        """One on a domain covers its subdomains, since whoever has the domain can make any number of them."""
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
        if self._settings.is_lobby:
            self._journal.write(writer, row)
