"""Reads clubs as JSON, for the arbiter's notices and for the web. Private tournaments are included only on request."""

from sqlalchemy import Connection, func, select

from components.runtime.db import tournaments as tournament_rows
from components.runtime.db.schema import club_members, club_seasons, clubs, tournaments
from tablehall import Json

PAGE_MEMBERS = 50
MOST_COMING = 5
IS_MEMBER = club_members.c.role.in_(("leader", "member"))
_SIZE = select(func.count()).where(club_members.c.club == clubs.c.name, IS_MEMBER).scalar_subquery().label("size")
_SEASON = select(func.max(club_seasons.c.number)).where(club_seasons.c.club == clubs.c.name).scalar_subquery()
_SUMMARIES = select(*clubs.c["name", "about", "admission", "made_at", "closed_at"], _SIZE, _SEASON.label("season"))


def summary(connection: Connection, name: str) -> Json | None:
    """A club without its people. None if there is no such club."""
    row = connection.execute(_SUMMARIES.where(clubs.c.name == name)).mappings().first()
    return dict(row) if row else None


def listing(connection: Connection, *, offset: int, limit: int) -> list[Json]:
    """The clubs that anyone may join or ask to join, the largest first."""
    query = _SUMMARIES.where(clubs.c.closed_at.is_(None), clubs.c.admission != "link")
    ordered = query.order_by(_SIZE.desc(), clubs.c.name).offset(offset).limit(limit)
    return [dict(row) for row in connection.execute(ordered).mappings()]


def overview(connection: Connection, name: str, page: int, *, private: bool) -> Json | None:
    """A club's summary, its next tournaments, and a page of its members: the leaders, and then by date of joining."""
    if (club := summary(connection, name)) is None:
        return None
    column = club_members.c
    query = select(column.jid, column.role, column.joined_at).where(column.club == name, IS_MEMBER)
    query = query.order_by(column.role != "leader", column.joined_at, column.jid).offset((page - 1) * PAGE_MEMBERS)
    members = [dict(row) for row in connection.execute(query.limit(PAGE_MEMBERS + 1)).mappings()]
    coming = events(connection, name, private=private, past=False, limit=MOST_COMING)
    return club | {"members": members[:PAGE_MEMBERS], "more": len(members) > PAGE_MEMBERS, "tournaments": coming}


def events(
    connection: Connection, name: str, *, private: bool, offset: int = 0, limit: int, past: bool = True
) -> list[Json]:
    """A club's tournaments: those that are playing, the next to start, and with `past` the latest to have ended.

    Private ones are left out unless `private` is set, because whoever knows such an id can look.
    """
    wanted = [tournaments.c.club == name]
    wanted += [] if private else [~tournaments.c.private]
    wanted += [] if past else [tournaments.c.status != "finished"]
    return tournament_rows.summaries(connection, *wanted, offset=offset, limit=limit)
