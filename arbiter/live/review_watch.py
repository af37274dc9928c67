"""Whether the review process runs. It is looked up now and then, so that the end of a game waits for nothing."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from arbiter.store.journal import Journal
from components.runtime.db import heartbeat
from components.runtime.review_requests import ABSENT_SECONDS, SERVICE
from tablehall import Refusal

REVIEW_WATCH_SECONDS = 5


@dataclass(eq=False)
class ReviewWatch:
    journal: Journal
    is_serving: bool = True

    async def look(self) -> None:
        with suppress(Refusal):  # While the database is away, the last answer stands.
            query = partial(heartbeat.is_serving, jid=SERVICE, seconds=ABSENT_SECONDS)
            self.is_serving = await self.journal.read(query)
