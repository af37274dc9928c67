"""Keeps up with the hall's members, administrators and named guests, and changes the nicks that they make wrong."""

import asyncio
import logging
from collections.abc import Callable

from sqlalchemy.exc import SQLAlchemyError

from components.rooms.nicks import Nicks
from components.rooms.occupancy import Occupancy
from components.rooms.occupant import Occupant
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database, describe
from components.runtime.names.guests import GuestNamed, GuestNames, unmarked

log = logging.getLogger(__name__)

REFRESH_SECONDS = 3


class NameWatch:
    """Reads the names from the database in the background, so that no join waits for it."""

    def __init__(self, settings: Settings, database: Database, nicks: Nicks, occupancy: Occupancy) -> None:
        self._settings, self._database, self._nicks, self._occupancy = settings, database, nicks, occupancy
        self._is_connected = False
        self._named_meanwhile: list[GuestNamed] = []
        self._may_have_missed_names = True
        self._in_charge = self._who_is_in_charge()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            try:
                await self.refresh()
            except SQLAlchemyError as error:
                log.debug("The members' names could not be read: %s", describe(error))

    async def refresh(self) -> None:
        """Takes up what has changed in the database and the settings."""
        members = self._nicks.rules.members
        if members.add(await self._database.browse(members.read_newcomers)):
            self._review(lambda occupant: members.has_lookalike(unmarked(occupant.nick)))
        if self._may_have_missed_names:
            self._named_meanwhile.clear()
            guests = await self._database.browse(GuestNames.read)
            for note in self._named_meanwhile:
                guests.put(note.jid, note.name)
            self._nicks.guests, self._may_have_missed_names = guests, False
            self._review(lambda occupant: self._settings.is_guest(occupant.account))
        if self._in_charge != (in_charge := self._who_is_in_charge()):
            self._in_charge = in_charge
            self._review(lambda _: True)

    def set_connected(self, is_connected: bool) -> None:
        self._is_connected, self._may_have_missed_names = is_connected, True
        self._review(lambda _: True)

    def hear_hello(self) -> None:
        """Called when the arbiter has reconnected, since a `GuestNamed` note may have been lost meanwhile."""
        self._may_have_missed_names = True

    def hear_named(self, note: GuestNamed) -> None:
        self._nicks.guests.put(note.jid, note.name)
        if self._may_have_missed_names:
            self._named_meanwhile.append(note)
        if note.name:
            self._review(lambda occupant: occupant.account == note.jid)
        else:  # A review would let the name stay, as a nick.
            self._occupancy.reset_nicks(note.jid)

    def _who_is_in_charge(self) -> object:
        return self._settings.admins, self._settings.hall.name

    def _review(self, is_suspect: Callable[[Occupant], bool]) -> None:
        if self._is_connected:  # Else nobody would hear of the change. All are reviewed on connecting.
            self._occupancy.review(is_suspect)
