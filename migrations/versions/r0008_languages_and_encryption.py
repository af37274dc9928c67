"""Adds each account's language, and OMEMO's keys and sessions."""

from alembic import op
from sqlalchemy import JSON, Column, Double, Integer, PrimaryKeyConstraint, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "languages",
        Column("jid", Text),
        Column("chosen", Text),
        Column("heard", Text),
        PrimaryKeyConstraint("jid", name="languages_key"),
    )
    op.create_table(
        "encrypted_players",
        Column("jid", Text),
        Column("since_at", Double, nullable=False),
        PrimaryKeyConstraint("jid", name="encrypted_players_key"),
    )
    op.create_table(
        "omemo_identity",
        Column("device", Integer, autoincrement=False),
        Column("fingerprint", Text, nullable=False),
        Column("secrets", JSON, nullable=False),
        PrimaryKeyConstraint("device", name="omemo_identity_key"),
    )
    op.create_table(
        "omemo_pre_keys",
        Column("id", Integer, autoincrement=False),
        Column("secret", Text, nullable=False),
        Column("public", Text, nullable=False),
        Column("used_at", Double),
        PrimaryKeyConstraint("id", name="omemo_pre_keys_key"),
    )
    op.create_table(
        "omemo_sessions",
        Column("jid", Text),
        Column("state", JSON, nullable=False),
        PrimaryKeyConstraint("jid", name="omemo_sessions_key"),
    )
