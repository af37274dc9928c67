"""Serves the browser client: its one HTML page, its static files, and its Content-Security-Policy."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from components.runtime.config.settings import Settings
from components.runtime.db import clubs, evenings, records, results, tournaments
from components.runtime.db.database import Database
from components.runtime.languages import Language
from components.web import branding, catalogues
from components.web.answers import REVALIDATED
from components.web.site import describe_site
from tablehall import Text, locales
from tablehall.wire import address
from tablehall.wire.text import translate

STATIC = Path(__file__).with_name("static")
"""Filled by the build hook in `client/`."""

PATIENCE_SECONDS = 1
CLUB = "/clubs/{name:[a-zA-Z0-9-]+}"
_TABLE = "{table:[a-zA-Z0-9]+}"
_NO_PAGES = ("/archive/", "/pictures/", "/static/", "/.well-known/")


def policy(settings: Settings) -> str:
    """The Content-Security-Policy. Only the hall's own files may load.

    Connections may go to any secure host, since people sign in at their own XMPP servers.
    """
    own = urlsplit(settings.web.websocket or "")
    insecure = f" ws://{own.netloc}" if own.scheme == "ws" else ""
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
        f"connect-src 'self' https: wss:{insecure}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


class ClientPage:
    """Serves the page, which is the same at every address. Its status says whether there is anything to show there."""

    def __init__(self, settings: Settings, database: Database) -> None:
        """Raises a `UsageError` if the club's logo is faulty."""
        self._settings, self._read = settings, database.browse
        self._branding = branding.Branding(settings)
        self._template = Template(STATIC.with_name("page.html").read_text("utf-8"))
        self._pages: dict[str, str] = {}
        """The HTML in each language that has been asked for."""
        self._forget_pages()
        settings.on_change(self._forget_pages)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._plain_page),
            web.get("/leaderboards", self._plain_page),
            web.get("/rules", self._plain_page),
            web.get(branding.ROUTE, self._branding.get_logo),
            web.get("/admin", self._plain_page),
            *(web.get(path, self._plain_page) for path in ("/join", "/reset", "/account")),
            web.get(f"/tables/{_TABLE}", self._table),
            web.get(f"/games/{_TABLE}", self._table),
            web.get(f"/games/{_TABLE}/{{number:[0-9]{{1,9}}}}", self._game),
            web.get(f"/evenings/{_TABLE}", self._evening),
            web.get("/tournaments", self._plain_page),
            web.get("/tournaments/{id:[a-zA-Z0-9]+}", self._tournament),
            web.get("/clubs", self._plain_page),
            web.get(CLUB, self._club),
            web.get("/players/{jid}/profile", self._player),
            web.get(catalogues.ROUTE, catalogues.Catalogues().get),
            web.get(r"/static/{name:[\w-]+\.\w+}", _file),
        ]

    @web.middleware
    async def unknown_addresses(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Answers with the page at an address that no route has, unless that is among those for programs."""
        unrouted = isinstance(request.match_info.http_exception, web.HTTPNotFound)
        if unrouted and request.method in (hdrs.METH_GET, hdrs.METH_HEAD) and not request.path.startswith(_NO_PAGES):
            return await self._page(request, found=False)
        return await handler(request)

    async def _plain_page(self, request: web.Request) -> web.Response:
        return await self._page(request, found=True)

    async def _table(self, request: web.Request) -> web.Response:
        return await self._page_if(request, partial(records.game_at, table=request.match_info["table"].lower()))

    async def _game(self, request: web.Request) -> web.Response:
        table, number = request.match_info["table"].lower(), int(request.match_info["number"]) or 1
        return await self._page_if(request, lambda connection: number <= records.count_finished(connection, table))

    async def _evening(self, request: web.Request) -> web.Response:
        return await self._page_if(request, partial(evenings.find, id=request.match_info["table"].lower()))

    async def _tournament(self, request: web.Request) -> web.Response:
        return await self._page_if(request, partial(tournaments.summary, id=request.match_info["id"].lower()))

    async def _club(self, request: web.Request) -> web.Response:
        return await self._page_if(request, partial(clubs.summary, name=request.match_info["name"].lower()))

    async def _player(self, request: web.Request) -> web.Response:
        if not (jid := address.normalise(request.match_info["jid"])):
            return await self._page(request, found=False)
        return await self._page_if(request, partial(results.is_known, jid=address.bare(jid)))

    async def _page_if(self, request: web.Request, exists: Callable[[Connection], object]) -> web.Response:
        """If the database cannot tell in time, the page is served as found, and the client finds out for itself."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                found = bool(await self._read(exists))
        except (SQLAlchemyError, TimeoutError):
            found = True
        return await self._page(request, found=found)

    def _forget_pages(self) -> None:
        self._pages = {locales.ENGLISH: self._write_page(locales.ENGLISH, None)}

    def _write_page(self, code: str, language: Language) -> str:
        settings, head = self._settings, self._branding.head(language)
        site = json.dumps(describe_site(settings, self._branding.logo_path))
        texts = {"language": code, "name": settings.hall.title, "site": site}
        scripts = (STATIC / "preloads.txt").read_text("utf-8").split()
        preloads = "".join(f'<link rel="modulepreload" href="/static/{name}">' for name in scripts)
        escaped = {key: escape(text) for key, text in texts.items()}
        noscript = _without_script(settings.domain, language)
        return self._template.substitute(escaped, head=head, preloads=preloads, noscript=noscript)

    async def _page(self, request: web.Request, *, found: bool) -> web.Response:
        code = catalogues.preferred(request) or self._settings.hall.language
        language = await locales.load(code)
        if code not in self._pages:
            self._pages[code] = self._write_page(code, language)
        status, headers = 200 if found else 404, REVALIDATED | {"Vary": "Accept-Language"}
        return web.Response(status=status, text=self._pages[code], content_type="text/html", headers=headers)


def _without_script(domain: str, language: Language) -> str:
    """What a browser that runs no script is told, as HTML."""
    play, lobby = escape(f"play@arbiter.{domain}"), escape(f"lobby@rooms.{domain}")
    # With no parameters a message keeps its placeholders, so its words can be escaped before the markup goes in.
    words = Text(
        "To play here, turn JavaScript on. To play from your own chat client, "
        "write {chess} or {poker} to {address}, or join {room}."
    )
    return escape(translate(words, language)).format(
        chess="<kbd>play chess</kbd>",
        poker="<kbd>play poker</kbd>",
        address=f'<a href="xmpp:{play}?message">{play}</a>',
        room=f'<a href="xmpp:{lobby}?join">{lobby}</a>',
    )


async def _file(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / request.match_info["name"], headers=REVALIDATED)
