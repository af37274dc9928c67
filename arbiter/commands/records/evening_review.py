"""`review` of a game with secrets. It is the caller's own, so it is worked out for each request and never stored."""

from dataclasses import dataclass
from functools import partial

from arbiter.commands.records.evening_pages import EveningRequest, render_evening, render_hands
from arbiter.commands.worker_jobs import run_job
from arbiter.hall.call import Call
from arbiter.live.secrecy import Secrecy
from arbiter.store.journal import Journal
from components.runtime.config.settings import Settings
from components.runtime.db import evenings
from components.runtime.db.evenings import Evening
from components.runtime.review_requests import queue_is_full
from components.runtime.worker import Worker
from tablehall import Notice, Refusal, Style, load_game

MOST_EVENINGS = 20
EVENING_PATIENCE = 5  # Seconds. The caller's later calls wait as long, and one may be a move.


@dataclass(eq=False)
class EveningReview:
    settings: Settings
    journal: Journal
    secrecy: Secrecy
    evening_worker: Worker
    """Evenings have their own worker, since a long one would hold up exports for seconds."""

    async def find(self, id: str) -> Evening | None:
        """The evening at a table or a freezeout. None if there is none, or if its game is reviewed in another way."""
        evening = await self.journal.read(partial(evenings.find, id=id))
        return evening if evening and load_game(evening.game).reviews_evenings else None

    async def answer(self, call: Call, evening: Evening, start: int | None, style: Style) -> Notice:
        """The caller's evening, or their hands from number `start` on. Raises a `Refusal`."""
        self._check_route(call, evening)
        url = f"{self.settings.web.base}/evenings/{evening.id}"
        request = EveningRequest(evening, call.player, style, self.settings.domain, url)
        job = partial(render_hands, request=request, start=start) if start else partial(render_evening, request=request)
        return await run_job(self.evening_worker, job, what="The review of an evening", if_busy=queue_is_full())

    def _check_route(self, call: Call, evening: Evening) -> None:
        """Refuses to send an encrypted player's cards where nothing is encrypted."""
        if call.cannot_be_encrypted and self.secrecy.guards(load_game(evening.game), call.player):
            raise Refusal("forbidden", self.secrecy.warning())
