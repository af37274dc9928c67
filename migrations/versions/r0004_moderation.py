"""Adds reports, the log of administrators' acts, and the reason and the end of a sanction."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKeyConstraint, Integer, PrimaryKeyConstraint, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("sanctions", Column("ends_at", Double))
    op.add_column("sanctions", Column("reason", Text))
    op.create_table(
        "admin_log",
        Column("id", Text),
        Column("made_at", Double, nullable=False),
        Column("admin", Text, nullable=False),
        Column("act", Text, nullable=False),
        Column("about", Text),
        PrimaryKeyConstraint("id", name="admin_log_key"),
    )
    op.create_index("admin_log_by_time", "admin_log", ["made_at"])
    op.create_table(
        "reports",
        Column("id", Text),
        Column("made_at", Double, nullable=False),
        Column("reporter", Text, nullable=False),
        Column("accused", Text, nullable=False),
        Column("nick", Text),
        Column("reason", Text, nullable=False),
        Column("table_id", Text),
        Column("times", Integer, nullable=False),
        Column("closed_at", Double),
        Column("is_erased", Boolean, nullable=False),
        PrimaryKeyConstraint("id", name="reports_key"),
    )
    op.create_index("reports_by_time", "reports", ["closed_at", "made_at"])
    op.create_table(
        "report_lines",
        Column("report", Text),
        Column("number", Integer),
        Column("said_at", Double, nullable=False),
        Column("room", Text, nullable=False),
        Column("speaker", Text, nullable=False),
        Column("nick", Text),
        Column("words", Text, nullable=False),
        PrimaryKeyConstraint("report", "number", name="report_lines_key"),
        ForeignKeyConstraint(["report"], ["reports.id"], name="report_lines_to_reports"),
    )
