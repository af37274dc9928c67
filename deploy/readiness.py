"""Finds out when a game can be played, by asking each part of the hall as a guest would."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial

from deploy.folder import Folder
from deploy.prosody.accounts import HOUSE
from deploy.reach import Reach
from tablehall import Failure, Refusal
from tablehall.wire.protocol import DISCO_INFO, NS, read_notice
from tablehall.wire.session import Session
from tablehall.wire.stream import tls_context
from tablehall.wire.xml import element

POLL_SECONDS = 0.05


class Readiness:
    """Polls each part of the hall in turn. `awaited` names the part that has not answered yet."""

    def __init__(self, folder: Folder, reach: Reach) -> None:
        self._domain, self._reach = folder.domain, reach
        server = reach.inside, reach.ports.clients
        self._guest = Session(folder.guests, None, server, f"login.{folder.domain}", lambda _: None)
        self.awaited = "Prosody"

    async def wait_for_front(self) -> None:
        """Returns once the front listens, which it does before it has a certificate. It has no timeout of its own."""
        await self._poll("front", self._front_listens)

    async def wait(self) -> None:
        """Returns once every part has answered. It has no timeout of its own."""
        reach, ports = self._reach, self._reach.ports
        with closing(self._guest):
            await self._poll("Prosody", self._log_in)
            for name in ("login", "rooms", "arbiter"):
                await self._poll(name, partial(self._answers, name))
            await self._poll("house", self._house_is_online)
            await self._poll("web", partial(_is_healthy, reach.inside, ports.web))
        if port := ports.https or ports.http:
            await self._poll("front", partial(_is_healthy, reach.front_address, port, tls=bool(ports.https)))

    async def _poll(self, name: str, check: Callable[[], Awaitable[bool]]) -> None:
        self.awaited = name
        while True:
            with suppress(Failure, Refusal, OSError):
                if await check():
                    return
            await asyncio.sleep(POLL_SECONDS)

    async def _front_listens(self) -> bool:
        _, writer = await asyncio.open_connection(self._reach.front_address, self._reach.ports.http)
        writer.close()
        return True

    async def _log_in(self) -> bool:
        await self._guest.open()
        return True

    async def _answers(self, component: str) -> bool:
        await self._guest.ask("get", f"{component}.{self._domain}", element("query", xmlns=DISCO_INFO))
        return True

    async def _house_is_online(self) -> bool:
        """A full poker table takes every one of them. Even a guest who may not enter is told this."""
        question = element("act", "my status", xmlns=NS)
        status = read_notice(await self._guest.ask("set", f"play@arbiter.{self._domain}", question))
        return status is not None and status.data["house_bots"] == len(HOUSE)


async def _is_healthy(host: str, port: int, *, tls: bool = False) -> bool:
    # Importing an HTTP client would take longer than all the checks together.
    reader, writer = await asyncio.open_connection(host, port, ssl=tls_context(verify=False) if tls else None)
    with closing(writer):
        writer.write(b"GET /healthz HTTP/1.0\r\n\r\n")
        return (await reader.readline()).split()[1:2] == [b"200"]
