"""`/archive/fingerprint`: the hall's OMEMO key for the front page. HTTPS vouches for it where a chat cannot."""

from functools import lru_cache
from importlib.util import find_spec

from aiohttp import web
from sqlalchemy import select

from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.runtime.db.schema import omemo_identity
from components.runtime.fingerprint import describe_key

ROUTE = "/archive/fingerprint"
_PUBLIC = select(omemo_identity.c.device, omemo_identity.c.fingerprint)


class HallKey:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings, self._read = settings, database.browse
        self._is_offered = find_spec("oldmemo") is not None  # The key stays stored if the extra is removed.

    async def get(self, request: web.Request) -> web.Response:
        """Answers with null if the hall has no encrypted play."""
        identity = await self._read(lambda db: db.execute(_PUBLIC).first()) if self._is_offered else None
        if identity is None:
            return web.json_response(None)
        key = describe_key(self._settings, *identity)
        return web.json_response(key | {"code": _qr_code(key["link"])})


@lru_cache(1)
def _qr_code(link: str) -> str:
    """The link as a picture, in a `data:` URL."""
    import segno  # Nothing else in web needs its memory.

    return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
