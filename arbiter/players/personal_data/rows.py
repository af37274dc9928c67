"""Rows that belong to one member alone. An erasure deletes them, except for sanctions and a `stop`."""

from functools import partial
from types import MappingProxyType
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, delete, insert, select, tuple_

from arbiter.feature.personal_data import Erasure, PersonalData, first_rows
from components.runtime.db.schema import profiles, sanctions
from components.runtime.xmpp.sizes import batches
from tablehall import Json

BLOCKS_BYTES = 48 << 10  # Of the blocks in one row of `my data`. A thousand ordinary addresses fit.


class MemberRows(PersonalData):
    """The rows of a database table in which one column is the member's account. `my data` names them by the table."""

    def __init__(self, address: Column[str], *others: Column[Any]) -> None:
        """`others` are the further columns of those rows that can hold personal data."""
        self.columns = (address, *others)
        self._address, self._table = address, address.table

    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        query = select(self._table).where(self._belongs_to(jid)).order_by(*self._table.primary_key)
        return {self._table.name: first_rows(connection, query, most)}

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        return Erasure([partial(self._erase, jid=jid)])

    def _belongs_to(self, jid: str) -> ColumnElement[bool]:
        return self._address == jid

    def _erase(self, connection: Connection, jid: str) -> None:
        connection.execute(delete(self._table).where(self._belongs_to(jid)))


class DeviceRows(MemberRows):
    """The rows in which login or rooms names one of the member's devices.

    Those components delete them too, when they hear of the erasure. But one that is down does not hear of it.
    """

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        keys = connection.execute(select(*self._table.primary_key).where(self._belongs_to(jid)))
        return Erasure([partial(self._erase_unless_locked, keys=[tuple(key) for key in keys])])

    def _belongs_to(self, jid: str) -> ColumnElement[bool]:
        return self._address.startswith(f"{jid}/", autoescape=True)

    def _erase_unless_locked(self, connection: Connection, keys: list[tuple[Any, ...]]) -> None:
        """Leaves a locked row to the component that is writing it, since waiting for it could deadlock."""
        key = tuple_(*self._table.primary_key)
        free = select(*self._table.primary_key).where(key.in_(keys)).with_for_update(skip_locked=True)
        connection.execute(delete(self._table).where(key.in_(free)))


class ProfileData(MemberRows):
    """The member's wallet and settings, and their place on the block lists of others."""

    kept = MappingProxyType(
        {
            profiles.c.jid: "Someone who has typed `stop` must stay free of challenges and invitations.",
            profiles.c.preferences: "A block is another member's, and must hold if the blocked person comes back.",
        }
    )
    withheld = MappingProxyType({profiles.c.preferences: "Nobody is told who blocks them."})

    def __init__(self) -> None:
        super().__init__(profiles.c.jid, profiles.c.preferences)

    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        """If the blocks are too many for one page, the profile is repeated, with some of them each time."""
        rows = super().export(connection, jid, most)[profiles.name]
        copies = [
            row | {"preferences": row["preferences"] | {"blocked": blocked}}
            for row in rows
            for blocked in batches(row["preferences"].get("blocked", ()), BLOCKS_BYTES)
        ]
        return {profiles.name: copies[:most]}

    def _erase(self, connection: Connection, jid: str) -> None:
        preferences = connection.scalar(select(profiles.c.preferences).where(self._belongs_to(jid)))
        super()._erase(connection, jid)
        if preferences and preferences.get("stopped"):
            connection.execute(insert(profiles).values(jid=jid, bot=False, preferences={"stopped": True}))


class SanctionData(MemberRows):
    """The bans and mutes on the member's account. They are shown, and never erased."""

    kept = MappingProxyType(
        dict.fromkeys((sanctions.c.name, sanctions.c.reason), "A ban or a mute holds until it ends or is lifted.")
    )

    def __init__(self) -> None:
        super().__init__(sanctions.c.name, sanctions.c.reason)

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        return Erasure()
