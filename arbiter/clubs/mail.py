"""Sends a club's news to its people's accounts, so that their servers keep it while they are offline."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from arbiter.feature import Spawn
from arbiter.lobby.online import Online
from arbiter.lobby.sanctions import Sanctions
from arbiter.outbound.player_routes import Router
from arbiter.players.profiles import read_profiles
from arbiter.store.journal import Journal
from tablehall import Notice, Refusal

AT_A_TIME = 25


@dataclass(eq=False)
class ClubMail:
    journal: Journal
    router: Router
    online: Online
    sanctions: Sanctions
    spawn: Spawn

    def send(self, accounts: Sequence[str], notice: Notice, *, by: str | None, invites: bool = False) -> None:
        """Tells these accounts what someone has done, once that is stored, unless they block that person.

        The banned are told nothing. Nor are those who have typed `stop`, if the notice `invites` them to play.
        """
        others = [account for account in accounts if account != by and not self.sanctions.holds("ban", account)]
        self.journal.when_stored(lambda: self.spawn(self._deliver(others, notice, by, invites)))

    async def _deliver(self, accounts: Sequence[str], notice: Notice, by: str | None, invites: bool) -> None:
        """Sends in batches, so that moves are served in between."""
        with suppress(Refusal):
            for first in range(0, len(accounts), AT_A_TIME):
                batch = accounts[first : first + AT_A_TIME]
                for profile in await self.journal.read(partial(read_profiles, jids=batch)):
                    if not ((by and profile.blocks(by)) or (invites and profile.preferences.stopped)):
                        self.router.tell_account(profile.jid, notice, self.online.browsers(profile.jid))
