"""The chip ledger: its accounts, and the audit. Chips only ever move from one account to another."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from components.runtime.db.schema import entrants, profiles, tables, tournaments, transfers

MINT = "mint"
"""Where grants and top-ups come from."""
HOUSE = "house"
"""Pays for the house bots. It and the mint are the only accounts that may be overdrawn."""
WALLET = "wallet "

_FEE = tournaments.c.plan["fee"].as_integer()
_ENTERED_AND_UNFINISHED = entrants.c.tournament == tournaments.c.id, tournaments.c.status != "finished"


class Transfer(NamedTuple):
    source: str
    target: str
    amount: int
    reason: str


def wallet(player: str) -> str:
    """The account for the chips that a player has at no table."""
    return WALLET + player


def stack(table: str, player: str) -> str:
    """The account for the chips that a player has at a cash table."""
    return f"stack {table} {player}"


def pot(table: str) -> str:
    """A table's own account. At a cash table it is empty between deals; in a tournament it holds the entry fees."""
    return f"pot {table}"


def pool(tournament: str) -> str:
    """A freezeout's prize pool, which holds its entrants' fees less the prizes that have been paid."""
    return f"pool {tournament}"


def table_of(account: str) -> str | None:
    """The table at which a stack or a pot lies. None for any other account."""
    kind, _, rest = account.partition(" ")
    return rest.partition(" ")[0] if kind in ("stack", "pot") else None


def fees(connection: Connection, players: Collection[str]) -> dict[str, int]:
    """What each of these players has paid to be in the freezeouts that they are still in."""
    theirs = entrants.c.jid.in_(players), entrants.c.status == "in", *_ENTERED_AND_UNFINISHED
    query = select(entrants.c.jid, func.sum(_FEE)).where(*theirs).group_by(entrants.c.jid)
    return dict.fromkeys(players, 0) | {jid: int(chips or 0) for jid, chips in connection.execute(query)}


def audit(connection: Connection) -> list[str]:
    """Returns a sentence for each account that is overdrawn, or whose transfers do not add up to what it holds.

    The connection must have no transaction yet, since the audit begins its own.
    """
    if connection.dialect.name == "sqlite":  # The hall may be running, so every query must see the same moment.
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    booked: Counter[str] = Counter()
    for column, sign in ((transfers.c.target, 1), (transfers.c.source, -1)):
        for account, total in connection.execute(select(column, func.sum(transfers.c.amount)).group_by(column)):
            booked[account] += sign * int(total)
    wallets = connection.execute(select(profiles.c.jid, profiles.c.chips))
    held, faults = Counter({wallet(jid): chips or 0 for jid, chips in wallets}), []
    for table in connection.execute(select(tables).where(tables.c.status.in_(("waiting", "playing")))):
        try:
            held.update(_held_at(table))
        except (LookupError, TypeError):
            faults.append(f"the seats of table {table.id!r} cannot be read")
    held.update(_pools(connection))
    for account in sorted({*booked, *held} - {MINT, HOUSE}):
        if booked[account] != held[account]:
            faults.append(f"{account!r} holds {held[account]} chips, but the ledger says {booked[account]}")
        elif booked[account] < 0:
            faults.append(f"{account!r} is overdrawn by {-booked[account]} chips")
    return faults


def _pools(connection: Connection) -> dict[str, int]:
    """By account, the chips that the unfinished tournaments' rows say are in their pools."""
    due = _FEE - func.coalesce(entrants.c.prize, 0)
    query = select(tournaments.c.id, func.sum(due)).where(*_ENTERED_AND_UNFINISHED).group_by(tournaments.c.id)
    return {pool(id): int(chips or 0) for id, chips in connection.execute(query)}


def _held_at(table: Any) -> dict[str, int]:
    """By account, the chips that an unfinished table's row says are at it."""
    if table.terms.get("own_chips") or table.terms.get("kind") == "freezeout":  # None of them is a wallet's.
        return {}
    seats, prizes = table.standing["seats"], table.terms["format"]["prizes"]
    players = [player for player in seats if player]
    if not prizes:
        return {stack(table.id, player["jid"]): player["stack"] for player in players}
    if table.status == "waiting":
        return {pot(table.id): len(players) * sum(prizes) // len(seats)}
    return {pot(table.id): sum(prizes[: len(players)])}
