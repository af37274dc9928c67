"""Serves the browser client: its one HTML page, its static files, and its Content-Security-Policy."""

import json
from html import escape
from importlib.metadata import version
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from aiohttp import web

from components.runtime.config.settings import Settings
from tablehall import game_names, load_game

STATIC = Path(__file__).with_name("static")
"""Filled by the build hook in `client/`."""

PAGES = (
    "/",
    "/tables/{table:[a-zA-Z0-9]+}",
    "/games/{table:[a-zA-Z0-9]+}",
    "/games/{table:[a-zA-Z0-9]+}/{number:[0-9]+}",
    "/players/{jid}/profile",
    "/leaderboards",
)
_FRESH = {"Cache-Control": "no-cache"}  # Browsers check each time, so an upgrade reaches everyone at once.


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


def routes(settings: Settings) -> list[web.RouteDef]:
    """The routes of the page, which is the same at every path in `PAGES`, and of the static files."""
    site = {
        "domain": settings.domain,
        "guests": next(iter(settings.login.guests), f"guest.{settings.domain}"),
        "websocket": settings.web.websocket,
        "version": version("tablehall"),
        "games": [
            {"name": game.name, "example": game.example, "suffix": game.suffix} for game in map(load_game, game_names())
        ],
    }
    template = Template(STATIC.with_name("front.html").read_text("utf-8"))
    html = template.substitute(domain=escape(settings.domain), site=escape(json.dumps(site)))

    async def page(request: web.Request) -> web.Response:
        return web.Response(text=html, content_type="text/html", headers=_FRESH)

    async def file(request: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / request.match_info["name"], headers=_FRESH)

    return [*(web.get(path, page) for path in PAGES), web.get(r"/static/{name:[\w-]+\.\w+}", file)]
