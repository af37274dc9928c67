"""Adds the reviews of finished games, their queue, and refunds of rating."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKeyConstraint, Integer, PrimaryKeyConstraint, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "reviews",
        Column("table_id", Text),
        Column("number", Integer),
        Column("status", Text, nullable=False),
        Column("origin", Text, nullable=False),
        Column("queued_at", Double, nullable=False),
        Column("attempts", Integer, nullable=False),
        Column("reason", JSON(none_as_null=True)),
        Column("review", JSON(none_as_null=True)),
        PrimaryKeyConstraint("table_id", "number", name="reviews_key"),
        ForeignKeyConstraint(["table_id", "number"], ["games.table_id", "games.number"], name="reviews_to_games"),
    )
    op.create_index("reviews_by_status", "reviews", ["status", "origin", "queued_at"])
    op.create_table(
        "refunds",
        Column("jid", Text),
        Column("table_id", Text),
        Column("number", Integer),
        Column("made_at", Double, nullable=False),
        Column("points", Integer, nullable=False),
        Column("told", Boolean, nullable=False),
        PrimaryKeyConstraint("jid", "table_id", "number", name="refunds_key"),
    )
