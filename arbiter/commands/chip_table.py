"""Commands for tables that deal on, and for the chips that they are played with."""

from arbiter.commands.definition import Command
from arbiter.commands.seat_lookup import at_seat, table_of_kind
from arbiter.hall.call import Call
from arbiter.table.cash import CashTable
from arbiter.table.chip_table import ChipTable
from arbiter.table.sit_and_go import SitAndGo
from tablehall import Notice, Refusal

_ADVICE = 'Type "board" to see what you can do.'


async def chips(call: Call) -> Notice:
    async with call.hall.bank.holding(call.player):
        wallet, in_play = call.hall.bank.balance(call.player), call.hall.tables.chips_of(call.player)
    text = f"You have {wallet:,} chips{f', and {in_play:,} more on tables' * bool(in_play)}. They are play money."
    return Notice.of("chips", text, wallet=wallet, tables=in_play)


def sit_out(call: Call) -> None:
    table = _ring(call)
    at_seat(call, table, lambda seat, _: table.sit_out(seat, call.now))


def back(call: Call) -> None:
    table = _ring(call)
    at_seat(call, table, lambda seat, _: table.come_back(seat, call.now))


async def rebuy(call: Call) -> None:
    def cash_table() -> CashTable:
        return table_of_kind(call, CashTable, f"Only a cash table has rebuys. {_ADVICE}")

    def change(seat: int, _: str | None) -> None:
        call.hall.bank.require(call.player, table.shortfall(seat))
        table.rebuy(seat, call.now)

    cash_table()  # If it is another arbiter's, that one must hold the wallet.
    async with call.hall.bank.holding(call.player):
        at_seat(call, table := cash_table(), change)


def add_bot(call: Call) -> None:
    table = _hosted(call)
    if not table.has_room:
        raise Refusal("illegal", f'This table takes no more players. Type "open {table.terms.game}" for a new one.')
    if not (bots := call.hall.usher.house(but=table.seated)):
        raise Refusal("not-found", f'No more house bots are here. A friend can type "sit {table.id}".')
    call.hall.usher.seat(table, bots[0])


def remove_bot(call: Call) -> None:
    table = _hosted(call)

    def change(*_: object) -> None:
        if isinstance(table, SitAndGo) and table.play:
            raise Refusal("illegal", "The sit-and-go has started, so its bots play on. Beat them instead.")
        if not (seats := [seat for seat, one in enumerate(table.seats) if one and one.house and not one.leaving]):
            raise Refusal("not-found", 'There is no house bot to send away. Type "add bot" to get one.')
        table.stand(seats[-1], call.now)

    at_seat(call, table, change)


def _ring(call: Call) -> ChipTable:
    return table_of_kind(call, ChipTable, _ADVICE)  # type: ignore[type-abstract]


def _hosted(call: Call) -> ChipTable:
    table = _ring(call)
    if (host := table.standing.host) != call.player:
        raise Refusal("forbidden", f"Only the table's host can do that. {f'Ask {host}.' if host else _ADVICE}")
    return table


COMMANDS = (
    Command("chips", "count your chips", chips, aliases=("balance",)),
    Command("sit out", "keep your seat, but be dealt out", sit_out, aliases=("sitout",)),
    Command("back", "be dealt in again", back, aliases=("sit in", "come back")),
    Command("rebuy", "top your stack up to the buy-in", rebuy),
    Command("add bot", "seat a house bot at the table that you host", add_bot),
    Command("remove bot", "send a house bot away from the table that you host", remove_bot),
)
