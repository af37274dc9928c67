"""A fast path for the commonest words of a hall: those that tell a player of a plain move in a match for two.

It takes only a change about which `UpdateText` would have nothing to decide. A test checks that people are told the
same with it as without it.
"""

from arbiter.live.status_text import turn_line
from arbiter.live.update_text import Backlog, Unsent
from arbiter.live.views import Views
from arbiter.players.profiles import Look
from tablehall import State, Text
from tablehall.wire import address


def body(views: Views, state: State, reader: str, look: Look, quiet: bool | None, unsent: Unsent) -> Text | None:
    """The body of an update that needs no label, as `UpdateText.after_change` gives it. None if it must be asked."""
    table, seat, before = views.table, state.seat, unsent.get(reader)
    if seat is None or quiet or (look != "pieces" and look != "letters"):
        return None
    if not (before and before.is_told and before.seq == state.seq - 1):
        return None
    change, kept = table.unsaved, table.state
    if change.state or not (change.entry and change.entry.kind == "action") or kept.offer or kept.news:
        return None
    if table.terms.deals_on or table.terms.own_chips or len(kept.seats) != 2:
        return None
    common = views.common_text(address.domain(reader), look)
    unsent[reader] = Backlog(state.seq, common.news, False, True)
    status = Text.joined(" ", (turn_line(table, seat, state.view, common.names), common.clocks))
    return Text.joined("\n", (*common.news, table.game.text(state.view, seat, common.names, look), status))
