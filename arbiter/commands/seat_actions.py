"""Acting at the caller's seat: drops a repeat, and plays a move or makes a change."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from typing import TypeVar

from arbiter.commands.table_choice import Purpose, TableChoice
from arbiter.hall.call import Call
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex, require
from arbiter.live.loader import TableLoader
from arbiter.live.secrecy import Secrecy
from arbiter.live.view_budget import ViewBudget
from arbiter.phrases.own_words import as_typed
from arbiter.store.journal import Journal
from arbiter.table import AnyTable, Table
from arbiter.table.advice_text import FIND_A_GAME, SEE_BOARD
from arbiter.table.chip_table import ChipTable
from arbiter.table.state import EarlyAction
from components.runtime.db import results
from tablehall import Notice, Refusal, Text

CANCEL_ACTION = "cancel action"
LATE_SECONDS = 30  # Some servers also stamp fresh messages that they have held for a moment.

T = TypeVar("T", bound=Table)
R = TypeVar("R")


@dataclass(eq=False)
class SeatActions:
    journal: Journal
    tables: TableIndex
    changes: TableChanges
    loader: TableLoader
    view_budget: ViewBudget
    secrecy: Secrecy
    choice: TableChoice

    def own_table(self, call: Call, purpose: Purpose = "any-table") -> Table:
        """The table that the caller means, for a call that only the table's owner can do."""
        return require(self.choice.meant(call, purpose))

    def table_of_class(self, call: Call, table_class: type[T], advised: Callable[[Text], Text]) -> T:
        """As `own_table`, for a command that only some kinds of table have. `advised` completes the refusal."""

        def fits(table: AnyTable) -> bool:
            return table.terms.kind in table_class.kinds

        if any(map(fits, call.named or self.tables.open_of(call.player))):
            table = require(self.choice.meant(call, "any-table" if "match" in table_class.kinds else "chips", fits))
        else:
            table = require(self.choice.likeliest(call))
        if not isinstance(table, table_class):
            raise Refusal("illegal", advised(Text("That is not for a table of {title}.", title=table.terms.title)))
        return table

    async def recall_last_table(self, call: Call) -> AnyTable | None:
        """Brings back the table of the caller's last game, which leaves memory a few minutes after the end."""
        if call.table is None and all(table.status != "finished" for table in self.tables.of(call.player)):
            query = partial(results.history, jid=call.player, private=True, offset=0, limit=1)
            for game in await self.journal.read(query):
                return await self.loader.find(game["table"])
        return None

    def act(self, call: Call, table: AnyTable) -> Notice | None:
        """Plays the call's words as an action of the game at a table. One that must wait for its turn is confirmed."""
        own, request = require(table), _request(call)

        def play(seat: int, now: float) -> EarlyAction | None:
            try:
                return own.act(seat, call.words, now, seq=call.seq, typed=call.typed, request=request)
            except Refusal as refusal:
                raise (
                    self.secrecy.screened(own, call.contact, refusal) if call.cannot_be_encrypted else refusal
                ) from None

        return _noted(own, early) if (early := self._change(call, own, play, request)) else None

    def cancel_early_action(self, call: Call) -> Notice | None:
        """Drops the action that the caller has given ahead of their turn."""
        call.words = CANCEL_ACTION  # A bare "cancel" comes here too, and a shard would send that back to the lobby.
        table = self.table_of_class(call, ChipTable, lambda text: text.with_advice(SEE_BOARD))  # type: ignore[type-abstract]
        if early := self.at_seat(call, table, lambda seat, _: table.cancel_early_action(seat)):
            text = Text('"{words}" is cancelled, so the table will wait for you.', words=table.as_typed(early))
            return Notice.of("ahead", text, table=table.id, words=None)
        return None

    def may_have_acted_early(self, call: Call) -> bool:
        """Whether the caller is a person who plays at a table that can keep an action for their turn."""
        return call.typed and any(table.terms.deals_on and table.is_live for table in self.tables.open_of(call.player))

    def at_seat(self, call: Call, table: Table, change: Callable[[int, float], R]) -> R | None:
        """Makes a change on behalf of the caller, once, however often the same request comes.

        `change` is given the caller's seat and the hall time. Its result is returned, or None for a repeat.
        """
        return self._change(call, table, change, _request(call))

    def _change(self, call: Call, table: Table, change: Callable[[int, float], R], request: str | None) -> R | None:
        if call.asker and not call.asker.held:
            call.asker.table = table.id
        if request in table.state.requests:
            return None
        now = self.changes.catch_up(table)
        if (seat := table.seat_of(call.player)) is None:
            advice = Text('Type "sit {id}" to join it.', id=table.id) if table.has_room else FIND_A_GAME
            raise Refusal("forbidden", Text("You have no seat at table {id}.", id=table.id).with_advice(advice))
        if call.seq is not None and table.play and not table.play.start.seq <= call.seq <= table.state.seq:
            raise table.stale(call.seq)
        if call.age and call.age > LATE_SECONDS + _thought(table, seat, now):
            raise late()
        self.view_budget.check_change(table, call.player)
        with self.changes.changing(table):
            result = change(seat, now)
            table.unsaved.by = seat
            if request and call.seq != table.state.seq:  # While `seq` stays, the same words may be meant again.
                table.remember(request)
            if (seat := table.seat_of(call.player)) is not None:
                table.reach(seat, call.contact)
        return result


def late() -> Refusal:
    text = Text("That message was held up on its way, so it was not taken.")
    return Refusal("stale", text.with_advice(Text('Type "board", or send it again.')))


def _noted(table: Table, early: EarlyAction) -> Notice:
    noted = Text('"{words}" will be played if your turn comes in this round.', words=table.as_typed(early))
    text = Text("{stage}: {noted}", stage=early.stage, noted=noted) if early.stage else noted
    advice = Text('Type "{words}" to take it back.', words=as_typed(CANCEL_ACTION))
    return Notice.of("ahead", text.with_advice(advice), table=table.id, words=early.words)


def _thought(table: Table, seat: int, now: float) -> float:
    """For how long it has been a seat's turn."""
    return now - table.live.turns[seat].time if table.live and seat in table.live.turns else 0


def _request(call: Call) -> str | None:
    """A digest that is the same for a repeat of the call. None if a repeat could not be recognised."""
    if call.seq is not None:
        return digest_by_seq(call.player, call.seq, call.words)
    return digest_by_id(call.contact.jid, call.id, call.words) if call.id else None


def digest_by_seq(player: str, seq: int, words: str) -> str:
    """Identifies a request that answers a state, from whichever of the player's devices it comes."""
    return _digest(f"{player} {seq} {words}")


def digest_by_id(device: str, stanza_id: str, words: str) -> str:
    """Identifies a request that has no `seq`."""
    return _digest(f"{device} #{stanza_id} {words}")


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()
