"""An account's latest results, with what each kind of evidence needs to know of their games."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection, func, select

from arbiter.store.terms import StoredTerms
from arbiter.table.terms import Terms
from components.runtime.db.reviews import Key
from components.runtime.db.schema import actions, games, results, tables

MOST_RESULTS = 300
GAMES_IN_A_SET = 10
FEWEST_ACTIONS = 20
"""A game with fewer, by all its players together, is short."""

_terms: TypeAdapter[Terms] = TypeAdapter(StoredTerms)


@dataclass(frozen=True)
class Played:
    """One game of a match, or a whole stay at a table that deals on."""

    key: Key
    terms: Terms
    ended_at: float
    opponent: str | None
    score: float
    change: int | None
    """The change in the account's rating. None unless the game was rated."""
    seat: int
    is_short: bool
    had_takeback: bool

    @property
    def shows_skill(self) -> bool:
        """Whether it was a real contest: long enough, from a position that nobody chose, and with no move undone."""
        return not (self.terms.deals_on or self.is_short or self.had_takeback) and self.terms.format.rateable


def latest(connection: Connection, jid: str, house: Collection[str]) -> list[Played]:
    """An account's results, the latest first, without aborted games and games against the house."""
    column = results.c
    is_the_game = (games.c.table_id == column.table_id) & (games.c.number == column.number)
    against_people = column.opponent.is_(None) | column.opponent.not_in(house) | (column.number == 0)
    query = (
        select(results, tables.c.terms, games.c.players)
        .join_from(results, tables, tables.c.id == column.table_id)
        .outerjoin(games, is_the_game)
        .where(column.jid == jid, column.score.is_not(None), against_people)
        .order_by(column.ended_at.desc(), column.table_id, column.number.desc())
    )
    rows = connection.execute(query.limit(MOST_RESULTS)).all()
    logged = _count_actions(connection, {row.table_id for row in rows if row.number})
    return [
        Played(
            key=Key(row.table_id, row.number),
            terms=_terms.validate_python(row.terms),
            ended_at=row.ended_at,
            opponent=row.opponent,
            score=row.score,
            change=row.change,
            seat=row.players.index(jid) if row.number else 0,
            is_short=logged[row.table_id, row.number, "action"] < FEWEST_ACTIONS,
            had_takeback=logged[row.table_id, row.number, "undone"] > 0,
        )
        for row in rows
        if not row.number or jid in row.players
    ]


def _count_actions(connection: Connection, ids: Collection[str]) -> Counter[tuple[str, int, str]]:
    """Counts the logged actions by table, game and kind."""
    keys = actions.c.table_id, actions.c.number, actions.c.kind
    rows = connection.execute(select(*keys, func.count()).where(actions.c.table_id.in_(ids)).group_by(*keys))
    return Counter({(table, number, kind): count for table, number, kind, count in rows})
