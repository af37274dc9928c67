"""Tables as rows: what a change writes, and how a table is put together again from its stored state and its log."""

import json
import time
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Text, bindparam, case, cast, delete, func, insert, select, update

from arbiter.store.journal import Row, Write
from arbiter.store.terms import StoredTerms
from arbiter.table import Table, make_table
from arbiter.table.match_policy import Policy
from arbiter.table.news import News
from arbiter.table.play import Entry, Play, Turn
from arbiter.table.state import TableState
from arbiter.table.terms import Terms
from components.runtime.db import finished_games, schema
from components.runtime.db.bulk_insert import insert_all
from components.runtime.db.database import upsert
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import actions, games, seats, tables
from tablehall.wire.outcomes import read_outcome, write_outcome

UNFINISHED = tables.c.status.in_(("waiting", "playing"))
_ROWS = select(*(cast(column, Text) if column is tables.c.terms else column for column in tables.c))
_OLDEST_FIRST = _ROWS.order_by(tables.c.opened_at)
_SEARCHED_GAMES = 20_000  # Of each arbiter's latest. No index goes by the time at which a game ended.

_terms: TypeAdapter[Terms] = TypeAdapter(StoredTerms)
_policy = TypeAdapter(Policy)
_state = TypeAdapter(TableState)
_add_tables = partial(insert_all, insert(tables))
_change_tables = Prepared(
    update(tables)
    .where(tables.c.id == bindparam("table"))
    .values(listed_at=case((bindparam("listed"), tables.c.opened_at)))
)
_change_terms = Prepared(update(tables).where(tables.c.id == bindparam("table")))
_change_shift = Prepared(update(tables).where(tables.c.id == bindparam("table")))
_remove_seats = Prepared(delete(seats).where(seats.c.table_id == bindparam("table"), seats.c.jid == bindparam("who")))
_add_games = partial(insert_all, insert(games))
_add_actions = Prepared(insert(actions))
_undo_actions = Prepared(
    update(actions).where(actions.c.table_id == bindparam("table"), actions.c.seq >= bindparam("first"))
)
_end_games = Prepared(update(games).where(games.c.table_id == bindparam("table"), games.c.number == bindparam("game")))


def writes(table: Table, arbiter: str) -> list[Write]:
    """The rows for what is unsaved. They are copies, because the table goes on while they wait.

    `arbiter` is the one that will commit them, which need not be the owner of a table that has just been opened.
    """
    unsaved, play = table.unsaved, table.play
    rows: list[Write] = []
    if unsaved.opened:
        rows.append((_add_tables, _table_row(table)))
    elif unsaved.state:
        rows.append(state_write(table))
    if unsaved.state:
        rows += _seat_writes(table)
        if unsaved.terms:
            rows.append((_change_terms, {"table": table.id, "terms": table.terms.stored}))
    if play and unsaved.dealt:
        rows.append((_add_games, _game_row(table, play)))
    if play and unsaved.entry:
        rows.append(action_write(table, play, unsaved.entry))
    if unsaved.undone_from is not None:
        rows.append((_undo_actions, {"table": table.id, "first": unsaved.undone_from, "kind": "undone"}))
    if play and unsaved.ended and play.outcome:
        ending = {"ended_at": (now := time.time()), "outcome": _plain(write_outcome(play.outcome))}
        rows.append((_end_games, {"table": table.id, "game": play.number, **ending}))
        finished = {"committer": arbiter, "table_id": table.id, "number": play.number, "ended_at": now}
        rows.append((finished_games.add, finished))
    return rows


def state_write(table: Table) -> Write:
    return _change_tables, {"table": table.id, "listed": table.is_listed, **_state_row(table)}


def shift_write(table: Table) -> Write:
    return _change_shift, {"table": table.id, "shift": table.shift}


def _seat_writes(table: Table) -> list[Write]:
    before, table.stored_seats = table.stored_seats, {player.jid for player in table.players}
    return [
        *((_remove_seats, {"table": table.id, "who": jid}) for jid in before - table.stored_seats),
        *((_add_seats, {"table_id": table.id, "jid": jid}) for jid in table.stored_seats - before),
    ]


def _add_seats(connection: Connection, rows: list[Row]) -> None:
    insert_all(upsert(connection, seats), connection, rows)


def _plain(value: object) -> Any:
    """A copy of what a game has made. If JSON cannot hold it, that fails this table here, and not the whole commit."""
    return json.loads(json.dumps(value, allow_nan=False))


def _table_row(table: Table) -> Row:
    return {
        "id": table.id,
        "game": table.terms.game,
        "opened_at": (now := time.time()),
        "listed_at": now if table.is_listed else None,
        "owner": table.owner,
        "shift": table.shift,
        "terms": table.terms.stored,
        "parent": table.parent,
        "policy": _policy.dump_python(table.policy),
        **_state_row(table),
    }


def _state_row(table: Table) -> Row:
    state = table.state.shifted(table.shift) if table.shift else table.state
    return {
        "status": table.status,
        "standing": _state.dump_python(state, mode="json"),
        "vacancy": table.vacancy,
        "closed_at": table.closed_at,
    }


def _game_row(table: Table, play: Play) -> Row:
    return {
        "table_id": table.id,
        "number": play.number,
        "rules": table.game.rules,
        "setup": _plain(play.setup),
        "players": play.players,
        "first_seq": play.start.seq,
        "started_at": time.time(),
        "start_time": play.start.time + table.shift,
    }


