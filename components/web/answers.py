"""What all handlers share: a request's sender and its language (`?lang=CODE`), and answers and errors in that."""

from ipaddress import ip_address, ip_network

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, LooseHeaders

from tablehall import locales
from tablehall.wire.text import translate, with_twins

UNCACHED: dict[str, str] = {hdrs.CACHE_CONTROL: "no-store"}
REVALIDATED: dict[str, str] = {hdrs.CACHE_CONTROL: "no-cache"}
"""A browser may keep the answer, but asks each time whether it has changed."""


class Unserved(Exception):
    """A request is answered with this status, and with a line of text that says why."""

    def __init__(self, status: type[web.HTTPError], text: str, headers: LooseHeaders | None = None) -> None:
        super().__init__(text)
        self.status, self.text, self.headers = status, text, headers


def code_asked(request: web.Request) -> str:
    return locales.matching(request.query.get("lang", "")) or locales.ENGLISH


def words_for(request: web.Request, words: str) -> str:
    return translate(words, locales.language(code_asked(request)))


def json_answer(request: web.Request, data: object, headers: LooseHeaders | None = None) -> web.Response:
    """JSON in which whatever people read has its translated twin."""
    return web.json_response(with_twins(data, locales.language(code_asked(request))), headers=headers)


def network_of(request: web.Request) -> str:
    """The client's address, or for IPv6 its /64. A proxy on this machine is believed about it, and nobody else is."""
    try:
        client = ip_address(request.remote or "")
        if client.is_loopback and (forwarded := request.headers.getall(hdrs.X_FORWARDED_FOR, [])):
            client = ip_address(forwarded[-1].rpartition(",")[2].strip())
    except ValueError:
        return ""
    client = getattr(client, "ipv4_mapped", None) or client
    return str(ip_network((client, 64), strict=False) if client.version == 6 else client)


@web.middleware
async def in_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Reads the catalogue, so that no handler waits for it, and writes out an `Unserved`."""
    await locales.load(code_asked(request))
    try:
        return await handler(request)
    except Unserved as error:
        raise error.status(text=f"{words_for(request, error.text)}\n", headers=error.headers) from None
