"""The HTTP client with which the checks reach a hall's addresses."""

import socket

import aiohttp
from aiohttp.abc import ResolveResult

from deploy.doctor.check import TIMEOUT_SECONDS
from deploy.doctor.hall import Hall


class _Resolver(aiohttp.ThreadedResolver):
    """The system's resolver, or with `address` one that gives that for every name."""

    def __init__(self, address: str | None) -> None:
        super().__init__()
        self._address = address

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        return await super().resolve(self._address or host, port, family)


def client(hall: Hall) -> aiohttp.ClientSession:
    """A client that takes any certificate, since those have checks of their own. It must be sent no password."""
    connector = aiohttp.TCPConnector(resolver=_Resolver(hall.private_address), ssl=False)
    return aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS))
