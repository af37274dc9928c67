"""Adds the names that guests choose, and an index by which the newest members are found."""

from alembic import op
from sqlalchemy import Column, Double, PrimaryKeyConstraint, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "guest_names",
        Column("jid", Text),
        Column("name", Text, nullable=False),
        Column("chosen_at", Double, nullable=False),
        PrimaryKeyConstraint("jid", name="guest_names_key"),
    )
    op.create_index("members_by_joining", "members", ["joined_at"])
