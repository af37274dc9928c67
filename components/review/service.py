"""The review process: takes games from the queue one at a time, and stores their reviews. It needs no XMPP server."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from components.review.analysis import NoEngine, analyse
from components.review.engine import has_stockfish
from components.review.sweep import RETRY_ENGINE_SECONDS, sweep
from components.runtime import metrics
from components.runtime.config.settings import Settings
from components.runtime.db import records, reviews
from components.runtime.db.database import Database, describe
from components.runtime.db.heartbeat import Beat, Heartbeat
from components.runtime.db.reviews import Claim, Key
from components.runtime.review_requests import SERVICE
from tablehall import Failure, Json, Record
from tablehall.wire.text import read_text

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5
SWEEP_SECONDS = 60
BATCH_PAUSE_SECONDS = 0.1
"""Between batches of the log, each of which takes SQLite's write lock."""
GIVE_WAY_SECONDS = 3
"""How often a review that nobody asked for checks whether a request is waiting behind it."""
ASKED_NICENESS, UNASKED_NICENESS = 10, 19

Analyse = Callable[[str, Record, int], Awaitable[Json]]


class Reviewer:
    """Works through the queue. All its state is in the database, so it can be killed at any moment."""

    def __init__(self, database: Database, settings: Settings, analyse: Analyse = analyse) -> None:
        self._database, self._settings, self._analyse = database, settings, analyse
        self._only_requests_until = 0.0
        self._counts = dict.fromkeys((metrics.REVIEWS_STORED, metrics.REVIEWS_FAILED, metrics.WAITING_REVIEWS), 0)

    def beat(self) -> Beat:
        return Beat(None, metrics.gauges({**self._counts, metrics.HAS_STOCKFISH: has_stockfish()}))

    async def work(self) -> None:
        """Reviews games until cancelled."""
        while True:
            try:
                if await self.review_next():
                    continue
            except SQLAlchemyError as error:
                log.warning("Reviews wait for the database: %s", describe(error))
                await asyncio.sleep(10 * POLL_SECONDS)
            await asyncio.sleep(POLL_SECONDS)

    async def follow_log(self) -> None:
        """Keeps queueing the games that have finished, until cancelled."""
        has_more = False
        while True:
            await asyncio.sleep(BATCH_PAUSE_SECONDS if has_more else SWEEP_SECONDS)
            try:
                has_more = self._takes_unasked() and await self._database.run(sweep)
            except SQLAlchemyError as error:
                has_more = False
                log.warning("The finished games cannot be read: %s", describe(error))

    async def review_next(self) -> bool:
        """Makes one attempt at the next game. Returns False if none is waiting."""
        run = self._database.run
        self._counts[metrics.WAITING_REVIEWS] = waiting = await run(reviews.count_waiting)
        if not waiting or not (claim := await run(partial(reviews.claim, only_requests=not self._takes_unasked()))):
            return False
        key = claim.key
        try:
            review = await self._review(claim)
        except (asyncio.CancelledError, SQLAlchemyError):
            await run(partial(reviews.release, key=key))
            raise
        except NoEngine as missing:
            log.warning("Game %d at table %s has no review: %s", key.number, key.table, read_text(missing.reason))
            self._only_requests_until = time.monotonic() + RETRY_ENGINE_SECONDS
            await run(partial(reviews.lack_engine, key=key, reason=missing.reason))
        except Exception as error:
            self._counts[metrics.REVIEWS_FAILED] += 1
            is_fault = not isinstance(error, Failure)
            why = "a fault" if is_fault else error
            log.error("The review of game %d at table %s failed: %s", key.number, key.table, why, exc_info=is_fault)
        else:
            if review is None:
                await run(partial(reviews.release, key=key))
            else:
                await run(partial(reviews.store, key=key, review=review))
                self._counts[metrics.REVIEWS_STORED] += 1
        return True

    def _takes_unasked(self) -> bool:
        return self._settings.review.rated_games and time.monotonic() >= self._only_requests_until

    async def _review(self, claim: Claim) -> Json | None:
        """The review. One that nobody asked for is dropped, with None, as soon as a request is waiting behind it."""
        game, record = await self._database.run(partial(_read, key=claim.key, site=self._settings.domain))
        if claim.is_asked_for:
            return await self._analyse(game, record, ASKED_NICENESS)
        analysis = asyncio.ensure_future(self._analyse(game, record, UNASKED_NICENESS))
        try:
            while not (await asyncio.wait([analysis], timeout=GIVE_WAY_SECONDS))[0]:
                if await self._database.run(reviews.has_requests):
                    return None
            return analysis.result()
        finally:
            analysis.cancel()
            await asyncio.gather(analysis, return_exceptions=True)


def _read(connection: Connection, key: Key, site: str) -> tuple[str, Record]:
    """The name of a finished game's plug-in, and its record."""
    record = records.finished_game(connection, *key, site)
    return records.game_and_format(connection, key.table)[0], record


async def serve(settings: Settings) -> None:
    """Runs the review process until cancelled."""
    with closing(Database(settings.database)) as database:
        reviewer = Reviewer(database, settings)
        heartbeat = Heartbeat(SERVICE, reviewer.beat)
        heartbeat.hurry()
        log.info("Reviewing finished games.")
        async with asyncio.TaskGroup() as tasks:
            for work in (heartbeat.run(settings.database), reviewer.follow_log(), reviewer.work()):
                tasks.create_task(work)
