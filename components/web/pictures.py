"""Serves a table as a PNG, to anyone who has the picture's signed URL. A URL with a salt gives it encrypted."""

import hmac
from functools import partial

from aiohttp import web

from components.runtime.config.settings import Settings
from components.runtime.worker import Worker
from components.runtime.xmpp.pictures import SPECTATOR, file_key, picture_name, sign
from components.web.catalogues import preferred
from components.web.drawing import TakenBack, draw
from components.web.picture_encryption import draw_encrypted
from tablehall import Text, locales
from tablehall.wire.text import translate

_NUMBER = "[0-9]{1,15}"
_NAME = f"{{table:[a-z0-9]+}}-{{number:{_NUMBER}}}-{{seq:{_NUMBER}}}-{{seat:{_NUMBER}|{SPECTATOR}}}"
_LANGUAGE = "{language:(?:-[A-Za-z0-9]+)*}"
ROUTE = f"/pictures/{{signature:[0-9a-f]+}}/{_NAME}{_LANGUAGE}.png"
ENCRYPTED_ROUTE = f"/pictures/{{signature:[0-9a-f]+}}/{{salt:[0-9a-f]+}}/{_NAME}{_LANGUAGE}.png"
_HEADERS = {"Cache-Control": "private, max-age=86400, immutable", "X-Robots-Tag": "noindex"}
_UNKNOWN = Text('There is no such picture. Type "board" in your chat for a new one.')
_TAKEN_BACK = Text('That move was taken back. Type "board" in your chat for a new picture.')


class Pictures:
    """The routes' handler. It draws for HEAD too, since Conversations fetches no file whose size it is not told."""

    def __init__(self, settings: Settings, worker: Worker) -> None:
        self._settings, self._worker = settings, worker

    async def get(self, request: web.Request) -> web.Response:
        asked = request.match_info
        table, number, seq = asked["table"], int(asked["number"]), int(asked["seq"])
        seat = None if asked["seat"] == SPECTATOR else int(asked["seat"])
        salt, language = asked.get("salt", ""), asked["language"].removeprefix("-") or locales.ENGLISH
        name = picture_name(table, number, seq, seat, language)
        if not hmac.compare_digest(asked["signature"], sign(self._settings, name, salt)):
            raise web.HTTPNotFound(text=await self._explain(request, _UNKNOWN))
        job = partial(draw, table=table, number=number, seq=seq, seat=seat, language=language)
        if salt:
            job = partial(draw_encrypted, draw=job, key=file_key(self._settings, name, salt))
        try:
            picture = await self._worker.run(job)
        except TakenBack:
            raise web.HTTPGone(text=await self._explain(request, _TAKEN_BACK)) from None
        if picture is None:
            raise web.HTTPNotFound(text=await self._explain(request, _UNKNOWN))
        kind = "application/octet-stream" if salt else "image/png"
        return web.Response(body=picture, content_type=kind, headers=_HEADERS)

    async def _explain(self, request: web.Request, fault: Text) -> str:
        """Only a person who opens the link in a browser reads this, so it is in the browser's language."""
        language = await locales.load(preferred(request) or self._settings.hall.language)
        return f"{translate(fault, language)}\n"
