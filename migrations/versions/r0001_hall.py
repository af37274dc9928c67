"""The first schema."""

from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKeyConstraint,
    Integer,
    PrimaryKeyConstraint,
    Text,
)

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "heartbeats",
        Column("component", Text),
        Column("beat_at", Double, nullable=False),
        Column("trouble", Text),
        Column("figures", Text, nullable=False),
        PrimaryKeyConstraint("component", name="heartbeats_key"),
    )
    op.create_table(
        "members",
        Column("jid", Text),
        Column("joined_at", Double, nullable=False),
        Column("seen_at", Double, nullable=False),
        Column("client", JSON),
        Column("client_at", Double),
        PrimaryKeyConstraint("jid", name="members_key"),
    )
    op.create_table(
        "sessions",
        Column("jid", Text),
        PrimaryKeyConstraint("jid", name="sessions_key"),
    )
    op.create_table(
        "occupants",
        Column("service", Text),
        Column("room", Text),
        Column("jid", Text),
        Column("nick", Text, nullable=False),
        PrimaryKeyConstraint("service", "room", "jid", name="occupants_key"),
    )
    op.create_index("occupants_by_room", "occupants", ["room"])
    op.create_table(
        "arbiters",
        Column("jid", Text),
        Column("hall_time", Double, nullable=False),
        Column("holder", Text),
        Column("held_at", Double, nullable=False),
        Column("served_at", Double, nullable=False),
        Column("serial", BigInteger, nullable=False),
        PrimaryKeyConstraint("jid", name="arbiters_key"),
    )
    op.create_table(
        "challenges",
        Column("id", Text),
        Column("challenge", JSON, nullable=False),
        PrimaryKeyConstraint("id", name="challenges_key"),
    )
    op.create_table(
        "sanctions",
        Column("kind", Text),
        Column("name", Text),
        Column("made_at", Double, nullable=False),
        PrimaryKeyConstraint("kind", "name", name="sanctions_key"),
    )
    op.create_table(
        "tables",
        Column("id", Text),
        Column("game", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("opened_at", Double, nullable=False),
        Column("terms", JSON, nullable=False),
        Column("standing", JSON, nullable=False),
        Column("owner", Text),
        Column("shift", Double, nullable=False),
        Column("listed_at", Double),
        Column("vacancy", Text),
        Column("closed_at", Double),
        PrimaryKeyConstraint("id", name="tables_key"),
    )
    op.create_index("tables_by_status", "tables", ["status", "owner"])
    op.create_index("tables_by_owner", "tables", ["owner"])
    op.create_index("tables_by_listing", "tables", ["listed_at"])
    op.create_index("tables_by_vacancy", "tables", ["vacancy"])
    op.create_table(
        "seats",
        Column("table_id", Text),
        Column("jid", Text),
        PrimaryKeyConstraint("table_id", "jid", name="seats_key"),
    )
    op.create_index("seats_by_player", "seats", ["jid"])
    op.create_table(
        "games",
        Column("table_id", Text),
        Column("number", Integer),
        Column("rules", Integer, nullable=False),
        Column("setup", JSON, nullable=False),
        Column("players", JSON, nullable=False),
        Column("first_seq", BigInteger, nullable=False),
        Column("started_at", Double, nullable=False),
        Column("start_time", Double, nullable=False),
        Column("ended_at", Double),
        Column("outcome", JSON),
        PrimaryKeyConstraint("table_id", "number", name="games_key"),
        ForeignKeyConstraint(["table_id"], ["tables.id"], name="games_to_tables"),
    )
    op.create_table(
        "actions",
        Column("table_id", Text),
        Column("seq", BigInteger),
        Column("number", Integer, nullable=False),
        Column("kind", Text, nullable=False),
        Column("seat", Integer, nullable=False),
        Column("action", Text, nullable=False),
        Column("hall_time", Double, nullable=False),
        Column("clock", Double),
        Column("request", Text),
        PrimaryKeyConstraint("table_id", "seq", name="actions_key"),
        ForeignKeyConstraint(["table_id", "number"], ["games.table_id", "games.number"], name="actions_to_games"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "profiles",
        Column("jid", Text),
        Column("bot", Boolean, nullable=False),
        Column("chips", BigInteger),
        Column("topped_up_at", Double),
        Column("preferences", JSON, nullable=False),
        PrimaryKeyConstraint("jid", name="profiles_key"),
        CheckConstraint("chips >= 0", name="no_overdraft"),
    )
    op.create_table(
        "holds",
        Column("jid", Text),
        Column("arbiter", Text, nullable=False),
        PrimaryKeyConstraint("jid", name="holds_key"),
    )
    op.create_table(
        "ratings",
        Column("jid", Text),
        Column("pool", Text),
        Column("rating", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Column("volatility", Double, nullable=False),
        Column("games", Integer, nullable=False),
        Column("rated_at", Double, nullable=False),
        Column("bot", Boolean, nullable=False),
        Column("established", Boolean, nullable=False),
        PrimaryKeyConstraint("jid", "pool", name="ratings_key"),
    )
    op.create_index("ratings_by_rank", "ratings", ["pool", "bot", "established", "rating"])
    op.create_table(
        "results",
        Column("jid", Text),
        Column("table_id", Text),
        Column("number", Integer),
        Column("ended_at", Double, nullable=False),
        Column("game", Text, nullable=False),
        Column("title", Text, nullable=False),
        Column("private", Boolean, nullable=False),
        Column("opponent", Text),
        Column("score", Double),
        Column("pool", Text),
        Column("rating", Integer),
        Column("change", Integer),
        PrimaryKeyConstraint("jid", "table_id", "number", name="results_key"),
    )
    op.create_index("results_by_time", "results", ["jid", "ended_at"])
    op.create_table(
        "transfers",
        Column("id", BigInteger().with_variant(Integer, "sqlite")),
        Column("made_at", Double, nullable=False),
        Column("source", Text, nullable=False),
        Column("target", Text, nullable=False),
        Column("amount", BigInteger, nullable=False),
        Column("reason", Text, nullable=False),
        PrimaryKeyConstraint("id", name="transfers_key"),
    )
