"""Adds tournaments with their entrants and pairings, and clubs with their members."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, PrimaryKeyConstraint, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _add_tournaments()
    _add_freezeouts()
    _add_clubs()


def _add_tournaments() -> None:
    op.create_table(
        "tournaments",
        Column("id", Text),
        Column("organiser", Text, nullable=False),
        Column("name", Text),
        Column("title", Text, nullable=False),
        Column("format", Text, nullable=False),
        Column("game", Text, nullable=False),
        Column("club", Text),
        Column("private", Boolean, nullable=False),
        Column("plan", JSON, nullable=False),
        Column("terms", JSON, nullable=False),
        Column("status", Text, nullable=False),
        Column("paused", Boolean, nullable=False),
        Column("cancelled", Boolean, nullable=False),
        Column("round", Integer, nullable=False),
        Column("rounds", Integer),
        Column("made_at", Double, nullable=False),
        Column("starts_at", Double),
        Column("started_at", Double),
        Column("ended_at", Double),
        Column("due_time", Double),
        Column("due_at", Double),
        Column("series", Text),
        Column("state", JSON, nullable=False),
        PrimaryKeyConstraint("id", name="tournaments_key"),
    )
    op.create_index("tournaments_by_status", "tournaments", ["status", "ended_at"])
    op.create_index("tournaments_by_club", "tournaments", ["club"])
    op.create_index("tournaments_by_organiser", "tournaments", ["organiser"])
    op.create_table(
        "entrants",
        Column("tournament", Text),
        Column("number", Integer),
        Column("jid", Text, nullable=False),
        Column("contact", JSON),
        Column("rating", Integer),
        Column("bot", Boolean, nullable=False),
        Column("joined_at", Double, nullable=False),
        Column("seed", Integer, nullable=False),
        Column("first_round", Integer, nullable=False),
        Column("status", Text, nullable=False),
        Column("rank", Integer, nullable=False),
        Column("points", Double, nullable=False),
        Column("tiebreaks", JSON, nullable=False),
        Column("prize", BigInteger),
        Column("facts", JSON, nullable=False),
        PrimaryKeyConstraint("tournament", "number", name="entrants_key"),
    )
    op.create_index("entrants_by_player", "entrants", ["jid"])
    op.create_table(
        "barred_entrants",
        Column("tournament", Text),
        Column("jid", Text),
        PrimaryKeyConstraint("tournament", "jid", name="barred_entrants_key"),
    )
    op.create_table(
        "pairings",
        Column("tournament", Text),
        Column("round", Integer),
        Column("board", Integer),
        Column("leg", Integer),
        Column("first", Integer, nullable=False),
        Column("second", Integer),
        Column("result", Text),
        Column("draw_odds", Integer),
        Column("table_id", Text),
        Column("corrected", Boolean, nullable=False),
        Column("facts", JSON, nullable=False),
        PrimaryKeyConstraint("tournament", "round", "board", "leg", name="pairings_key"),
    )
    op.create_index("pairings_by_table", "pairings", ["table_id"], unique=True)


def _add_freezeouts() -> None:
    op.create_table(
        "freezeouts",
        Column("tournament", Text),
        Column("owner", Text),
        Column("shift", Double, nullable=False),
        Column("state", JSON, nullable=False),
        PrimaryKeyConstraint("tournament", name="freezeouts_key"),
    )


def _add_clubs() -> None:
    op.create_table(
        "clubs",
        Column("name", Text),
        Column("about", Text),
        Column("admission", Text, nullable=False),
        Column("secret", Text, nullable=False),
        Column("made_at", Double, nullable=False),
        Column("closed_at", Double),
        PrimaryKeyConstraint("name", name="clubs_key"),
    )
    op.create_table(
        "club_seasons",
        Column("club", Text),
        Column("number", Integer),
        Column("began_at", Double, nullable=False),
        PrimaryKeyConstraint("club", "number", name="club_seasons_key"),
    )
    op.create_table(
        "club_members",
        Column("club", Text),
        Column("jid", Text),
        Column("role", Text, nullable=False),
        Column("joined_at", Double, nullable=False),
        PrimaryKeyConstraint("club", "jid", name="club_members_key"),
    )
    op.create_index("club_members_by_player", "club_members", ["jid"])
