"""Who is in one room, and the presence that tells them of each other."""

from collections import Counter

from components.rooms import muc
from components.rooms.muc import Status
from components.rooms.occupant import ARBITER, LONGEST_NICK, Occupant, fold, occupant_id
from components.runtime.config.settings import Settings
from components.runtime.xmpp.connection import Send
from components.runtime.xmpp.room_notes import LOBBY
from tablehall.wire import address

MOST_VISIBLE = 50
MOST_DEVICES = 16  # Of one account. The XMPP server has to route a copy of every update to each.


class Room:
    """The occupants of one room, by device and by nick.

    Only the first `MOST_VISIBLE` occupants of a table's room are visible: they get each other's presence. So the cost
    of a join is bounded, however large the crowd. Everyone else, and everyone in the lobby, sees only themselves and
    the arbiter. Talk reaches all occupants alike.
    """

    def __init__(self, name: str, settings: Settings, send: Send) -> None:
        self.name, self.jid, self.send = name, f"{name}@{settings.rooms_jid}", send
        self._secret = settings.xmpp.secret.get_secret_value()
        self.arbiter = self.new_occupant(settings.arbiter_jid, ARBITER)
        self.devices: dict[str, Occupant] = {}
        self._nicks = {ARBITER: self.arbiter}
        self._visible: list[Occupant] = []
        self._device_counts: Counter[str] = Counter()

    def new_occupant(self, account: str, nick: str) -> Occupant:
        return Occupant(account, nick, occupant_id(self._secret, self.name, account))

    def has(self, nick: str) -> bool:
        return fold(nick) in self._nicks

    def is_taken(self, nick: str, device: str) -> bool:
        """Whether the nick belongs to the arbiter or to an account other than this device's."""
        holder = self._nicks.get(fold(nick))
        return holder is not None and (holder is self.arbiter or holder.account != address.bare(device))

    def is_full_for(self, device: str) -> bool:
        """Whether this device is outside, and its account has `MOST_DEVICES` others here."""
        return device not in self.devices and self._device_counts[address.bare(device)] >= MOST_DEVICES

    def speaker(self, device: str) -> Occupant:
        """The occupant from whom a device's talk comes. A player outside the room is given a nick that is free."""
        if occupant := self.devices.get(device):
            return occupant
        account = address.bare(device)
        if occupant := next((each for each in self.devices.values() if each.account == account), None):
            return occupant
        name = address.resource(address.portable(f"{self.jid}/{address.local(account)[:LONGEST_NICK]}") or "")
        nick, count = name or "player", 1
        while self.is_taken(nick, device):
            count += 1
            nick = f"{name or 'player'}{count}"
        return self.new_occupant(account, nick)

    def place(self, device: str, nick: str) -> Occupant:
        """Puts a device under a nick that is not taken, and tells nobody."""
        if (occupant := self._nicks.get(fold(nick))) is None:
            occupant = self._nicks[fold(nick)] = self.new_occupant(address.bare(device), nick)
            if self.name != LOBBY and len(self._visible) < MOST_VISIBLE:
                self._visible.append(occupant)
        occupant.devices.append(device)
        self._device_counts[occupant.account] += 1
        self.devices[device] = occupant
        return occupant

    def enter(self, device: str, nick: str) -> None:
        """Puts a device under a nick that is not taken, and announces the occupant if this is its first device."""
        if len((occupant := self.place(device, nick)).devices) == 1:
            self._announce(occupant, self._onlookers(occupant))

    def introduce(self, device: str, asked: str, id: str) -> None:
        """Sends a joining device the others' presence, and then its own (XEP-0045 §7.2.2)."""
        occupant = self.devices[device]
        self.send(muc.presence(self.jid, self.arbiter, device))
        for other in self._peers(occupant):
            self._announce(other, [device])
        statuses = [] if self.name == LOBBY else [Status.NON_ANONYMOUS]
        if occupant.nick != asked:
            statuses.append(Status.NICK_ASSIGNED)
        self.reflect(device, id, *statuses)

    def reflect(self, device: str, id: str, *statuses: Status) -> None:
        """Sends a device its own presence in the room."""
        self.send(muc.presence(self.jid, self.devices[device], device, *statuses, Status.SELF, jid=device, id=id))

    def leave(self, device: str, *statuses: Status, reason: str | None = None) -> None:
        """Takes a device out and tells it. The others are told only if it was the occupant's last device."""
        onlookers = self._onlookers(self.devices[device])
        occupant = self._remove(device)
        own = (*statuses, Status.SELF)
        self.send(muc.presence(self.jid, occupant, device, *own, jid=device, gone=True, reason=reason))
        if not occupant.devices:
            for onlooker in onlookers:
                self.send(muc.presence(self.jid, occupant, onlooker, *statuses, jid=device, gone=True))

    def dismiss(self, device: str, nick: str, reason: str, *statuses: Status) -> None:
        """Tells a device that wrongly believes that it is here under this nick that it is not, so it can rejoin."""
        stranger = self.new_occupant(address.bare(device), nick)
        self.send(
            muc.presence(self.jid, stranger, device, Status.SELF, *statuses, jid=device, gone=True, reason=reason)
        )

    def rename(self, device: str, nick: str, id: str) -> None:
        """Moves one device to a nick that is not taken (§7.6). The account's other devices keep the old one."""
        old = self.devices[device]
        if len(old.devices) > 1 and fold(nick) == fold(old.nick):
            self.reflect(device, id, Status.NICK_ASSIGNED)
            return
        peers, onlookers = self._peers(old), self._onlookers(old)
        self._remove(device)
        new = self.place(device, nick)
        for to in [device] if old.devices else [device, *onlookers]:
            statuses = [Status.NICK_CHANGED, Status.SELF] if to == device else [Status.NICK_CHANGED]
            self.send(muc.presence(self.jid, old, to, *statuses, jid=device, gone=True, new_nick=new.nick))
        self._announce(new, self._onlookers(new))
        self.reflect(device, id, *([] if new.nick == nick else [Status.NICK_ASSIGNED]))
        # The new occupant may be visible where the old one was not, or the reverse.
        for other in self._peers(new):
            if other not in peers:
                self._announce(other, [device])
        if new not in self._visible:
            for other in peers:
                self.send(muc.presence(self.jid, other, device, jid=other.devices[0], gone=True))

    def _remove(self, device: str) -> Occupant:
        occupant = self.devices.pop(device)
        occupant.devices.remove(device)
        self._device_counts[occupant.account] -= 1
        if not self._device_counts[occupant.account]:
            del self._device_counts[occupant.account]
        if not occupant.devices:
            del self._nicks[fold(occupant.nick)]
            if occupant in self._visible:
                self._visible.remove(occupant)
        return occupant

    def _peers(self, occupant: Occupant) -> list[Occupant]:
        """The other occupants that this one sees, and is seen by. Empty unless it is visible."""
        return [other for other in self._visible if other is not occupant] if occupant in self._visible else []

    def _onlookers(self, occupant: Occupant) -> list[str]:
        """The devices that get this occupant's presence."""
        return [device for peer in self._peers(occupant) for device in peer.devices]

    def _announce(self, occupant: Occupant, devices: list[str]) -> None:
        for device in devices:
            self.send(muc.presence(self.jid, occupant, device, jid=occupant.devices[0]))
