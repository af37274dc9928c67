"""Makes sure that a player's way to the table is open, just before their time runs out.

The watch needs seconds to notice that rooms or the lobby has died, and a flag could fall in them. So the clocks
stand still while each sibling on the way is pinged. For one that lives, that takes about a millisecond.
"""

from collections.abc import Callable, Iterable

from arbiter.store.hall_time import HallTime
from components.runtime.xmpp.stanza import Stanza, new_id
from tablehall.wire.protocol import PING
from tablehall.wire.xml import Xml, element

LEAD_SECONDS = 0.25  # Several ticks, so that the look is not due together with the deadline.
PATIENCE_SECONDS = 6  # By then the watch has noticed a death, and the guide has taken over.


class RouteProbe:
    def __init__(self, jid: str, time: HallTime, send_now: Callable[[Xml], None]) -> None:
        self._jid, self._time, self._send_now = jid, time, send_now
        self._awaited: dict[str, float] = {}

    def look(self, siblings: Iterable[str]) -> None:
        for sibling in siblings:
            self._time.hold(PATIENCE_SECONDS)
            self._awaited[sibling] = self._time.monotonic() + PATIENCE_SECONDS
            ping = element("ping", xmlns=PING)
            self._send_now(element("iq", ping, type="get", id=new_id(), from_=self._jid, to=sibling))

    def awaits(self, answer: Stanza) -> bool:
        return answer.type == "result" and answer.sender in self._awaited

    def hear(self, answer: Stanza) -> None:
        del self._awaited[answer.sender]
        if all(until <= self._time.monotonic() for until in self._awaited.values()):
            self._time.release()
