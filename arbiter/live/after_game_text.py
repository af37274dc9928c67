"""What a reader is told that they can do once a game or their evening is over: review it, play again or replay it."""

from arbiter.table import Table
from arbiter.table.freezeout import FreezeoutTable
from arbiter.table.match import Match
from components.runtime.config.settings import Web
from tablehall import Text
from tablehall.wire import address

_TYPE_REVIEW = Text('Type "review" to see what decided the game.')
_TYPE_REMATCH = Text('Type "rematch" to play again.')


def what_next(table: Table, seat: int | None, web: Web, *, reviews: bool) -> Text | None:
    """What follows the status of a finished table: the review, the rematch or tournament, and the game's page."""
    if table.play is None or table.state.offer:
        return None
    if table.parent:  # It promises nothing, since a table does not know whether its tournament goes on.
        rematch: Text | None = Text('Type "standings {id}" for the standings.', id=table.parent)
    elif isinstance(table, Match):
        rematch = _TYPE_REMATCH if seat is not None and table.may_offer_rematch(seat) else None
    else:  # Whoever has lost a duel has no seat, and is told what a spectator is.
        rematch = Text('Either player can type "rematch".') if table.terms.duel else None
    page = Text("Replay: {url}", url=f"{web.base}/games/{table.id}/{table.play.number}")
    return Text.joined(
        " ", (_TYPE_REVIEW if reviews and seat is not None and _has_review(table) else None, rematch, page)
    )


def review_of_evening(table: Table, seat: int | None, reader: str) -> Text | None:
    """The way to their review, for a player whose evening has just ended. One who moves to another table plays on."""
    if not (table.game.reviews_evenings and table.play):
        return None
    gone = (one.jid for one in table.unsaved.departed if not (one.stack and isinstance(table, FreezeoutTable)))
    has_ended = table.status == "finished" if seat is not None else address.bare(reader) in gone
    return Text('Type "review" to look back on your hands.') if has_ended else None


def _has_review(table: Table) -> bool:
    """Whether the table's last game is one that can be reviewed, and was not aborted."""
    outcome = table.play and table.play.outcome
    return bool(outcome and outcome.scores and table.game.reviewable(table.terms.format))
