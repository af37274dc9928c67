"""The arbiter's side of the rooms: who may come in, who has left, and turning what is said there into calls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from arbiter.feature import NoteHandlers, Spawn
from arbiter.feature.room_kind import RoomKind
from arbiter.hall.call import Call, FormCall
from arbiter.hall.presence import Presence
from arbiter.inbound.dispatcher import Dispatcher
from arbiter.inbound.work_budget import WorkBudget
from arbiter.live.index import TableIndex
from arbiter.live.room_blocks import RoomBlocks
from arbiter.live.table_rooms import RoomElsewhere
from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.sanctions import Sanctions
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences
from arbiter.players.profiles import Profiles
from arbiter.store.journal import Journal, away
from arbiter.table.player_contact import Contact
from components.runtime.languages import Languages
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.room_notes import LOBBY
from tablehall import Refusal
from tablehall.wire import address


@dataclass(eq=False)
class RoomEvents:
    journal: Journal
    addresses: Addresses
    audiences: Audiences
    router: Router
    profiles: Profiles
    languages: Languages
    tables: TableIndex
    room_blocks: RoomBlocks
    sanctions: Sanctions
    guest_rights: GuestRights
    presence: Presence
    dispatcher: Dispatcher
    budget: WorkBudget
    kinds: Sequence[RoomKind]
    """A room is of the first kind that has its name. The last has every name."""
    spawn: Spawn
    _knocking: set[tuple[str, str]] = field(default_factory=set)
    """Each room and device whose join waits for the database, unless the device has left meanwhile."""

    def notes(self) -> NoteHandlers:
        return {
            room_notes.Knock: self._knock,
            room_notes.Occupants: self._resynchronise,
            room_notes.Left: lambda _, note: self._left(note.room, note.jid),
            room_notes.Said: self._said,
            room_notes.Ordered: self._ordered,
        }

    def _knock(self, _: str, note: room_notes.Knock) -> None:
        """Lets a device in once its room and its profile, which has its style and its blocks, are in memory."""
        room, device, account = note.room, note.jid, address.bare(note.jid)

        def admit(kind: RoomKind) -> None:
            if not self.guest_rights.lets_into(device, room):
                refused(self.guest_rights.refusal("enter"))
            elif self._keeps_out(kind, room, device):
                self._knocking.discard((room, device))
            elif (room, device) in self._knocking:
                self._knocking.remove((room, device))
                self._admit(kind, room, device)

        def refused(refusal: Refusal) -> None:
            self._knocking.discard((room, device))
            self._deny(room, [device], refusal)

        if ban := self.sanctions.covering("ban", device):
            refused(self.sanctions.refusal(ban))
        else:
            self._knocking.add((room, device))
            self._once_loaded(room, admit, refused, account)

    def _admit(self, kind: RoomKind, room: str, device: str) -> None:
        self.presence.see(device)
        self.audiences.enter(room, device)
        (subject, playing), blocked = kind.facts(room), self.room_blocks.of(address.bare(device))
        admission = room_notes.Admit(room=room, jid=device, subject=subject, playing=playing, blocked=blocked)
        admission.language = self.languages.code_of(address.bare(device))
        self.router.to_rooms(admission, device)
        kind.entered(room, [device])

    def _resynchronise(self, _: str, note: room_notes.Occupants) -> None:
        """Takes rooms' word for who is in a room, after either side has restarted."""
        room, devices = note.room, note.jids

        def keep(kind: RoomKind) -> None:
            for gone in self.audiences.of(room) - set(devices):
                self._left(room, gone)
            for device in devices:
                if not self.guest_rights.lets_into(device, room):
                    self._deny(room, [device], self.guest_rights.refusal("enter"))
                elif not self._keeps_out(kind, room, device):
                    self.audiences.enter(room, device)
            self.room_blocks.restore(room, devices, partial(show, kind))

        def show(kind: RoomKind) -> None:
            if still_there := [device for device in devices if device in self.audiences.of(room)]:
                kind.stayed(room, still_there)

        def refused(refusal: Refusal) -> None:
            if refusal.condition == "not-found":
                self._deny(room, devices, refusal)

        self._once_loaded(room, keep, refused)

    def _left(self, room: str, device: str) -> None:
        self._knocking.discard((room, device))
        self.audiences.leave(room, device)
        self._kind_of(room).left(room, device)

    def _said(self, _: str, said: room_notes.Said) -> None:
        kind = self._kind_of(said.room)
        if self.journal.is_loaded and self._keeps_out(kind, said.room, said.jid):
            return
        self.audiences.enter(said.room, said.jid)
        table = kind.table_of(said.room)
        call = Call(self._contact(said.room, said.jid), said.text.strip(), said.id, table, said.room)
        call.replaces, call.age, call.encrypted, call.quote = said.replaces, said.age, said.encrypted, said.quote
        call.replies_to, call.quoted, call.confidential_only = said.replies_to, said.quoted, said.confidential_only
        self.dispatcher.take(call)

    def _ordered(self, _: str, note: room_notes.Ordered) -> None:
        order, table = note.order, self._kind_of(note.room).table_of(note.room)
        self.dispatcher.take(
            FormCall(self._contact(note.room, order.sender), order.words, order.id, table, order=order)
        )

    def _contact(self, room: str, device: str) -> Contact:
        """How to reach someone who has written in a room, should they leave it."""
        return Contact(device, self.addresses.lobby_room if room == LOBBY else self.addresses.play)

    def _kind_of(self, room: str) -> RoomKind:
        return next(kind for kind in self.kinds if kind.has(room))

    def _keeps_out(self, kind: RoomKind, room: str, device: str) -> bool:
        """Whether a room is only for members, and this device is not one's. If so, it is turned away."""
        if text := kind.objection(room, address.bare(device)):
            self.audiences.leave(room, device)
            self.router.to_rooms(room_notes.Deny(room=room, jid=device, text=text, members_only=True), device)
        return text is not None

    def _deny(self, room: str, devices: list[str], refusal: Refusal) -> None:
        for device in devices:
            if isinstance(refusal, RoomElsewhere):
                self.router.invite(Contact(device, self.addresses.play), refusal.room_jid)
            for_now = refusal.condition in ("unavailable", "limited")
            self.router.to_rooms(room_notes.Deny(room=room, jid=device, text=refusal.text, for_now=for_now), device)

    def _once_loaded(
        self, room: str, then: Callable[[RoomKind], None], refused: Callable[[Refusal], None], comer: str | None = None
    ) -> None:
        """Calls back at once unless something must be read, so that notes about a live table take effect in order.

        `comer` is an account that wants to join. Its profile is read too. It is charged for loading the room,
        unless that is of an idle table at which it sits.
        """
        kind = self._kind_of(room)

        async def load() -> None:
            try:
                await self.profiles.fetch([comer] if comer else [])
                await self.languages.load(comer or "")
                if not kind.is_loaded(room):
                    if comer is None or room in self.tables.with_idle_tables.get(comer, ()):
                        await kind.load(room)
                    else:
                        await self.budget.load(comer, partial(kind.load, room))
                then(kind)
            except Refusal as refusal:
                refused(refusal)

        if not self.journal.is_loaded:
            refused(away())
        elif kind.is_loaded(room) and (
            comer is None or (self.profiles.is_current(comer) and self.languages.is_ready(comer))
        ):
            then(kind)
        else:
            self.spawn(load())
