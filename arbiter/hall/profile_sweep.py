"""Drops from memory the profiles of people who are no longer active."""

from dataclasses import dataclass

from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenges
from arbiter.outbound.room_audiences import Audiences
from arbiter.players.profiles import Profiles
from tablehall.wire import address

SWEEP_SECONDS = 300


@dataclass(eq=False)
class ProfileSweep:
    profiles: Profiles
    audiences: Audiences
    tables: TableIndex
    challenges: Challenges

    def run(self) -> None:
        """Keeps those that have been used since the last run, and those of anyone who sits, watches or seeks."""
        watching = {address.bare(device) for table in self.tables for device in self.audiences.of(table.id)}
        self.profiles.sweep(lambda jid: jid in watching or bool(self.tables.of(jid) or self.challenges.sent_by(jid)))
