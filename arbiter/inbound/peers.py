"""What an arbiter does with each note from another."""

from contextlib import suppress

from arbiter.cluster.failover import Failover
from arbiter.cluster.forwarding import ForwardedCall
from arbiter.commands.privacy import rename_in_memory
from arbiter.hall.lifecycle import Hall
from arbiter.inbound.dispatcher import Dispatcher
from arbiter.inbound.state_queries import state_of
from arbiter.outbound import peer_notes
from arbiter.store.journal import away
from arbiter.table.contact import Contact
from components.runtime.xmpp import notes
from tablehall import Refusal


class Peers:
    def __init__(self, hall: Hall, desk: Dispatcher, watch: Failover) -> None:
        self._hall, self._desk, self._watch = hall, desk, watch

    def hear(self, peer: str, note: notes.Note) -> None:
        hall = self._hall
        match note:
            case peer_notes.Forwarded():
                self._desk.take(ForwardedCall.read(hall, peer, note))
            case peer_notes.Asked():
                hall.spawn(self._answer(peer, note))
            case peer_notes.Answered():
                hall.questions.settle(note.ticket, note)
            case peer_notes.Relayed():
                hall.post.pass_on(note)
            case peer_notes.Opened():
                self._watch.hurry()
            case peer_notes.Seated():
                hall.challenges.drop_live_seeks(*note.players)
            case peer_notes.Chose():
                hall.spawn(self._choose(note))
            case peer_notes.Restyled():
                hall.spawn(self._show(note))
            case peer_notes.Diverted():
                self._watch.guide.lobby_room_lost()
            case peer_notes.Changed() if kept := hall.profiles.doubt(note.players):
                hall.spawn(self._read_again(kept))
            case peer_notes.Renamed():
                self._rename(peer, note)
            case notes.Hello():
                self._watch.greet(peer, note)

    async def _answer(self, peer: str, asked: peer_notes.Asked) -> None:
        answer = peer_notes.Answered(ticket=asked.ticket)
        try:
            answer.state = await state_of(self._hall, asked.table, asked.player, asked.details, forward=False)
        except Refusal as refusal:
            answer.refusal = refusal.condition, refusal.text
        self._hall.post.to(peer, answer)

    def _rename(self, peer: str, note: peer_notes.Renamed) -> None:
        answer = peer_notes.Answered(ticket=note.ticket)
        if self._hall.loaded:
            rename_in_memory(self._hall, note.player, note.pseudonym)
        else:  # It may be reading the rows from before the erasure.
            answer.refusal = away().condition, away().text
        self._hall.post.to(peer, answer)

    async def _choose(self, note: peer_notes.Chose) -> None:
        tables = self._hall.tables
        with suppress(Refusal):
            await self._hall.porter.survey([note.player])
            if tables.get(note.table) in tables.of(note.player):
                tables.choose(note.player, note.table)

    async def _show(self, note: peer_notes.Restyled) -> None:
        hall, contact = self._hall, Contact(note.jid, note.via, note.chat)
        with suppress(Refusal):
            await hall.profiles.load([contact.player])
            if table := hall.tables.own(note.table):
                hall.post.speak(hall.tables.update(table).for_contact(contact))

    async def _read_again(self, players: list[str]) -> None:
        with suppress(Refusal):  # They stay in doubt.
            await self._hall.profiles.load(players)
