"""Adds the list of devices that decline pings."""

from alembic import op
from sqlalchemy import Column, PrimaryKeyConstraint, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table("declining_devices", Column("jid", Text), PrimaryKeyConstraint("jid", name="declining_devices_key"))
