"""The database's tables, grouped by the component that writes them.

A change here needs a migration. A new column that can hold a member's address also needs a `PersonalData` in the
arbiter, so that it is exported and erased.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

from components.runtime.db.document import Document

REVISION = "0009"

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_key",
        "fk": "%(table_name)s_to_%(referred_table_name)s",
    }
)

# Times called `_at` are Unix seconds. Those called `_time` are hall time, which stands still while the hall is down.

# Written by every component, each to its own row.

heartbeats = Table(
    "heartbeats",
    metadata,
    Column("component", Text, primary_key=True),
    Column("beat_at", Double, nullable=False),
    Column("trouble", Text),  # Why the component cannot serve. Null while it can.
    Column("figures", Text, nullable=False),  # Its metrics.
)

# Written by login.

members = Table(
    "members",
    metadata,
    Column("jid", Text, primary_key=True),
    Column("joined_at", Double, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("client", Document(none_as_null=True)),  # The latest client-info: vender, name, version, os.
    Column("client_at", Double),
    Index("members_by_joining", "joined_at"),
)

sessions = Table(
    "sessions",
    metadata,
    Column("jid", Text, primary_key=True),  # A device that is believed to be online.
)

declining_devices = Table(
    "declining_devices",
    metadata,
    Column("jid", Text, primary_key=True),  # One of `sessions` that sends pings back even while it is there.
)

# Written by web. The lobby's arbiter and `tablehall account` add links too.

account_links = Table(
    "account_links",
    metadata,
    Column("id", Text, primary_key=True),  # By which administrators name it. It opens nothing.
    Column("digest", Text, nullable=False),  # The SHA-256 of its secret.
    Column("kind", Text, nullable=False),  # "member", "admin", "first" or "reset".
    Column("made_at", Double, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("most_uses", Integer, nullable=False),
    Column("uses", Integer, nullable=False),
    Column("revoked", Boolean, nullable=False),
    Column("made_by", Text),  # Null if it was made on the hall's machine.
    Column("note", Text),
    Column("account", Text),  # The one whose password a reset link sets.
    Column("salt", Text),  # That of the password which a reset link replaces.
    Index("account_links_by_digest", "digest", unique=True),
)

sign_ups = Table(
    "sign_ups",
    metadata,
    Column("jid", Text, primary_key=True),
    Column("made_at", Double, nullable=False),
    Column("link", Text),  # The invitation's id. Null for open sign-up.
)

# Written by rooms.

occupants = Table(
    "occupants",
    metadata,
    Column("service", Text, primary_key=True),  # The address of the rooms component that has the room.
    Column("room", Text, primary_key=True),
    Column("jid", Text, primary_key=True),
    Column("nick", Text, nullable=False),
    Index("occupants_by_room", "room"),
)

# Written by the arbiters.

arbiters = Table(
    "arbiters",
    metadata,
    Column("jid", Text, primary_key=True),
    Column("hall_time", Double, nullable=False),
    Column("holder", Text),  # The process that holds the lease, and so may write as this arbiter.
    Column("held_at", Double, nullable=False),  # The time of its latest commit.
    Column("served_at", Double, nullable=False),  # The time of its latest commit while players could reach it.
    Column("serial", BigInteger, nullable=False),  # Counts the tables that it opens. Their ids are made from it.
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    Column("challenge", Document, nullable=False),
)

sanctions = Table(
    "sanctions",
    metadata,
    Column("kind", Text, primary_key=True),  # "ban" or "mute".
    Column("name", Text, primary_key=True),  # An account or a domain.
    Column("made_at", Double, nullable=False),
    Column("ends_at", Double),  # Null if it holds until it is lifted.
    Column("reason", Text),
)

admin_log = Table(
    "admin_log",
    metadata,
    Column("id", Text, primary_key=True),
    Column("made_at", Double, nullable=False),
    Column("admin", Text, nullable=False),
    Column("act", Text, nullable=False),  # The command, with every address in full.
    Column("about", Text),  # The account or the domain that it was done to.
    Index("admin_log_by_time", "made_at"),
)

reports = Table(
    "reports",
    metadata,
    Column("id", Text, primary_key=True),
    Column("made_at", Double, nullable=False),
    Column("reporter", Text, nullable=False),
    Column("accused", Text, nullable=False),
    Column("nick", Text),  # The one under which the reporter saw the accused.
    Column("reason", Text, nullable=False),
    Column("table_id", Text),
    Column("times", Integer, nullable=False),  # How often the reporter has sent it.
    Column("closed_at", Double),
    Column("is_erased", Boolean, nullable=False),  # Whether the accused has been erased, so that closing deletes it.
    Index("reports_by_time", "closed_at", "made_at"),
)

# The talk that a report's reporter had just heard.
report_lines = Table(
    "report_lines",
    metadata,
    Column("report", Text, ForeignKey("reports.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("said_at", Double, nullable=False),
    Column("room", Text, nullable=False),
    Column("speaker", Text, nullable=False),
    Column("nick", Text),
    Column("words", Text, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("opened_at", Double, nullable=False),
    Column("terms", Document, nullable=False),
    Column("standing", Document, nullable=False),  # Seats, stacks and offers, as of the last change that was no move.
    Column("owner", Text),  # The arbiter that has it in memory.
    # The offset from the owner's hall time to this table's stored times. With no owner, hall time counts as 0.
    Column("shift", Double, nullable=False),
    Column("listed_at", Double),  # When it was opened, while it is public and unfinished.
    Column("vacancy", Text),  # The key of its terms, while a seek for them may be seated here.
    Column("closed_at", Double),
    Column("parent", Text),  # The id of what it was opened for, such as a tournament. Null if players opened it.
    Column("policy", Document(none_as_null=True)),  # On no-shows, rematches and the like. Null for the usual one.
    Index("tables_by_status", "status", "owner"),
    Index("tables_by_owner", "owner"),
    Index("tables_by_listing", "listed_at"),
    Index("tables_by_vacancy", "vacancy"),
    Index("tables_by_parent", "parent"),
)

# Who sits at each table that is unfinished or has an owner, for the arbiters that do not have it in memory.
seats = Table(
    "seats",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("jid", Text, primary_key=True),
    Index("seats_by_player", "jid"),
)

games = Table(
    "games",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("rules", Integer, nullable=False),  # The version of the game's rules that it was played under.
    Column("setup", Document, nullable=False),
    Column("players", Document, nullable=False),  # By seat, the address of whoever was dealt in.
    Column("first_seq", BigInteger, nullable=False),  # The table's `seq` at the deal. The game's actions come after it.
    Column("started_at", Double, nullable=False),
    Column("start_time", Double, nullable=False),
    Column("ended_at", Double),
    Column("outcome", Document(none_as_null=True)),
)

actions = Table(
    "actions",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("kind", Text, nullable=False),  # "action", "aside", or "undone" by a takeback.
    Column("seat", Integer, nullable=False),
    Column("action", Text, nullable=False),
    Column("hall_time", Double, nullable=False),
    Column("clock", Double),  # The seconds in the seat's bank afterwards.
    Column("request", Text),  # A digest of the request, to know a repeat after a restart. Null for a timeout.
    Column("lag", Double),  # The latest round trip to the mover that had been measured, in seconds. Null if none had.
    ForeignKeyConstraint(["table_id", "number"], ["games.table_id", "games.number"]),
    sqlite_with_rowid=False,
)

# A row for each game that has ended. The module `finished_games` writes and reads this table and the next.
finished_games = Table(
    "finished_games",
    metadata,
    Column("arbiter", Text, primary_key=True),  # The one that committed the row. Empty if a migration added it.
    Column("serial", BigInteger, primary_key=True),  # Counts that arbiter's rows, from 1.
    Column("table_id", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("ended_at", Double, nullable=False),
    ForeignKeyConstraint(["table_id", "number"], ["games.table_id", "games.number"]),
    sqlite_with_rowid=False,
)

# How far each reader has come in `finished_games`. A reader, in whichever component, writes only its own rows.
finished_game_cursors = Table(
    "finished_game_cursors",
    metadata,
    Column("reader", Text, primary_key=True),
    Column("arbiter", Text, primary_key=True),
    Column("serial", BigInteger, nullable=False),  # Of the last row that the reader has taken.
)

profiles = Table(
    "profiles",
    metadata,
    Column("jid", Text, primary_key=True),
    Column("bot", Boolean, nullable=False),
    Column("chips", BigInteger),  # In the wallet. Null until the starting grant.
    Column("topped_up_at", Double),
    Column("preferences", Document, nullable=False),
    CheckConstraint("chips >= 0", name="no_overdraft"),
)

guest_names = Table(
    "guest_names",
    metadata,
    Column("jid", Text, primary_key=True),
    Column("name", Text, nullable=False),  # Without the mark of a guest.
    Column("chosen_at", Double, nullable=False),
)

# Someone who has always read the hall's own language has no row.
languages = Table(
    "languages",
    metadata,
    Column("jid", Text, primary_key=True),
    Column("chosen", Text),  # The code that they gave to `language`.
    Column("heard", Text),  # The one that their client last asked for.
)

# The wallets that an arbiter has reserved, so that no other takes chips from them at the same time.
holds = Table(
    "holds",
    metadata,
    Column("jid", Text, primary_key=True),
    Column("arbiter", Text, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("jid", Text, primary_key=True),
    Column("pool", Text, primary_key=True),  # The game, and the speed or the variant: "chess blitz".
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("rated_at", Double, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("established", Boolean, nullable=False),
    Index("ratings_by_rank", "pool", "bot", "established", "rating"),
)

# A row for each player of each game. At a table that deals on, one row sums up all their games, and `number` is 0.
results = Table(
    "results",
    metadata,
    Column("jid", Text, primary_key=True),
    Column("table_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("ended_at", Double, nullable=False),
    Column("game", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("opponent", Text),
    Column("score", Double),  # 1, ½ or 0, or the chips won. Null for an aborted game.
    Column("pool", Text),  # This and the next two are null for a casual game.
    Column("rating", Integer),
    Column("change", Integer),
    Index("results_by_time", "jid", "ended_at"),
)

# A row for each rated game whose effect on a player's rating an administrator has undone.
refunds = Table(
    "refunds",
    metadata,
    Column("jid", Text, primary_key=True),
    Column("table_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("made_at", Double, nullable=False),
    Column("points", Integer, nullable=False),  # Negative for a game in which they had gained.
    Column("told", Boolean, nullable=False),
)

transfers = Table(
    "transfers",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("made_at", Double, nullable=False),
    Column("source", Text, nullable=False),
    Column("target", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("reason", Text, nullable=False),
)

# Written by the lobby's arbiter. The owner of a freezeout that has started writes its standings and its end.

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("organiser", Text, nullable=False),
    Column("name", Text),  # The organiser's own words.
    Column("title", Text, nullable=False),  # Its format and game, in English.
    Column("format", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("club", Text),
    Column("private", Boolean, nullable=False),
    Column("plan", Document, nullable=False),  # Without the name.
    Column("terms", Document, nullable=False),
    Column("status", Text, nullable=False),  # "waiting", "playing" or "finished".
    Column("paused", Boolean, nullable=False),
    Column("cancelled", Boolean, nullable=False),
    Column("round", Integer, nullable=False),
    Column("rounds", Integer),
    Column("made_at", Double, nullable=False),
    Column("starts_at", Double),  # Null if it starts on the organiser's word.
    Column("started_at", Double),
    Column("ended_at", Double),
    Column("due_time", Double),  # The end of a break or of an arena, in the hall time of the lobby's arbiter.
    Column("due_at", Double),  # When the next round or the end is expected.
    Column("series", Text),  # For a weekly one, the id of the first.
    Column("state", Document, nullable=False),  # What else its format or its schedule keeps.
    Index("tournaments_by_status", "status", "ended_at"),
    Index("tournaments_by_club", "club"),
    Index("tournaments_by_organiser", "organiser"),
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("number", Integer, primary_key=True),  # In the order of entry.
    Column("jid", Text, nullable=False),
    Column("contact", Document(none_as_null=True)),  # The device that they last used, and how. Null after the end.
    Column("rating", Integer),
    Column("bot", Boolean, nullable=False),
    Column("joined_at", Double, nullable=False),
    Column("seed", Integer, nullable=False),  # 0 until the start.
    Column("first_round", Integer, nullable=False),
    Column("status", Text, nullable=False),  # "in", "withdrawn", "removed" or "out".
    Column("rank", Integer, nullable=False),  # 0 until they are ranked.
    Column("points", Double, nullable=False),
    Column("tiebreaks", Document, nullable=False),
    Column("prize", BigInteger),  # Null in a tournament with no fee.
    Column("facts", Document, nullable=False),  # What else the format shows, such as a streak or a stack.
    Index("entrants_by_player", "jid"),
)

barred_entrants = Table(  # Those who were removed before the start, until the tournament has finished.
    "barred_entrants",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("jid", Text, primary_key=True),
)

pairings = Table(
    "pairings",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("board", Integer, primary_key=True),
    Column("leg", Integer, primary_key=True),  # Counts the games of a match.
    Column("first", Integer, nullable=False),  # The number of the entrant in the first seat.
    Column("second", Integer),  # Null for a round without a game.
    Column("result", Text),  # Null until the game has ended.
    Column("draw_odds", Integer),  # The entrant who wins the match if this game is drawn.
    Column("table_id", Text),
    Column("corrected", Boolean, nullable=False),
    Column("facts", Document, nullable=False),
    Index("pairings_by_table", "table_id", unique=True),
)

freezeouts = Table(
    "freezeouts",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("owner", Text),  # The arbiter that has it, and all its tables.
    Column("shift", Double, nullable=False),  # As a table's.
    Column("state", Document, nullable=False),
)

clubs = Table(
    "clubs",
    metadata,
    Column("name", Text, primary_key=True),
    Column("about", Text),
    Column("admission", Text, nullable=False),  # "open", "approval" or "link".
    Column("secret", Text, nullable=False),  # Of its link.
    Column("made_at", Double, nullable=False),
    Column("closed_at", Double),
)

club_seasons = Table(
    "club_seasons",
    metadata,
    Column("club", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("began_at", Double, nullable=False),  # It ends when the next begins.
)

club_members = Table(
    "club_members",
    metadata,
    Column("club", Text, primary_key=True),
    Column("jid", Text, primary_key=True),
    Column("role", Text, nullable=False),  # "leader", "member", "applicant" or "removed".
    Column("joined_at", Double, nullable=False),
    Index("club_members_by_player", "jid"),
)

# Written by the lobby's arbiter, for OMEMO.

encrypted_players = Table(
    "encrypted_players",
    metadata,
    Column("jid", Text, primary_key=True),  # Someone whose latest message to the hall was encrypted.
    Column("since_at", Double, nullable=False),
)

omemo_identity = Table(
    "omemo_identity",
    metadata,
    Column("device", Integer, primary_key=True, autoincrement=False),  # The hall's device id. There is one row.
    Column("fingerprint", Text, nullable=False),  # Its public identity key, as 64 hexadecimal digits.
    Column("secrets", Document, nullable=False),
)

omemo_pre_keys = Table(
    "omemo_pre_keys",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("secret", Text, nullable=False),
    Column("public", Text, nullable=False),
    Column("used_at", Double),  # Null while it is offered.
)

omemo_sessions = Table(
    "omemo_sessions",
    metadata,
    Column("jid", Text, primary_key=True),
    Column("state", Document, nullable=False),  # The account's devices, each with its ratchet. A restore deletes these.
)

# Written by the review process. The arbiters and web add the rows that people ask for.

reviews = Table(
    "reviews",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("status", Text, nullable=False),  # "waiting", "done", "failed" or "no-engine".
    Column("origin", Text, nullable=False),  # "chat", "web", or "log" if nobody has asked for it.
    Column("queued_at", Double, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("reason", Document(none_as_null=True)),  # The game's words on the engine that it lacks.
    Column("review", Document(none_as_null=True)),  # What `Game.review` returned. Null until it is done.
    ForeignKeyConstraint(["table_id", "number"], ["games.table_id", "games.number"]),
    Index("reviews_by_status", "status", "origin", "queued_at"),
)
