"""Players' histories and the leaderboards. Each query walks an index, however many games are stored."""

import json
import time
from collections.abc import Collection
from functools import cache

from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    Executable,
    Text,
    bindparam,
    cast,
    column,
    exists,
    func,
    select,
    tuple_,
)

from components.runtime.db import schema
from components.runtime.db.schema import members, ratings, results, sanctions, tables, tournaments
from components.runtime.titles import stored_title
from tablehall import Json

Ending = tuple[float, str, int]
"""When a game ended, its table and its number."""


def history(connection: Connection, jid: str, *, private: bool, offset: int, limit: int) -> list[Json]:
    """Returns a page of a player's results, the latest first.

    Private tables are left out unless `private` is set, because anyone who knows such a table's id can look at it.
    """
    query = select(results).where(results.c.jid == jid).order_by(results.c.ended_at.desc())
    if not private:
        query = query.where(~results.c.private)
    rows = connection.execute(query.offset(offset).limit(limit)).mappings()
    games = [{key.removesuffix("_id"): value for key, value in row.items() if key != "jid"} for row in rows]
    _restore_titles(connection, games)
    _add_places(connection, jid, games)
    return games


def _add_places(connection: Connection, jid: str, listed: list[Json]) -> None:
    """Gives each result of a game for three or more the player's `place`, and the number of `places`."""
    by_game = {(one["table"], one["number"]): one for one in listed if one["number"] and not one["opponent"]}
    if not by_game:
        return
    query = select(*schema.games.c["table_id", "number", "players", "outcome"])
    for table, number, players, outcome in connection.execute(
        query.where(schema.games.c.table_id.in_({table for table, _ in by_game}))
    ):
        places = outcome.get("places", ()) if outcome and (table, number) in by_game else ()
        if len(places) > 2 and jid in players:
            by_game[table, number] |= {"place": places[players.index(jid)], "places": len(places)}


def _restore_titles(connection: Connection, games: list[Json]) -> None:
    """Makes each title translatable again. A freezeout's result has that of its tournament, and not of its table."""
    played = select(tables.c.id, tables.c.terms, tournaments.c.terms, tournaments.c.plan).outerjoin_from(
        tables, tournaments, (tournaments.c.id == tables.c.parent) & (tournaments.c.format == "freezeout")
    )
    rows = connection.execute(played.where(tables.c.id.in_([game["table"] for game in games])))
    sources = {id: (freezeout or own, plan) for id, own, freezeout, plan in rows}
    for game in games:
        if source := sources.get(game["table"]):
            game["title"] = stored_title(game["title"], *source)


def rematched(connection: Connection, jid: str, ids: Collection[str]) -> set[str]:
    """Returns those of these tables at which a player has finished a second game."""
    wanted = results.c.jid == jid, results.c.table_id.in_(ids), results.c.number > 1
    return set(connection.scalars(select(results.c.table_id).where(*wanted).distinct()))


def last_played(
    connection: Connection, jid: str, *, game: str | None, variant: str | None = None, opponent: str | None = None
) -> Ending | None:
    """Returns a player's last result that was not aborted, and that fits the game, variant and opponent if given."""
    query = select(*results.c["ended_at", "table_id", "number"]).where(
        results.c.jid == jid, results.c.score.is_not(None)
    )
    if game:
        query = query.where(results.c.game == game)
    if variant:
        played = tables.c.terms["format", "options", "variant"].as_string()
        query = query.where(exists().where(tables.c.id == results.c.table_id, played == variant))
    if opponent:  # A table for more than two names none, and the house has no results.
        theirs = results.alias()
        same = theirs.c.table_id == results.c.table_id, theirs.c.number == results.c.number
        query = query.where((results.c.opponent == opponent) | exists().where(theirs.c.jid == opponent, *same))
    row = connection.execute(query.order_by(results.c.ended_at.desc()).limit(1)).first()
    return (row.ended_at, row.table_id, row.number) if row else None


def latest_home_game(connection: Connection, jid: str) -> str | None:
    """Returns the id of the last private table with chips, outside a tournament, at which someone has a result."""
    wanted = results.c.jid == jid, results.c.private, results.c.number == 0, tables.c.parent.is_(None)
    query = select(results.c.table_id).join(tables, tables.c.id == results.c.table_id).where(*wanted)
    id: str | None = connection.scalar(query.order_by(results.c.ended_at.desc()).limit(1))
    return id


def is_known(connection: Connection, jid: str) -> bool:
    """Returns whether someone has ever logged in, or has a result."""
    return bool(connection.scalar(select(exists().where(members.c.jid == jid) | exists().where(results.c.jid == jid))))


