"""Chesspark's `client-info`, by which a client describes itself in its presence: reading it, and expiring it."""

import asyncio
import logging
import time
from xml.etree.ElementTree import Element

from sqlalchemy import update
from sqlalchemy.exc import SQLAlchemyError

from components.runtime.db.database import Database, describe
from components.runtime.db.schema import members
from tablehall.seconds import DAY
from tablehall.wire.protocol import CHESSPARK

log = logging.getLogger(__name__)

EXPIRY_SECONDS = 3600
FIELDS = ("vender", "name", "version", "os")  # "vender" is the protocol's spelling.
LONGEST_FIELD = 100


def read_client_info(presence: Element) -> dict[str, str] | None:
    """The known fields, cut to length; None if the presence has none."""
    if (info := presence.find(f"{{{CHESSPARK}}}client-info")) is None:
        return None
    texts = {name: info.findtext(f"{{{CHESSPARK}}}{name}", "").strip() for name in FIELDS}
    return {name: text[:LONGEST_FIELD] for name, text in texts.items() if text} or None


async def expire(database: Database, days: int) -> None:
    """Deletes the client-info that was sent more than `days` ago. A database error is only logged."""
    old = members.c.client_at <= time.time() - days * DAY
    forget = update(members).where(old).values(client=None, client_at=None)
    try:
        await database.run(lambda connection: connection.execute(forget))
    except SQLAlchemyError as error:
        log.warning("Cannot delete old client-info (%s); trying again in an hour.", describe(error))


async def keep_expiring(database: Database, days: int) -> None:
    """Calls `expire` now, and then every hour until cancelled."""
    while True:
        await expire(database, days)
        await asyncio.sleep(EXPIRY_SECONDS)
