"""Prosody's guard against stanzas that grow as they are parsed: its filter alone, and under the template."""

import asyncio
import contextlib
import subprocess
from pathlib import Path

import aiohttp
import pytest

from tablehall.wire.parser import LONGEST_NAMESPACE
from tests.lab.hall import COMPONENTS
from tests.lab.inbox import body
from tests.lab.person import FAR, HALL, Person
from tests.lab.programs import require
from tests.lab.prosody import Prosody
from tests.lab.templates import MODULES

LONGEST, TOO_LONG = "n" * LONGEST_NAMESPACE, "n" * (LONGEST_NAMESPACE + 1)
FRAMING = "urn:ietf:params:xml:ns:xmpp-framing"
OPEN = f"<open xmlns='{FRAMING}' to='guest.{HALL}' version='1.0'/>"
HEADER = f"<stream:stream xmlns='jabber:client' xmlns:stream='http://etherx.jabber.org/streams' to='{HALL}'>"
PIECES = [1, 7, 100, 100_000]

SOUND = (
    f"<?xml version='1.0'?>{HEADER}<message id='{TOO_LONG}' xml:lang='de' note=\"xmlns='{TOO_LONG}' > \">"
    f"<body>Don't write xmlns='{TOO_LONG}' or &lt;x xmlns:p=\"{TOO_LONG}\"&gt;, Jürgen</body>"
    f"<x xmlns='{LONGEST}' xmlns:p = \"it's\" a='{TOO_LONG}' xmlns:q=''/></message>"
)
GROWING = {
    "a prefix": ("<x xmlns='a' xmlns:p='{}'><p:a/></x>", "n" * 14_000),
    "a default namespace": ('<x xmlns="{}"><a/></x>', TOO_LONG),
    "a language": ("<stream:stream xml:lang='{}'>", TOO_LONG),
    "what must be escaped": ('<x xmlns="{}"/>', "'>" * 25),
    "white space and a long prefix": (f"<x a='>'\n\txmlns:{'p' * 500}{' ' * 500}=\n'{{}}'/>", TOO_LONG),
    "after an open value": ("<a b=\"<x xmlns='{}'/>", TOO_LONG),
    "after open CDATA": ("<![CDATA[ '<x xmlns='{}'/>", TOO_LONG),
}


def filtered(text, kind, size):
    """What the parser is given, or None if the stream is closed."""
    script, module = Path(__file__).with_name("filter_pieces.lua"), MODULES / "mod_tablehall_namespaces.lua"
    done = subprocess.run([require("lua"), script, module, kind, str(size)], input=text.encode(), capture_output=True)
    assert done.returncode in (0, 3), done.stderr
    return None if done.returncode else done.stdout.decode()


@pytest.mark.parametrize("size", PIECES)
def test_sound_stanzas_and_talk_of_namespaces_pass_unchanged(size):
    assert filtered(SOUND, "c2s_unauthed", size) == filtered(SOUND, "s2sin_unauthed", size) == SOUND


@pytest.mark.parametrize("case", GROWING)
def test_too_long_a_value_ends_a_clients_stream_and_is_replaced_on_a_servers_however_it_is_split(case):
    markup, value = GROWING[case]
    for size in PIECES:
        assert filtered(markup.format(value), "c2s_unauthed", size) is None
        for kind in "s2sin_unauthed", "s2sout_unauthed":
            assert filtered(markup.format(value) + SOUND, kind, size) == markup.format("too-long-id") + SOUND


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("servers")
    with contextlib.closing(Prosody(folder, HALL, COMPONENTS)) as near, contextlib.closing(Prosody(folder, FAR)) as far:
        near.peers, far.peers = [far], [near]
        asyncio.run(near.start())
        asyncio.run(far.start())
        yield near, far


@pytest.mark.parametrize(
    "data",
    [f"{HEADER}<x xmlns:p='{TOO_LONG}'>".encode(), f"{HEADER}<x xmlns:p='{TOO_LONG}'>".encode("utf-16")],
    ids=["UTF-8", "UTF-16"],
)
async def test_a_client_of_any_host_is_disconnected(servers, data):
    reader, writer = await asyncio.open_connection(*servers[0].address)
    with contextlib.closing(writer):
        writer.write(data)
        assert b"policy-violation" in await reader.read()


async def answer_to(server, frame):
    """What a WebSocket is sent after this frame, up to its first error."""
    async with aiohttp.ClientSession() as http, http.ws_connect(server.websocket, protocols=["xmpp"]) as socket:
        await socket.send_str(OPEN)
        await socket.send_str(frame)
        while "error" not in (answer := await socket.receive_str()):
            pass
        return answer


def query(attributes, content):
    return f"<iq xmlns='jabber:client' type='get' id='1'><x xmlns='a' {attributes}>{content}</x></iq>"


PREFIXES = " ".join(f"xmlns:p{number}='a'" for number in range(17))


@pytest.mark.parametrize(
    ("frame", "is_refused"),
    [
        (query(f"xmlns:p='{TOO_LONG}'", "<p:a/>"), True),
        (query(PREFIXES, FRAMING), True),
        (query(PREFIXES, ""), False),
        (query(f"xmlns:p='{LONGEST}'", f"{FRAMING} {PREFIXES} xmlns='{TOO_LONG}'"), False),
    ],
    ids=["long", "many prefixes, parsed twice", "many prefixes", "talk"],
)
async def test_a_browser_is_disconnected_only_for_a_frame_that_would_grow(servers, frame, is_refused):
    assert ("policy-violation" in await answer_to(servers[0], frame)) == is_refused


@pytest.mark.parametrize("length", [2**64 - 10, 2**63 - 1])
async def test_a_frame_whose_length_would_overflow_an_integer_is_refused_for_its_size(servers, length):
    reader, writer = await asyncio.open_connection("127.0.0.1", servers[0].ports["websocket"])
    with contextlib.closing(writer):
        writer.write(
            b"GET /xmpp-websocket HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Key: a2V5\r\nSec-WebSocket-Protocol: xmpp\r\n\r\n"
        )
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"\x81\x7f" + length.to_bytes(8))
        assert b"stanza too large" in await reader.read()


async def test_a_user_of_another_server_cannot_close_its_link(servers):
    near, far = servers
    ana, eve = Person(f"ana@{HALL}/desk", near.address), Person(f"eve@{FAR}/desk", far.address)
    for person in ana, eve:
        await person.connect()
    eve.send(f"<message to='{ana.jid}'><body>odd</body><x xmlns='{TOO_LONG}'/></message>")
    eve.says("plain", ana.jid)
    odd = await ana.gets(lambda stanza: body(stanza) == "odd")
    await ana.hears("plain")
    assert odd.find("{*}x").tag.startswith("{too-long-")
    for person in ana, eve:
        person.vanish()
