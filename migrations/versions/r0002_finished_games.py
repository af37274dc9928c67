"""Adds the log of finished games, the parent and policy of tables, and the lag of moves. Rewrites vacancies."""

import json
from typing import Any

from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Double,
    ForeignKeyConstraint,
    Integer,
    PrimaryKeyConstraint,
    Text,
    column,
    select,
    table,
    update,
)

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tables", Column("parent", Text))
    op.add_column("tables", Column("policy", JSON))
    op.create_index("tables_by_parent", "tables", ["parent"])
    op.add_column("actions", Column("lag", Double))
    _log_finished_games()
    _rewrite_vacancies()


def _log_finished_games() -> None:
    op.create_table(
        "finished_games",
        Column("arbiter", Text),
        Column("serial", BigInteger),
        Column("table_id", Text, nullable=False),
        Column("number", Integer, nullable=False),
        Column("ended_at", Double, nullable=False),
        PrimaryKeyConstraint("arbiter", "serial", name="finished_games_key"),
        ForeignKeyConstraint(
            ["table_id", "number"], ["games.table_id", "games.number"], name="finished_games_to_games"
        ),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "finished_game_cursors",
        Column("reader", Text),
        Column("arbiter", Text),
        Column("serial", BigInteger, nullable=False),
        PrimaryKeyConstraint("reader", "arbiter", name="finished_game_cursors_key"),
    )
    # Which arbiter ended these games was not stored, so they go under an empty name.
    op.execute(
        "INSERT INTO finished_games (arbiter, serial, table_id, number, ended_at) "
        "SELECT '', row_number() OVER (ORDER BY ended_at, table_id, number), table_id, number, ended_at "
        "FROM games WHERE ended_at IS NOT NULL"
    )


def _rewrite_vacancies() -> None:
    tables = table("tables", column("id", Text), column("terms", JSON), column("vacancy", Text))
    connection = op.get_bind()
    for id, terms in connection.execute(select(tables.c.id, tables.c.terms).where(tables.c.vacancy.is_not(None))).all():
        connection.execute(update(tables).where(tables.c.id == id).values(vacancy=_key(terms)))


def _key(terms: dict[str, Any]) -> str:
    """`Terms.key` as it is at this revision. It is a copy, so that a later change there cannot alter this migration."""
    format = terms["format"]
    clock = format["clock"] and [float(format["clock"][part]) for part in ("base", "increment", "delay")]
    pause = None if format["pause"] is None else float(format["pause"])
    played = [format["seats"], format["options"], clock, format["stack"], pause, format["prizes"], format["rateable"]]
    return json.dumps([terms["game"], *played, terms["rated"]], sort_keys=True)
