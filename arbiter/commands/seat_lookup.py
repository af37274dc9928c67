"""Takes a call to the caller's seat: which table the words are meant for, and whether they are a repeat."""

from collections.abc import Callable
from functools import partial
from hashlib import blake2b
from typing import TypeVar

from arbiter.hall.call import Call
from arbiter.table import Table
from components.runtime.db import results
from tablehall import Refusal

LATE_SECONDS = 30  # Some servers also stamp fresh messages that they have held for a moment.

T = TypeVar("T", bound=Table)


def table_for(call: Call, fits: Callable[[Table], bool] = lambda _: True) -> Table:
    """As `meant_table`, for a call that only the table's owner can do."""
    return call.hall.tables.require(meant_table(call, fits))


def meant_table(call: Call, fits: Callable[[Table], bool]) -> Table:
    """The table that was addressed, else the only one of the caller's that fits, else the one that they chose."""
    tables = call.hall.tables
    if call.table and (addressed := tables.get(call.table)):
        return addressed
    mine = [table for table in tables.of(call.player) if fits(table)]
    latest = sorted(mine, key=lambda table: table.closed_at or 0)[-1:]
    candidates = [table for table in mine if table.status != "finished"] or latest
    if not candidates:
        raise Refusal("not-found", 'You are not at a table. Type "help" to find a game.')
    if len(candidates) > 1:
        candidates = [table for table in candidates if table.id == tables.chosen(call.player)] or candidates
    if len(candidates) > 1:
        choices = " or ".join(f'"board {table.id}"' for table in candidates)
        raise Refusal("ambiguous", f"You sit at several tables. Choose one with {choices}, then type that again.")
    return candidates[0]


async def recall_last_table(call: Call) -> None:
    """Brings back the table of the caller's last game, which leaves memory a few minutes after the end."""
    if call.table is None and all(table.status != "finished" for table in call.hall.tables.of(call.player)):
        query = partial(results.history, jid=call.player, private=True, offset=0, limit=1)
        for game in await call.hall.journal.read(query):
            await call.hall.porter.load(game["table"])


def table_of_kind(call: Call, kind: type[T], advice: str) -> T:
    """As `table_for`, for a command that only one kind of table has."""
    mine = [table for table in call.hall.tables.open_of(call.player) if isinstance(table, kind)]
    table = table_for(call, lambda table: not mine or isinstance(table, kind))
    if not isinstance(table, kind):
        raise Refusal("illegal", f"That is not for a table of {table.terms.title}. {advice}")
    return table


def at_seat(call: Call, table: Table, change: Callable[[int, str | None], None]) -> None:
    """Makes a change on behalf of the caller's seat, once, however often the same request comes."""
    request = _request(call)
    if request in table.standing.requests:
        return
    call.hall.tables.catch_up(table)
    if (seat := table.seat_of(call.player)) is None:
        how = f'Type "sit {table.id}" to join it' if table.has_room else 'Type "help" to find a game'
        raise Refusal("forbidden", f"You have no seat at table {table.id}. {how}.")
    if call.seq is not None and table.play and not table.play.start.seq <= call.seq <= table.seq:
        raise table.stale(call.seq)
    if call.age and call.age > LATE_SECONDS + _thought(table, seat, call.now):
        raise late()
    with call.hall.tables.changing(table):
        change(seat, request)
        table.unsaved.by = seat
        if request:
            table.remember(request)
        if (seat := table.seat_of(call.player)) is not None:
            table.reach(seat, call.contact)


def act(call: Call, table: Table) -> None:
    def change(seat: int, request: str | None) -> None:
        table.act(seat, call.words, call.now, seq=call.seq, typed=call.iq is None, request=request)

    at_seat(call, table, change)


def late() -> Refusal:
    return Refusal("stale", 'That message was held up on its way, so it was not taken. Type "board", or send it again.')


def _thought(table: Table, seat: int, now: float) -> float:
    """For how long it has been a seat's turn."""
    return now - table.live.turns[seat].time if table.live and seat in table.live.turns else 0


def _request(call: Call) -> str | None:
    """Names a request by the state that it answers, or else by its stanza. A digest keeps the log small."""
    if call.seq is None and not call.id:
        return None
    name = f"{call.contact.jid} #{call.id}" if call.seq is None else f"{call.player} {call.seq}"
    return blake2b(f"{name} {call.words}".encode(), digest_size=8).hexdigest()
