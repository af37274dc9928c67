"""The arbiter's outgoing stanzas, and the one route by which each recipient gets them.

A device in a room gets everything from that room, and any other from the arbiter. With two routes, a private card
could overtake the public update before it.
"""

from collections.abc import Callable
from dataclasses import replace

from arbiter.outbound import peer_notes
from arbiter.outbound.roster import Roster
from arbiter.table.contact import Contact
from components.runtime.config.settings import Settings, rooms_beside
from components.runtime.xmpp import notes, room_notes
from components.runtime.xmpp.notes import Note
from components.runtime.xmpp.pictures import picture_url, write_picture
from components.runtime.xmpp.room_notes import LOBBY
from components.runtime.xmpp.stanza import new_id
from tablehall import Notice, State
from tablehall.wire import address
from tablehall.wire.protocol import write_notice, write_state
from tablehall.wire.xml import Xml, element, join

CONFERENCE = "jabber:x:conference"


class Router:
    def __init__(self, settings: Settings, roster: Roster, speak: Callable[[Xml], None]) -> None:
        self._settings, self._roster = settings, roster
        self.speak = speak
        self.desk = f"play@{settings.lobby_jid}"
        self.lobby = self.room_jid(LOBBY, settings.lobby_jid)
        self._audiences: dict[str, set[str]] = {}

    def table_jid(self, table: str, owner: str | None = None) -> str:
        return f"{table}@{owner or self._settings.arbiter_jid}"

    def room_jid(self, room: str, owner: str | None = None) -> str:
        return f"{room}@{rooms_beside(owner) if owner else self._settings.rooms_jid}"

    def is_lobbys(self, via: str) -> bool:
        return via == self.lobby or address.domain(via) == self._settings.lobby_jid

    # Who is in which room, as far as rooms has told us.

    @property
    def rooms(self) -> list[str]:
        return list(self._audiences)

    def audience(self, room: str) -> set[str] | frozenset[str]:
        return self._audiences.get(room) or frozenset()

    def is_in_room(self, contact: Contact, table: str) -> bool:
        """Whether a player at this table gets its updates through rooms."""
        return contact.jid in self.audience(table) or self.is_in_lobby(contact)

    def is_in_lobby(self, contact: Contact) -> bool:
        """Whether they last wrote in the lobby's room, and are still there."""
        return contact.via == self.lobby and contact.jid in self.audience(LOBBY)

    def go_betweens(self, contact: Contact, table: str) -> set[str]:
        """The siblings that pass on what this player types, as far as they are believed to live."""
        lobby = self._settings.lobby_jid
        if self.is_in_room(contact, table):
            return {self._settings.rooms_jid}
        if lobby in self._roster.peers and self.is_lobbys(contact.via):
            return {lobby, address.domain(contact.via)}
        return set()

    def enter(self, room: str, jid: str) -> None:
        self._audiences.setdefault(room, set()).add(jid)

    def leave(self, room: str, jid: str) -> None:
        if audience := self._audiences.get(room):
            audience.discard(jid)
            if not audience:
                del self._audiences[room]

    def empty_rooms(self) -> list[str]:
        """Forgets every audience, and returns the rooms that had one."""
        rooms, self._audiences = list(self._audiences), {}
        return rooms

    # Sending

    def to(self, sibling: str, note: Note, id: str | None = None) -> None:
        self.speak(self.note(sibling, note, id))

    def to_rooms(self, note: Note) -> None:
        self.to(self._settings.rooms_jid, note)

    def to_login(self, note: Note) -> None:
        self.to(self._settings.login_jid, note)

    def note(self, sibling: str, note: Note, id: str | None = None) -> Xml:
        return notes.message(self._settings.arbiter_jid, sibling, note, id)

    def tell(self, contact: Contact, notice: Notice, room: str | None = None, id: str | None = None) -> None:
        """Tells one person: in `room` if they are there, else where they last wrote."""
        for place in (room, LOBBY if contact.via == self.lobby else None):
            if place and contact.jid in self.audience(place):
                return self.to_rooms(room_notes.Tell(room=place, jid=contact.jid, notice=notice))
        contact, relay = self._route(contact, room)
        if relay:
            return self.to(relay, peer_notes.Relayed(jid=contact.jid, via=contact.via, notice=notice))
        return self.speak(self.message(contact, notice.text, write_notice(notice), id))

    def update(self, contact: Contact, state: State, body: str | None = None, picture: str | None = None) -> Xml:
        """An update for someone who is not in the table's room."""
        if self.is_in_lobby(contact):
            part = room_notes.Part(to=[contact.jid], body=body, picture=picture, state=state)
            return self.note(self._settings.rooms_jid, room_notes.Update(room=LOBBY, parts=[part], playing=[]))
        if body is None:
            return element("message", write_state(state), type="chat", from_=state.jid, to=contact.jid)
        contact, relay = self._route(contact, state.table)
        if relay:
            part = room_notes.Part(to=None, body=body, picture=picture, state=state)
            return self.note(relay, peer_notes.Relayed(jid=contact.jid, via=contact.via, update=part))
        message = self.message(contact, body, write_state(state))
        return join([self.message(contact, None, write_picture(picture)), message]) if picture else message

    def picture_url(self, table: str, number: int, seq: int, seat: int | None) -> str:
        return picture_url(self._settings, table, number, seq, seat)

    def invite(self, contact: Contact, room: str) -> None:
        """To the room with this JID (XEP-0249).

        It goes on its own, because clients drop either the invitation or the body of one with both. It is a normal
        message, because Gajim looks for an invitation in no other kind.
        """
        name = address.local(room)
        if not contact.chat or (room == self.room_jid(name) and contact.jid in self.audience(name)):
            return
        contact, relay = self._route(contact, name)
        if relay:
            self.to(relay, peer_notes.Relayed(jid=contact.jid, via=contact.via, invitation=room))
        else:
            invitation = element("x", xmlns=CONFERENCE, jid=room)
            self.speak(element("message", invitation, from_=self._sender(contact), to=contact.jid, id=new_id()))

    def pass_on(self, note: peer_notes.Relayed) -> None:
        contact = Contact(note.jid, note.via)
        if note.notice:
            self.tell(contact, note.notice)
        if note.update:
            self.speak(self.update(contact, note.update.state, note.update.body, note.update.picture))
        if note.invitation:
            self.invite(contact, note.invitation)

    def message(self, contact: Contact, body: str | None, payload: Xml, id: str | None = None) -> Xml:
        sender, text = self._sender(contact), body and element("body", body)
        return element("message", text, payload, from_=sender, to=contact.jid, type="chat", id=id or new_id())

    def _sender(self, contact: Contact) -> str:
        return self.desk if contact.via == self.lobby else contact.via

    def _route(self, contact: Contact, table: str | None) -> tuple[Contact, str | None]:
        """The conversation to write in, and the other arbiter that must do it if it has that address.

        It is their own while its arbiter lives, else the lobby's, else a new one with the table. A program has none.
        """
        us = self._settings.arbiter_jid
        for via in (contact.via, self.desk):
            one = contact if via == contact.via else replace(contact, via=via)
            if (speaker := address.domain(self._sender(one))) == us:
                return one, None
            if contact.chat and speaker in self._roster.peers:
                return one, speaker
        return replace(contact, via=self.table_jid(table or "play")), None
