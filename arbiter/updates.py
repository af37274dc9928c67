"""Updates: a table's state, rendered for each of its players and spectators."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass

from arbiter.books.profiles import Look
from arbiter.contact import Contact
from arbiter.narrator import Narrator
from arbiter.post import Post
from arbiter.table import Table
from components.runtime import notes
from tablehall import Json, State
from tablehall import _address as address
from tablehall._xml import Xml, join


def playing(table: Table) -> list[str]:
    """Those from whom spectators' talk is held back."""
    return [jid for jid in table.live.players if jid] if table.live else []


@dataclass(frozen=True, slots=True)
class Readers:
    """What updates need to know of the people who read them."""

    look: Callable[[str], Look]
    has_several_tables: Callable[[str], bool]


class Update:
    """One state of one table. All that anyone is sent about a game passes through `state`."""

    def __init__(self, table: Table, post: Post, now: float, readers: Readers) -> None:
        self._table, self._post, self._now, self._readers = table, post, now, readers
        self._jid, self._room = post.table_jid(table.id), post.room_jid(table.id)
        self._common = self._table_keys()
        self._fresh = False
        self._view: Json = {}

    def state(self, seat: int | None) -> State:
        table, play = self._table, self._table.play
        if play is None:
            view = table.game.empty_view(table.terms.format)
        else:
            view = play.position.view(seat if seat is not None and table.is_dealt_in(seat) else None)
        if (view := view | self._common) != self._view or not table.game.open_information:
            self._view = view  # Else the seats share one, which is then written once.
        turn, standing = tuple(play.turns) if play else (), table.standing
        return State(
            table.id,
            self._jid,
            self._room,
            table.terms.game,
            standing.seq,
            standing.status,
            seat,
            turn,
            self._view,
        )

    def for_everyone(self, *, fresh: bool = False) -> list[Xml]:
        """Only a `fresh` update, which has just happened, may be kept back to be told with a later one."""
        table, stanzas = self._table, []
        self._fresh, audience = fresh, self._post.audience(table.id)
        for seat, player in enumerate(table.seats):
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
        state = self.state(seat)
        if not contact.chat:
            return self._post.update(contact, state)
        label = self._readers.has_several_tables(contact.player)
        body, picture = self._words(state, contact.jid, self._readers.look(contact.player), label)
        return self._post.update(contact, state, body, picture) if body else join(())

    def for_room(self, devices: Collection[str], *, everyone: bool = False) -> Xml:
        """One envelope, however many watch: a part for each seated device, and one for each look among the rest."""
        seats = {player.jid: seat for seat, player in enumerate(self._table.seats) if player}
        parts: list[notes.Part] = []
        spectators: dict[Look, list[str]] = defaultdict(list)
        for jid in devices:
            look = self._readers.look(account := address.bare(jid))
            if (seat := seats.get(account)) is None:
                spectators[look].append(jid)
            elif (contact := self._table.player(seat).contact).jid == jid and not contact.chat:
                parts.append(notes.Part(to=[jid], body=None, state=self.state(seat)))
            else:
                parts.append(self._part([jid], seat, jid, look))
        for look, jids in spectators.items():
            parts.append(self._part(None if everyone and look == "pieces" else jids, None, look, look))
        note = notes.Update(room=self._table.id, parts=parts, playing=playing(self._table))
        return self._post.note(address.domain(self._room), note)

    def _part(self, to: list[str] | None, seat: int | None, reader: str, look: Look) -> notes.Part:
        body, picture = self._words(state := self.state(seat), reader, look)
        return notes.Part(to=to, body=body, picture=picture, state=state)

    def _words(self, state: State, reader: str, look: Look, label: bool = False) -> tuple[str | None, str | None]:
        """The body, unless it is kept back, and the address of a picture that goes before it."""
        table, play = self._table, self._table.play
        pictured = look == "picture" and table.game.pictured
        narrator = Narrator(table, state, self._now, "pieces" if look == "picture" else look)
        body = narrator.tell(reader, fresh=self._fresh, label=label, drawn=not pictured)
        if not (body and pictured and play) or (self._fresh and not narrator.shows_table):
            return body, None
        seat = state.seat if state.seat is not None and table.is_dealt_in(state.seat) else None
        return body, self._post.picture_url(table.id, play.number, table.seq, seat)

    def _table_keys(self) -> Json:
        table, play, offer = self._table, self._table.play, self._table.standing.offer
        outcome = play.outcome if play else None
        keys: Json = {
            "title": table.terms.title,
            "players": table.addresses,
            "clocks": play and play.readings(self._now),
            "offer": offer and {"kind": offer.kind, "seat": offer.seat},
            "outcome": outcome and {"scores": outcome.scores, "reason": outcome.reason},
        }
        for seat, player in enumerate(table.seats):  # Few tables have either, and every byte of an update is paid for.
            if player and player.bot:
                keys["bots"] = [*keys.get("bots", ()), seat]
            if player and player.gone_since is not None:
                keys["gone"] = [*keys.get("gone", ()), seat]
        return keys | table.view()


def is_among(contact: Contact, devices: Collection[str]) -> bool:
    if contact.jid in devices:
        return True
    return bool(devices) and "/" not in contact.jid and any(address.bare(jid) == contact.jid for jid in devices)
