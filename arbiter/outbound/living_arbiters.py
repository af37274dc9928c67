"""The hall's arbiters: which there are, which of them are alive, and which is to take a table that has no owner."""

from collections.abc import Sequence
from hashlib import blake2b


class Arbiters:
    def __init__(self, us: str, arbiters: Sequence[str], keepers: Sequence[str]) -> None:
        """`keepers` are the arbiters to which this one gives the tables that it opens or finds unowned."""
        self._us, self._keepers = us, keepers
        self.others = tuple(arbiter for arbiter in arbiters if arbiter != us)
        self.living: set[str] = set()
        """The other arbiters that were alive when failover last looked."""

    @property
    def living_keepers(self) -> list[str]:
        return [keeper for keeper in self._keepers if keeper == self._us or keeper in self.living]

    def keeper_for(self, table: str) -> str:
        """The arbiter that is to claim a table with no owner. An arbiter's death moves only that arbiter's share."""
        candidates = self.living_keepers or self._keepers
        return max(candidates, key=lambda jid: blake2b(f"{table} {jid}".encode(), digest_size=8).digest())
