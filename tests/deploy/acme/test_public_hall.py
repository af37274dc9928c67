"""A public hall with certificates from Pebble, a player in a browser and one on another server."""

import asyncio
import socket
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest
from cryptography import x509

from deploy import certificate
from deploy.domain import COMPONENTS
from deploy.folder import Folder
from tablehall import Refusal
from tests.lab.certified import DOMAIN, PLAY, CertifiedHall
from tests.lab.pebble import LOOPBACK, Pebble
from tests.lab.person import Person
from tests.lab.prosody import Prosody

LIFE_SECONDS = 40


def other_server(tmp_path, domain, authorities):
    """A server with a self-signed certificate, which federates only with those that the authorities vouch for."""
    server, keys = Prosody(tmp_path, domain), Folder(tmp_path / "keys", domain)
    certificate.ensure(keys, datetime.now(UTC))
    server.certificate, server.authorities = keys.certificate, authorities
    for file in keys.certificate, keys.key:
        (server.folder / file.name).symlink_to(file)
    return server


async def serial(hall, port, name):
    """The serial number of the certificate that a port shows for a name, which must be trusted."""
    reader, writer = await asyncio.open_connection(LOOPBACK, hall.ports[port])
    with closing(writer):
        if namespace := {"c2s": "jabber:client", "s2s": "jabber:server"}.get(port):
            header = (
                f"<s:stream xmlns='{namespace}' xmlns:s='http://etherx.jabber.org/streams' to='{name}' version='1.0'>"
            )
            writer.write(header.encode())
            await reader.readuntil(b"</stream:features>")
            writer.write(b"<starttls xmlns='urn:ietf:params:xml:ns:xmpp-tls'/>")
            await reader.readuntil(b"/>")
        await writer.start_tls(hall.trust, server_hostname=name)
        return x509.load_der_x509_certificate(writer.get_extra_info("ssl_object").getpeercert(True)).serial_number


async def serials(hall):
    places = [("https", DOMAIN), ("c2s", DOMAIN), ("c2s", f"guest.{DOMAIN}"), ("s2s", DOMAIN)]
    return {await serial(hall, *place) for place in [*places, *(("s2s", f"{name}.{DOMAIN}") for name in COMPONENTS)]}


async def joins(server):
    await (person := Person(f"ben@{server.domain}", server.address)).connect()
    return person


@pytest.mark.slow
async def test_a_renewal_in_mid_game_drops_nobody_and_reaches_every_port(tmp_path):
    async with Pebble(tmp_path, LIFE_SECONDS) as pebble:
        friends, strangers = (other_server(tmp_path, f"{name}.example", pebble.root) for name in ("friend", "stranger"))
        doubters = other_server(tmp_path, "doubter.example", pebble.own_certificate)
        servers = friends, strangers, doubters
        hall = CertifiedHall(tmp_path, pebble, servers, trusted=[friends.certificate, doubters.certificate])
        with ExitStack() as held:
            systemd = held.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
            systemd.bind(f"\0{tmp_path}")
            systemd.settimeout(20)
            hall.environment["NOTIFY_SOCKET"] = f"@{tmp_path}"
            async with hall:
                assert systemd.recv(100) == b"READY=1"
                for server in servers:
                    held.enter_context(closing(server)).peers = [hall]
                await asyncio.gather(*(server.start() for server in servers))
                ana, (ben, stranger, doubter) = await hall.visitor(), await asyncio.gather(*map(joins, servers))

                await ana.commands("games", PLAY)
                await ben.commands(f"challenge {ana.bare} chess 30+0 white", PLAY)
                await ana.commands("accept", PLAY)
                await ben.acts("e4", await ben.sees(my_turn=True))
                await ana.sees(my_turn=True)

                # Each side verifies the other: the hall does not trust one of these, and the other does not trust it.
                for outsider in stranger, doubter:
                    with pytest.raises(Refusal):
                        await outsider.commands("games", PLAY)
                assert "Your server's certificate" in stranger.transcript + strangers.log.read_text()
                assert "certificate" in doubter.transcript

                old, key, links = await serials(hall), hall.folder.key.read_bytes(), friends.log.read_text()

                async def is_renewed():
                    await asyncio.sleep(0.5)
                    return old.isdisjoint(await serials(hall))

                await hall.until(is_renewed)
                await ana.acts("e5")
                await ben.acts("Nf3", await ben.sees(lambda state: state.my_turn and state.seq > 1))
                await ana.sees(lambda state: state.my_turn and state.seq > 2)
                assert (ana.is_connected, hall.folder.key.read_bytes()) == (True, key)
                assert "closed" not in friends.log.read_text().removeprefix(links)
                assert "stopped" not in hall.log.read_text()
