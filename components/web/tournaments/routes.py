"""The handlers for a tournament's files, and for what its page asks under `/archive`."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from aiohttp import web
from sqlalchemy import Connection

from components.runtime import trf
from components.runtime.config.settings import Settings
from components.runtime.db import schema, tournaments
from components.runtime.db.database import Database
from components.runtime.worker import Worker
from components.web import exports
from components.web.answers import UNCACHED, Unserved, json_answer
from components.web.tournaments import files
from components.web.tournaments.games_file import DealtGames, PairedGames
from components.web.tournaments.shared_reads import SharedReads
from components.web.tournaments.snapshot import PAGE, Snapshot
from tablehall import Json, Text, game_names, load_game

SMALL = 100
"""Up to so many entrants a tournament is read in a thread, which is quicker than starting the worker's process."""
SNAPSHOT_KEPT_FOR = 10
T = TypeVar("T")

_ID = "{id:[a-zA-Z0-9]+}"
_FILES = {
    "json": (files.as_json, "application/json"),
    "trf": (files.as_trf, "text/plain"),
    "csv": (files.as_csv, "text/csv"),
}


class TournamentRoutes:
    """A private tournament is served like any other, since only those who have its id can ask for it."""

    def __init__(self, settings: Settings, database: Database, worker: Worker, downloads: exports.Exports) -> None:
        self._site, self._browse, self._worker, self._downloads = settings.domain, database.browse, worker, downloads
        self._summaries = SharedReads(self._summary)
        self._snapshots = SharedReads(partial(self._read, Snapshot.read), kept_for=SNAPSHOT_KEPT_FOR)
        self._files = {suffix: SharedReads(partial(self._read, job)) for suffix, (job, _) in _FILES.items()}

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"/tournaments/{_ID}.{{suffix}}", self._file),
            web.get("/archive/tournaments", self._finished),
            web.get(f"/archive/tournaments/{_ID}", self._view),
            web.get(f"/archive/tournaments/{_ID}/{{table:[a-z0-9]+}}", self._occasion),
        ]

    async def _finished(self, request: web.Request) -> web.Response:
        """A page of the public tournaments that were played to their end."""
        column, offset = schema.tournaments.c, ((_number(request, "page") or 1) - 1) * PAGE
        wanted = column.status == "finished", ~column.private, ~column.cancelled
        found = await self._browse(lambda db: tournaments.summaries(db, *wanted, offset=offset, limit=PAGE + 1))
        return json_answer(request, {"tournaments": found[:PAGE], "more": len(found) > PAGE})

    async def _occasion(self, request: web.Request) -> web.Response:
        """A tournament's summary, with the round of one of its tables."""
        id, at_table = request.match_info["id"].lower(), schema.pairings.c.table_id == request.match_info["table"]
        summary = _found(await self._summaries.get(id))
        pairing = None
        for game in await self._browse(lambda connection: tournaments.games(connection, id, at_table)):
            odds = game["draw_odds"] and int(game["draw_odds"] == game["second"])
            pairing = {"round": game["round"], "leg": game["leg"], "draw_odds": odds}
        return json_answer(request, summary | {"pairing": pairing})

    async def _view(self, request: web.Request) -> web.Response:
        page, round, boards = (_number(request, name) for name in ("page", "round", "boards"))
        snapshot = _found(await self._snapshots.get(request.match_info["id"].lower()))
        view = snapshot.view(visitor=request.query.get("player"), page=page, round=round, boards=boards or 1)
        view["files"] = _suffixes(snapshot.summary)
        response = json_answer(request, view, headers=UNCACHED)
        response.enable_compression()
        return response

    async def _file(self, request: web.Request) -> web.StreamResponse:
        id, suffix = request.match_info["id"].lower(), request.match_info["suffix"]
        summary = _found(await self._summaries.get(id))
        if suffix not in (known := _suffixes(summary)):
            text = Text(
                "Ask for {path}, with one of: {suffixes}.", path=f"/tournaments/{id}.SUFFIX", suffixes=", ".join(known)
            )
            raise Unserved(web.HTTPNotFound, text)
        if suffix in _FILES:
            body = _found(await self._files[suffix].get(id))
            return web.Response(body=body, content_type=_FILES[suffix][1], charset="utf-8", headers=UNCACHED)
        games = DealtGames if summary["format"] == "freezeout" else PairedGames
        return await self._downloads.stream(request, games(summary, self._site, exports.PAGE))

    async def _summary(self, id: str) -> Json | None:
        return await self._browse(partial(tournaments.summary, id=id))

    async def _read(self, job: Callable[..., T | None], id: str) -> T | None:
        if (summary := await self._summaries.get(id)) is None:
            return None
        bound: Callable[[Connection], T | None] = partial(job, id=id)
        return await (self._browse(bound) if summary["entrants"] <= SMALL else self._worker.run(bound))


def _found(answer: T | None) -> T:
    if answer is None:
        raise Unserved(web.HTTPNotFound, Text("There is no such tournament. Check the address."))
    return answer


def _suffixes(summary: Json) -> list[str]:
    """The kinds of file that a tournament has."""
    games = load_game(summary["game"]).suffix if summary["game"] in game_names() else None
    return [*filter(None, (games, "trf" if summary["format"] in trf.FORMATS else None)), "csv", "json"]


def _number(request: web.Request, name: str) -> int | None:
    if (text := request.query.get(name)) is None:
        return None
    if not (text.isdecimal() and len(text) < 6 and int(text)):
        raise Unserved(web.HTTPBadRequest, Text("Give `{name}` as a number from 1.", name=name))
    return int(text)
