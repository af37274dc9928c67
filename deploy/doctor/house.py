"""Whether the house bots can log in with the settings' password, and whether they are online."""

import asyncio
import time
from contextlib import AsyncExitStack

from sqlalchemy import or_, select

from components.runtime.config.settings import House, Settings
from components.runtime.db.schema import sessions
from deploy.doctor import links, storage
from deploy.doctor.check import Check, Concern
from deploy.doctor.hall import Hall
from tablehall import Failure, UsageError
from tablehall.wire import address
from tablehall.wire.protocol import PING
from tablehall.wire.xml import element

STORED_WITHIN_SECONDS = 2
"""How long after a login its device may be missing from the database."""
POLL_SECONDS = 0.2


def check(hall: Hall, database: Check[str]) -> str:
    if (house := hall.settings.house) is None:
        raise Concern("the settings have no [house], so nobody can play the house. See docs/own-server.md.")
    try:
        online = asyncio.run(_find_online(hall, house, database))
    except links.Ended as why:
        raise Failure(f"the XMPP server has ended the house's session ({why}). Read the server's log.") from None
    if absent := [account for account in house.accounts if account not in online]:
        advice = f"The house needs login to be running, and its own service. {hall.how_to_start('house')}"
        raise Failure(f"the password is right, but these are not online: {', '.join(absent)}. {advice}")
    return f"each of its {len(house.accounts)} accounts logs in, and is online."


async def _find_online(hall: Hall, house: House, database: Check[str]) -> set[str]:
    """The accounts of which the hall knows a device that answers a ping."""
    async with AsyncExitStack() as logins:
        # One after the other: the first refusal ends the check, since servers ban an address for failed logins.
        for account in house.accounts:
            try:
                link = await logins.enter_async_context(
                    links.by_tcp(account, house.password.get_secret_value(), house.server)
                )
            except UsageError as refusal:
                advice = "The settings are 'house.accounts', 'house.password' and 'house.server'."
                raise Failure(f"{refusal} {hall.advice(advice)}") from None
        database.needed("its accounts log in. To see whether they are online, " + storage.MEND_FIRST)
        devices = await asyncio.to_thread(_devices, hall.settings, house)
        return set(map(address.bare, await link.ask(dict.fromkeys(devices, element("ping", xmlns=PING)))))


def _devices(settings: Settings, house: House) -> list[str]:
    """The house's devices that login believes to be online."""
    theirs = or_(*(sessions.c.jid.startswith(f"{account}/", autoescape=True) for account in house.accounts))
    deadline = time.monotonic() + STORED_WITHIN_SECONDS
    with storage.opened(settings) as engine:
        while True:
            with engine.connect() as connection:
                devices = list(connection.scalars(select(sessions.c.jid).where(theirs)))
            if set(map(address.bare, devices)) == set(house.accounts) or time.monotonic() > deadline:
                return devices
            time.sleep(POLL_SECONDS)
