"""The occupied rooms and who is in them. This is also stored, so that occupants stay in over a restart."""

from collections.abc import Callable

from sqlalchemy import select

from components.rooms.block_lists import BlockLists
from components.rooms.conversation import Conversation
from components.rooms.history import KeptHistories
from components.rooms.muc import Status
from components.rooms.nicks import Nicks, Objection
from components.rooms.occupant import Occupant
from components.rooms.room import Room
from components.rooms.update_queue import SendUpdate
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.runtime.db.schema import occupants
from components.runtime.db.write_behind import WriteBehind
from components.runtime.languages import Languages
from components.runtime.xmpp.connection import Send
from components.runtime.xmpp.room_notes import Nicked
from tablehall import Text
from tablehall.wire import address

_RESTARTED = Text("The room has restarted. Join it again.")


class Occupancy:
    """Keeps a `Conversation` for each occupied room, and a row for each device in it.

    Every entry, exit and change of nick goes through here, so that the rows match what is in memory.
    """

    def __init__(
        self,
        settings: Settings,
        database: Database,
        send: Send,
        clock: Callable[[], float],
        send_update: SendUpdate,
        report_nick: Callable[[Nicked], None],
        languages: Languages,
    ) -> None:
        self._settings, self._database, self._send, self._clock = settings, database, send, clock
        self._jid, self._send_update = settings.rooms_jid, send_update
        self.write_behind = WriteBehind(database)
        self.blocks, self.nicks = BlockLists(), Nicks(settings)
        self._report_nick, self._languages = report_nick, languages
        self.conversations: dict[str, Conversation] = {}
        self._kept = KeptHistories(clock)
        self._rooms_of: dict[str, set[str]] = {}
        self._lost: list[tuple[str, str, str]] = []

    async def load(self) -> None:
        """Puts the stored devices back into their rooms. One whose nick is taken is left for `dismiss_lost`."""
        ours = select(occupants).where(occupants.c.service == self._jid)
        rows = await self._database.run(lambda connection: connection.execute(ours).all())
        for row in rows:
            # A crash between two batches can leave a nick in two rows.
            if self.room(row.room).rivals(address.bare(row.jid), row.nick):
                self.write_behind.delete(occupants, service=self._jid, room=row.room, jid=row.jid)
                self._lost.append((row.room, row.jid, row.nick))
            else:
                self._open(row.room, row.jid).room.place(row.jid, row.nick)

    def dismiss_lost(self) -> None:
        """Tells the devices that `load` could not put back that they must join again (XEP-0045 §11.2)."""
        while self._lost:
            name, device, nick = self._lost.pop()
            self.room(name).dismiss(
                device, nick, self._languages.words_for(address.bare(device), _RESTARTED), Status.SHUTDOWN
            )

    def find(self, name: str, device: str) -> Conversation | None:
        """The room's conversation if the device is in that room, and otherwise None."""
        return self.conversations[name] if name in self._rooms_of.get(device, ()) else None

    def rooms_of(self, device: str) -> list[str]:
        return sorted(self._rooms_of.get(device, ()))

    def room(self, name: str) -> Room:
        """The room with this name. If nobody is in it, a new empty `Room` that is not kept."""
        conversation = self.conversations.get(name)
        return conversation.room if conversation else Room(name, self._settings, self._send)

    def enter(self, name: str, device: str, nick: str) -> Conversation:
        """Puts a device in a room, under the nick that it has been assigned."""
        conversation = self._open(name, device)
        self._make_way(conversation.room, address.bare(device), nick)
        conversation.room.enter(device, nick)
        self._store(conversation.room, device)
        return conversation

    def rename(self, room: Room, device: str, nick: str, id: str = "", asked: str = "") -> None:
        """Moves a device to the nick that it has been assigned."""
        self._make_way(room, address.bare(device), nick)
        room.rename(device, nick, id, asked)
        self._store(room, device)

    def review(self, is_suspect: Callable[[Occupant], bool]) -> None:
        """Mends the nick and the affiliation of each suspect occupant, if they are no longer the right ones."""
        for room in (conversation.room for conversation in self.conversations.values()):
            for occupant in [*filter(is_suspect, dict.fromkeys(room.devices.values()))]:
                if occupant.devices:  # It may have made way for one before it.
                    self._review(room, occupant)

    def reset_nicks(self, account: str) -> None:
        """Gives an account, in each room that it is in, the nick of someone who has asked for none."""
        for room in (conversation.room for conversation in self.conversations.values()):
            for occupant in {one: None for one in room.devices.values() if one.account == account}:
                self._move(room, occupant, self.nicks.usual(room, occupant.devices[0]))

    def _review(self, room: Room, occupant: Occupant) -> None:
        if occupant.is_admin != (occupant.account in self._settings.admins):
            room.set_admin(occupant, not occupant.is_admin)
        if self.nicks.due(occupant.account, occupant.nick) != occupant.nick:
            nick = self.nicks.assign(room, first := occupant.devices[0], occupant.nick)
            self._move(room, occupant, self.nicks.usual(room, first) if isinstance(nick, Objection) else nick)

    def _make_way(self, room: Room, account: str, nick: str) -> None:
        """Gives other nicks to those who hold one that is this account's by right."""
        for rival in room.rivals(account, nick):
            self._move(room, rival, self.nicks.usual(room, rival.devices[0], besides=nick))

    def _move(self, room: Room, occupant: Occupant, nick: str) -> None:
        for device in [*occupant.devices] if nick != occupant.nick else ():
            self.rename(room, device, nick)

    def leave(self, room: Room, device: str, *statuses: Status, reason: str | None = None) -> None:
        """Takes a device out of a room, and forgets the room if it is then empty."""
        room.leave(device, *statuses, reason=reason)
        self.write_behind.delete(occupants, service=self._jid, room=room.name, jid=device)
        self.blocks.note_exit(device)
        self._rooms_of[device].remove(room.name)
        if not self._rooms_of[device]:
            del self._rooms_of[device]
        if not room.devices:
            self._kept.keep(room.name, self.conversations.pop(room.name).history)

    def _open(self, name: str, device: str) -> Conversation:
        """Records that the device is in the room, and returns the room's conversation, which is made if need be."""
        if name not in self.conversations:
            room, history = self.room(name), self._kept.take(name)
            self.conversations[name] = Conversation(
                room, history, self.blocks, self._clock, self._send_update, self._languages
            )
        self.blocks.note_entry(device)
        self._rooms_of.setdefault(device, set()).add(name)
        return self.conversations[name]

    def _store(self, room: Room, device: str) -> None:
        """Stores a device's nick and tells the arbiter of it, so that people can be reported and banned by nick."""
        nick = room.devices[device].nick
        self.write_behind.put(occupants, service=self._jid, room=room.name, jid=device, nick=nick)
        self._report_nick(Nicked(room=room.name, jid=device, nick=nick))
