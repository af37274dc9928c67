"""Finds out when a game can be played, by asking each part of the hall as a guest would."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial

from deploy.folder import LOOPBACK, Folder
from deploy.ports import Ports
from deploy.prosody.accounts import HOUSE
from tablehall import Failure, Refusal
from tablehall.wire.protocol import DISCO_INFO, NS, read_notice
from tablehall.wire.session import Session
from tablehall.wire.xml import element

POLL_SECONDS = 0.05


class Readiness:
    """Polls each part of the hall in turn. `awaited` names the part that has not answered yet."""

    def __init__(self, folder: Folder, ports: Ports) -> None:
        self._domain, self._web_port = folder.domain, ports.web
        self._guest = Session(folder.guests, None, (LOOPBACK, ports.clients), f"login.{self._domain}", lambda _: None)
        self.awaited = "Prosody"

    async def wait(self) -> None:
        """Returns once every part has answered. It has no timeout of its own."""
        checks: dict[str, Callable[[], Awaitable[bool]]] = {
            "Prosody": self._log_in,
            **{name: partial(self._answers, name) for name in ("login", "rooms", "arbiter")},
            "house": self._house_is_online,
            "web": self._web_is_healthy,
        }
        with closing(self._guest):
            for name, check in checks.items():
                self.awaited = name
                while True:
                    with suppress(Failure, Refusal, OSError):
                        if await check():
                            break
                    await asyncio.sleep(POLL_SECONDS)

    async def _log_in(self) -> bool:
        await self._guest.open()
        return True

    async def _answers(self, component: str) -> bool:
        await self._guest.ask("get", f"{component}.{self._domain}", element("query", xmlns=DISCO_INFO))
        return True

    async def _house_is_online(self) -> bool:
        who = read_notice(await self._guest.ask("set", f"play@arbiter.{self._domain}", element("act", "who", xmlns=NS)))
        if not (who and who.data["house"]):
            return False
        # A full poker table takes every one of them. In a crowd, some may be listed on a later page.
        listed = {person["jid"] for person in who.data["people"]}
        return who.data["more"] or all(f"{name}@{self._domain}" in listed for name in HOUSE)

    async def _web_is_healthy(self) -> bool:
        # Importing an HTTP client would take longer than all the checks together.
        reader, writer = await asyncio.open_connection(LOOPBACK, self._web_port)
        with closing(writer):
            writer.write(b"GET /healthz HTTP/1.0\r\n\r\n")
            return (await reader.readline()).split()[1:2] == [b"200"]
