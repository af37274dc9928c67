"""`tablehall up --domain` on loopback with a certificate from Pebble, and guests who reach it as a browser does."""

import asyncio
import contextlib
import json
import re
import ssl
import subprocess
import sys
from xml.etree.ElementTree import fromstring

import aiohttp

from components.runtime.private_files import write_private
from deploy.folder import Folder
from tablehall.wire import address
from tablehall.wire.xml import element
from tests.lab.dns import NameServer
from tests.lab.pebble import LOOPBACK
from tests.lab.person import Person
from tests.lab.process import Process
from tests.lab.programs import missing, require

DOMAIN = "club.example"  # Prosody's resolver denies every name under .test without asking.
PLAY, LOGIN, LOBBY = f"play@arbiter.{DOMAIN}", f"login.{DOMAIN}", f"lobby@rooms.{DOMAIN}"
_FRAMING = "urn:ietf:params:xml:ns:xmpp-framing"


class CertifiedHall(Process):
    """Runs within an `async with` block. It can find the lab's `servers`, and trusts the files in `trusted`."""

    def __init__(self, folder, pebble, servers=(), trusted=()):
        self.folder, self._pebble = Folder(folder / "hall", DOMAIN), pebble
        flags = ["--domain", DOMAIN, "--listen", LOOPBACK, "--any-port", "--acme-directory", pebble.directory]
        super().__init__(folder / "up.log", sys.executable, "-m", "tablehall", "up", *flags, "--data", self.folder.root)
        self._routes = {f"_xmpp-server._tcp.{one.domain}": (one.domain, one.ports["s2s"]) for one in servers}
        roots = folder / "roots.pem"
        roots.write_text("".join(one.read_text() for one in (pebble.own_certificate, *trusted)))
        self.environment = {"SSL_CERT_FILE": roots, "REQUESTS_CA_BUNDLE": roots, "PYTHONUNBUFFERED": 1}
        self.domain, self.ports = DOMAIN, {}
        self.trust = ssl.create_default_context(cafile=pebble.root)
        self._held = contextlib.AsyncExitStack()

    async def __aenter__(self):
        async with self._held:
            self._confine_dns()
            router = await asyncio.start_server(self._forward, LOOPBACK, self._pebble.ports["http"])
            self._held.callback(router.close)
            self.spawn()
            self._held.push_async_callback(self.stop)
            await self.until(self._is_ready)
            config = self.folder.prosody_config.read_text()
            self.ports = {name: int(port) for name, port in re.findall(r"([cs]2s)_ports = \{ (\d+)", config)}
            self.ports["https"] = self._front()["https_port"]
            self._held = self._held.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._held.aclose()

    async def visitor(self, source=LOOPBACK):
        """A guest at the loopback address `source`, who has fetched the page and logged in over its WebSocket."""
        connector = aiohttp.TCPConnector(ssl=self.trust, local_addr=(source, 0))
        session = aiohttp.ClientSession(f"https://{LOOPBACK}:{self.ports['https']}", connector=connector)
        await self._held.enter_async_context(session)
        named = {"server_hostname": DOMAIN, "headers": {"Host": f"{DOMAIN}:{self.ports['https']}"}}

        async def fetch(path):
            async with session.get(path, raise_for_status=True, **named) as answer:
                return await answer.read()

        await asyncio.gather(*map(fetch, set(re.findall(r'"(/static/[^"]+)"', (await fetch("/")).decode()))))
        visitor = Visitor(await session.ws_connect("/xmpp-websocket", protocols=["xmpp"], **named), fetch)
        self._held.callback(visitor.vanish)
        await visitor.connect()
        return visitor

    def _confine_dns(self):
        """Has the hall's Prosody ask only a name server on loopback, which it can be told only with lua-unbound."""
        require("prosody")
        if subprocess.run([require("lua"), "-l", "lunbound", "-e", ""], capture_output=True).returncode:
            missing("lua-unbound")
        names = NameServer(self._routes.get, [host for host, _ in self._routes.values()])
        self._held.callback(names.close)
        resolver = f'unbound = {{ forward = "{LOOPBACK}@{names.port}", resolvconf = false, hoststxt = false }}\n'
        write_private(self.folder.own_prosody_config, resolver)

    async def _forward(self, reader, writer):
        """Passes one of Pebble's requests to the port that the hall has chosen, as a router would."""
        with contextlib.closing(writer):
            answer, request = await asyncio.open_connection(LOOPBACK, self._front()["http_port"])
            with contextlib.closing(request):
                request.write((await reader.readuntil(b"\r\n\r\n"))[:-2] + b"Connection: close\r\n\r\n")
                writer.write(await answer.read())

    def _front(self):
        return json.loads(self.folder.front_settings.read_text())

    async def _is_ready(self):
        return "\nReady: " in self.log.read_text()


class Visitor(Person):
    """A guest on a WebSocket (RFC 7395), who never connects a second time."""

    def __init__(self, socket, fetch):
        super().__init__(f"guest.{DOMAIN}", None)
        self.fetch = fetch
        self._socket, self._outgoing = socket, asyncio.Queue()
        self._tasks = [asyncio.create_task(self._read_frames()), asyncio.create_task(self._write_frames())]

    @property
    def is_connected(self):
        return not self._socket.closed

    async def connect(self):
        await self._open()
        self._outgoing.put_nowait(element("auth", xmlns="urn:ietf:params:xml:ns:xmpp-sasl", mechanism="ANONYMOUS"))
        await self.gets(lambda stanza: stanza.tag.endswith("}success"), "a login")
        await self._open()
        bound = await self.asks(None, element("bind", xmlns="urn:ietf:params:xml:ns:xmpp-bind"), "set")
        self.jid = bound.findtext("{*}bind/{*}jid")
        self.bare, self.name = address.bare(self.jid), address.local(self.jid)[:12]
        self.send(element("presence"))
        self.send(element("presence", to=LOGIN))

    def send(self, stanza):
        self._outgoing.put_nowait(re.sub(r"^<\w+", r"\g<0> xmlns='jabber:client'", stanza))

    def vanish(self):
        for task in self._tasks:
            task.cancel()

    async def _open(self):
        self._outgoing.put_nowait(element("open", xmlns=_FRAMING, to=self.jid, version="1.0"))
        await self.gets(lambda stanza: stanza.tag.endswith("}features"), "the stream's features")

    async def _read_frames(self):
        async for frame in self._socket:
            self.receive(fromstring(frame.data))

    async def _write_frames(self):
        while True:
            await self._socket.send_str(await self._outgoing.get())
