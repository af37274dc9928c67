"""Gives a cheat's victims their rating back, and tells them.

Each commit has a few victims' rows together with their new ratings. So a crash leaves each victim either paid
or owed, and the same command finishes the work.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from arbiter.fair_play import refund_rows
from arbiter.fair_play.refund_rows import Refund
from arbiter.feature import Feature
from arbiter.feature.personal_data import PersonalData
from arbiter.lobby.online import Online
from arbiter.outbound.player_routes import Router
from arbiter.players.personal_data import MemberRows
from arbiter.players.profiles import Profiles
from arbiter.store.journal import Journal
from components.runtime.db.schema import refunds
from components.runtime.titles import pool_name
from tablehall import Notice, Text

VICTIMS_A_COMMIT = 10  # Every game in the hall waits for each commit.


@dataclass(eq=False)
class Refunds(Feature):
    journal: Journal
    profiles: Profiles
    router: Router
    online: Online
    unix_time: Callable[[], float]
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    def personal_data(self) -> Sequence[PersonalData]:
        return [MemberRows(refunds.c.jid)]

    async def owed(self, cheat: str, since: float) -> list[Refund]:
        return await self.journal.read(partial(refund_rows.owed, cheat=cheat, since=since), slow=True)

    async def give(self, cheat: str, since: float, log: Callable[[], None]) -> list[Refund]:
        """Gives back what is owed, and returns the refunds. If there are any, `log` is called for the first commit."""
        async with self._turn:
            given: list[Refund] = []
            victims = list(dict.fromkeys(refund.jid for refund in await self.owed(cheat, since)))
            for first in range(0, len(victims), VICTIMS_A_COMMIT):
                some = victims[first : first + VICTIMS_A_COMMIT]
                if not first:
                    log()
                self.journal.lock(*some)
                work = partial(refund_rows.give, cheat=cheat, since=since, victims=some, now=self.unix_time())
                given += await self.journal.perform(work)
                await self.profiles.reread(some)
            await self._tell()
            return given

    async def _tell(self) -> None:
        """Tells all who have not been told, also of a refund that a crash cut short. The cheat is not named."""
        untold = await self.journal.read(refund_rows.untold, slow=True)
        for jid, theirs in groupby(untold, lambda refund: refund.jid):
            self.router.tell_account(jid, _notice(list(theirs)), self.online.browsers(jid))
            await self.journal.flush()  # The message must be out before it is stored as sent.
            await self.journal.perform(partial(refund_rows.mark_told, victims=[jid]))


def _notice(theirs: list[Refund]) -> Notice:
    gains = Text.listed(Text("{pool} {points:+}", pool=pool_name(one.pool), points=one.points) for one in theirs)
    text = Text("An administrator has given back the rating that you lost to unfair play: {gains}.", gains=gains)
    return Notice.of("rating-refunded", text, ratings=[{"pool": one.pool, "points": one.points} for one in theirs])
