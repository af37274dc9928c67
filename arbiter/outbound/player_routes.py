"""Chooses the way by which a person gets a message: through a room, in their own chat, or through another arbiter.

A device in a room gets everything from that room, and any other device from the arbiter. With two routes, a private
card could overtake the public update before it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from arbiter.feature import Feature, NoteHandlers
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.encrypted_players import EncryptedPlayers
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.message_types import (
    BareUpdate,
    ChatNotice,
    ChatUpdate,
    Invitation,
    Message,
    Relayed,
    RoomUpdate,
    Showing,
    SiblingNote,
)
from arbiter.outbound.outbox import Outbox
from arbiter.outbound.room_audiences import Audiences
from arbiter.outbound.sealed_notes import NoteSealing
from arbiter.table.player_contact import Contact
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.notes import Note
from components.runtime.xmpp.room_notes import LOBBY
from tablehall import Notice, State
from tablehall.wire import address


@dataclass(eq=False)
class Router(Feature):
    addresses: Addresses
    audiences: Audiences
    arbiters: Arbiters
    outbox: Outbox
    encrypted: EncryptedPlayers
    sealing: NoteSealing

    def notes(self) -> NoteHandlers:
        return {Relayed: self._pass_on}

    @property
    def lobby_is_away(self) -> bool:
        """Whether the lobby is another arbiter, which failover has not seen alive."""
        return self.addresses.lobby_arbiter not in (self.addresses.arbiter, *self.arbiters.living)

    def to_rooms(self, note: Note, reader: str | None = None) -> None:
        """Sends a note to this arbiter's rooms component. `reader` is the device that is to be shown its words."""
        self.outbox.send(SiblingNote(self.addresses.rooms, note, reader=reader))

    def to_login(self, note: Note) -> None:
        self.outbox.send(SiblingNote(self.addresses.login, note))

    def tell(self, contact: Contact, notice: Notice, room: str | None = None, id: str | None = None) -> None:
        """Tells one person: in `room` if they are there, or else where they last wrote."""
        self.outbox.send(self.notice(contact, notice, room, id))

    def tell_account(self, account: str, notice: Notice, browsers: Iterable[str]) -> None:
        """Writes to an account, whose server keeps the message while they are offline, and to its open `browsers`.

        A browser's copy has no body, or carbons (XEP-0280) would show the words twice in a chat client.
        """
        self.tell(Contact(account, self.addresses.play), notice)
        for device in browsers:
            self.outbox.send(ChatNotice(device, self.addresses.play, notice, has_body=False))

    def notice(self, contact: Contact, notice: Notice, room: str | None = None, id: str | None = None) -> Message:
        """The message that `tell` sends."""
        for place in (room, LOBBY if contact.via == self.addresses.lobby_room else None):
            if place and contact.jid in self.audiences.of(place):
                note = room_notes.Tell(room=place, jid=contact.jid, notice=notice)
                return SiblingNote(self.addresses.rooms, note, reader=contact.jid)
        via, relay = self._route(contact, room)
        if relay:
            return self._relayed(relay, Relayed(jid=contact.jid, via=via, notice=notice, id=id))
        return ChatNotice(contact.jid, self._sender(via), notice, id, in_clear=not contact.chat)

    def update(self, contact: Contact, state: State, body: str | None = None, picture: str | None = None) -> Message:
        """The message that takes a state to someone who is not in its table's room."""
        if self.is_in_lobby(contact):
            return RoomUpdate(self.addresses.rooms, LOBBY, [Showing([contact.jid], state, body, picture)], [])
        if not contact.chat:
            return BareUpdate(contact.jid, state)
        via, relay = self._route(contact, state.table)
        if relay:
            return self._relayed(relay, Relayed(jid=contact.jid, via=via, state=state, body=body, picture=picture))
        return ChatUpdate(contact.jid, self._sender(via), state, body, picture)

    def invite(self, contact: Contact, room: str) -> None:
        """Invites a person to the room with this address, unless they are in it.

        A program is not invited. Nor is someone who plays encrypted: no room is, and many clients join unasked.
        """
        name = address.local(room)
        is_inside = room == self.addresses.room(name) and contact.jid in self.audiences.of(name)
        if is_inside or not contact.chat or contact.jid in self.encrypted:
            return
        via, relay = self._route(contact, name)
        if relay:
            self.outbox.send(self._relayed(relay, Relayed(jid=contact.jid, via=via, invitation=room)))
        else:
            self.outbox.send(Invitation(contact.jid, self._sender(via), room))

    def is_in_room(self, contact: Contact, table: str) -> bool:
        """Whether a player at this table gets its updates through rooms."""
        return contact.jid in self.audiences.of(table) or self.is_in_lobby(contact)

    def is_in_lobby(self, contact: Contact) -> bool:
        """Whether a person last wrote in the lobby's room, and is still there."""
        return contact.via == self.addresses.lobby_room and contact.jid in self.audiences.of(LOBBY)

    def relays_for(self, contact: Contact, table: str) -> set[str]:
        """The components that pass on what this player types to this arbiter, as far as they are believed to live."""
        lobby = self.addresses.lobby_arbiter
        decrypting = {lobby} if lobby in self.arbiters.living and contact.jid in self.encrypted else set()
        if self.is_in_room(contact, table):
            return {self.addresses.rooms, *decrypting}
        if lobby in self.arbiters.living and self.addresses.is_lobbys(contact.via):
            return {lobby, address.domain(contact.via)}
        return decrypting

    def _pass_on(self, _: str, note: Relayed) -> None:
        contact = Contact(note.jid, note.via)
        if note.notice:
            self.tell(contact, note.notice, id=note.id)
        if note.state:
            self.outbox.send(self.update(contact, note.state, note.body, note.picture))
        if note.invitation:
            self.invite(contact, note.invitation)

    def _sender(self, via: str) -> str:
        """The address to write from. Someone who has left the lobby's room is written to from `play@`."""
        return self.addresses.play if via == self.addresses.lobby_room else via

    def _route(self, contact: Contact, table: str | None) -> tuple[str, str | None]:
        """The address whose conversation to write in, and the other arbiter that must do it if it has that address.

        The conversation is the person's own while its arbiter lives, else the one with `play@`, else a new one with
        the table. A program has no conversation to keep to, so nothing is relayed for it. Only `play@` can encrypt.
        """
        is_tied_to_play = contact.jid in self.encrypted and contact.via != self.addresses.lobby_room
        for via in (self.addresses.play,) if is_tied_to_play else (contact.via, self.addresses.play):
            if (arbiter := address.domain(self._sender(via))) == self.addresses.arbiter:
                return via, None
            if contact.chat and arbiter in self.arbiters.living:
                return via, arbiter
        return self.addresses.table(table or "play"), None

    def _relayed(self, arbiter: str, note: Relayed) -> SiblingNote:
        return SiblingNote(arbiter, note, reader=note.jid, seal=self.sealing.sealer(note.jid))
