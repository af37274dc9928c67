"""Pebble, the certificate authority that Let's Encrypt makes for tests, and its name server. All is on loopback."""

import asyncio
import contextlib
import json
import ssl
from datetime import UTC, datetime

import aiohttp

from deploy import certificate
from deploy.folder import Folder
from tests.lab.process import Process
from tests.lab.programs import require, reserve_port

LOOPBACK = "127.0.0.1"


class Pebble:
    """Issues certificates that last `seconds`, for the length of an `async with` block.

    Every name has the address 127.0.0.1 at the port `ports["dns"]`, and proofs are fetched from `ports["http"]`.
    `own_certificate` is that of `directory`, and `root` is the file that vouches for what Pebble issues.
    """

    def __init__(self, folder, seconds=90 * 86400, bad_nonces=0):
        self._held = contextlib.ExitStack()
        self._folder, self._seconds = folder / "pebble", seconds
        self._keys = Folder(self._folder)
        self._names = Process(self._folder / "names.log", require("pebble-challtestsrv"))
        self._authority = Process(self._folder / "pebble.log", require("pebble"))
        self._authority.environment = {
            "PEBBLE_VA_NOSLEEP": 1,
            "PEBBLE_WFE_NONCEREJECT": bad_nonces,
            "PEBBLE_AUTHZREUSE": 100,
        }
        names = "acme", "management", "dns", "dns management", "http", "tls"
        self.ports = {name: self._held.enter_context(reserve_port()).getsockname()[1] for name in names}
        self.directory = f"https://{self._at('acme')}/dir"
        self.own_certificate, self.root = self._keys.certificate, self._folder / "root.pem"

    async def __aenter__(self):
        try:
            await self._start()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_):
        self._authority.kill()
        self._names.kill()
        self._held.close()

    def count(self, request):
        """How often Pebble has had a request such as "POST /order-plz"."""
        return self._authority.log.read_text().count(f"{request} ")

    async def _start(self):
        certificate.ensure(self._keys, datetime.now(UTC))
        settings = {
            "listenAddress": self._at("acme"),
            "managementListenAddress": self._at("management"),
            "certificate": str(self._keys.certificate),
            "privateKey": str(self._keys.key),
            "httpPort": self.ports["http"],
            "tlsPort": self.ports["tls"],
            "certificateValidityPeriod": self._seconds,
        }
        (config := self._folder / "pebble.json").write_text(json.dumps({"pebble": settings}))
        unused = [f"-{name}=" for name in ("http01", "https01", "tlsalpn01", "defaultIPv6")]
        self._names.spawn("-dns01", self._at("dns"), "-management", self._at("dns management"), *unused)
        self._authority.spawn("-config", config, "-dnsserver", self._at("dns"))
        await asyncio.gather(
            *(self._names.listens(self.ports[name]) for name in ("dns", "dns management")),
            *(self._authority.listens(self.ports[name]) for name in ("acme", "management")),
        )
        trust = ssl.create_default_context(cafile=self.own_certificate)
        async with aiohttp.request("GET", f"https://{self._at('management')}/roots/0", ssl=trust) as answer:
            self.root.write_bytes(await answer.read())

    def _at(self, name):
        return f"{LOOPBACK}:{self.ports[name]}"
