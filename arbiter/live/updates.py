"""Updates: a table's state, rendered for each of its players and spectators."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass

from arbiter.live.update_text import UpdateText
from arbiter.outbound.router import Router
from arbiter.players.profiles import Look
from arbiter.table import Table
from arbiter.table.contact import Contact
from components.runtime.xmpp import room_notes
from tablehall import Json, State
from tablehall.wire import address
from tablehall.wire.protocol import update_stencil, write_changes
from tablehall.wire.xml import Escaped, Xml, join


def playing(table: Table) -> list[str]:
    """Those from whom spectators' talk is held back."""
    return [jid for jid in table.live.players if jid] if table.live else []


@dataclass(frozen=True, slots=True)
class Readers:
    """What updates need to know of the people who read them."""

    look: Callable[[str], Look]
    has_several_tables: Callable[[str], bool]


class Update:
    """One state of one table. All that anyone is sent about a game passes through `_view_for`."""

    def __init__(self, table: Table, post: Router, now: float, readers: Readers) -> None:
        self._table, self._post, self._now, self._readers = table, post, now, readers
        self._common = self._table_keys()
        self._fresh = False
        self._shown: Json | None = None
        self._view: Json = {}
        self._written: tuple[Json | None, tuple[Escaped | int, ...]] = None, ()

    def state(self, seat: int | None) -> State:
        table, play = self._table, self._table.play
        jid, room = self._post.table_jid(table.id), self._post.room_jid(table.id)
        turn = tuple(play.turns) if play else ()
        return State(table.id, jid, room, table.terms.game, table.seq, table.status, seat, turn, self._view_for(seat))

    def _view_for(self, seat: int | None) -> Json:
        table, play = self._table, self._table.play
        if play is None:
            shown = table.game.empty_view(table.terms.format)
        else:
            shown = play.position.view(seat if seat is not None and table.is_dealt_in(seat) else None)
        if shown != self._shown or not table.game.open_information:  # Else the seats share one, written once.
            self._shown, self._view = shown, shown | self._common
        return self._view

    def for_everyone(self, *, fresh: bool = False) -> list[Xml]:
        """Only a `fresh` update, which has just happened, may be kept back to be told with a later one."""
        table, stanzas = self._table, []
        self._fresh, audience = fresh, self._post.audience(table.id)
        for seat, player in enumerate(table.standing.seats):
            if player and not (audience and is_among(player.contact, audience)):
                stanzas.append(self._direct(player.contact, seat))
        if departed := table.unsaved.departed:
            stanzas += (self.for_contact(one.contact) for one in departed if not is_among(one.contact, audience))
        if audience:
            stanzas.append(self.for_room(audience, everyone=True))
        return list(filter(None, stanzas))

    def for_contact(self, contact: Contact) -> Xml:
        """For one device, by its route. It is empty if there is nothing to send yet."""
        if contact.jid in self._post.audience(self._table.id):
            return self.for_room([contact.jid])
        return self._direct(contact, self._table.seat_of(contact.player))

    def _direct(self, contact: Contact, seat: int | None) -> Xml:
        if not (contact.chat or seat is None or self._post.is_in_lobby(contact)):
            return self._for_program(contact.jid, seat)
        state = self.state(seat)
        if not contact.chat:
            return self._post.update(contact, state)
        label = self._readers.has_several_tables(contact.player)
        body, picture = self._words(state, contact.jid, self._readers.look(contact.player), label)
        return self._post.update(contact, state, body, picture) if body else join(())

    def _for_program(self, device: str, seat: int) -> Xml:
        """What `Post.update` would write, with less work. Most updates of a busy hall are of this kind."""
        table = self._table
        reader, stencil = table.stencils.get(seat) or ("", None)
        if stencil is None or reader != device:
            table.stencils[seat] = device, (stencil := update_stencil(self.state(seat), device))
        if (view := self._view_for(seat)) is not self._written[0]:
            standing, turn = table.standing, table.play.turns if table.play else ()
            self._written = view, write_changes(standing.seq, standing.status, turn, view)
        return stencil.fill(*self._written[1])

    def for_room(self, devices: Collection[str], *, everyone: bool = False) -> Xml:
        """One envelope, however many watch: a part for each seated device, and one for each look among the rest."""
        seats = {player.jid: seat for seat, player in enumerate(self._table.seats) if player}
        parts: list[room_notes.Part] = []
        spectators: dict[Look, list[str]] = defaultdict(list)
        for jid in devices:
            look = self._readers.look(account := address.bare(jid))
            if (seat := seats.get(account)) is None:
                spectators[look].append(jid)
            elif (contact := self._table.player(seat).contact).jid == jid and not contact.chat:
                parts.append(room_notes.Part(to=[jid], body=None, state=self.state(seat)))
            else:
                parts.append(self._part([jid], seat, jid, look))
        for look, jids in spectators.items():
            parts.append(self._part(None if everyone and look == "pieces" else jids, None, look, look))
        note = room_notes.Update(room=self._table.id, parts=parts, playing=playing(self._table))
        return self._post.note(address.domain(self._post.room_jid(self._table.id)), note)

    def _part(self, to: list[str] | None, seat: int | None, reader: str, look: Look) -> room_notes.Part:
        body, picture = self._words(state := self.state(seat), reader, look)
        return room_notes.Part(to=to, body=body, picture=picture, state=state)

    def _words(self, state: State, reader: str, look: Look, label: bool = False) -> tuple[str | None, str | None]:
        """The body, unless it is kept back, and the address of a picture that goes before it."""
        table, play = self._table, self._table.play
        pictured = look == "picture" and table.game.pictured
        narrator = UpdateText(table, state, self._now, "pieces" if look == "picture" else look)
        body = narrator.tell(reader, fresh=self._fresh, label=label, drawn=not pictured)
        if not (body and pictured and play) or (self._fresh and not narrator.shows_table):
            return body, None
        seat = state.seat if state.seat is not None and table.is_dealt_in(state.seat) else None
        return body, self._post.picture_url(table.id, play.number, table.seq, seat)

    def _table_keys(self) -> Json:
        table = self._table
        play, offer = table.play, table.standing.offer
        outcome = play.position.outcome if play else None
        keys: Json = {
            "title": table.terms.title,
            "time_control": table.terms.time_control,
            "players": table.addresses,
            "clocks": play and play.readings(self._now),
            "outcome": outcome and {"scores": outcome.scores, "reason": outcome.reason},
        }
        if offer:  # Few tables have any of these, and every byte of an update is paid for.
            keys["offer"] = {"kind": offer.kind, "seat": offer.seat}
        for seat, player in enumerate(table.standing.seats):
            if player and player.bot:
                keys["bots"] = [*keys.get("bots", ()), seat]
            if player and player.gone_since is not None:
                keys["gone"] = [*keys.get("gone", ()), seat]
        keys |= table.view()
        return keys


def is_among(contact: Contact, devices: Collection[str]) -> bool:
    if contact.jid in devices:
        return True
    return bool(devices) and "/" not in contact.jid and any(address.bare(jid) == contact.jid for jid in devices)
