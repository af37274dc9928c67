"""A club's table for a season. It is worked out from the final standings whenever it is read, so it follows them."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Subquery, case, func, select, tuple_

from components.runtime.db.schema import club_seasons, entrants, pairings, tournaments
from tablehall import Json

_PLAYED = ("first", "second", "draw")


def table(
    connection: Connection,
    club: str,
    number: int | None,
    game: str | None,
    *,
    house: Collection[str],
    offset: int,
    limit: int,
) -> Json | None:
    """A page of a season's table in one game. None if the club has no such season.

    With no `number` it is the current season, and with no `game` the one in which that has had most tournaments.
    """
    beginnings = select(club_seasons.c.began_at).where(club_seasons.c.club == club).order_by(club_seasons.c.number)
    began = [*connection.scalars(beginnings)]
    if not 0 < (number := len(began) if number is None else number) <= len(began):
        return None
    began_at, ended_at = began[number - 1], began[number] if number < len(began) else None
    column = tournaments.c
    counted = [column.club == club, column.status == "finished", ~column.cancelled, ~column.private]
    counted += [column.ended_at >= began_at] + ([] if ended_at is None else [column.ended_at < ended_at])
    by_game = select(column.game, func.count()).where(*counted).group_by(column.game)
    held = dict(connection.execute(by_game.order_by(func.count().desc(), column.game)).all())
    game = game or next(iter(held), None)
    return {
        "club": club,
        "season": number,
        "seasons": len(began),
        "began_at": began_at,
        "ended_at": ended_at,
        "games": sorted(held),
        "game": game,
        "tournaments": held.get(game or "", 0),
        "players": _ranked(connection, _places([*counted, column.game == game], house), offset, limit),
    }


def _places(counted: list[ColumnElement[bool]], house: Collection[str]) -> Subquery:
    """A row for each player of each tournament, with a point for playing and one for each player below them."""
    played = select(pairings.c.tournament).join(tournaments, tournaments.c.id == pairings.c.tournament)
    seats = [
        played.add_columns(seat).where(*counted, pairings.c.result.in_(_PLAYED))
        for seat in pairings.c["first", "second"]
    ]
    entrant = tuple_(entrants.c.tournament, entrants.c.number)
    took_part = (tournaments.c.format == "freezeout") | entrant.in_(seats[0]) | entrant.in_(seats[1])
    points = func.rank().over(partition_by=entrants.c.tournament, order_by=entrants.c.rank.desc())
    place = func.rank().over(partition_by=entrants.c.tournament, order_by=entrants.c.rank)  # Among those who count.
    return (
        select(entrants.c.jid, place.label("place"), entrants.c.prize, points.label("points"))
        .join(tournaments, tournaments.c.id == entrants.c.tournament)
        .where(*counted, took_part, entrants.c.rank > 0, entrants.c.status != "removed", entrants.c.jid.not_in(house))
        .subquery()
    )


def _ranked(connection: Connection, places: Subquery, offset: int, limit: int) -> list[Json]:
    points, wins = func.sum(places.c.points), func.sum(case((places.c.place == 1, 1), else_=0))
    order = points.desc(), wins.desc()
    query = select(places.c.jid, func.rank().over(order_by=order), points, func.count(), wins, func.sum(places.c.prize))
    rows = connection.execute(query.group_by(places.c.jid).order_by(*order, places.c.jid).offset(offset).limit(limit))
    return [
        {"jid": jid, "rank": rank, "points": int(total), "played": played, "wins": int(won)}
        | ({} if prizes is None else {"prizes": int(prizes)})
        for jid, rank, total, played, won, prizes in rows
    ]
