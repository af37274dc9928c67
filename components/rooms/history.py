"""What a room remembers for those who come later: bodies only, and only those that all may see."""

from collections import deque
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self
from xml.etree.ElementTree import Element

from components.rooms.occupant import Occupant
from components.runtime.xmpp.message_text import DELAY, read_stamp
from tablehall.wire.protocol import MUC
from tablehall.wire.xml import Xml, element

MOST_LINES = 20


@dataclass(slots=True, eq=False)
class Line:
    speaker: Occupant
    device: str | None
    """The speaker's device, which has had its reflection. None for the arbiter."""
    id: str
    text: str
    said_at: float
    replaces: str | None = None
    held_from: frozenset[str] = frozenset()
    """The accounts that may not see it yet."""


def write_delay(room: str, at: float) -> Xml:
    stamp = datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return element("delay", xmlns=DELAY, from_=room, stamp=stamp)


@dataclass(frozen=True, slots=True)
class Wanted:
    """How much history a newcomer asks for (XEP-0045 §7.2.14). A malformed limit is no limit."""

    stanzas: int = MOST_LINES
    characters: int | None = None
    since: float = 0

    @classmethod
    def read(cls, presence: Element, now: float) -> Self:
        if (history := presence.find(f"{{{MUC}}}x/{{{MUC}}}history")) is None:
            return cls()
        counts = {name: int(text) for name, text in history.items() if text.isdecimal() and len(text) < 20}
        since = max(read_stamp(history.get("since", "")) or 0, now - counts.get("seconds", now))
        return cls(counts.get("maxstanzas", MOST_LINES), counts.get("maxchars"), since)

    def trim(self, stanzas: list[Xml]) -> list[Xml]:
        """The latest of these that fit. Characters are counted over whole stanzas."""
        kept = stanzas[-self.stanzas :] if self.stanzas else []
        while self.characters is not None and sum(map(len, kept)) > self.characters:
            del kept[0]
        return kept


class History:
    def __init__(self) -> None:
        self._lines: deque[Line] = deque(maxlen=MOST_LINES)
        self._update: Line | None = None

    def add_talk(self, line: Line) -> None:
        self._lines.append(line)

    def add_update(self, line: Line) -> None:
        """Each update shows the whole table, so it replaces the one before, and boards never crowd out the talk."""
        if self._update and self._update in self._lines:
            self._lines.remove(self._update)
        self._lines.append(line)
        self._update = line

    def lines_for(self, account: str, since: float) -> list[Line]:
        return [line for line in self._lines if line.said_at > since and account not in line.held_from]
