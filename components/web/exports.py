"""Finished games in their usual file formats, rendered by a worker and streamed a page at a time."""

import logging
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import hdrs, web
from sqlalchemy import Connection

from components.runtime.config.settings import Settings
from components.runtime.db import records
from components.runtime.db.database import Database
from components.runtime.titles import game_name
from components.runtime.worker import JobLost, Worker
from components.web.answers import Unserved
from components.web.export_pages import Page, PlayerPage, TablePage
from tablehall import Text, game_names, load_game
from tablehall.wire import address

log = logging.getLogger(__name__)

PAGE = 20
_HEADERS = {"Content-Type": "text/plain; charset=utf-8"}


class Exports:
    """The handlers that serve a table's or a player's games as one file, such as a PGN file."""

    def __init__(self, settings: Settings, database: Database, worker: Worker) -> None:
        self._site, self._read, self._worker = settings.domain, database.browse, worker

    async def table(self, request: web.Request) -> web.StreamResponse:
        """Serves all of a table's finished games."""
        table = request.match_info["table"].lower()
        name = await self._read(partial(records.game_at, table=table))
        if name is None or name not in game_names():
            raise Unserved(web.HTTPNotFound, Text("There is no such table. Check the address."))
        game = load_game(name)
        if request.match_info["suffix"] != game.suffix:
            path = f"/games/{table}.{game.suffix}"
            advice = Text("Ask for {path}", path=path) if game.suffix else Text("It has no file format.")
            raise Unserved(web.HTTPNotFound, Text("This table plays {game}.", game=game_name(name)).with_advice(advice))
        return await self.stream(request, TablePage(name, self._site, table, PAGE))

    async def player(self, request: web.Request) -> web.StreamResponse:
        """Serves all of a player's games that have the requested file format, except those at private tables."""
        jid = address.normalise(request.match_info["jid"])
        games = {game.suffix: game for game in map(load_game, game_names()) if game.suffix}
        if not jid or (game := games.get(request.match_info["suffix"])) is None:
            text = Text(
                "Ask for {path}, with one of: {suffixes}.", path="/players/ADDRESS.SUFFIX", suffixes=", ".join(games)
            )
            raise Unserved(web.HTTPNotFound, text)
        return await self.stream(request, PlayerPage(game.name, self._site, jid, PAGE))

    async def stream(self, request: web.Request, first: Callable[[Connection], Page]) -> web.StreamResponse:
        """Sends page after page. Each goes to the back of the worker's queue, so a long file delays no short one."""
        response = web.StreamResponse(headers=_HEADERS)
        if request.method == hdrs.METH_HEAD:
            return response
        page = await self._worker.run(first)  # Before the status is sent, so that it can still be an error.
        try:
            await response.prepare(request)
            await response.write(page.data)
            while page.following:
                page = await self._worker.run(page.following, continues=True)
                await response.write(page.data)
        except BaseException as error:
            _abort(request)
            if not isinstance(error, Exception):
                raise
            if not isinstance(error, ConnectionError):
                log.error("A download was cut short: %s", error, exc_info=not isinstance(error, JobLost))
        return response


def _abort(request: web.Request) -> None:
    """Resets the connection. A proxy that speaks HTTP/1.0 would take an orderly close for the end of the file."""
    if transport := request.transport:
        if connection := transport.get_extra_info("socket"):
            with suppress(OSError):
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        transport.abort()
