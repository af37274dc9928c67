"""A source of chance that remembers its draws, so that a deal can be made again with one of them changed.

Changing a draw, and not the setup, needs no knowledge of the game, and gives only setups that it could deal itself.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

_FRACTIONS = 2**53
_WIDE = 10**6


class Draw(NamedTuple):
    """A number from 0 up to, but not including, `bound`."""

    value: int
    bound: int

    @property
    def is_seed(self) -> bool:
        return self.bound >= _WIDE and self.bound != _FRACTIONS

    def changed(self, random: Random) -> "Draw":
        return Draw((self.value + random.randrange(1, self.bound)) % self.bound, self.bound)

    def spellings(self) -> list[str]:
        """The ways in which a game might write this draw, if it is large enough to be a seed."""
        if self.value < _WIDE // 10:
            return []
        as_bytes = self.value.to_bytes(((self.bound - 1).bit_length() + 7) // 8, "little")
        return [*map(str, (self.value, self.value + 1, self.value / _FRACTIONS)), f"{self.value:x}", as_bytes.hex()]


class Chance(Random):
    """Gives the draws of `script` wherever they fit what is asked for, and otherwise draws from `source`."""

    def __init__(self, source: Random, script: Sequence[Draw] = ()) -> None:
        super().__init__(0)
        self.draws: list[Draw] = []
        self._source, self._script = source, script

    def random(self) -> float:
        return self._randbelow(_FRACTIONS) / _FRACTIONS

    def getrandbits(self, k: int, /) -> int:
        return self._randbelow(1 << k)

    def _randbelow(self, bound: int) -> int:
        """`Random` makes each choice and each swap of a shuffle by one call of this."""
        due = self._script[len(self.draws) :][:1]
        value = due[0].value if due and due[0].bound == bound else self._source.randrange(bound)
        self.draws.append(Draw(value, bound))
        return value
