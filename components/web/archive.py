"""`/archive`: read-only JSON for the browser's pages of finished games, players and leaderboards."""

from collections.abc import Collection
from functools import partial

from aiohttp import hdrs, web
from sqlalchemy import Connection, select

from components.runtime.config.settings import Settings
from components.runtime.db import records, results, schema
from components.runtime.db.database import Database
from components.runtime.names.guests import read_names
from components.runtime.worker import Worker
from components.web.answers import UNCACHED, Unserved, code_asked, json_answer
from components.web.paging import PAGE, page_of, page_offset
from components.web.replay import replay_json
from tablehall import Json, Text, game_names
from tablehall.wire import address
from tablehall.wire.clocks import SPEEDS

CHARTED_GAMES = 200
MOST_NAMES_ASKED = 50


class Archive:
    """The handlers under `/archive`."""

    def __init__(self, settings: Settings, database: Database, worker: Worker) -> None:
        self._site, self._read, self._worker = settings.domain, database.browse, worker
        self._settings = settings

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/archive/games/{table:[a-z0-9]+}/{number:[0-9]{1,9}}", self._game),
            web.get("/archive/players/{jid}", self._player),
            web.get("/archive/names", self._names),
            web.get("/archive/leaders", self._leaders),
        ]

    async def _game(self, request: web.Request) -> web.Response:
        table, number = request.match_info["table"], int(request.match_info["number"])
        name, number, count = await self._read(partial(finished_game, table=table, number=number))
        if request.method == hdrs.METH_HEAD:
            return web.Response(content_type="application/json")
        job = partial(
            replay_json, game=name, site=self._site, table=table, number=number, count=count, code=code_asked(request)
        )
        return web.json_response(body=await self._worker.run(job))

    async def _player(self, request: web.Request) -> web.Response:
        jid = address.normalise(request.match_info["jid"])
        if not (jid and address.local(jid)):
            raise Unserved(web.HTTPNotFound, Text("That is not an address. Write one in full, like ana@example.net."))
        return json_answer(
            request, await self._read(partial(_player, jid=address.bare(jid), offset=page_offset(request)))
        )

    async def _names(self, request: web.Request) -> web.Response:
        guests = [jid for jid in map(address.normalise, request.query.getall("jid", ())) if jid]
        if len(guests) > MOST_NAMES_ASKED:
            raise Unserved(web.HTTPBadRequest, Text("Ask for at most {most} names at a time.", most=MOST_NAMES_ASKED))
        names = await self._read(partial(read_names, accounts=guests))
        return json_answer(request, names, headers=UNCACHED)

    async def _leaders(self, request: web.Request) -> web.Response:
        pool, bots = request.query.get("pool"), "bots" in request.query
        query = partial(_leaders, pool=pool, bots=bots, offset=page_offset(request), spared=self._settings.spared)
        return json_answer(request, await self._read(query))


def finished_game(connection: Connection, table: str, number: int) -> tuple[str, int, int]:
    """The name of a table's game, the number that is meant, and how many games it has finished. 0 means the latest."""
    name = records.game_at(connection, table)
    if name is None or name not in game_names():
        raise Unserved(web.HTTPNotFound, Text("There is no such table. Check the address."))
    count = records.count_finished(connection, table)
    if not 0 < (number or count) <= count:
        raise Unserved(web.HTTPNotFound, Text("That game has not been finished. Come back when it is over."))
    return name, number or count, count


def _player(connection: Connection, jid: str, offset: int) -> Json:
    """A player's ratings, and one page of their public games."""
    ratings = schema.ratings.c
    held = connection.execute(select(schema.ratings).where(ratings.jid == jid).order_by(ratings.games.desc())).all()
    games = results.history(connection, jid, private=False, offset=offset, limit=PAGE + 1)
    return {
        "known": results.is_known(connection, jid),
        "ratings": [
            {"pool": row.pool, "rating": round(row.rating), "provisional": not row.established, "games": row.games}
            | {"course": _rating_history(connection, jid, row.pool)}
            for row in held
        ],
        **page_of("games", games),
    }


def _rating_history(connection: Connection, jid: str, pool: str) -> list[int]:
    """The points of a rating's chart: its value before the latest `CHARTED_GAMES` games, and after each of them."""
    result = schema.results.c
    query = select(result.rating, result.change).where(result.jid == jid, result.pool == pool)
    games = connection.execute(query.order_by(result.ended_at.desc()).limit(CHARTED_GAMES)).all()[::-1]
    return [*(first.rating - first.change for first in games[:1]), *(game.rating for game in games)]


def _leaders(connection: Connection, pool: str | None, bots: bool, offset: int, spared: Collection[str]) -> Json:
    """One page of a pool's leaderboard. If that pool has no ratings, the first pool that has some is shown."""
    pools = sorted(results.pools(connection), key=lambda name: name.rpartition(" ")[2] not in SPEEDS)  # Variants last.
    pool = pool if pool and pool in pools else next(iter(pools), "")
    best = results.leaders(connection, pool, bots=bots, offset=offset, limit=PAGE + 1, spared=spared)
    players = [player | {"rank": rank} for rank, player in enumerate(best, offset + 1)]
    return {"pools": pools, "pool": pool} | page_of("players", players)
