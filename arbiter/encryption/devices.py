"""One account's devices and their sessions, as they are stored. This is JSON, so a new field needs a default."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

MOST_DEVICES = 10
MOST_SESSIONS = 3  # With one device. When both sides begin one at once, messages may come in either.
REMEMBERED = 64
CROSSING_SECONDS = 60  # How long after the hall has begun a session the device may still write in an older one.
UNLISTED_SECONDS = 60  # A new device may write before the list that names it has reached its server.

Session = dict[str, Any]
"""A ratchet, as the library stores it."""


@dataclass(slots=True)
class Device:
    sessions: list[Session] = field(default_factory=list)
    """The session in which the hall writes comes first."""
    is_active: bool = True
    """Whether the hall encrypts for this device. False from when it leaves its account's list until it writes again."""
    heard_at: float = 0
    renewed_at: float = 0
    """When the hall began the current session. 0 once the device has written in it."""

    def is_being_renewed(self, now: float) -> bool:
        return now - self.renewed_at < CROSSING_SECONDS

    def renew(self, session: Session, now: float) -> None:
        """Makes a session that the hall has begun the current one."""
        self.sessions, self.renewed_at = [session, *self.sessions][:MOST_SESSIONS], now

    def hear(self, before: Session | None, after: Session, now: float) -> None:
        """Replaces a session in which the device has written. `before` is None if the device has just begun it.

        The hall answers in that session, unless a newer one is on its way: some clients then forget the older.
        """
        others = [one for one in self.sessions if one is not before]
        has_crossed = before is not None and before is not self.sessions[0] and self.is_being_renewed(now)
        others.insert(1 if has_crossed else 0, after)
        self.sessions, self.heard_at = others[:MOST_SESSIONS], now
        if not has_crossed:
            self.renewed_at = 0


@dataclass(slots=True)
class Devices:
    by_id: dict[int, Device] = field(default_factory=dict)
    listed_at: float = 0
    """When the account's list of devices was last asked for."""
    sought: list[int] = field(default_factory=list)
    """The unknown devices that the account's messages have named, and for which the list has been requested already."""
    digests: list[str] = field(default_factory=list)
    """The digests of the account's latest messages, by which a repeat is recognised."""

    @property
    def active(self) -> dict[int, Device]:
        return {id: device for id, device in self.by_id.items() if device.is_active}

    def add(self, id: int) -> Device:
        """The device with this id, which is about to get a session. A new one may replace the longest silent."""
        if id not in self.by_id and len(self.by_id) >= MOST_DEVICES:
            del self.by_id[min(self.by_id, key=lambda one: (self.by_id[one].is_active, self.by_id[one].heard_at))]
        (device := self.by_id.setdefault(id, Device())).is_active = True
        return device

    def follow(self, listed: Sequence[int], now: float) -> list[int]:
        """Applies the account's list of devices, and returns those that need a session, as many as there is room for.

        Clients add to the end of the list, so the last ones are taken.
        """
        for id, device in self.by_id.items():
            device.is_active = id in listed or now - device.heard_at < UNLISTED_SECONDS
        new = [id for id in dict.fromkeys(reversed(listed)) if id not in self.by_id]
        return new[: MOST_DEVICES - len(self.active)]

    def remember(self, digest: str) -> None:
        self.digests = [*self.digests, digest][-REMEMBERED:]
