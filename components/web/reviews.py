"""`/archive/reviews`: a finished game's review, asking for one, and the game's file with the review's marks."""

import time
from collections.abc import AsyncIterator
from functools import partial

from aiohttp import hdrs, web
from sqlalchemy import Connection

from components.runtime import review_requests
from components.runtime.config.settings import Settings
from components.runtime.db import records
from components.runtime.db.database import Database
from components.runtime.db.reviews import Key
from components.runtime.rate_limits import Limits, Rate
from components.runtime.review_requests import Progress
from components.runtime.worker import Worker
from components.web.answers import UNCACHED, Unserved, code_asked, network_of, words_for
from components.web.archive import finished_game
from tablehall import Json, Refusal, Text, load_game, locales
from tablehall.wire import address
from tablehall.wire.text import translate

# It is generous, because a whole school class may share one address.
REQUESTS = Rate("review-requests", 60, 600, review_requests.REQUESTS)
_PATH = "/archive/reviews/{table:[a-z0-9]+}/{number:[0-9]{1,9}}"


class Reviews:
    """The handlers under `/archive/reviews`. As with a replay, whoever knows a table's id may use them."""

    def __init__(self, settings: Settings, database: Database, worker: Worker) -> None:
        self._site, self._read, self._worker = settings.domain, database.browse, worker
        self._requests = Database(database.url, durable=False)
        self._limits = Limits(settings.limits.enabled, time.monotonic)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(_PATH, self._look),
            web.post(_PATH, self._ask),
            web.get(_PATH + ".{suffix}", self._file),
            web.get(_PATH + "/lines", self._lines),
        ]

    async def running(self, app: web.Application) -> AsyncIterator[None]:
        """For `cleanup_ctx`: closes the connection for requests when the service stops."""
        yield
        self._requests.close()

    async def _look(self, request: web.Request) -> web.Response:
        _, key, progress = await self._find(request)
        return _answer(request, key, progress)

    async def _ask(self, request: web.Request) -> web.Response:
        _, key, progress = await self._find(request)
        if progress.state == "unasked":
            try:
                self._limits.spend(REQUESTS, network_of(request))
            except Refusal as refusal:
                raise Unserved(web.HTTPTooManyRequests, refusal.text) from None
            progress = await self._requests.run(partial(review_requests.ask, key=key, origin="web"))
        if progress.state == "unasked":
            raise Unserved(web.HTTPTooManyRequests, review_requests.queue_is_full().text, {hdrs.RETRY_AFTER: "60"})
        return _answer(request, key, progress)

    async def _file(self, request: web.Request) -> web.Response:
        game, key, progress = await self._find(request)
        if progress.review is None or request.match_info["suffix"] != load_game(game).suffix:
            raise Unserved(web.HTTPNotFound, Text("This game has no review."))
        job = partial(_export, game=game, site=self._site, key=key, review=progress.review)
        return web.Response(text=await self._worker.run(job))

    async def _lines(self, request: web.Request) -> web.Response:
        game, key, progress = await self._find(request)
        if progress.review is None:
            raise Unserved(web.HTTPNotFound, Text("This game has no review."))
        job = partial(_write, game=game, site=self._site, key=key, review=progress.review, code=code_asked(request))
        return web.json_response(await self._worker.run(job))

    async def _find(self, request: web.Request) -> tuple[str, Key, Progress]:
        """The name of the game that a request's address means, its key, and the progress of its review."""

        def find(connection: Connection) -> tuple[str, Key, Progress]:
            table = request.match_info["table"]
            game, number, _ = finished_game(connection, table, int(request.match_info["number"]))
            return game, Key(table, number), review_requests.look(connection, Key(table, number))

        return await self._read(find)


def _answer(request: web.Request, key: Key, progress: Progress) -> web.Response:
    body = progress._asdict() | {"number": key.number, "text": progress.text and words_for(request, progress.text)}
    return web.json_response(body, headers=UNCACHED)


def _export(connection: Connection, game: str, site: str, key: Key, review: Json) -> str:
    record = records.finished_game(connection, *key, site)
    return load_game(game).export_review(record, review)


def _write(connection: Connection, game: str, site: str, key: Key, review: Json, code: str) -> list[str]:
    record = records.finished_game(connection, *key, site)
    lines = load_game(game).write_review(review, address.names(record.players, site))
    return [translate(line, locales.language(code)) for line in lines]
