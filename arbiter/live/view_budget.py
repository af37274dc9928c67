"""Charges a request for the bytes of the views that it makes the hall send, once they are large.

A poker hand's view holds all its actions, and each action sends it to every seat. So a hand of hundreds of raises costs
the arbiter and the XMPP server fifty times what a move does.
"""

from dataclasses import dataclass, field

from arbiter.outbound.outbox import Rendered
from arbiter.table import Table
from components.runtime.allowances import Allowance, Allowances
from components.runtime.rate_limits import Charge
from tablehall import Text
from tablehall.wire.protocol import write_view

VIEW_BYTES = Allowance.of(
    "view-bytes",
    Text.in_context("too many", "requests in a very long game or at a full table"),
    account=1280 << 10,
    domain=10 << 20,
    seconds=5,
)
FREE_BYTES = 16 << 10
"""Of each request. Those that cost no more are limited by their number."""
SURELY_FREE_CHARACTERS = FREE_BYTES // 2
"""Of the updates for one change. They may be only half of what is sent, since the mover's own can go in a result."""


@dataclass(eq=False)
class ViewBudget:
    limits: Allowances
    _costly: set[str] = field(default_factory=set)
    """The tables whose last change was charged for."""

    def check_change(self, table: Table, player: str) -> None:
        """Raises a `Refusal` if changes of this table are costly, and the player has used up their own budget."""
        if table.id in self._costly:
            self.limits.check(*self._charges(table, player))

    def charge_change(self, table: Table, updates: Rendered) -> None:
        """Charges whoever has changed a table for a view to each seat. Spectators cost them nothing."""
        is_large = sum(map(len, updates)) > SURELY_FREE_CHARACTERS
        if is_large and (size := _size(table) * len(table.players)) > FREE_BYTES:
            self._costly.add(table.id)
            if table.unsaved.by is not None and (player := table.seats[table.unsaved.by]):
                self._overdraw(self._charges(table, player.jid), size)
        elif updates:
            self._costly.discard(table.id)

    def charge_view(self, table: Table, player: str) -> None:
        """Charges someone who has asked to be shown a table, or raises a `Refusal`."""
        if (charges := self._charges(table, player)) and (size := _size(table)) > FREE_BYTES:
            self.limits.check(*charges)
            self._overdraw(charges, size)

    def forget(self, table: str) -> None:
        self._costly.discard(table)

    def _charges(self, table: Table, player: str) -> list[Charge]:
        """What others have used never refuses someone who sits at the table, where a clock may be running."""
        charges = self.limits.charges(VIEW_BYTES, player)
        return charges if table.seat_of(player) is None else charges[:1]

    def _overdraw(self, charges: list[Charge], size: int) -> None:
        for rate, who in charges:
            self.limits.overdraw(rate, who, size - FREE_BYTES)


def _size(table: Table) -> int:
    return len(write_view(table.play.position.view(None))) if table.play else 0
