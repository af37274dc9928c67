"""When the next order is due. It is stored, so that no run of restarts can use up an authority's rate limits."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

from pydantic import AwareDatetime, BaseModel, NonNegativeInt, ValidationError

from components.runtime.private_files import write_private

# Let's Encrypt allows five failed proofs of a name in an hour. These pauses fit in four.
PAUSES = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 15, 45, 180))
# It asks for renewal after two thirds of a certificate's life, or after half of one that is shorter than this.
SHORT_LIFE = timedelta(days=10)
_LONG_AGO = datetime.fromtimestamp(0, UTC)


class Schedule(BaseModel, frozen=True):
    """The hall's last certificate from one authority, and the orders that have failed since."""

    serial: str = ""
    """The serial number of the last certificate that the authority issued, in hexadecimal."""
    due: AwareDatetime = _LONG_AGO
    """When that certificate is to be renewed."""
    expires: AwareDatetime = _LONG_AGO
    failures: NonNegativeInt = 0
    unreached: NonNegativeInt = 0
    """How many of the latest orders in a row have not reached the authority. They are not among the `failures`."""
    reason: str = ""
    paused_until: AwareDatetime = _LONG_AGO

    @classmethod
    def read(cls, file: Path) -> Self:
        """The stored schedule. If the file is missing or damaged, an order is due at once."""
        try:
            return cls.model_validate_json(file.read_bytes())
        except (FileNotFoundError, ValidationError):
            return cls()

    def write(self, file: Path) -> None:
        write_private(file, self.model_dump_json(indent=2) + "\n")

    @classmethod
    def issued(cls, serial: str, now: datetime, expires: datetime) -> Self:
        """The schedule after a success. The life counts from `now`, since authorities backdate certificates."""
        life = expires - now
        return cls(serial=serial, due=now + life * (1 / 2 if life < SHORT_LIFE else 2 / 3), expires=expires)

    def failed(self, reason: str, now: datetime, retry_after: float = 0) -> Self:
        """The schedule after one more failure: the next pause, or as long as the authority has asked for."""
        pause = max(PAUSES[min(self.failures, len(PAUSES) - 1)], timedelta(seconds=retry_after))
        return self._paused(reason, now + pause, failures=self.failures + 1, unreached=0)

    def missed(self, reason: str, now: datetime) -> Self:
        """The schedule after an order that has not reached the authority. Only a running hall keeps this pause."""
        return self._paused(reason, now + PAUSES[min(self.unreached, len(PAUSES) - 1)], unreached=self.unreached + 1)

    def _paused(self, reason: str, until: datetime, **counts: int) -> Self:
        return self.model_copy(update={"reason": reason, "paused_until": until, **counts})
