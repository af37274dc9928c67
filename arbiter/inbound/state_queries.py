"""Queries for a table's state, which may ask for details on behalf of a client that does not know the rules."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from arbiter.feature import Feature, NoteHandlers
from arbiter.hall.call import Reply
from arbiter.inbound.work_budget import WorkBudget
from arbiter.live.held_updates import Asker, HeldUpdates
from arbiter.live.index import TableIndex
from arbiter.live.loader import TableLoader
from arbiter.live.updates import Updates
from arbiter.live.view_budget import ViewBudget
from arbiter.lobby.guest_rights import GuestRights
from arbiter.outbound.rpc import Question, Rpc
from arbiter.store.journal import Journal, away
from arbiter.table import AnyTable, Table
from arbiter.table.player_contact import Contact
from tablehall import Json, Refusal, State


class StateRequest(Question):
    """Arbiter to arbiter: a query for the state of a table of yours."""

    player: str
    table: str
    details: bool


@dataclass(eq=False)
class StateQueries(Feature):
    journal: Journal
    rpc: Rpc
    updates: Updates
    held_updates: HeldUpdates
    tables: TableIndex
    loader: TableLoader
    budget: WorkBudget
    view_budget: ViewBudget
    guest_rights: GuestRights

    def notes(self) -> NoteHandlers:
        return {StateRequest: self._hear_asked}

    async def state(self, id: str, player: str, details: bool, *, forward: bool = True) -> State:
        """A table as a player may see it. Its owner is asked if `forward` allows. Raises a `Refusal`."""
        if not self.journal.is_loaded:
            raise away()
        table = self.tables.own(id) or await self._load(id, player)
        if isinstance(table, Table):
            if not self.guest_rights.lets_into(player, id):
                raise self.guest_rights.refusal("enter")
            view = partial(self._view, table, player, details)
            return self.budget.run(player, "state", view, for_own_table=table.seat_of(player) is not None)
        if forward:
            answer = await self.rpc.ask(table.owner, StateRequest(player=player, table=id, details=details))
            if answer.state:
                return answer.state
        raise self.rpc.unanswered(table.owner)

    def complete(self, asker: Asker, contact: Contact, reply: Reply) -> None:
        """Settles the state in the result of an `act`. One that made no update, such as a repeat, gets the current one.

        The `act` has been done, so where a query would be refused, its result is only left empty.
        """
        self.held_updates.close(asker, has_other_answer=reply is not None)
        if reply or asker.state or not (table := self.tables.own(asker.table or "")):
            return
        player, seat = contact.player, table.seat_of(contact.player)
        if self.guest_rights.lets_into(player, table.id):
            view = partial(self.updates.state, table, seat, detailed=contact.details)
            with suppress(Refusal):
                self.view_budget.charge_view(table, player)
                asker.state = self.budget.run(player, "state", view, for_own_table=seat is not None)

    async def _load(self, id: str, player: str) -> AnyTable:
        """Loads a table. That is charged for, unless the player sits there."""
        find = partial(self.loader.find, id)
        return await (find() if id in self.tables.with_idle_tables.get(player, ()) else self.budget.load(player, find))

    def _view(self, table: Table, player: str, details: bool) -> State:
        self.view_budget.charge_view(table, player)
        state = self.updates.state(table, table.seat_of(player), detailed=details)
        if details:
            state.view = state.view | _details(table, state)
        return state

    async def _hear_asked(self, arbiter: str, asked: StateRequest) -> None:
        answer: State | Refusal
        try:
            answer = await self.state(asked.table, asked.player, asked.details, forward=False)
        except Refusal as refusal:
            answer = refusal
        self.rpc.answer(arbiter, asked.ticket, answer, asked.player)


def _details(table: Table, state: State) -> Json:
    game, play = table.game, table.play
    reader = None if state.seat is None else table.player(state.seat).jid
    keys: Json = {
        "text": game.text(state.view, state.seat, table.names_for(reader)) if play else "",
        "actions": list(game.legal(state.view)) if state.my_turn else [],
    }
    if play and game.open_information:  # Elsewhere an action may name a secret, such as a discarded card.
        keys["moves"] = [entry.action for entry in play.log]
        keys["start"] = game.start(play.setup).view(None)
    return keys
