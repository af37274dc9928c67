"""A real `tablehall up --domain` on loopback, with a certificate from a private authority."""

import asyncio
import json
import os
import re
import shutil
import socket
from base64 import b64encode
from contextlib import asynccontextmanager, closing

import aiohttp

from components.runtime.private_files import write_private
from deploy import domain
from deploy.folder import Folder
from tablehall import Client
from tests.deploy.running import Up
from tests.lab.authority import Authority
from tests.lab.dns import NameServer
from tests.lab.person import Person
from tests.lab.prosody import Prosody

SASL = "urn:ietf:params:xml:ns:xmpp-sasl"
STREAMS = "http://etherx.jabber.org/streams"


class PublicHall(Up):
    """Finds other servers only in `peers`, which gives each domain's port. `lua` is added to Prosody's settings."""

    def __init__(self, root, name="club.example", listen="127.0.0.1", lua=""):
        self.domain, self.host, self.listen = domain.read(name), domain.in_ascii(domain.read(name)), listen
        self.authority, self.folder, self.peers = Authority(root), Folder(root / "data", self.domain), {}
        self._names = NameServer(self._service, ["peer.example"])
        dns = f'unbound = {{ forward = "127.0.0.1@{self._names.port}", resolvconf = false, hoststxt = false }}'
        write_private(self.folder.own_prosody_config, f"{dns}\n{lua}")
        self.chain, key = self.renew()
        self.flags = ["--domain", name, "--listen", listen, "--certificate", self.chain, "--key", key]
        super().__init__(self.folder.root, os.environ | {"SSL_CERT_FILE": str(self.authority.root)}, flags=self.flags)

    def __enter__(self):
        super().__enter__()
        self.server = self.listen, self.server[1]
        self.ports = {"s2s": int(re.search(r"servers to (\d+)", self.welcome)[1])}
        self.https_port = json.loads(self.folder.front_settings.read_text())["https_port"]
        return self

    def __exit__(self, *_):
        super().__exit__()
        self._names.close()

    def _service(self, name):
        port = self.peers.get(name.removeprefix("_xmpp-server._tcp."))
        return port and ("peer.example", port)

    def renew(self):
        return self.authority.issue(self.host, f"*.{self.host}")

    def client(self, jid=None, password=None):
        return Client(jid or self.folder.guests, password, hall=self.domain, server=self.server)

    def listening(self):
        return [each.laddr.ip for child in self.family() for each in child.net_connections() if each.status == "LISTEN"]

    @asynccontextmanager
    async def websocket(self, source=None):
        """A browser's connection from a loopback address."""
        connector = aiohttp.TCPConnector(ssl=self.authority.trust(), local_addr=(source or self.listen, 0))
        host = f"[{self.listen}]" if ":" in self.listen else self.listen
        url, claim = f"wss://{host}:{self.https_port}/xmpp-websocket", {"X-Forwarded-For": "192.0.2.7"}
        async with (
            aiohttp.ClientSession(connector=connector) as session,
            session.ws_connect(url, protocols=["xmpp"], server_hostname=self.host, headers=claim) as opened,
        ):
            yield _Frames(opened)

    @asynccontextmanager
    async def stream(self, source=None, tls=True):
        """A chat client's connection from a loopback address. It checks the certificate."""
        reader, writer = await asyncio.open_connection(*self.server, local_addr=(source or self.listen, 0))
        with closing(writer):
            yield _Bytes(reader, writer, self.authority.trust() if tls else None)

    @asynccontextmanager
    async def friend(self, folder, domain, authority):
        """Someone on another server, whose certificate is from `authority`. Without one it has no TLS."""
        with closing(server := Prosody(folder, domain)):
            for file in authority.issue(domain) if authority else ():
                shutil.copy(file, server.folder)
            server.peers, self.peers[domain] = [self], server.ports["s2s"]
            await server.start()
            await (person := Person(f"ben@{domain}/desk", server.address)).connect()
            yield person
            person.vanish()

    def shown_certificate(self):
        """What HTTPS shows a new connection."""
        plain = socket.create_connection((self.listen, self.https_port), 30)
        with self.authority.trust().wrap_socket(plain, server_hostname=self.host) as secure:
            return secure.getpeercert(binary_form=True)


class _Line:
    """XMPP as text."""

    async def asks(self, text, *ends):
        """What comes back, up to one of `ends` or a stream error."""
        await self._send(text)
        heard = ""
        while not any(end in heard for end in (*ends, "</stream:error>")):
            heard += (more := await self._receive())
            assert more, heard
        return heard

    async def opens(self, host):
        return await self.asks(self._HEADER.format(host), "</stream:features>")

    async def logs_in(self, host, name=None, password=None):
        """The address that is bound, or else the condition of the refusal."""
        await self.opens(host)
        proof = b64encode(f"\0{name}\0{password}".encode()).decode() if name else "="
        auth = f"<auth xmlns='{SASL}' mechanism='{'PLAIN' if name else 'ANONYMOUS'}'>{proof}</auth>"
        if "<success" in (answer := await self.asks(auth, "<success", "</failure>")):
            self.features = await self.opens(host)
            bind = "<iq xmlns='jabber:client' type='set' id='b'><bind xmlns='urn:ietf:params:xml:ns:xmpp-bind'/></iq>"
            answer = await self.asks(bind, "</iq>")
        return re.search(r"(?:<jid>|<(?:failure|stream:error)[^>]*><)([^/ ]+)", answer)[1]


class _Frames(_Line):
    _HEADER = "<open xmlns='urn:ietf:params:xml:ns:xmpp-framing' to='{}' version='1.0'/>"

    def __init__(self, opened):
        self._send, self._receive = opened.send_str, opened.receive_str


class _Bytes(_Line):
    _HEADER = f"<stream:stream xmlns='jabber:client' xmlns:stream='{STREAMS}' to='{{}}' version='1.0'>"

    def __init__(self, reader, writer, trust):
        self._reader, self._writer, self._trust, self.certificate = reader, writer, trust, None

    async def opens(self, host):
        if self._trust and not self.certificate:
            await super().opens(host)
            await self.asks("<starttls xmlns='urn:ietf:params:xml:ns:xmpp-tls'/>", "<proceed")
            await self._writer.start_tls(self._trust, server_hostname=host)
            self.certificate = self._writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
        return await super().opens(host)

    async def _send(self, text):
        self._writer.write(text.encode())

    async def _receive(self):
        return (await self._reader.read(65536)).decode()