def of_game(connection: Connection, jid: str, table: str, number: int) -> Json | None:
    """Returns a player's result in one game. The house has none, and nor has one hand at a table that deals on."""
    wanted = results.c.jid == jid, results.c.table_id == table, results.c.number == number
    row = connection.execute(select(results).where(*wanted)).mappings().first()
    return dict(row) if row else None


def have_played(connection: Connection, pairs: Collection[tuple[str, str]], *, latest: int) -> set[tuple[str, str]]:
    """Returns the pairs in which any of the first's latest games was against the second alone, and was not aborted."""
    as_text = json.dumps([*pairs], ensure_ascii=False)  # PostgreSQL reads escapes only in a database that is in UTF-8.
    rows = connection.execute(_have_played(connection.dialect.name, latest), {"pairs": as_text})
    return {(jid, opponent) for jid, opponent in rows}


@cache  # Each challenge asks, and building the statement costs more than running it.
def _have_played(dialect: str, latest: int) -> Executable:
    array = bindparam("pairs", type_=Text)
    elements = func.json_each(array) if dialect == "sqlite" else func.json_array_elements(cast(array, JSON))
    pairs = elements.table_valued(column("value", JSON))
    jid, opponent = (pairs.c.value[at].as_string() for at in (0, 1))
    theirs = select(results).where(results.c.jid == jid).correlate(pairs)
    games = theirs.order_by(results.c.ended_at.desc()).limit(latest).subquery()
    return select(jid, opponent).where(exists().where(games.c.opponent == opponent, games.c.score.is_not(None)))


def opponents_called(connection: Connection, jid: str, name: str, *, latest: int) -> list[str]:
    """Returns those opponents in a player's latest games whose local part is this name, the latest first."""
    games = select(results).where(results.c.jid == jid).order_by(results.c.ended_at.desc()).limit(latest).subquery()
    called = games.c.opponent.startswith(f"{name}@", autoescape=True), games.c.score.is_not(None)
    query = select(games.c.opponent).where(*called).order_by(games.c.ended_at.desc())
    return list(dict.fromkeys(connection.scalars(query)))


def public_games(connection: Connection, jid: str, game: str, *, after: Ending, limit: int) -> list[Ending]:
    """Returns a page of a player's public games, the earliest first, from the one that follows `after`."""
    ending = results.c.ended_at, results.c.table_id, results.c.number
    wanted = results.c.jid == jid, results.c.game == game, ~results.c.private
    later = results.c.ended_at >= after[0], tuple_(*ending) > after  # The first lets it use the index.
    query = select(*ending).where(*wanted, *later).order_by(*ending).limit(limit)
    return [(ended, table, number) for ended, table, number in connection.execute(query)]


def pools(connection: Connection) -> list[str]:
    """Returns the rating pools in which anyone is rated, such as "chess blitz".

    It steps through the index from each pool to the next, because DISTINCT would read every rating.
    """
    found = [""]
    while following := connection.scalar(select(func.min(ratings.c.pool)).where(ratings.c.pool > found[-1])):
        found.append(following)
    return found[1:]


def leaders(
    connection: Connection, pool: str, *, bots: bool, offset: int, limit: int, spared: Collection[str] = ()
) -> list[Json]:
    """Returns a page of a pool's leaderboard: the best first, and provisional ratings after all established ones.

    Those who are banned are left out. The `spared` are those to whom no ban applies.
    """
    is_ranked = ~_is_banned(connection, ratings.c.jid) | ratings.c.jid.in_(spared)
    query = select(ratings).where(ratings.c.pool == pool, ratings.c.bot == bots, is_ranked)
    ranked = query.order_by(ratings.c.established.desc(), ratings.c.rating.desc()).offset(offset).limit(limit)
    return [
        {"jid": row.jid, "rating": round(row.rating), "provisional": not row.established, "games": row.games}
        for row in connection.execute(ranked)
    ]


def _is_banned(connection: Connection, jid: ColumnElement[str]) -> ColumnElement[bool]:
    """Whether a ban is on an account, on its domain or on a domain above that."""
    name, ends_at = sanctions.c.name, sanctions.c.ends_at
    in_force = sanctions.c.kind == "ban", ends_at.is_(None) | (ends_at > time.time())
    by_account, on_a_domain = jid.in_(select(name).where(*in_force)), exists().where(*in_force, ~name.contains("@"))
    if not connection.scalar(select(on_a_domain)):  # Those are compared with each row in turn.
        return by_account
    ending = func.substr(jid, func.length(jid) - func.length(name))
    return by_account | on_a_domain.where((ending == "@" + name) | (ending == "." + name))
