"""Deletes the bans and mutes whose time is up, and tells the people concerned."""

from dataclasses import dataclass

from arbiter.hall.topology import Topology
from arbiter.lobby.sanctions import Sanctions
from arbiter.moderation.enforcement import Enforcement
from arbiter.moderation.targets import Targets
from arbiter.store.journal import Journal
from tablehall.wire import address

ENDS_SWEEP_SECONDS = 5


@dataclass(eq=False)
class SanctionEnds:
    topology: Topology
    journal: Journal
    sanctions: Sanctions
    targets: Targets
    enforcement: Enforcement

    async def run(self) -> None:
        ended = self.sanctions.delete_ended() if self.journal.is_loaded else []
        for one in ended if self.topology.is_lobby else []:
            was_told = address.local(one.name) and await self.targets.has_seen(one.name)
            if was_told and not self.sanctions.covering(one.kind, one.name):
                self.enforcement.tell_of_lifting(one.name, one.kind)
