"""The stored log of what administrators have done: who, when and what."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import insert, select

from arbiter.feature import Feature
from arbiter.feature.personal_data import PersonalData, first_rows
from arbiter.moderation.personal_data import LogData
from arbiter.store.journal import Journal
from arbiter.table.ids import random_id
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import admin_log
from tablehall import Json

log = logging.getLogger(__name__)

_add = Prepared(insert(admin_log))


@dataclass(eq=False)
class AdminLog(Feature):
    journal: Journal
    unix_time: Callable[[], float]

    def personal_data(self) -> Sequence[PersonalData]:
        return [LogData()]

    def record(self, admin: str, act: str, about: str | None = None) -> None:
        """Logs an act, in the transaction that is being gathered.

        `act` is the command with every address in full, and must hold no secret. `about` is the account that it was
        done to, whose `my data` then shows it.
        """
        row = {"id": random_id(12), "made_at": self.unix_time(), "admin": admin, "act": act, "about": about}
        self.journal.write(_add, row)
        self.journal.when_stored(partial(log.info, "The administrator %s did %r.", admin, act))

    async def latest(self, offset: int, most: int) -> list[Json]:
        """Up to `most` acts, the newest first."""
        shown = select(admin_log.c.made_at.label("at"), admin_log.c.admin, admin_log.c.act)
        query = shown.order_by(admin_log.c.made_at.desc(), admin_log.c.id).offset(offset)
        return await self.journal.read(partial(first_rows, query=query, most=most))
