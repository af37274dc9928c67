"""Keeps chat that its sender did not mean as a new command from becoming one: repeats and corrections."""

from collections import OrderedDict

from arbiter.hall.call import Call
from arbiter.store.hall_time import HallTime
from tablehall import Refusal, Text

REMEMBERED = 20_000  # Over all senders. A table's own log knows a repeated action for longer, and over a restart.
REMEMBERED_SECONDS = 600  # As long as Prosody keeps a broken stream for resumption.


class _Recent(OrderedDict[int, float]):
    """The hashes of recent messages, with their times. The oldest are dropped."""

    def add(self, key: int, now: float) -> None:
        self.setdefault(key, now)
        while len(self) > REMEMBERED or (self and next(iter(self.values())) < now - REMEMBERED_SECONDS):
            self.popitem(last=False)


class RepeatFilter:
    def __init__(self, time: HallTime) -> None:
        self._time = time
        self._seen, self._correctable = _Recent(), _Recent()

    def is_repeat(self, call: Call) -> bool:
        """Whether the same message has come before, as it does when a broken stream is resumed (XEP-0198)."""
        return bool(call.typed and call.id) and self.has_seen(call.contact.jid, call.id, call.quote or call.words)

    def has_seen(self, device: str, id: str, words: str) -> bool:
        """Notes a chat message, and returns whether it has been noted before."""
        repeat = (key := hash((device, id, words))) in self._seen
        self._seen.add(key, self._time.now())
        return repeat

    def check_correction(self, call: Call) -> None:
        """Raises a `Refusal` for a correction, unless every version before it is known to have changed nothing."""
        if call.replaces is None:
            return
        if (key := hash((call.player, call.replaces))) not in self._correctable:
            raise Refusal("stale", Text("A correction cannot undo what the hall has taken. Send it as a new message."))
        del self._correctable[key]
        call.id = call.replaces  # It now stands in for the first version, which any further one names (XEP-0308).
        call.replaces = None

    def allow_correction(self, call: Call) -> None:
        """Notes that a message has changed nothing, so that a correction of it may be tried."""
        if call.typed and call.id and call.replaces is None:
            self._correctable.add(hash((call.player, call.id)), self._time.now())
