"""Who is in one room, and the presence that tells them of each other."""

from collections import Counter

from components.rooms import muc
from components.rooms.muc import Status
from components.rooms.occupant import ARBITER, Occupant, occupant_id
from components.runtime.config.settings import Settings
from components.runtime.lookalikes import look_alike, skeletons
from components.runtime.xmpp.connection import Send
from components.runtime.xmpp.room_notes import LOBBY
from tablehall.wire import address

MOST_VISIBLE = 50
MOST_DEVICES = 16  # Of one account. The XMPP server has to route a copy of every update to each.


class Room:
    """The occupants of one room, by device and by nick.

    Only the first `MOST_VISIBLE` occupants of a table's room are visible: they get each other's presence. So the cost
    of a join is bounded, however large the crowd. Everyone else, and everyone in the lobby, sees only themselves, the
    arbiter and the administrators. Talk reaches all occupants alike.
    """

    def __init__(self, name: str, settings: Settings, send: Send) -> None:
        self.name, self.jid, self.send = name, f"{name}@{settings.rooms_jid}", send
        self._settings, self._secret = settings, settings.xmpp.secret.get_secret_value()
        self.arbiter = self.new_occupant(settings.arbiter_jid, ARBITER)
        self.devices: dict[str, Occupant] = {}
        self._nicks = dict.fromkeys(skeletons(ARBITER), self.arbiter)
        self._admins: list[Occupant] = []
        self._visible: list[Occupant] = []
        self._device_counts: Counter[str] = Counter()

    def new_occupant(self, account: str, nick: str) -> Occupant:
        id = occupant_id(self._secret, self.name, account)
        return Occupant(account, nick, id, is_admin=account in self._settings.admins)

    def has(self, nick: str) -> bool:
        return bool(self._holders(nick))

    def rivals(self, account: str, nick: str) -> list[Occupant]:
        """The arbiter and the occupants of other accounts, as far as their nicks look like this one."""
        return [one for one in self._holders(nick) if one is self.arbiter or one.account != account]

    def is_full_for(self, device: str) -> bool:
        """Whether this device is outside, and its account has `MOST_DEVICES` others here."""
        return device not in self.devices and self._device_counts[address.bare(device)] >= MOST_DEVICES

    def place(self, device: str, nick: str) -> Occupant:
        """Puts a device under a nick for which it has no rivals, and tells nobody."""
        if (occupant := next(iter(self._holders(nick)), None)) is None:
            occupant = self.new_occupant(address.bare(device), nick)
            self._nicks |= dict.fromkeys(skeletons(nick), occupant)
            if self.name != LOBBY and len(self._visible) < MOST_VISIBLE:
                self._visible.append(occupant)
            if occupant.is_admin:
                self._admins.append(occupant)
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
        for other in self._seen_by(occupant):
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
                self.send(muc.presence(self.jid, occupant, onlooker, *statuses, jid=self._shown(device), gone=True))

    def dismiss(self, device: str, nick: str, reason: str, *statuses: Status) -> None:
        """Tells a device that wrongly believes that it is here under this nick that it is not, so it can rejoin."""
        stranger = self.new_occupant(address.bare(device), nick)
        self.send(
            muc.presence(self.jid, stranger, device, Status.SELF, *statuses, jid=device, gone=True, reason=reason)
        )

    def rename(self, device: str, nick: str, id: str, asked: str) -> None:
        """Moves one device to a nick that is not taken (§7.6). The account's other devices keep the old one."""
        old = self.devices[device]
        if len(old.devices) > 1 and look_alike(nick, old.nick):
            self.reflect(device, id, Status.NICK_ASSIGNED)
            return
        seen, onlookers = self._seen_by(old), self._onlookers(old)
        self._remove(device)
        new = self.place(device, nick)
        for to in [device] if old.devices else [device, *onlookers]:
            statuses = [Status.NICK_CHANGED, Status.SELF] if to == device else [Status.NICK_CHANGED]
            jid = device if to == device else self._shown(device)
            self.send(muc.presence(self.jid, old, to, *statuses, jid=jid, gone=True, new_nick=new.nick))
        self._announce(new, self._onlookers(new))
        self.reflect(device, id, *([] if new.nick == asked else [Status.NICK_ASSIGNED]))
        # The new occupant may be visible where the old one was not, or the reverse.
        now_seen = self._seen_by(new)
        for other in now_seen:
            if other not in seen:
                self._announce(other, [device])
        for other in seen:
            if other not in now_seen and other is not new:
                self.send(muc.presence(self.jid, other, device, jid=self._shown(other.devices[0]), gone=True))

    def set_admin(self, occupant: Occupant, is_admin: bool) -> None:
        """Gives an occupant the affiliation of an administrator, or takes it, and tells all who see them."""
        before = self._onlookers(occupant)
        occupant.is_admin = is_admin
        (self._admins.append if is_admin else self._admins.remove)(occupant)
        self._announce(occupant, after := self._onlookers(occupant))
        for device in {*before} - {*after}:
            self.send(muc.presence(self.jid, occupant, device, jid=self._shown(occupant.devices[0]), gone=True))
        for device in occupant.devices:
            self.reflect(device, "")

    def _holders(self, nick: str) -> list[Occupant]:
        return list(dict.fromkeys(self._nicks[key] for key in skeletons(nick) if key in self._nicks))

    def _remove(self, device: str) -> Occupant:
        occupant = self.devices.pop(device)
        occupant.devices.remove(device)
        self._device_counts[occupant.account] -= 1
        if not self._device_counts[occupant.account]:
            del self._device_counts[occupant.account]
        if not occupant.devices:
            for key in skeletons(occupant.nick):
                del self._nicks[key]
            for some in (self._visible, self._admins):
                if occupant in some:
                    some.remove(occupant)
        return occupant

    def _peers(self, occupant: Occupant) -> list[Occupant]:
        """The other occupants that this one sees, and is seen by. Empty unless it is visible."""
        return [other for other in self._visible if other is not occupant] if occupant in self._visible else []

    def _seen_by(self, occupant: Occupant) -> list[Occupant]:
        """The other occupants whose presence this one gets."""
        return [other for other in dict.fromkeys([*self._peers(occupant), *self._admins]) if other is not occupant]

    def _onlookers(self, occupant: Occupant) -> list[str]:
        """The devices that get this occupant's presence."""
        if occupant.is_admin:
            return [device for device, other in self.devices.items() if other is not occupant]
        return [device for peer in self._peers(occupant) for device in peer.devices]

    def _shown(self, device: str) -> str | None:
        """A device's address as others are given it. The lobby is semi-anonymous."""
        return None if self.name == LOBBY else device

    def _announce(self, occupant: Occupant, devices: list[str]) -> None:
        for device in devices:
            self.send(muc.presence(self.jid, occupant, device, jid=self._shown(occupant.devices[0])))
