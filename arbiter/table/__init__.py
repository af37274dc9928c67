"""A table's own rules: seats, turns, clocks, offers and chips. Nothing here does I/O, reads the time or writes XML."""

from arbiter.table.base import Table
from arbiter.table.cash import CashTable
from arbiter.table.freezeout import FreezeoutTable
from arbiter.table.home_cash import HomeCashTable
from arbiter.table.home_sit_and_go import HomeSitAndGo
from arbiter.table.idle import IdleTable
from arbiter.table.match import Match
from arbiter.table.match_for_many import MatchForMany
from arbiter.table.match_policy import Policy
from arbiter.table.night import Night
from arbiter.table.remote_summary import TableSummary
from arbiter.table.sit_and_go import SitAndGo
from arbiter.table.state import TableState
from arbiter.table.terms import Kind, Terms

__all__ = ["AnyTable", "IdleTable", "OwnTable", "Table", "TableSummary", "make_table"]

OwnTable = Table | IdleTable
"""A table of this arbiter's, whether or not its game is in memory."""
AnyTable = OwnTable | TableSummary
"""A table of this arbiter's, or the summary of another arbiter's."""

_CLASSES: dict[Kind, type[Match | CashTable | SitAndGo | FreezeoutTable]] = {
    "match": Match,
    "cash": CashTable,
    "sit-and-go": SitAndGo,
    "freezeout": FreezeoutTable,
}


def make_table(id: str, terms: Terms, state: TableState, policy: Policy, parent: str | None) -> Table:
    """A table of the kind that its terms state."""
    if state.seq == 0 and terms.is_home_game and parent is None:
        state.night = Night()
    if state.night:
        return (HomeCashTable if terms.kind == "cash" else HomeSitAndGo)(id, terms, state, policy, parent)
    if terms.is_for_many:
        return MatchForMany(id, terms, state, policy, parent)
    return _CLASSES[terms.kind](id, terms, state, policy, parent)
