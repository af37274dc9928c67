"""Finished games in their usual file formats, streamed a page at a time."""

import itertools
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from aiohttp import web

from components.runtime.config.settings import Settings
from components.runtime.db import records, results
from components.runtime.db.database import Database
from tablehall import Game, Record, game_names, load_game
from tablehall.wire import address

PAGE = 20


class Exports:
    """The handlers that serve a table's or a player's games as one file, such as a PGN file."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self._site, self._read = settings.domain, database.run

    async def table(self, request: web.Request) -> web.StreamResponse:
        """Serves all of a table's finished games."""
        table = request.match_info["table"].lower()
        name = await self._read(partial(records.game_at, table=table))
        if name is None or name not in game_names():
            raise web.HTTPNotFound(text="There is no such table. Check the address.\n")
        game = load_game(name)
        if request.match_info["suffix"] != game.suffix:
            advice = f"Ask for /games/{table}.{game.suffix}" if game.suffix else "It has no file format."
            raise web.HTTPNotFound(text=f"This table plays {name}. {advice}\n")
        return await _stream(request, game, self._of_table(table))

    async def player(self, request: web.Request) -> web.StreamResponse:
        """Serves all of a player's games that have the requested file format, except those at private tables."""
        jid = address.normalise(request.match_info["jid"])
        games = {game.suffix: game for game in map(load_game, game_names()) if game.suffix}
        if not jid or (game := games.get(request.match_info["suffix"])) is None:
            raise web.HTTPNotFound(text=f"Ask for /players/ADDRESS.SUFFIX, with one of: {', '.join(games)}.\n")
        return await _stream(request, game, self._of_player(jid, game))

    async def _of_table(self, table: str, *, only: int = 0) -> AsyncIterator[Record]:
        """Yields a table's finished games in order, or just game number `only` if that is given."""
        finished, after = partial(records.finished_games, table=table, site=self._site), max(0, only - 1)
        while page := await self._read(partial(finished, after=after, limit=1 if only else PAGE)):
            for record in page:
                yield record
            if only:
                return
            after = page[-1].number

    async def _of_player(self, jid: str, game: Game) -> AsyncIterator[Record]:
        """Yields a player's public games of one kind, renumbered from 1."""
        played = partial(results.public_games, jid=jid, game=game.name, limit=PAGE)
        after, count = (0.0, "", 0), itertools.count(1)
        while page := await self._read(partial(played, after=after)):
            for _, table, number in page:
                async for record in self._of_table(table, only=number):
                    if jid in record.players:  # Some formats need the numbers in one file to differ.
                        yield replace(record, number=next(count))
            after = page[-1]


async def _stream(request: web.Request, game: Game, finished: AsyncIterator[Record]) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/plain; charset=utf-8"})
    await response.prepare(request)
    with suppress(ConnectionError):
        async for record in finished:
            await response.write(game.export(record).encode())
    return response
