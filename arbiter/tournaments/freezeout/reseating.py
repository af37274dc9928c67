"""Gives a freezeout's players their seats: the draw, late entrants, breaking and balancing, the final table."""

from collections import defaultdict
from dataclasses import dataclass, replace

from arbiter.hall.presence import Presence
from arbiter.live.changes import TableChanges
from arbiter.live.current_table import CurrentTables
from arbiter.lobby.seating import Seating
from arbiter.outbound.addresses import Addresses
from arbiter.store.hall_time import HallTime
from arbiter.table import Table
from arbiter.table.freezeout import FreezeoutTable
from arbiter.table.ids import is_id
from arbiter.table.match_policy import Policy
from arbiter.table.state import Player
from arbiter.tournaments.freezeout import balancing
from arbiter.tournaments.freezeout.state import Freezeout
from components.runtime.config.settings import Settings
from tablehall.wire import address

OPENED_AT_ONCE = 10  # Nothing else moves meanwhile.

Tables = dict[str, FreezeoutTable]
"""A freezeout's open tables by id, the oldest first."""


@dataclass(eq=False)
class Reseating:
    settings: Settings
    time: HallTime
    addresses: Addresses
    changes: TableChanges
    current: CurrentTables
    seating: Seating
    presence: Presence

    def release_table(self, freezeout: Freezeout, table: Table) -> None:
        """Lets go of a table that has closed. Its players who are still in wait for a seat, with their stacks."""
        freezeout.state.tables.remove(table.id)
        out = freezeout.state.placed
        self._unseat(freezeout, [player for player in table.players if freezeout.numbers[player.jid] not in out])

    def seat_all(self, freezeout: Freezeout, tables: Tables) -> None:
        """Seats those who wait, by lot. If that takes many new tables, it opens only some."""
        state, seats = freezeout.state, freezeout.terms.format.seats
        waiting = Table.random.sample([*state.unseated], len(state.unseated))
        to_open = balancing.tables_needed(len(waiting) + sum(_sizes(tables).values()), seats) - len(tables)
        for remaining in range(to_open, 0, -1)[:OPENED_AT_ONCE]:
            share = balancing.share_of_new_table(len(waiting), remaining, seats)
            table = self._open(freezeout)
            tables[table.id] = table
            self._seat(freezeout, table, waiting[:share])
            del waiting[:share]
        if to_open <= OPENED_AT_ONCE:
            self._seat_each(freezeout, tables, waiting, balancing.destinations(_sizes(tables), len(waiting)))

    def balance(self, freezeout: Freezeout, tables: Tables) -> None:
        """Breaks the tables that are not needed, and evens out the rest, as far as their hands have ended."""
        seats = freezeout.terms.format.seats
        between_hands = {id for id, table in tables.items() if not table.live}
        while id := balancing.table_to_break(_sizes(tables), between_hands, seats):
            if id not in between_hands:
                return
            self._move(freezeout, tables, tables[id], Table.random.sample(players := tables[id].players, len(players)))
        while id := balancing.table_to_thin(_sizes(tables), between_hands):
            self._move(freezeout, tables, tables[id], [tables[id].due_for_blind])

    def draw_final_table(self, freezeout: Freezeout, tables: Tables) -> None:
        """Closes all the tables, which are between hands, and seats everyone by lot at a new one."""
        final = self._open(freezeout)
        for source in [*tables.values()]:
            self._send_away(freezeout, tables, source, source.players, [final.id] * len(source.players))
        tables[final.id] = final
        self._seat(freezeout, final, [*freezeout.state.unseated])

    def _move(self, freezeout: Freezeout, tables: Tables, source: FreezeoutTable, players: list[Player]) -> None:
        others = {id: size for id, size in _sizes(tables).items() if id != source.id}
        targets = balancing.destinations(others, len(players))
        self._send_away(freezeout, tables, source, players, targets)
        self._seat_each(freezeout, tables, [freezeout.numbers[player.jid] for player in players], targets)

    def _send_away(
        self, freezeout: Freezeout, tables: Tables, source: FreezeoutTable, players: list[Player], targets: list[str]
    ) -> None:
        with self.changes.changing(source):
            source.send_away(list(zip(players, targets, strict=True)), self.time.now())
        self._unseat(freezeout, players)
        if source.status == "finished":
            self.release_table(freezeout, tables.pop(source.id))

    def _unseat(self, freezeout: Freezeout, players: list[Player]) -> None:
        for player in players:
            number = freezeout.numbers[player.jid]
            freezeout.state.unseated[number], freezeout.carried[number] = player.stack, player

    def _open(self, freezeout: Freezeout) -> FreezeoutTable:
        terms, id = freezeout.terms, freezeout.id
        table = self.changes.open(terms, [], Policy.usual(terms, id), id)
        assert isinstance(table, FreezeoutTable)
        table.field = freezeout
        freezeout.state.tables.append(table.id)
        return table

    def _seat_each(self, freezeout: Freezeout, tables: Tables, numbers: list[int], targets: list[str]) -> None:
        by_table = defaultdict(list)
        for number, id in zip(numbers, targets, strict=True):
            by_table[id].append(number)
        for id, arrivals in by_table.items():
            self._seat(freezeout, tables[id], arrivals)

    def _seat(self, freezeout: Freezeout, table: FreezeoutTable, numbers: list[int]) -> None:
        players = [self._player(freezeout, number, table) for number in numbers]
        with self.changes.changing(table):
            table.receive(players, self.time.now())
        for number in numbers:
            del freezeout.state.unseated[number]
            freezeout.carried.pop(number, None)
        for player in players:
            self.current.sat_down(player.contact, table)
        self.seating.invite(table, [player.contact for player in players if player.gone_since is None])
        self.presence.note_returns(table)
        self.presence.note_departures(table)

    def _player(self, freezeout: Freezeout, number: int, table: Table) -> Player:
        """An entrant as their new table is to have them. Whoever typed to another table now hears from this one."""
        _, jid, contact, bot = freezeout.entries[number]
        house, guest = self.settings.is_house(jid), self.settings.is_guest(jid)
        player = freezeout.carried.get(number) or Player(jid, contact, house, house or bot, guest=guest)
        contact = player.contact
        if is_id(address.local(contact.via)):
            contact = replace(contact, via=self.addresses.table(table.id))
        return replace(player, contact=contact, stack=freezeout.state.unseated[number], early=None, missed=None)


def _sizes(tables: Tables) -> dict[str, int]:
    return {id: len(table.players) for id, table in tables.items()}
