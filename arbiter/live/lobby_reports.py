"""What a table's owner tells the lobby's arbiter: who has started a live game there, and who offers one."""

from dataclasses import dataclass, field

from arbiter.feature import Feature, NoteHandlers
from arbiter.live.index import TableIndex
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.rpc import Rpc
from arbiter.players.profiles import Profiles
from arbiter.table import Table
from components.runtime.xmpp.notes import Hello, Note


class Seated(Note):
    """Any arbiter to the lobby's: a live game has started for these players."""

    people: list[str]
    bots: list[str]


class Offered(Note):
    """Any arbiter to the lobby's: this player waits at a table for a live game, or offers a rematch there."""

    table: str
    player: str
    is_rematch: bool


class OfferEnded(Note):
    """Any arbiter to the lobby's: what `Offered` told of is over."""

    table: str
    player: str


class ChildClosed(Note):
    """Any arbiter to the lobby's: a table that has a parent has closed."""

    has_outcome: bool
    """False if it was called off while frozen, so that its game is not among the finished ones."""


class InvitationsSpent(Note):
    """Any arbiter to the lobby's: these players have sat down at a table that fills up. For None, nobody can again."""

    table: str
    players: list[str] | None


@dataclass(eq=False)
class LobbyReports(Feature):
    addresses: Addresses
    arbiters: Arbiters
    rpc: Rpc
    profiles: Profiles
    tables: TableIndex
    _unheard: set[str] = field(default_factory=set)
    """The ids of the tables at which a game has started while the lobby was away."""

    def notes(self) -> NoteHandlers:
        return {Hello: self._hear_hello}

    def report(self, table: Table) -> None:
        """Reports the change that is being made to a table."""
        lobby, before = self.addresses.lobby_arbiter, table.reported_offerers
        table.reported_offerers = after = table.offerers
        for player in before - after:
            self.rpc.notify(lobby, OfferEnded(table=table.id, player=player))
        for player in after - before:
            self.rpc.notify(lobby, Offered(table=table.id, player=player, is_rematch=table.status == "finished"))
        if table.parent and table.status == "finished":
            self.rpc.notify(lobby, ChildClosed(has_outcome=table.play is not None))
        if table.is_live:
            self._report_start(table, {*table.seated} if table.has_just_begun else {*before, *table.unsaved.arrived})
        if table.terms.fills_up and not (table.terms.duel or table.parent):
            self._report_seats_gone(table)

    def _report_seats_gone(self, table: Table) -> None:
        is_shut = table.status == "finished" or (table.terms.kind != "cash" and table.has_just_begun)
        if is_shut or (table.unsaved.arrived and not table.unsaved.opened):
            spent = InvitationsSpent(table=table.id, players=None if is_shut else table.unsaved.arrived)
            self.rpc.notify(self.addresses.lobby_arbiter, spent)

    def _report_start(self, table: Table, starters: set[str | None]) -> None:
        if not (players := [one.jid for one in table.players if one.jid in starters and not one.house]):
            return
        lobby, bots = self.addresses.lobby_arbiter, [jid for jid in players if self.profiles[jid].bot]
        self.rpc.notify(lobby, Seated(people=[jid for jid in players if jid not in bots], bots=bots))
        if lobby in self.arbiters.others and lobby not in self.arbiters.living:
            self._unheard.add(table.id)

    def _hear_hello(self, sibling: str, _: Hello) -> None:
        if sibling == self.addresses.lobby_arbiter:
            for table in filter(None, map(self.tables.own, self._unheard)):
                if table.is_live:
                    self._report_start(table, {*table.seated})
            self._unheard.clear()
