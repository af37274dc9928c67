"""Charges an account for the stanzas that it makes a room send, since the XMPP server must route each of them.

A join or a line is one stanza for its sender, and may be hundreds for the room. One that is begun with some budget left
is carried out in full, so no room is too large to join or to talk in.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from components.runtime.allowances import Allowance, Allowances
from components.runtime.xmpp.connection import Send
from components.runtime.xmpp.sizes import stanza_size
from tablehall import Text
from tablehall.wire.xml import Encoded, Xml

JOIN_BYTES = Allowance.of(
    "join-bytes", Text.in_context("too many", "joins of busy rooms"), account=1536 << 10, domain=16 << 20, seconds=30
)
TALK_BYTES = Allowance.of(
    "talk-bytes", Text.in_context("too many", "lines to so many people"), account=4 << 20, domain=32 << 20, seconds=40
)
LEAST_BYTES = 1 << 10
"""What a smaller stanza counts as, because routing it costs the server more than its bytes do."""
FREE_TALK_BYTES = 16 << 10
"""A line whose copies come to no more is limited only by the number of lines."""


class FanOut:
    """Sends the rooms' stanzas, and charges each join and each line of talk for the bytes that it causes."""

    def __init__(self, limits: Allowances, send: Send) -> None:
        self._limits, self._send = limits, send
        self._join_costs: list[int] | None = None

    def send(self, stanza: Xml | Encoded) -> None:
        """Sends what a room sends, and notes it if a join is being charged for."""
        if self._join_costs is not None:
            self._join_costs.append(_cost(stanza))
        self._send(stanza)

    def check_join(self, device: str) -> None:
        """Raises a `Refusal` if the account has used up its budget for joins and changes of nick."""
        self._limits.check(*self._limits.charges(JOIN_BYTES, device))

    @contextmanager
    def charging_join(self, device: str) -> Iterator[None]:
        """Charges for what the block sends, which is a device's join, change of nick or exit."""
        costs: list[int] = []
        self._join_costs = costs
        try:
            yield
        finally:
            self._join_costs = None
        for rate, who in self._limits.charges(JOIN_BYTES, device):
            self._limits.overdraw(rate, who, sum(costs))

    def charge_talk(self, device: str, stanza: Xml, listeners: int, *, is_playing: bool) -> None:
        """Charges for a line's copies, or raises a `Refusal`. What others have used never silences a player."""
        if (cost := listeners * _cost(stanza)) > FREE_TALK_BYTES:
            charges = self._limits.charges(TALK_BYTES, device)[: 1 if is_playing else None]
            self._limits.check(*charges)
            for rate, who in charges:
                self._limits.overdraw(rate, who, cost)


def _cost(stanza: Xml | Encoded) -> int:
    return max(LEAST_BYTES, len(stanza) if isinstance(stanza, bytes) else stanza_size(stanza))
