"""`tablehall up --lan`: the address that it picks, what it prints, and what it takes without TLS."""

import re
import socket
from base64 import b64encode
from contextlib import asynccontextmanager
from hashlib import sha256
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock
from xml.etree.ElementTree import fromstring

import aiohttp
import psutil
import pytest
import segno
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from components.runtime.config.settings import load
from deploy import account_links
from deploy.folder import Folder
from deploy.front.routes import Routes
from deploy.lan import exposed_addresses, local_addresses
from deploy.ports import LAN
from deploy.qr_code import qr_code
from deploy.reach import Reach, Scope
from deploy.welcome import welcome
from tablehall import Failure
from tablehall.wire.xml import element
from tests.deploy.running import Up
from tests.lab.programs import require

SASL = "urn:ietf:params:xml:ns:xmpp-sasl"
CHAIN = "X-TABLEHALL-CHAIN"
PUBLIC = "192.0.0.9"  # It counts as public. Nothing here binds it or connects to it.


@pytest.fixture
def interfaces(monkeypatch):
    def pretend(**addresses):
        listed = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in addresses.items()}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "unplugged") for n in listed})

    return pretend


@pytest.mark.parametrize(
    ("machine", "served"),
    [
        ({"docker0": "172.17.0.1", "eth0": "10.0.0.5", "wlan0": "192.168.1.5"}, ("192.168.1.5", "10.0.0.5")),
        ({"eth0": PUBLIC, "wlan0": "192.168.1.5", "tun0": "10.8.0.2"}, ("192.168.1.5",)),
        ({"eth0": PUBLIC, "docker0": "172.17.0.1", "unplugged": "10.0.0.5"}, (PUBLIC,)),
        ({"eth0": "169.254.3.4", "eth1": "10.0.0.5"}, ("10.0.0.5",)),
        ({"eth0": "169.254.3.4"}, ("169.254.3.4",)),
    ],
)
def test_the_room_is_served_on_the_private_addresses_of_real_interfaces(interfaces, machine, served):
    interfaces(lo="127.0.0.1", **machine)
    assert local_addresses() == served


def test_a_machine_on_no_network_is_told_to_join_one(interfaces):
    interfaces(lo="127.0.0.1")
    with pytest.raises(Failure, match="Join"):
        local_addresses()


def test_a_wildcard_covers_the_public_address_too(interfaces):
    interfaces(eth0=PUBLIC, wlan0="192.168.1.5")
    assert (exposed_addresses(["0.0.0.0"]), exposed_addresses(["192.168.1.5"])) == ([PUBLIC], [])


def test_the_welcome_names_each_address_and_warns_only_of_a_public_one(data, capsys, monkeypatch):
    monkeypatch.setattr(account_links, "for_first_administrator", lambda _: "")
    welcome(Folder(data), Reach(Scope.LAN, "192.168.1.5", ("192.168.1.5", "10.0.0.5"), LAN))
    said = capsys.readouterr().out
    assert set(re.findall(r"http://([\d.:]+)", said)) == {"192.168.1.5:8000", "10.0.0.5:8000", "127.0.0.1:8080"}
    assert qr_code("http://192.168.1.5:8000", "utf-8") in said
    assert "Warning" not in said
    welcome(Folder(data), Reach(Scope.LAN, PUBLIC, (PUBLIC,), LAN))
    assert f"Warning: {PUBLIC} is a public address" in capsys.readouterr().out


def test_the_code_is_dark_on_light_in_colours_that_no_theme_changes():
    lines = re.findall(r"\x1b\[38;5;231;48;5;16m(.+)\x1b\[0m", qr_code(url := "http://10.0.0.5:8000", "utf-8"))
    dark = [[cell not in lit for cell in line] for line in lines for lit in ("█▀", "█▄")]
    assert dark[:-1] == [[*map(bool, row)] for row in segno.make_qr(url).matrix_iter()]
    assert qr_code(url, "ascii") == ""


async def test_the_front_passes_on_no_form_that_came_over_the_network_in_the_clear():
    routes = Routes(Mock(url="http://10.0.0.5:8000", websocket="ws://10.0.0.5:8000/ws"), proxy := AsyncMock())

    def post(peer):
        return routes.hall(make_mocked_request("POST", "/account/join").clone(remote=peer))

    with pytest.raises(web.HTTPForbidden):
        await post("10.0.0.6")
    proxy.request.assert_not_called()
    await post("127.0.0.1")
    proxy.request.assert_called_once()


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    require("prosody")
    with Up(root := tmp_path_factory.mktemp("lan"), flags=["--lan", "--listen", "127.0.0.1"]) as up:
        up.front, up.inner = f"{up.url}/xmpp-websocket", load(Folder(root).settings).web.websocket
        yield up


