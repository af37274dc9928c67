"""Adds the links that make accounts and set passwords, and the list of those who have signed up."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, PrimaryKeyConstraint, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "account_links",
        Column("id", Text),
        Column("digest", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("made_at", Double, nullable=False),
        Column("expires_at", Double, nullable=False),
        Column("most_uses", Integer, nullable=False),
        Column("uses", Integer, nullable=False),
        Column("revoked", Boolean, nullable=False),
        Column("made_by", Text),
        Column("note", Text),
        Column("account", Text),
        Column("salt", Text),
        PrimaryKeyConstraint("id", name="account_links_key"),
    )
    op.create_index("account_links_by_digest", "account_links", ["digest"], unique=True)
    op.create_table(
        "sign_ups",
        Column("jid", Text),
        Column("made_at", Double, nullable=False),
        Column("link", Text),
        PrimaryKeyConstraint("jid", name="sign_ups_key"),
    )
