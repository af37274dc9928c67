"""Tables, of three kinds. Nothing here does I/O or reads the time, except `storage`."""

from arbiter.table.base import Table
from arbiter.table.cash import CashTable
from arbiter.table.match import Match
from arbiter.table.sit_and_go import SitAndGo
from arbiter.table.state import TableState
from arbiter.table.terms import Terms

__all__ = ["Table", "make_table"]


def make_table(id: str, terms: Terms, standing: TableState) -> Table:
    kind = Match if not terms.deals_on else SitAndGo if terms.format.prizes else CashTable
    return kind(id, terms, standing)
