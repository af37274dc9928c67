"""How even an account's move times are. People think long over some moves, and someone who copies an engine may not."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median

from sqlalchemy import Connection, select

from arbiter.fair_play.findings import Finding, Section
from arbiter.fair_play.history import GAMES_IN_A_SET, Played
from components.runtime.db.schema import actions
from tablehall import Text

OPENING_MOVES, FEWEST_MOVES, FEWEST_GAMES = 8, 10, 5
LEAST_SECONDS = 2
"""In faster play, a move's time tells of the mouse and the network, and not of thought."""
NEAR = 1.5
USUAL_PERCENT, MARKED_PERCENT = 30, 65


def evenness(seconds: Sequence[float]) -> float | None:
    """The percentage of one side's moves after the opening that took about its median time. None if it says little."""
    timed = seconds[OPENING_MOVES:]
    if len(timed) < FEWEST_MOVES or (usual := median(timed)) < LEAST_SECONDS:
        return None
    return 100 * fmean(usual / NEAR <= one <= usual * NEAR for one in timed)


def examine(connection: Connection, history: Sequence[Played], skipped: int) -> Section:
    """The section on move times, from the latest set of live games after `skipped` of them."""
    live = [game for game in history if game.shows_skill and game.terms.speed != "correspondence"]
    measured = (evenness(_seconds(connection, game)) for game in live[skipped : skipped + GAMES_IN_A_SET])
    if shares := [share for share in measured if share is not None]:
        percent = round(fmean(shares))
        note = Text.plural(
            "In {count} game, {percent}% of the moves took about the same time. For people {usual}% is usual.",
            "In {count} games, {percent}% of the moves took about the same time. For people {usual}% is usual.",
            len(shares),
            percent=percent,
            usual=USUAL_PERCENT,
        )
        is_marked = len(shares) >= FEWEST_GAMES and percent >= MARKED_PERCENT
        finding = Finding(note, is_marked, {"games": len(shares), "evenness": percent})
    else:
        finding = Finding(Text("No game with a clock was long and slow enough to tell."))
    return Section("times", Text("Move times"), [finding], {"more": len(live) > skipped + GAMES_IN_A_SET})


def _seconds(connection: Connection, game: Played) -> list[float]:
    """The seconds that each of the account's moves took. They are in hall time, so an outage does not count."""
    logged = actions.c.table_id == game.key.table, actions.c.number == game.key.number, actions.c.kind == "action"
    rows = connection.execute(select(actions.c.seat, actions.c.hall_time).where(*logged).order_by(actions.c.seq)).all()
    return [
        max(0, row.hall_time - before.hall_time)
        for before, row in pairwise([*rows[:1], *rows])
        if row.seat == game.seat
    ]