@asynccontextmanager
async def stream(url, domain):
    """Opens a stream over a WebSocket. Yields it, and the mechanisms that it offers."""
    async with aiohttp.ClientSession() as session, session.ws_connect(url, protocols=["xmpp"]) as socket:
        yield socket, {each.text for each in (await opens(socket, domain)).iter(f"{{{SASL}}}mechanism")}


async def opens(socket, domain):
    await socket.send_str(f"<open xmlns='urn:ietf:params:xml:ns:xmpp-framing' to='{domain}' version='1.0'/>")
    await socket.receive_str()
    return fromstring(await socket.receive_str())


async def logs_in(url, mechanism, message):
    """The name that a guest gets, or else the condition of the failure."""
    async with stream(url, "guest.localhost") as (socket, _):
        await socket.send_str(element("auth", b64encode(message.encode()).decode(), xmlns=SASL, mechanism=mechanism))
        if not (answer := fromstring(await socket.receive_str())).tag.endswith("success"):
            return answer[0].tag.partition("}")[2]
        await opens(socket, "guest.localhost")
        await socket.send_str(
            "<iq xmlns='jabber:client' type='set' id='1'><bind xmlns='urn:ietf:params:xml:ns:xmpp-bind'/></iq>"
        )
        return fromstring(await socket.receive_str()).findtext(".//{*}jid").partition("@")[0]


@pytest.mark.slow
async def test_only_the_hall_s_own_machine_is_offered_a_way_to_send_a_password(hall):
    async def offered(url, domain):
        async with stream(url, domain) as (_, mechanisms):
            return mechanisms

    assert await offered(hall.front, "localhost") == set()
    assert await offered(hall.front, "guest.localhost") == {"ANONYMOUS", CHAIN}
    assert "SCRAM-SHA-1" in await offered(hall.inner, "localhost")
    assert await logs_in(hall.front, "PLAIN", "\0guest\0secret") == "encryption-required"


@pytest.mark.parametrize("domain", ["localhost", "guest.localhost"])
def test_a_chat_client_is_offered_nothing_but_tls(hall, domain):
    with socket.create_connection(hall.server, 30) as client:
        namespaces = "xmlns='jabber:client' xmlns:stream='http://etherx.jabber.org/streams'"
        client.sendall(f"<stream:stream {namespaces} to='{domain}' version='1.0'>".encode())
        heard = b""
        while b"</stream:features>" not in heard:
            more = client.recv(4096)
            assert more, heard
            heard += more
    assert (b"<starttls" in heard, b"<mechanism" in heard) == (True, False)


async def test_over_tls_a_guest_s_password_works_as_ever(hall):
    name = f"guest-{sha256(b'secret').hexdigest()[:20]}@guest.localhost"
    async with hall.client(name, "secret") as guest:
        assert guest.jid.startswith(name)


async def test_a_link_of_a_guest_s_chain_works_once_and_is_no_password(hall):
    links = [b"the secret"]
    for _ in range(5):
        links.insert(0, sha256(links[0]).digest())
    name = f"guest-{links[0].hex()[-20:]}"

    def sends(number):
        return logs_in(hall.front, CHAIN, f"{number} {links[number].hex()}")

    used = "temporary-auth-failure"
    assert [await sends(number) for number in (1, 1, 3, 2, 4)] == [name, used, name, used, name]
    assert await logs_in(hall.front, CHAIN, f"5 {links[4].hex()}") != name
    assert await logs_in(hall.inner, "PLAIN", f"\0{name}\0{links[1].hex()}") == "not-authorized"


@pytest.mark.parametrize("message", ["1", f"0 {'a' * 64}", f"10001 {'a' * 64}", "1 abc", f"1 {'z' * 64}"])
async def test_a_malformed_link_is_refused(hall, message):
    assert await logs_in(hall.front, CHAIN, message) == "malformed-request"


async def test_the_metrics_are_hidden_and_nothing_listens_for_other_servers(hall):
    async with aiohttp.ClientSession(hall.url) as session:
        assert [(await session.get(path)).status for path in ("/healthz", "/metrics")] == [200, 404]
    listening = [each for each in hall.child("-F").net_connections() if each.status == psutil.CONN_LISTEN]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"] * 3  # Clients, components and the WebSocket.
