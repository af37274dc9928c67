"""Who is in one room, and the presence that tells them of each other."""

from components.rooms import muc
from components.rooms.muc import Status
from components.rooms.occupant import ARBITER, LONGEST_NICK, Occupant, fold, occupant_id
from components.runtime.config.settings import Settings
from components.runtime.xmpp.connection import Send
from components.runtime.xmpp.room_notes import LOBBY
from tablehall.wire import address

MOST_VISIBLE = 50


class Room:
    """Only the circle, a table's first occupants, see each other's presence, so a join costs the same in any crowd.

    Everyone else, and everyone in the lobby, sees just themselves and the arbiter. Talk reaches all alike.
    """

    def __init__(self, name: str, settings: Settings, send: Send) -> None:
        self.name, self.jid, self.send = name, f"{name}@{settings.rooms_jid}", send
        self._secret = settings.xmpp.secret.get_secret_value()
        self.arbiter = self.new_occupant(settings.arbiter_jid, ARBITER)
        self.devices: dict[str, Occupant] = {}
        self._nicks = {ARBITER: self.arbiter}
        self._visible: list[Occupant] = []

    def new_occupant(self, account: str, nick: str) -> Occupant:
        return Occupant(account, nick, occupant_id(self._secret, self.name, account))

    def has(self, nick: str) -> bool:
        return fold(nick) in self._nicks

    def is_taken(self, nick: str, device: str) -> bool:
        holder = self._nicks.get(fold(nick))
        return holder is not None and (holder is self.arbiter or holder.account != address.bare(device))

    def speaker(self, device: str) -> Occupant:
        """Who a device speaks as. A player outside the room gets a nick that is nobody else's."""
        if occupant := self.devices.get(device):
            return occupant
        account = address.bare(device)
        if occupant := next((each for each in self.devices.values() if each.account == account), None):
            return occupant
        name = address.resource(address.normalise(f"{self.jid}/{address.local(account)[:LONGEST_NICK]}") or "")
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
        self.devices[device] = occupant
        return occupant

    def enter(self, device: str, nick: str) -> None:
        if len((occupant := self.place(device, nick)).devices) == 1:
            self._announce(occupant, self._onlookers(occupant))

    def introduce(self, device: str, asked: str, id: str) -> None:
        """The presence with which a join begins: the others', and then the device's own (XEP-0045 §7.2.2)."""
        occupant = self.devices[device]
        self.send(muc.presence(self.jid, self.arbiter, device))
        for other in self._peers(occupant):
            self._announce(other, [device])
        statuses = [] if self.name == LOBBY else [Status.NON_ANONYMOUS]
        if occupant.nick != asked:
            statuses.append(Status.NICK_ASSIGNED)
        self.reflect(device, id, *statuses)

    def reflect(self, device: str, id: str, *statuses: Status) -> None:
        self.send(muc.presence(self.jid, self.devices[device], device, *statuses, Status.SELF, jid=device, id=id))

    def leave(self, device: str, *statuses: Status, reason: str | None = None) -> None:
        onlookers = self._onlookers(self.devices[device])
        occupant = self._remove(device)
        own = (*statuses, Status.SELF)
        self.send(muc.presence(self.jid, occupant, device, *own, jid=device, gone=True, reason=reason))
        if not occupant.devices:
            for onlooker in onlookers:
                self.send(muc.presence(self.jid, occupant, onlooker, *statuses, jid=device, gone=True))

    def dismiss(self, device: str, nick: str, reason: str, *statuses: Status) -> None:
        """For a client that believes that it is here under this nick, and is not. It can then join again."""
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
        # The move may have taken the device into the circle or out of it.
        for other in self._peers(new):
            if other not in peers:
                self._announce(other, [device])
        if new not in self._visible:
            for other in peers:
                self.send(muc.presence(self.jid, other, device, jid=other.devices[0], gone=True))

    def _remove(self, device: str) -> Occupant:
        occupant = self.devices.pop(device)
        occupant.devices.remove(device)
        if not occupant.devices:
            del self._nicks[fold(occupant.nick)]
            if occupant in self._visible:
                self._visible.remove(occupant)
        return occupant

    def _peers(self, occupant: Occupant) -> list[Occupant]:
        return [other for other in self._visible if other is not occupant] if occupant in self._visible else []

    def _onlookers(self, occupant: Occupant) -> list[str]:
        return [device for peer in self._peers(occupant) for device in peer.devices]

    def _announce(self, occupant: Occupant, devices: list[str]) -> None:
        for device in devices:
            self.send(muc.presence(self.jid, occupant, device, jid=occupant.devices[0]))
