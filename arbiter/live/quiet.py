"""The quiet style: which changes of a table are put into words for a player at once. The rest wait for the next."""

from arbiter.table import Table
from arbiter.table.news import News

QUIET_FROM_SEATS = 3
_ANNOUNCED = {"stakes", "pausing", "paused", "resumed", "pause-over", "removing", "removed", "new-host", "last-hand"}


def is_quiet(table: Table, seat: int, chosen: bool | None) -> bool:
    """Whether a seat's player has the quiet style. `chosen` is None if they have made no choice.

    A sit-and-go deals on to those who sit out. They hear of that only if they have asked to, and are there to read it.
    """
    if _sits_out_the_deal(table, seat) and (chosen is None or table.player(seat).gone_since is not None):
        return True
    return len(table.seats) >= QUIET_FROM_SEATS if chosen is None else chosen


def takes_part(table: Table, seat: int) -> bool:
    """Whether a seat's player was dealt into the latest game, and not only to pay the blinds while they sit out."""
    return table.is_dealt_in(seat) and not _sits_out_the_deal(table, seat)


def breaks_silence(table: Table, seat: int) -> bool:
    """Whether the change that is being made is a seat's turn, its result, or otherwise its own business."""
    if (play := table.play) is None or table.status != "playing" or is_about(table, seat):
        return True
    if table.unsaved.ended:
        return takes_part(table, seat)
    if table.waits_for(seat) and play.turns[seat].seq == table.seq:
        return True
    if (entry := table.unsaved.entry) and entry.kind == "action":
        return False
    if not table.terms.deals_on:  # Whatever is no move there is a start, an offer or an answer to one.
        return True
    return play.number == 1 if table.unsaved.dealt else table.unsaved.by == seat


def is_announcement(table: Table) -> bool:
    """Whether everyone hears of the latest change at once, whatever their style.

    They do of a host's acts at a home game, and at a match for three or more of all but a plain move.
    """
    if table.terms.is_for_many:
        return bool(table.state.news or table.state.offer)
    return bool(table.state.night) and any(isinstance(one, News) and one.kind in _ANNOUNCED for one in table.state.news)


def is_about(table: Table, seat: int, *kinds: str) -> bool:
    """Whether the latest change has news of a seat's player: of one of these kinds, if any are given."""
    theirs = (one for one in table.state.news if isinstance(one, News) and one.player == table.player(seat).jid)
    return any(not kinds or one.kind in kinds for one in theirs)


def _sits_out_the_deal(table: Table, seat: int) -> bool:
    player, play = table.player(seat), table.play
    return player.idle and play is not None and player.out_since is not None and player.out_since <= play.start.time
