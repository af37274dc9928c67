"""The guide leads people to where their game goes on, when a table moves or a way to it is lost."""

from contextlib import suppress

from sqlalchemy import select

from arbiter.hall.lifecycle import Hall
from arbiter.live.updates import is_among
from arbiter.outbound import peer_notes
from arbiter.store.ownership import RETURN_SECONDS
from arbiter.table import Table
from arbiter.table.contact import Contact
from components.runtime.db.schema import occupants
from components.runtime.xmpp import room_notes
from tablehall import Notice, Refusal

NOTICE_SECONDS = 5  # The longest that the watch takes to notice the death of rooms or the lobby.

_Seated = list[tuple[Table, Contact]]


class Rerouting:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._post = hall, hall.post

    def lobby_lost(self) -> None:
        self._divert(self._in_chat_with_lobby(), "The lobby")

    def lobby_back(self) -> None:
        self._show(self._in_chat_with_lobby())

    def lobby_restarted(self) -> None:
        """Its death went unnoticed, and so has not been made up for."""
        self._wait_for(cut_off := self._in_chat_with_lobby())
        self._show(cut_off)

    def rooms_restarted(self) -> None:
        """It still has its occupants, so nobody is told to go elsewhere."""
        self._wait_for(self._in_rooms())
        for table in self._bypass_rooms():
            self._hall.tables.publish(table)

    def rooms_lost(self) -> None:
        hall, post = self._hall, self._post
        if not (rooms := post.rooms):  # One failure brings many bounces.
            return
        inside = self._in_rooms()
        for table in self._bypass_rooms():
            if table.status == "finished":  # Its last update may be what was lost.
                hall.tables.publish(table)
        self._divert(inside, "The room")
        for shard in hall.settings.shard_jids if room_notes.LOBBY in rooms else ():
            post.to(shard, peer_notes.Diverted())

    def lobby_room_lost(self) -> None:
        self._divert([one for one in self._in_chat_with_lobby() if one[1].via == self._post.lobby], "The room")

    def welcome(self, adopted: list[Table]) -> None:
        """Shows tables that are new to this arbiter: just opened by the lobby, or left by another shard."""
        hall = self._hall
        for table in adopted:
            hall.note_returns(table)
            hall.tables.publish(table)
            if table.seq == 1:
                hall.usher.invite(table, [player.contact for player in table.players])
        if adopted:
            hall.spawn(self._fetch_occupants([table.id for table in adopted]))

    def _bypass_rooms(self) -> list[Table]:
        """Until rooms says who is where, everyone is reached directly. Returns the tables that had an audience."""
        return list(filter(None, map(self._hall.tables.own, self._post.empty_rooms())))

    def _seated(self) -> _Seated:
        return [(table, player.contact) for table in self._hall.tables.unfinished for player in table.players]

    def _in_rooms(self) -> _Seated:
        post = self._post
        return [
            (table, contact)
            for table, contact in self._seated()
            if post.is_in_room(contact, table.id) or is_among(contact, post.audience(table.id))
        ]

    def _in_chat_with_lobby(self) -> _Seated:
        post = self._post
        return [
            (table, contact)
            for table, contact in self._seated()
            if contact.chat and post.is_lobbys(contact.via) and contact.jid not in post.audience(table.id)
        ]

    def _wait_for(self, cut_off: _Seated) -> None:
        """What they have typed since is gone. So the clocks get that time back, and wait for them."""
        if cut_off and self._hall.lease.serving_since is not None:
            self._hall.time.resume(after=RETURN_SECONDS, back=NOTICE_SECONDS)
            self._hall.renew_lease()  # That stores the new reading before anyone is shown it.

    def _divert(self, cut_off: _Seated, lost: str) -> None:
        self._wait_for(cut_off)
        for table, contact in cut_off:
            self._post.tell(contact, Notice.of("diverted", f"{lost} is away just now. Play on in this chat."), table.id)
        self._show(cut_off)

    def _show(self, seated: _Seated) -> None:
        for table, contact in seated:
            self._post.speak(self._hall.tables.update(table).for_contact(contact))

    async def _fetch_occupants(self, rooms: list[str]) -> None:
        elsewhere = occupants.c.room.in_(rooms), occupants.c.service != self._hall.settings.rooms_jid
        query = select(occupants.c.service, occupants.c.room, occupants.c.jid).where(*elsewhere)
        with suppress(Refusal):
            for service, room, jid in await self._hall.journal.read(lambda connection: connection.execute(query).all()):
                if table := self._hall.tables.own(room):
                    self._lead_on(table, service, jid)

    def _lead_on(self, table: Table, service: str, jid: str) -> None:
        """Takes someone from a table's old room to its new one, whether or not the old one still runs."""
        post, room = self._post, self._post.room_jid(table.id)
        contact, text = Contact(jid, post.desk), f"Table {table.id} has moved. Its room is now xmpp:{room}?join"
        post.to(service, room_notes.Deny(room=table.id, jid=jid, text=text))
        self._show([(table, Contact(jid, post.desk, chat=False))])
        post.tell(contact, Notice.of("moved", text, table=table.id, room=room))
        post.invite(contact, room)
