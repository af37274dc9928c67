"""The lobby's register of the live games that are offered at tables: by waiting in a seat, or as a rematch.

Challenges are taken in the lobby, but these offers are taken by each table's owner. So that two arbiters never start
two games for one person, the owner asks here first. An offer that is not in the register has lapsed, and whoever made
one that is being taken is *held* until the owner has finished, so that no other offer of theirs is taken meanwhile.
"""

import time
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection

from arbiter.feature import Feature, NoteHandlers, Restore
from arbiter.live.loader import TableLoader
from arbiter.live.lobby_reports import Offered, OfferEnded
from arbiter.lobby.sanctions import Sanctions
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.rpc import PATIENCE_SECONDS, Question, Rpc
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.store.tables import with_offers
from arbiter.table.advice_text import SEE_SEEKS
from arbiter.table.news import LapseCause
from components.runtime.xmpp.notes import Note
from tablehall import Refusal, Text

REMATCH_SECONDS = 10 * 60


class Lapsed(Note):
    """Lobby to a table's owner: end this player's offer there."""

    table: str
    player: str
    cause: LapseCause | None = None


class Taking(Question):
    """Shard to lobby: these players' offers at a table are about to be taken. `Lapsed` notes precede the answer."""

    table: str
    players: list[str]


class TakingEnded(Note):
    """Shard to lobby: the `Taking` with this ticket is over, whether or not a game has started."""

    ticket: str


@dataclass(eq=False)
class OfferRegister(Feature):
    time: HallTime
    journal: Journal
    addresses: Addresses
    rpc: Rpc
    loader: TableLoader
    sanctions: Sanctions
    _offers: dict[str, dict[str, bool]] = field(default_factory=dict)
    """By player and then by table, whether the offer is of a rematch."""
    _takings: dict[str, Taking] = field(default_factory=dict)

    def notes(self) -> NoteHandlers:
        return {
            Offered: lambda _, note: self._add(note.player, note.table, is_rematch=note.is_rematch),
            OfferEnded: lambda _, note: self._remove(note.player, note.table),
            Taking: self._hear_taking,
            TakingEnded: lambda _, note: self._release(note.ticket),
        }

    def load(self, connection: Connection) -> Restore:
        stored = with_offers(connection, ended_since=time.time() - REMATCH_SECONDS)

        def restore() -> None:
            self.forget()
            for table in filter(None, map(self.loader.summarise, stored)):
                for player in table.offerers:
                    self._add(player, table.id, is_rematch=table.status == "finished")

        return restore

    def forget(self) -> None:
        self._offers, self._takings = {}, {}

    @property
    def players(self) -> list[str]:
        """All who have an offer at some table."""
        return list(self._offers)

    def lapse(self, player: str, cause: LapseCause, *, only_rematches: bool = False) -> None:
        """Ends a player's offers, at whichever arbiters have their tables."""
        for table, is_rematch in list(self._offers.get(player, {}).items()):
            if is_rematch or not only_rematches:
                self._lapse(player, table, cause)

    def is_held(self, player: str, but_at: str | None = None) -> bool:
        """Whether a shard may be starting a game for a player just now, at another table than this."""
        return any(player in one.players and one.table != but_at for one in self._takings.values())

    def check_not_held(self, player: str, but_at: str | None = None) -> None:
        """Raises a `Refusal` for whoever wants to play someone who `is_held`."""
        if self.is_held(player, but_at):
            raise Refusal("illegal", Text("{name} is just starting another game.", name=player).with_advice(SEE_SEEKS))

    def confirm(self, owner: str, table: str, players: Collection[str]) -> list[str]:
        """Those of these players whose offers at a table still stand. Its owner is told to end the others'."""
        known = (player for player in players if table in self._offers.get(player, ()))
        standing = [player for player in known if not self.sanctions.holds("ban", player)]
        for player in players:
            if player not in standing:
                self.rpc.notify(owner, Lapsed(table=table, player=player))
        return standing

    def _hear_taking(self, shard: str, note: Taking) -> None:
        try:
            if not self.journal.is_loaded:
                raise self.rpc.unanswered(self.addresses.lobby_arbiter)
            note.players = self.confirm(shard, note.table, note.players)
            for player in note.players:
                self.check_not_held(player, but_at=note.table)
        except Refusal as refusal:
            self.rpc.answer(shard, note.ticket, refusal)
            return
        self._takings[note.ticket] = note
        patience = self.time.now() + PATIENCE_SECONDS  # The shard may die.
        self.time.set_alarm(("taking", note.ticket), patience, partial(self._release, note.ticket))
        self.rpc.answer(shard, note.ticket)

    def _release(self, ticket: str) -> None:
        self.time.cancel(("taking", ticket))
        self._takings.pop(ticket, None)

    def _add(self, player: str, table: str, *, is_rematch: bool) -> None:
        self._offers.setdefault(player, {})[table] = is_rematch
        expires = self.time.now() + REMATCH_SECONDS if is_rematch else None  # A waiting table has its own timer.
        self.time.set_alarm(("offer", player, table), expires, partial(self._lapse, player, table, None))

    def _remove(self, player: str, table: str) -> None:
        self.time.cancel(("offer", player, table))
        if (offers := self._offers.get(player)) is not None:
            offers.pop(table, None)
            if not offers:
                del self._offers[player]

    def _lapse(self, player: str, table: str, cause: LapseCause | None) -> None:
        self._remove(player, table)
        self.rpc.notify(self.addresses.arbiter, Lapsed(table=table, player=player, cause=cause))
