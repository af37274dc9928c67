"""The devices that are online, and how long each has gone without a sign of life."""

from collections.abc import Iterable, Iterator

PAGE_CHARACTERS = 30_000  # Even if all of them need escaping, a page is within the servers' limits on a stanza.


class Devices:
    """The full JIDs that are online. Each costs only a dictionary entry, because there may be 400,000 of them."""

    def __init__(self, jids: Iterable[str] = (), declining: Iterable[str] = ()) -> None:
        self._unanswered = dict.fromkeys(jids, 0)
        self.declining = {jid for jid in declining if jid in self}
        """Those that send pings back with an error even while they are there."""

    @property
    def size(self) -> int:
        return len(self._unanswered)

    def __contains__(self, jid: str) -> bool:
        return jid in self._unanswered

    def __iter__(self) -> Iterator[str]:
        return iter(self._unanswered)

    def mark_present(self, jid: str) -> None:
        """Adds a device, or records a sign of life from one that is there."""
        self._unanswered[jid] = 0

    def remove(self, jid: str) -> None:
        del self._unanswered[jid]

    def unanswered(self, jid: str) -> int:
        """How many of the pings since the device's last sign of life have been counted."""
        return self._unanswered.get(jid, 0)

    def count_ping(self, jid: str) -> None:
        self._unanswered[jid] += 1

    def pages(self) -> Iterator[list[str]]:
        """Yields the devices in pages that each fit a stanza. There is always at least one page, even if empty.

        A device that has logged out by the time that its page is taken is left out. So logins and logouts may be
        published between the pages.
        """
        page: list[str] = []
        size = 0
        for jid in list(self):
            if jid in self:
                page.append(jid)
                size += len(jid)
            if size >= PAGE_CHARACTERS:
                yield page
                page, size = [], 0
        yield page
