"""`/healthz`: whether the database and each component can serve."""

import asyncio
from collections.abc import Sequence

from aiohttp import web
from sqlalchemy.exc import SQLAlchemyError

from components.runtime.db import heartbeat
from components.runtime.db.database import Database
from components.runtime.db.heartbeat import SILENT, SILENT_SECONDS, Beat
from components.runtime.review_requests import SERVICE as REVIEW
from components.web.answers import UNCACHED


class Health:
    """Judges the named components by the heartbeats that they write to the database.

    Nothing else in the web component uses `Database.run`, so a check never waits behind a page or a download.
    """

    def __init__(self, database: Database, components: Sequence[str]) -> None:
        self._database, self._components = database, components

    async def examine(self) -> dict[str, Beat]:
        """The latest heartbeat of each component, by name, and an entry for the database itself.

        The review process is optional, so it has an entry only while it serves.
        """
        try:
            async with asyncio.timeout(SILENT_SECONDS):
                beats = await self._database.run(heartbeat.read)
        except (SQLAlchemyError, TimeoutError):
            return {"database": Beat("does not answer")} | dict.fromkeys(self._components, Beat("unknown"))
        optional = {name: beat for name, beat in beats.items() if name == REVIEW and not beat.trouble}
        return {"database": Beat(None)} | {name: beats.get(name, SILENT) for name in self._components} | optional

    async def get(self, request: web.Request) -> web.Response:
        """Answers 200, or else 503 with a line for each part that cannot serve."""
        troubles = "".join(f"{part}: {beat.trouble}\n" for part, beat in (await self.examine()).items() if beat.trouble)
        return web.Response(status=503 if troubles else 200, text=troubles or "ok\n", headers=UNCACHED)
