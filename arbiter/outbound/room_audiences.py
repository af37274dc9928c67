"""Which devices are in which room, as far as the rooms component has told this arbiter."""

from collections.abc import Collection, Set

from arbiter.table.player_contact import Contact
from tablehall.wire import address

_NOBODY: frozenset[str] = frozenset()


class Audiences:
    def __init__(self) -> None:
        self._devices: dict[str, set[str]] = {}

    @property
    def rooms(self) -> list[str]:
        """The names of the rooms that someone is in."""
        return list(self._devices)

    def of(self, room: str) -> Set[str]:
        return self._devices.get(room) or _NOBODY

    def enter(self, room: str, device: str) -> None:
        self._devices.setdefault(room, set()).add(device)

    def leave(self, room: str, device: str) -> None:
        if audience := self._devices.get(room):
            audience.discard(device)
            if not audience:
                del self._devices[room]

    def clear(self) -> list[str]:
        """Forgets every audience, and returns the rooms that had one."""
        rooms, self._devices = self.rooms, {}
        return rooms


def is_among(contact: Contact, devices: Collection[str]) -> bool:
    """Whether a contact is one of these devices. One that names no device is, if any of them is the same account's."""
    if contact.jid in devices:
        return True
    return bool(devices) and "/" not in contact.jid and any(address.bare(jid) == contact.jid for jid in devices)
