"""Gathers all the evidence on one account. It only reads, so a `Worker` does it and no move waits."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from arbiter.fair_play import chip_flow, engine_use, history, move_times, opponents
from arbiter.fair_play.findings import Section
from components.runtime.db.schema import profiles
from tablehall import Json, Text

CAUTION = Text(
    "This is evidence, and no verdict. A strong player can earn a mark honestly, and so can friends who often play. "
    "Look at the games, and hear the person, before you act."
)
BLIND_SPOTS = Text(
    "It cannot see an engine that is asked only now and then, a weakened engine, an engine in a variant, "
    "help from another person, one person with several accounts, "
    "or poker players who share their cards or use a solver."
)


def gather(connection: Connection, jid: str, page: int, house: Collection[str]) -> Json:
    """A page of evidence. On the engine and the times, each page has an earlier set of games. The rest is the same."""
    played, skipped = history.latest(connection, jid, house), (page - 1) * history.GAMES_IN_A_SET
    none = [Section("engine", Text("Likeness to an engine"), [engine_use.NO_GAMES])]
    sections = [
        *(list(engine_use.examine(connection, jid, played, skipped, house)) or none),
        move_times.examine(connection, played, skipped),
        opponents.examine(played),
        chip_flow.examine(connection, jid, played, house),
    ]
    return {
        "jid": jid,
        "bot": jid in house or bool(connection.scalar(select(profiles.c.bot).where(profiles.c.jid == jid))),
        "marks": list(dict.fromkeys(section.key for section in sections if section.marked)),
        "sections": [section.as_json() for section in sections],
        "caution": CAUTION,
        "blind_spots": BLIND_SPOTS,
        "more": any(section.facts.get("more") for section in sections),
    }
