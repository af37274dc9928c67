"""Commands at a cash table or a sit-and-go, `chips`, and those by which any table's host seats house bots."""

from dataclasses import dataclass

from arbiter.commands.definition import command
from arbiter.commands.seat_actions import CANCEL_ACTION, SeatActions
from arbiter.commands.table_choice import TableChoice
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.index import TableIndex, require
from arbiter.lobby.seating import Seating
from arbiter.players.wallets import Wallets
from arbiter.table import AnyTable, Table
from arbiter.table.cash import CashTable
from arbiter.table.chip_table import ChipTable
from components.runtime.allowances import Allowance, Allowances
from tablehall import Notice, Refusal, Text

# A change of seats can be undone and repeated at once, and everyone at the table is told each time.
SEAT_CHANGES = Allowance.of(
    "seat-changes", Text.in_context("too many", "changes of seats"), account=20, domain=400, seconds=120
)
_ADVICE = Text('Type "board" to see what you can do.')


@dataclass(eq=False)
class ChipTableCommands(Feature):
    limits: Allowances
    wallets: Wallets
    tables: TableIndex
    seating: Seating
    topology: Topology
    actions: SeatActions
    choice: TableChoice

    @command("chips", Text("count your chips"), aliases=("balance",))
    async def chips(self, call: Call) -> Notice:
        async with self.topology.holding(call.player):
            wallet, in_play = self.wallets.balance(call.player), self.wallets.in_play(call.player)
        if in_play:
            text = Text.plural(
                "You have {count:,} chip, and {more:,} more on tables. They are play money.",
                "You have {count:,} chips, and {more:,} more on tables. They are play money.",
                wallet,
                more=in_play,
            )
        else:
            text = Text.plural(
                "You have {count:,} chip. They are play money.",
                "You have {count:,} chips. They are play money.",
                wallet,
            )
        return Notice.of("chips", text, wallet=wallet, tables=in_play)

    @command("sit out", Text("keep your seat, but be dealt out"), aliases=("sitout",), at_table=True)
    def sit_out(self, call: Call) -> None:
        table = self._chip_table(call)  # First, so that only the table's owner counts the request.
        self.limits.charge(SEAT_CHANGES, call.player)
        self.actions.at_seat(call, table, table.sit_out)

    @command("back", Text("be dealt in again"), aliases=("sit in", "come back"), at_table=True)
    def back(self, call: Call) -> None:
        self.actions.at_seat(call, table := self._chip_table(call), table.come_back)

    @command(
        CANCEL_ACTION,
        Text("take back what you typed ahead of your turn"),
        aliases=("cancel check/fold", "cancel call"),
        at_table=True,
    )
    def cancel_action(self, call: Call) -> Notice | None:
        return self.actions.cancel_early_action(call)

    @command("rebuy", Text("top your stack up to the buy-in"), at_table=True)
    async def rebuy(self, call: Call) -> None:
        def change(seat: int, now: float) -> None:
            self.wallets.require(call.player, 0 if table.terms.own_chips else table.shortfall(seat))
            table.rebuy(seat, now)

        self._cash_table(call)  # If it is another arbiter's, that one must hold the wallet.
        async with self.topology.holding(call.player):
            self.actions.at_seat(call, table := self._cash_table(call), change)

    @command("add bot", Text("seat a house bot at the table that you host"), at_table=True)
    def add_bot(self, call: Call) -> None:
        table = self._hosted(call)
        table.check_room_for_bot()
        if not (bots := self.seating.house_bots(but=table.seated)):
            advice = Text('A friend can type "sit {id}".', id=table.id)
            raise Refusal("not-found", Text("No more house bots are here.").with_advice(advice))
        self.limits.charge(SEAT_CHANGES, call.player)
        self.seating.seat(table, bots[0])

    @command("remove bot", Text("send a house bot away from the table that you host"), at_table=True)
    def remove_bot(self, call: Call) -> None:
        table = self._hosted(call)
        self.actions.at_seat(call, table, lambda _host, now: table.stand(table.bot_to_remove(), now))

    def _chip_table(self, call: Call) -> ChipTable:
        return self.actions.table_of_class(call, ChipTable, lambda text: text.with_advice(_ADVICE))  # type: ignore[type-abstract]

    def _cash_table(self, call: Call) -> CashTable:
        def advised(text: Text) -> Text:
            return Text.joined(" ", (text, Text("Only a cash table has rebuys."))).with_advice(_ADVICE)

        return self.actions.table_of_class(call, CashTable, advised)

    def _hosted(self, call: Call) -> Table:
        """The table that the caller means, if they are its host."""
        if any(table.terms.is_for_many for table in call.named or self.tables.open_of(call.player)):
            table = require(self.choice.meant(call, "chips", lambda table: table.terms.fills_up))
            table = table if table.terms.fills_up else self._chip_table(call)
        else:
            table = self._chip_table(call)
        check_host(table, call.player)
        return table


def takes_company(table: AnyTable) -> bool:
    """Whether `invite` may be meant for a table."""
    return table.terms.deals_on or (table.terms.is_for_many and table.has_room)


def check_host(table: AnyTable, player: str) -> None:
    """Raises a `Refusal` unless a player is the table's host."""
    if (host := table.state.host) is None:
        raise Refusal("forbidden", Text("Only the table's host can do that.").with_advice(_ADVICE))
    if host != player:
        raise Refusal("forbidden", Text("Only the table's host can do that. Ask {host}.", host=host))
