"""The devices that are online, and the pings that find those that have gone without logging out.

Nothing announces the death of a remote server, or a logout while login was down. Nor does a device that was only seen
typing a command ever send us `unavailable`. So every device is pinged in turn.
"""

from collections.abc import Callable, Iterable, Iterator

PINGS_A_SECOND = 500
TRIES = 3
TIMEOUT_SECONDS = 20
PAUSE_SECONDS = 300
PAGE_CHARACTERS = 30_000  # Even if all of them need escaping, a page is within the servers' limits on a stanza.


class Devices:
    """The full JIDs that are online. Each costs only a dictionary entry, because there may be 400,000 of them."""

    def __init__(self, jids: Iterable[str] = ()) -> None:
        self._unanswered = dict.fromkeys(jids, False)

    @property
    def size(self) -> int:
        return len(self._unanswered)

    def __contains__(self, jid: str) -> bool:
        return jid in self._unanswered

    def mark_present(self, jid: str) -> None:
        """Adds a device, or records a sign of life from one that is there."""
        self._unanswered[jid] = False

    def remove(self, jid: str) -> None:
        del self._unanswered[jid]

    def is_unanswered(self, jid: str) -> bool:
        """Whether the device has been pinged, and has given no sign of life since."""
        return self._unanswered.get(jid, False)

    def pages(self) -> Iterator[list[str]]:
        """Yields the devices in pages that each fit a stanza. There is always at least one page, even if empty.

        A device that has logged out by the time that its page is taken is left out. So logins and logouts may be
        published between the pages.
        """
        page: list[str] = []
        size = 0
        for jid in list(self._unanswered):
            if jid in self:
                page.append(jid)
                size += len(jid)
            if size >= PAGE_CHARACTERS:
                yield page
                page, size = [], 0
        yield page

    def ping_in_rounds(self, ping: Callable[[str], None], give_up: Callable[[str], None]) -> Iterator[object]:
        """Pings every device, in rounds that never end. Each step of the iterator does one second's work.

        A device that leaves `TRIES` pings unanswered is passed to `give_up`.
        """

        def ask(jid: str) -> None:
            self._unanswered[jid] = True
            ping(jid)

        while True:
            yield from _paced(list(self._unanswered), self.__contains__, ask)
            for step in (*[ask] * (TRIES - 1), give_up):
                yield from range(TIMEOUT_SECONDS)
                yield from _paced(list(filter(self.is_unanswered, self._unanswered)), self.is_unanswered, step)
            yield from range(PAUSE_SECONDS)


def _paced(jids: list[str], still_due: Callable[[str], bool], step: Callable[[str], None]) -> Iterator[None]:
    """Calls `step` for each device that is still due, and yields after every `PINGS_A_SECOND` of the list."""
    for first in range(0, len(jids), PINGS_A_SECOND):
        for jid in filter(still_due, jids[first : first + PINGS_A_SECOND]):
            step(jid)
        yield
