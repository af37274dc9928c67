"""The hall's own XMPP addresses, as one arbiter sees them."""

from components.runtime.config.settings import Settings, rooms_beside
from components.runtime.xmpp.room_notes import LOBBY
from tablehall.wire import address


class Addresses:
    def __init__(self, settings: Settings) -> None:
        self.arbiter, self.rooms, self.login = settings.arbiter_jid, settings.rooms_jid, settings.login_jid
        self.lobby_arbiter = settings.lobby_jid
        """The arbiter that has the lobby. With no shards it is this one."""
        self.play = f"play@{self.lobby_arbiter}"
        """The address that people chat with."""
        self.lobby_room = self.room(LOBBY, self.lobby_arbiter)
        self._components = frozenset(settings.component_jids)

    def table(self, id: str, owner: str | None = None) -> str:
        """The address of a table at the arbiter that owns it, by default this one."""
        return f"{id}@{owner or self.arbiter}"

    def room(self, name: str, owner: str | None = None) -> str:
        """The address of a room at the rooms component of that arbiter, by default this one."""
        return f"{name}@{rooms_beside(owner) if owner else self.rooms}"

    def is_ours(self, jid: str) -> bool:
        """Whether an address belongs to one of the hall's components."""
        return address.domain(jid) in self._components

    def is_lobbys(self, jid: str) -> bool:
        """Whether what is written to this address of ours passes through the lobby's arbiter."""
        return jid == self.lobby_room or address.domain(jid) == self.lobby_arbiter
