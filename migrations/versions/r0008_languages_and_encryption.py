"""Adds each account's language."""

from alembic import op
from sqlalchemy import Boolean, Column, PrimaryKeyConstraint, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "languages",
        Column("jid", Text),
        Column("code", Text, nullable=False),
        Column("chosen", Boolean, nullable=False),
        PrimaryKeyConstraint("jid", name="languages_key"),
    )
