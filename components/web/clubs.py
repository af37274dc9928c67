"""`/clubs`: what is public about clubs, as JSON and as calendars."""

from collections.abc import Callable
from functools import partial

from aiohttp import web
from sqlalchemy import Connection, select

from components.runtime.config.settings import Settings
from components.runtime.db import clubs, head_to_head, seasons
from components.runtime.db.database import Database
from components.runtime.db.schema import club_members
from components.web.answers import REVALIDATED, Unserved, code_asked, json_answer
from components.web.club_calendar import club_calendar
from components.web.page import CLUB
from components.web.paging import PAGE, page_number, page_of, page_offset
from tablehall import Json, Text, locales
from tablehall.wire import address

_NO_CLUB = Text("There is no such club. Check the address.")


class Clubs:
    """The handlers under `/clubs`, but for the pages. Each list comes a page at a time, by `?page=`."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings, self._read = settings, database.browse

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/clubs.json", self._listing),
            web.get(f"{CLUB}.json", self._club),
            web.get(f"{CLUB}.ics", self._calendar),
            web.get(f"{CLUB}/tournaments.json", self._tournaments),
            web.get(f"{CLUB}/season.json", self._season),
            web.get(f"{CLUB}/head-to-head.json", self._head_to_head),
        ]

    async def _listing(self, request: web.Request) -> web.Response:
        found = await self._read(partial(clubs.listing, offset=page_offset(request), limit=PAGE + 1))
        return json_answer(request, page_of("clubs", found), headers=REVALIDATED)

    async def _club(self, request: web.Request) -> web.Response:
        name, page = request.match_info["name"].lower(), page_number(request)
        if (club := await self._read(partial(clubs.overview, name=name, page=page, private=False))) is None:
            raise Unserved(web.HTTPNotFound, _NO_CLUB)
        return json_answer(request, club, headers=REVALIDATED)

    async def _tournaments(self, request: web.Request) -> web.Response:
        events = partial(clubs.events, private=False, offset=page_offset(request), limit=PAGE + 1)
        return await self._answer(
            request, lambda connection, club: page_of("tournaments", events(connection, club["name"]))
        )

    async def _season(self, request: web.Request) -> web.Response:
        number, game, offset = request.query.get("season"), request.query.get("game"), page_offset(request)
        if number is not None and not (number.isdecimal() and len(number) < 6):
            raise Unserved(web.HTTPBadRequest, Text("Give the season as a number from 1."))
        if game is not None and not game.isprintable():
            raise Unserved(web.HTTPBadRequest, Text("Give the game by its name, like chess."))
        house = self._settings.house_accounts

        def read(connection: Connection, club: Json) -> Json:
            season = None if number is None else int(number)
            table = seasons.table(connection, club["name"], season, game, house=house, offset=offset, limit=PAGE + 1)
            if table is None:
                raise Unserved(
                    web.HTTPNotFound,
                    Text("The club has no such season. Its latest is {latest}.", latest=club["season"]),
                )
            return table | page_of("players", table["players"])

        return await self._answer(request, read)

    async def _head_to_head(self, request: web.Request) -> web.Response:
        jid, offset = address.normalise(request.query.get("player", "")), page_offset(request)
        if not (jid and address.local(jid)):
            raise Unserved(web.HTTPBadRequest, Text("Say whose scores to give, as in ?player=ana@example.net"))
        player = address.bare(jid)

        def read(connection: Connection, club: Json) -> Json:
            members = select(club_members.c.jid).where(club_members.c.club == club["name"], clubs.IS_MEMBER)
            scores = head_to_head.scores(connection, player, members, private=False, offset=offset, limit=PAGE + 1)
            return {"jid": player} | page_of("scores", scores)

        return await self._answer(request, read)

    async def _calendar(self, request: web.Request) -> web.Response:
        name = request.match_info["name"].lower()
        language = await locales.load(code_asked(request) if "lang" in request.query else self._settings.hall.language)
        write = partial(club_calendar, settings=self._settings, name=name, language=language)
        if (calendar := await self._read(write)) is None:
            raise Unserved(web.HTTPNotFound, _NO_CLUB)
        return web.Response(body=calendar, content_type="text/calendar", charset="utf-8", headers=REVALIDATED)

    async def _answer(self, request: web.Request, read: Callable[[Connection, Json], Json]) -> web.Response:
        """Answers with what `read` makes of the summary of the request's club."""

        def query(connection: Connection) -> Json:
            if (club := clubs.summary(connection, request.match_info["name"].lower())) is None:
                raise Unserved(web.HTTPNotFound, _NO_CLUB)
            return read(connection, club)

        return json_answer(request, await self._read(query), headers=REVALIDATED)
