"""Whom each occupant blocks, as reported by the arbiter."""

from collections import Counter
from collections.abc import Iterable

from components.runtime.xmpp.room_notes import account_hash
from tablehall.wire import address


class BlockLists:
    """Keeps an account's list while any of its devices is in a room."""

    def __init__(self) -> None:
        self._stays: Counter[str] = Counter()
        self._blocked: dict[str, frozenset[str]] = {}

    def note_entry(self, device: str) -> None:
        self._stays[address.bare(device)] += 1

    def note_exit(self, device: str) -> None:
        self._stays[account := address.bare(device)] -= 1
        if not self._stays[account]:
            del self._stays[account]
            self._blocked.pop(account, None)

    def replace(self, account: str, hashes: list[str]) -> None:
        if hashes and account in self._stays:
            self._blocked[account] = frozenset(hashes)
        else:
            self._blocked.pop(account, None)

    def listeners(self, speaker: str, devices: Iterable[str]) -> list[str]:
        """Those of the devices whose accounts do not block the speaker."""
        mark = account_hash(speaker)
        return [device for device in devices if mark not in self._blocked.get(address.bare(device), ())]
