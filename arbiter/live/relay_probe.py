"""Checks, just before a player's time runs out, that the components which pass on their words are alive.

Failover needs seconds to notice that rooms or the lobby has died, and a flag could fall meanwhile. So the clocks stand
still while each such component is pinged. One that lives answers in about a millisecond.
"""

from collections.abc import Iterable

from arbiter.outbound.message_types import Ping
from arbiter.outbound.outbox import Outbox
from arbiter.store.hall_time import HallTime
from components.runtime.xmpp.stanza import Stanza, new_id

LEAD_SECONDS = 0.25  # Several ticks, so that the probe is not due together with the deadline.
PATIENCE_SECONDS = 6  # After this long, failover has noticed a dead component and rerouted its players.


class RelayProbe:
    def __init__(self, arbiter: str, time: HallTime, outbox: Outbox) -> None:
        self._arbiter, self._time, self._outbox = arbiter, time, outbox
        self._awaited: dict[str, float] = {}

    def probe(self, siblings: Iterable[str]) -> None:
        """Pings these components, and stops hall time until all have answered or `PATIENCE_SECONDS` have passed."""
        for sibling in siblings:
            self._time.hold(PATIENCE_SECONDS)
            self._awaited[sibling] = self._time.monotonic() + PATIENCE_SECONDS
            self._outbox.send_now(Ping(sibling, self._arbiter, new_id()))

    def awaits(self, answer: Stanza) -> bool:
        return answer.type == "result" and answer.sender in self._awaited

    def hear(self, answer: Stanza) -> None:
        del self._awaited[answer.sender]
        if all(until <= self._time.monotonic() for until in self._awaited.values()):
            self._time.release()
