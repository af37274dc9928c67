"""The recent messages that a room shows to those who join. It keeps only bodies, and never a seat's private view."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self
from xml.etree.ElementTree import Element

from components.rooms.occupant import Occupant
from components.runtime.xmpp.message_text import DELAY, read_stamp
from components.runtime.xmpp.room_notes import tournament_of
from components.runtime.xmpp.sizes import stanza_size
from tablehall.wire.protocol import MUC
from tablehall.wire.xml import Xml, element

MOST_MESSAGES = 20
MOST_BYTES = 32 << 10  # Each join is charged for its history, so others must not be able to inflate that.
KEPT_SECONDS = 3600
MOST_KEPT = 300


@dataclass(slots=True, eq=False)
class RoomMessage:
    """One thing said in a room: an occupant's talk, or the public text of an update."""

    speaker: Occupant
    device: str | None
    """The device that sent it, which has had it reflected and must not get it again. None for the arbiter."""
    id: str
    text: str
    said_at: float
    replaces: str | None = None
    held_from: frozenset[str] = frozenset()
    """The accounts that may not see it yet."""
    language: str | None = None
    """An update's language. Someone who reads another language is not shown this update in the history."""


def write_delay(room: str, at: float) -> Xml:
    """The stamp (XEP-0203) for a message that was said at the Unix time `at`, and is delivered later."""
    stamp = datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return element("delay", xmlns=DELAY, from_=room, stamp=stamp)


@dataclass(frozen=True, slots=True)
class HistoryRequest:
    """How much history a newcomer asks for (XEP-0045 §7.2.14). A malformed limit is no limit."""

    stanzas: int = MOST_MESSAGES
    characters: int | None = None
    since: float = 0
    language: str | None = None
    """The language that the newcomer reads. None until the arbiter has admitted them."""

    @classmethod
    def read(cls, presence: Element, now: float) -> Self:
        """The limits in a join's presence. `now` is Unix time."""
        if (history := presence.find(f"{{{MUC}}}x/{{{MUC}}}history")) is None:
            return cls()
        counts = {name: int(text) for name, text in history.items() if text.isdecimal() and len(text) < 20}
        since = max(read_stamp(history.get("since", "")) or 0, now - counts.get("seconds", now))
        return cls(counts.get("maxstanzas", MOST_MESSAGES), counts.get("maxchars"), since)

    def trim(self, stanzas: list[Xml]) -> list[Xml]:
        """The latest stanzas that fit the limits. The limit on characters counts whole stanzas, with their markup."""
        kept = stanzas[-self.stanzas :] if self.stanzas else []
        while self.characters is not None and sum(map(len, kept)) > self.characters:
            del kept[0]
        excess = sum(map(stanza_size, kept)) - MOST_BYTES
        while excess > 0:
            excess -= stanza_size(kept.pop(0))
        return kept


class History:
    """A room's latest `MOST_MESSAGES` messages, of which at most one is an update."""

    def __init__(self) -> None:
        self._messages: deque[RoomMessage] = deque(maxlen=MOST_MESSAGES)
        self._update: RoomMessage | None = None

    @property
    def has_messages(self) -> bool:
        return bool(self._messages)

    def add_talk(self, message: RoomMessage) -> None:
        self._messages.append(message)

    def add_update(self, message: RoomMessage) -> None:
        """Adds an update in place of the one before. Each shows the whole table, and many would crowd out the talk."""
        if self._update and self._update in self._messages:
            self._messages.remove(self._update)
        self._messages.append(message)
        self._update = message

    def messages_for(self, account: str, since: float) -> list[RoomMessage]:
        """The messages after the Unix time `since` that this account may see, oldest first."""
        return [message for message in self._messages if message.said_at > since and account not in message.held_from]


class KeptHistories:
    """The histories of tournaments' rooms that have lately emptied, as one does while all are at their boards.

    A club's is not kept, since it is for members alone and another club may take the name.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._kept: dict[str, tuple[float, History]] = {}
        """By room, with the time at which it emptied, the earliest first."""

    def keep(self, room: str, history: History) -> None:
        if tournament_of(room) and history.has_messages:
            self._kept[room] = self._clock(), history
        self._drop_old()

    def take(self, room: str) -> History:
        """The history for a room that someone enters while it is empty."""
        self._drop_old()
        return self._kept.pop(room)[1] if room in self._kept else History()

    def _drop_old(self) -> None:
        while self._kept:
            room, (emptied_at, _) = next(iter(self._kept.items()))
            if len(self._kept) <= MOST_KEPT and self._clock() - emptied_at < KEPT_SECONDS:
                return
            del self._kept[room]
