"""Serves the browser client its part of each catalogue, and says which language a browser asks its page in."""

import gzip
import json
import re
from hashlib import sha256

from aiohttp import hdrs, web

from tablehall import locales

ROUTE = "/static/languages/{code}.json"
_RANGE = re.compile(r"([\w-]+)(?:\s*;\s*q=([01](?:\.\d*)?))?", re.ASCII)


class Catalogues:
    def __init__(self) -> None:
        self._compressed: dict[str, bytes] = {}

    async def get(self, request: web.Request) -> web.Response:
        """As with the client's scripts, a browser keeps it, and asks each time whether it has changed."""
        code = request.match_info["code"]
        if (catalogue := await locales.load(code)) is None:
            raise web.HTTPNotFound
        if code not in self._compressed:
            written = json.dumps(catalogue.for_browser(), ensure_ascii=False, separators=(",", ":"))
            self._compressed[code] = gzip.compress(written.encode(), mtime=0)
        body = self._compressed[code]
        digest = sha256(body).hexdigest()[:16]
        headers = {hdrs.ETAG: f'W/"{digest}"', hdrs.CACHE_CONTROL: "no-cache", hdrs.VARY: hdrs.ACCEPT_ENCODING}
        if any(tag.value == digest for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            headers[hdrs.CONTENT_ENCODING] = "gzip"
        else:
            body = gzip.decompress(body)
        return web.Response(body=body, content_type="application/json", headers=headers)


def preferred(request: web.Request) -> str | None:
    """The language of `?lang=`, or else the best that the hall has for Accept-Language (RFC 9110 §12.5.4)."""
    ranges = _RANGE.findall(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))
    weights = {tag: float(weight or 1) for tag, weight in ranges}
    accepted = sorted((tag for tag in weights if weights[tag]), key=lambda tag: -weights[tag])
    return locales.best([request.query.get("lang", ""), *accepted])
