"""The tournaments in the memory of the lobby's arbiter. Every change to one passes here, and is stored."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, update

from arbiter.feature import Feature, Restore
from arbiter.outbound.addresses import Addresses
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.table.player_contact import Contact
from arbiter.tournaments import ids, rows
from arbiter.tournaments.model import UNTOLD_FROM, Entrant, Pairing, Result, Standing, Tournament
from components.runtime.db.schema import tournaments
from components.runtime.db.tournaments import summary
from tablehall import Refusal, Text

FINISHED_SECONDS = 300  # How long a finished tournament stays in memory.
SEE_TOURNAMENTS = Text('Type "tournaments" to list them.')


class TournamentEntry(NamedTuple):
    tournament: Tournament
    entrant: Entrant


class AwaitedGame(NamedTuple):
    tournament: Tournament
    pairing: Pairing


def no_such_tournament(id: str) -> Refusal:
    return Refusal("not-found", Text('There is no tournament "{id}".', id=id).with_advice(SEE_TOURNAMENTS))


@dataclass(eq=False)
class Registry(Feature):
    """Holds every unfinished tournament, and finished ones for a while. On a shard it is empty."""

    time: HallTime
    journal: Journal
    addresses: Addresses
    in_play: dict[str, AwaitedGame] = field(default_factory=dict)
    """By its table's id, each game whose result is awaited."""
    _tournaments: dict[str, Tournament] = field(default_factory=dict)
    _entries: dict[str, dict[str, TournamentEntry]] = field(default_factory=dict)
    """By player, and then by the id of an unfinished tournament."""

    def load(self, connection: Connection) -> Restore:
        stored = rows.read(connection, tournaments.c.status != "finished", self.addresses.play)

        def restore() -> None:
            self.forget()
            for tournament in stored:
                self._keep(tournament)

        return restore

    def forget(self) -> None:
        self._tournaments, self._entries, self.in_play = {}, {}, {}

    # Finding

    def __iter__(self) -> Iterator[Tournament]:
        """The unfinished tournaments, the oldest first."""
        return iter([one for one in self._tournaments.values() if one.status != "finished"])

    def get(self, id: str) -> Tournament | None:
        return self._tournaments.get(id)

    def has(self, tournament: Tournament) -> bool:
        """Whether it is unfinished, and has not been replaced after a failed commit. Ask this after every wait."""
        return self._tournaments.get(tournament.id) is tournament and tournament.status != "finished"

    async def find(self, id: str) -> Tournament:
        """The tournament, which is loaded if it has finished. Raises a `Refusal` if there is none."""
        if id not in self._tournaments:
            read = partial(rows.read, wanted=tournaments.c.id == id, via=self.addresses.play)
            if not (found := await self.journal.read(read, slow=True)):
                raise no_such_tournament(id)
            self._forget_later(self._tournaments.setdefault(id, found[0]))
        return self._tournaments[id]

    def entries(self, player: str) -> list[TournamentEntry]:
        """A player's entries in unfinished tournaments, whether or not they are still `in`."""
        return list(self._entries.get(player, {}).values())

    def entrant(self, tournament: Tournament, player: str) -> Entrant | None:
        if tournament.status == "finished":
            return tournament.entrant(player)
        entry = self._entries.get(player, {}).get(tournament.id)
        return entry.entrant if entry else None

    # Tournaments

    async def unused_id(self, *, private: bool) -> str:
        id = ids.new_id(private=private)
        is_used = await self.journal.read(partial(summary, id=id)) or id in self._tournaments
        return await self.unused_id(private=private) if is_used else id

    def add(self, tournament: Tournament) -> None:
        self._keep(tournament)
        self.journal.write(*rows.new_tournament(tournament))

    def save(self, tournament: Tournament) -> None:
        """Stores a tournament's own row, and not its entrants or its pairings."""
        self.journal.write(*rows.changed_tournament(tournament))

    def hand_over(self, tournament: Tournament, organiser: str) -> None:
        tournament.organiser = organiser
        change = update(tournaments).where(tournaments.c.id == tournament.id).values(organiser=organiser)
        self.journal.do(lambda connection: connection.execute(change))

    def retire(self, tournament: Tournament) -> None:
        """Stores a tournament that has just finished, and awaits none of its games any longer."""
        tournament.state[UNTOLD_FROM] = 1
        self.save(tournament)
        self.journal.write(*rows.cleared_bars(tournament.id))
        for entrant in tournament.entrants.values():
            self._unlist(tournament, entrant)
        for pairing in tournament.undecided:
            self.in_play.pop(pairing.table or "", None)
        self._forget_later(tournament)

    def note_untold(self, tournament: Tournament, first: Entrant | None) -> None:
        """Stores who is the next to be told of a tournament's end. After the last, nobody's device is needed."""
        if first:
            tournament.state[UNTOLD_FROM] = first.number
        else:
            tournament.state.pop(UNTOLD_FROM, None)
            self.journal.write(*rows.cleared_contacts(tournament.id))
        self.journal.write(*rows.changed_state(tournament))

    def forget_finished(self) -> None:
        self._tournaments = {one.id: one for one in self}

    # Entrants

    def add_entrant(self, tournament: Tournament, entrant: Entrant) -> None:
        entrant.contact = self._lasting(entrant.contact)
        tournament.entrants[entrant.number] = entrant
        self._list(tournament, entrant)
        self.journal.write(*rows.new_entrant(tournament.id, entrant))

    def save_entrant(self, tournament: Tournament, entrant: Entrant) -> None:
        """Stores an entrant's row, except for their contact and their standing."""
        self.journal.write(*rows.changed_entrant(tournament.id, entrant))

    def drop_entrant(self, tournament: Tournament, entrant: Entrant) -> None:
        del tournament.entrants[entrant.number]
        self._unlist(tournament, entrant)
        self.journal.write(*rows.dropped_entrant(tournament.id, entrant))

    def bar(self, tournament: Tournament, player: str) -> None:
        tournament.barred.add(player)
        self.journal.write(*rows.new_bar(tournament.id, player))

    def lift_bar(self, tournament: Tournament, player: str) -> None:
        if player in tournament.barred:
            tournament.barred.remove(player)
            self.journal.write(*rows.lifted_bar(tournament.id, player))

    def rename(self, tournament: Tournament, entrant: Entrant, pseudonym: str) -> None:
        """Takes an entrant's address out of memory. The erasure itself rewrites their row."""
        self._unlist(tournament, entrant)
        entrant.jid, entrant.contact = pseudonym, Contact(pseudonym, self.addresses.play)

    def rank(self, tournament: Tournament, standings: Mapping[int, Standing]) -> None:
        """Stores those of these entrants' standings that have changed."""
        for number, standing in standings.items():
            if (entrant := tournament.entrants[number]).standing != standing:
                entrant.standing = standing
                self.journal.write(*rows.changed_standing(tournament.id, entrant))

    def reach(self, contact: Contact, *, is_talk: bool = False) -> None:
        """Stores where to write to an entrant. Talk counts only from a new device, as a browser's looks like chat."""
        for tournament, entrant in self.entries(contact.player):
            is_known = is_talk and entrant.contact.jid == contact.jid
            if not is_known and entrant.contact != (lasting := self._lasting(contact)):
                entrant.contact = lasting
                self.journal.write(*rows.changed_contact(tournament.id, entrant))

    # Pairings

    def add_pairings(self, tournament: Tournament, pairings: Iterable[Pairing]) -> None:
        """Stores new pairings. The director then opens a table for each that has no result."""
        for pairing in pairings:
            tournament.pairings.append(pairing)
            self.journal.write(*rows.new_pairing(tournament.id, pairing))

    def drop_pairings(self, tournament: Tournament, pairings: Sequence[Pairing]) -> None:
        tournament.drop(pairings)
        for pairing in pairings:
            self.in_play.pop(pairing.table or "", None)
            self.journal.write(*rows.dropped_pairing(tournament.id, pairing))

    def set_table(self, tournament: Tournament, pairing: Pairing, table: str | None) -> None:
        self.in_play.pop(pairing.table or "", None)
        pairing.table = table
        if table:
            self.in_play[table] = AwaitedGame(tournament, pairing)
        self.journal.write(*rows.changed_table(tournament.id, pairing))

    def set_result(self, tournament: Tournament, pairing: Pairing, result: Result, *, corrected: bool = False) -> None:
        """Stores a result. If its game is still being played, that no longer counts."""
        self.in_play.pop(pairing.table or "", None)
        pairing.result, pairing.corrected = result, corrected
        self.journal.write(*rows.changed_result(tournament.id, pairing))

    def save_facts(self, tournament: Tournament, pairing: Pairing) -> None:
        self.journal.write(*rows.changed_facts(tournament.id, pairing))

    def _lasting(self, contact: Contact) -> Contact:
        """The contact without the address of a table, at which answers to the next game would go astray."""
        return contact if contact.via == self.addresses.lobby_room else replace(contact, via=self.addresses.play)

    def _keep(self, tournament: Tournament) -> None:
        self._tournaments[tournament.id] = tournament
        for entrant in tournament.entrants.values():
            self._list(tournament, entrant)
        self.in_play |= {one.table: AwaitedGame(tournament, one) for one in tournament.undecided if one.table}

    def _list(self, tournament: Tournament, entrant: Entrant) -> None:
        self._entries.setdefault(entrant.jid, {})[tournament.id] = TournamentEntry(tournament, entrant)

    def _unlist(self, tournament: Tournament, entrant: Entrant) -> None:
        entries = self._entries.get(entrant.jid, {})
        if entries.pop(tournament.id, None) and not entries:
            del self._entries[entrant.jid]

    def _forget_later(self, tournament: Tournament) -> None:
        def forget() -> None:
            if tournament.status == "finished":
                self._tournaments.pop(tournament.id, None)

        self.time.set_alarm(("tournament", tournament.id), self.time.now() + FINISHED_SECONDS, forget)
