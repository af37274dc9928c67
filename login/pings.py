"""The pings that find the devices that have gone without logging out.

Nothing announces the death of a remote server, or a logout while login was down. Nor does a device that was only seen
typing a command ever send us `unavailable`. So every device is pinged in turn, and one in a live game more often.

Silence proves little: a sleeping phone's session lives on for ten minutes, and its pings only queue (XEP-0198). Nor
does an error by itself: a client that lacks ping, or hides from strangers, sends the same one as the server of a device
that has gone (XEP-0199). So each device gets a first ping as it logs in, which tells whether it declines them.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from components.runtime.xmpp.stanza import Stanza, new_id
from login.devices import Devices
from tablehall.seconds import DAY
from tablehall.wire.protocol import error_condition

PINGS_A_SECOND = 500  # Of each kind: first pings, those in live games, and those of the rounds.
PAUSE_SECONDS = 300
SILENT_ROUNDS = 4
DECLINED_ROUNDS = DAY // PAUSE_SECONDS

_FIRST = "first-"
_UNREACHABLE = ("remote-server-not-found", "remote-server-timeout", "recipient-unavailable")


@dataclass(eq=False)
class Pings:
    devices: Devices
    send: Callable[[str, str], None]
    """Is given a device, and the id with which to ping it."""
    log_out: Callable[[str], None]
    set_declining: Callable[[str, bool], None]
    _rounds: Iterator[object] | None = None
    _watched: dict[str, None] = field(default_factory=dict)
    """The devices in live games whose pings are due, the longest due first."""
    _first_pings: int = 0
    """How many first pings have been sent in this second."""

    def set_connected(self, connected: bool) -> None:
        """Stops the pings while no answer could arrive. On reconnecting they start afresh, and no silence counts."""
        self._rounds = self._ping_in_rounds() if connected else None
        for jid in self.devices if connected else ():
            self.devices.mark_present(jid)

    def send_first(self, jid: str) -> None:
        """Sends the first ping to a device that has just logged in. Past the rate, it is assumed to answer pings."""
        if self._first_pings < PINGS_A_SECOND:
            self._first_pings += 1
            self.send(jid, _FIRST + new_id())

    def watch(self, jids: Iterable[str]) -> None:
        """Queues a ping for each of these playing devices. For one that declines pings, play is a sign of life."""
        for jid in jids:
            if jid in self.devices.declining:
                self.devices.mark_present(jid)
            if jid in self.devices:
                self._watched[jid] = None

    def tick(self) -> None:
        """Sends the pings that are due in this second."""
        if self._rounds is None:
            return
        self._first_pings = 0
        for jid in list(islice(self._watched, PINGS_A_SECOND)):
            del self._watched[jid]
            if jid in self.devices:
                if not self.devices.unanswered(jid):  # Counting more would log a silent device out too soon.
                    self.devices.count_ping(jid)
                self.send(jid, new_id())
        next(self._rounds)

    def hear(self, answer: Stanza) -> None:
        """Reads the answer to a ping."""
        jid, condition = answer.sender, error_condition(answer.xml) if answer.type == "error" else None
        if jid not in self.devices:
            return
        if condition in (None, "feature-not-implemented"):  # Only the client itself says that.
            self.devices.mark_present(jid)
            self.set_declining(jid, False)
        elif answer.id.startswith(_FIRST):
            if condition in _UNREACHABLE:
                self.log_out(jid)
            else:
                self.set_declining(jid, True)
        elif self.devices.unanswered(jid) and (condition in _UNREACHABLE or jid not in self.devices.declining):
            self.log_out(jid)

    def _ping_in_rounds(self) -> Iterator[object]:
        """Pings every device, in rounds that never end. Each step of the iterator takes one second."""
        while True:
            jids = list(self.devices)
            for first in range(0, len(jids), PINGS_A_SECOND):
                for jid in filter(self.devices.__contains__, jids[first : first + PINGS_A_SECOND]):
                    self._ping_or_give_up(jid)
                yield None
            jids.clear()
            yield from range(PAUSE_SECONDS)

    def _ping_or_give_up(self, jid: str) -> None:
        if self.devices.unanswered(jid) >= (DECLINED_ROUNDS if jid in self.devices.declining else SILENT_ROUNDS):
            self.log_out(jid)
        else:
            self.devices.count_ping(jid)
            self.send(jid, new_id())