def action_write(table: Table, play: Play, entry: Entry) -> Write:
    """The row for a new entry in the log of a table's game."""
    return _add_actions, {
        "table_id": table.id,
        "seq": entry.seq,
        "number": play.number,
        "kind": entry.kind,
        "seat": entry.seat,
        "action": str(entry.action),
        "hall_time": entry.time + table.shift,
        "clock": entry.clock,
        "request": entry.request,
        "lag": entry.lag,
    }


@dataclass(frozen=True)
class StoredTable:
    """A table's row, its latest game's row, and that game's log, whose times are in the owner's hall time."""

    table: Any
    """Its terms are left as text, so that equal ones are parsed only once."""
    game: Any
    log: list[Entry]

    @property
    def id(self) -> str:
        return str(self.table.id)

    @property
    def owner(self) -> str | None:
        owner: str | None = self.table.owner
        return owner

    @property
    def opened_at(self) -> float:
        return float(self.table.opened_at)

    @property
    def is_idle(self) -> bool:
        return "idle" in self.table.standing

    @property
    def is_match(self) -> bool:
        """Whether it is stored as one. This needs no rules, so it is known even of a table that cannot be restored."""
        return bool(json.loads(self.table.terms)["kind"] == "match")

    @property
    def players(self) -> list[str]:
        return [player["jid"] for player in self.table.standing["seats"] if player]

    def restore(self) -> Table:
        """The table, with its latest game replayed. Raises whatever the game's rules raise."""
        shift = self.table.shift
        terms = terms_from_text(self.table.terms)
        state = _state.validate_python(self.table.standing)
        state.shift(-shift)
        for news in state.news:
            if isinstance(news, News) and news.kind == "stakes":  # Only its English was stored.
                news.facts["title"] = terms.format.title
        policy = _policy.validate_python(self.table.policy) if self.table.policy else Policy.usual(terms)
        table = make_table(self.id, terms, state, policy, self.table.parent)
        table.owner, table.shift, table.closed_at = self.owner or "", shift, self.table.closed_at
        if table.status != "finished":  # A finished one may have lost its seats' rows, and a rematch needs them.
            table.stored_seats = {*self.players}
        if (game := self.game) is None:
            return table
        if game.rules > table.game.rules:
            raise ValueError(f"it was played under rules {game.rules}, and these are {table.game.rules}")
        play = table.begin(game.number, game.setup, game.players, Turn(game.first_seq, game.start_time - shift))
        resumed = state.resumed
        for entry in self.log:
            if resumed and entry.seq > resumed.seq:
                play.restart_turns(resumed, state.awaited)
                resumed = None
            play.replay(entry)
            if entry.seq > table.seq:
                table.state.seq, table.state.news = entry.seq, []
                if entry.request:
                    table.remember(entry.request)
        if resumed:
            play.restart_turns(resumed, state.awaited)
        if game.outcome:
            play.conclude(read_outcome(game.outcome), Turn(table.seq, table.state.since))
        elif play.outcome:
            raise ValueError("its log ends a game that was stored as unfinished")
        return table


def load_without_games(connection: Connection, wanted: ColumnElement[bool]) -> list[StoredTable]:
    """The wanted tables, the oldest first."""
    rows = connection.execute(_OLDEST_FIRST.where(wanted)).all()
    return [StoredTable(row, None, []) for row in rows]


def listed(connection: Connection, offset: int, limit: int) -> list[StoredTable]:
    """A page of the public tables that are open, the oldest first, without their games."""
    public = _ROWS.where(tables.c.listed_at.is_not(None)).order_by(tables.c.listed_at)
    return [StoredTable(row, None, []) for row in connection.execute(public.offset(offset).limit(limit)).all()]


def with_offers(connection: Connection, ended_since: float) -> list[StoredTable]:
    """The tables that wait for players, and those with an offer after a game that has ended since that Unix time."""
    found, log = load_without_games(connection, tables.c.status == "waiting"), schema.finished_games.c
    has_offer = tables.c.standing["offer", "kind"].as_string().is_not(None)
    for latest in finished_games.latest(connection, _SEARCHED_GAMES):
        ended = select(log.table_id).where(latest, log.ended_at > ended_since)
        found += load_without_games(connection, tables.c.id.in_(ended) & has_offer)
    return found


def load(connection: Connection, wanted: ColumnElement[bool]) -> list[StoredTable]:
    """The wanted tables, the oldest first, each with its latest game."""
    others = games.alias()
    latest = select(func.max(others.c.number)).where(others.c.table_id == tables.c.id).scalar_subquery()
    current = tables.join(games, (games.c.table_id == tables.c.id) & (games.c.number == latest))
    played = {row.table_id: row for row in connection.execute(select(games).select_from(current).where(wanted))}
    logged = current.join(actions, (actions.c.table_id == tables.c.id) & (actions.c.seq > games.c.first_seq))
    logs = defaultdict(list)
    step = actions.c
    entry = step.seq, step.kind, step.seat, step.action, step.hall_time - tables.c.shift, step.clock, step.request
    query = select(step.table_id, *entry).select_from(logged).where(wanted, step.kind != "undone").order_by(step.seq)
    for row in connection.execute(query).all():
        logs[row[0]].append(Entry(*row[1:]))
    return [StoredTable(one.table, played.get(one.id), logs[one.id]) for one in load_without_games(connection, wanted)]


def state_from_text(column: str) -> TableState:
    """The state that a table's row holds, from its JSON. Its times are as they were stored."""
    return _state.validate_json(column)


def terms_from(column: object) -> Terms:
    """The terms that a table's row holds."""
    return terms_from_text(json.dumps(column))


@lru_cache(maxsize=100)  # Most tables play one of a few terms.
def terms_from_text(column: str) -> Terms:
    """As `terms_from`, from the column's JSON."""
    return _terms.validate_python(json.loads(column))
