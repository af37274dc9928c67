"""Long lists, which are served a page at a time by `?page=`."""

from aiohttp import web

from components.web.answers import Unserved
from tablehall import Json, Text

PAGE = 20


def page_offset(request: web.Request) -> int:
    """How many entries come before the page that the request asks for."""
    return (page_number(request) - 1) * PAGE


def page_number(request: web.Request) -> int:
    page = request.query.get("page", "1")
    if not (page.isdecimal() and len(page) < 6 and int(page)):
        raise Unserved(web.HTTPBadRequest, Text("Give the page as a number from 1."))
    return int(page)


def page_of(key: str, fetched: list[Json]) -> Json:
    """A page's entries under `key`, and whether there are `more`. To tell that, up to `PAGE + 1` have been fetched."""
    return {key: fetched[:PAGE], "more": len(fetched) > PAGE}
