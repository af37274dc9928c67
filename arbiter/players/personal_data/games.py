"""A member's tables, games and results. Games are their opponents' too, so an erasure keeps them under a pseudonym."""

from collections.abc import Collection
from functools import partial
from typing import Any

from sqlalchemy import ARRAY, Connection, Text, any_, delete, literal, select, update

from arbiter.feature.personal_data import BusyError, Erasure, PersonalData, first_rows
from arbiter.players.personal_data.transfers import concerns
from arbiter.players.pseudonyms import renamed
from arbiter.store import seats as seating
from arbiter.store.tables import UNFINISHED, StoredTable
from components.runtime.db import ledger
from components.runtime.db.database import mentions
from components.runtime.db.schema import actions, games, results, seats, tables, transfers
from tablehall import Json

TABLES_A_COMMIT = 10  # Every game in the hall waits for each commit of an erasure.


class GameData(PersonalData):
    """No index leads from a member to every table that names them, since every game would pay for it. So it scans."""

    columns = (
        tables.c.standing,
        seats.c.jid,
        games.c.players,
        games.c.setup,
        actions.c.request,  # A digest, against which a guess at the address could be tried.
        results.c.jid,
        results.c.opponent,
    )

    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        played = select(results).where(results.c.jid == jid)
        held = select(seats).where(seats.c.jid == jid).order_by(seats.c.table_id)
        shown_at = select(tables.c.id, tables.c.status, tables.c.standing).where(mentions(tables.c.standing, jid))
        return {
            "games": first_rows(
                connection, played.order_by(results.c.ended_at, results.c.table_id, results.c.number), most
            ),
            "seats": first_rows(connection, held, most),
            "tables": [
                _table_entry(row, jid)
                for row in first_rows(connection, shown_at.order_by(tables.c.opened_at, tables.c.id), most)
            ],
        }

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        """Leaves for afterwards the tables that no arbiter will write again, of which there may be thousands."""
        named = {
            *connection.scalars(select(tables.c.id).where(mentions(tables.c.standing, jid))),
            *connection.scalars(select(games.c.table_id).where(mentions(games.c.players, jid))),
        }
        in_use = {*connection.scalars(select(tables.c.id).where(tables.c.owner.is_not(None) | UNFINISHED))}
        old = sorted(named - in_use)
        # Someone who left before they were dealt in is named only in the table's news. Their buy-in leads to it.
        rest = (named | _tables_paid_at(connection, jid)).difference(old)
        rename = partial(rename_at_tables, jid=jid, pseudonym=pseudonym)
        return Erasure(
            together=[partial(rename, ids=rest), partial(_delete_own_rows, jid=jid)],
            afterwards=[partial(rename, ids=old[n : n + TABLES_A_COMMIT]) for n in range(0, len(old), TABLES_A_COMMIT)],
        )


def rename_at_tables(connection: Connection, ids: Collection[str], jid: str, pseudonym: str) -> None:
    """Puts the pseudonym in the member's place at these tables.

    Raises `BusyError` if one that seats them is unfinished, or is in an arbiter's memory. None can be loaded
    meanwhile: an arbiter claims a table before it reads it, and cannot claim one that is locked here.
    """
    _lock_tables(connection, {*ids})
    rows = [connection.execute(select(tables).where(tables.c.id == id)).one() for id in ids]
    if any((row.owner or row.status != "finished") and jid in StoredTable(row, None, []).players for row in rows):
        raise BusyError
    for row in rows:
        _rename_at_table(connection, row, jid, pseudonym)


def _device(standing: Json, jid: str) -> str | None:
    """The address to which a table last sent the member's updates."""
    everyone = (*standing["seats"], *standing.get("leavers", ()), *_tallies(standing))
    return next((one["contact"]["jid"] for one in everyone if one and one["jid"] == jid and one["contact"]), None)


def _tallies(standing: Json) -> list[Json]:
    """What a home game has counted for each who has played there."""
    return list(night["tallies"]) if (night := standing.get("night")) else []


def _table_entry(row: Json, jid: str) -> Json:
    entry = {"table_id": row["id"], "status": row["status"], "device": _device(row["standing"], jid)}
    for tally in _tallies(row["standing"]):
        if tally["jid"] == jid:
            entry["night"] = {key: value for key, value in tally.items() if key not in ("jid", "contact")}
    return entry


def _tables_paid_at(connection: Connection, jid: str) -> set[str]:
    accounts = connection.scalars(select(transfers.c.target).where(concerns(jid)))
    return {table for account in accounts if (table := ledger.table_of(account))}


def _delete_own_rows(connection: Connection, jid: str) -> None:
    if seating.playing(connection, [jid]):  # They have been seated since the erasure was planned.
        raise BusyError
    for table in (results, seats):
        connection.execute(delete(table).where(table.c.jid == jid))


def _lock_tables(connection: Connection, ids: set[str]) -> None:
    """Locks the rows of these tables without a deadlock, though their owners write them in any order.

    It waits for one row only, and takes the others if they are free. If one is not, it lets go of all and starts again.
    """
    if connection.dialect.name == "sqlite":  # It has one writer at a time anyway.
        return
    rows, busy = select(tables.c.id), ids
    free = rows.where(tables.c.id == any_(literal([*ids], ARRAY(Text)))).with_for_update(skip_locked=True)
    while busy:
        with connection.begin_nested() as attempt:
            connection.execute(rows.where(tables.c.id == next(iter(busy))).with_for_update()).one()
            if busy := ids - {*connection.scalars(free)}:
                attempt.rollback()


def _rename_at_table(connection: Connection, table: Any, jid: str, pseudonym: str) -> None:
    id, standing = table.id, renamed(table.standing, jid, pseudonym) | {"news": []}
    standing["leavers"] = [one for one in standing.get("leavers", ()) if one["jid"] != pseudonym]
    for tally in _tallies(standing):
        if tally["jid"] == pseudonym:
            tally["contact"] = None
    if table.status == "finished":  # An open table needs these digests to know repeats, and soon replaces them.
        standing["requests"] = []
    connection.execute(update(tables).where(tables.c.id == id).values(standing=standing))
    everyone, last_dealt_in = set(), 0
    for game in connection.execute(select(games).where(games.c.table_id == id).order_by(games.c.number)).all():
        everyone.update(game.players)
        named = {"setup": game.setup, "players": game.players}
        if (unnamed := renamed(named, jid, pseudonym)) != named:
            connection.execute(update(games).where(games.c.table_id == id, games.c.number == game.number), unnamed)
        if jid in game.players:
            last_dealt_in = game.number
    theirs = actions.c.table_id == id, actions.c.number <= last_dealt_in
    connection.execute(update(actions).where(*theirs).values(request=None))
    faced = results.c.jid.in_(everyone - {None}), results.c.table_id == id, results.c.opponent == jid
    connection.execute(update(results).where(*faced).values(opponent=pseudonym))
