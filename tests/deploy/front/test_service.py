"""The front in this process, before a stand-in for the web component and for Prosody."""

import asyncio
import os
import signal
import ssl
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from yarl import URL

from components.runtime.rate_limits import Rate
from deploy.front import limits, listener, proxy
from deploy.front.service import serve
from deploy.front.settings import FrontSettings
from tests.lab.authority import Authority, der
from tests.lab.programs import reserve_port

HOST = "club.example"


class Inside:
    """Answers as the path says, and notes each request."""

    def __init__(self):
        self.requests, self.go_on, self.left = [], asyncio.Event(), asyncio.Event()

    async def handle(self, request):
        self.requests.append(request)
        if request.path == "/xmpp-websocket":
            return await self._echo(request)
        if request.path not in ("/download", "/broken"):
            return web.Response(body=await request.read(), headers={"Set-Cookie": "who=ada"})
        await (response := web.StreamResponse()).prepare(request)
        await response.write(b"first")
        try:
            while request.query.get("endless"):
                await response.write(bytes(65536))
            await self.go_on.wait()
        finally:
            self.left.set()
        if request.path == "/broken":
            request.transport.abort()
        return response

    async def _echo(self, request):
        await (socket := web.WebSocketResponse(protocols=["xmpp"])).prepare(request)
        try:
            async for frame in socket:
                if frame.data == "<crash/>":
                    request.transport.abort()
                else:
                    await (socket.close() if frame.data == "<close/>" else socket.send_str(frame.data))
        finally:
            self.left.set()
        return socket


class Front:
    def __init__(self, folder, stack):
        self.authority, self.inside, self._stack = Authority(folder), Inside(), stack
        self.server = RawTestServer(self.inside.handle)
        self._folder, self._trust = folder, self.authority.trust()

    async def start(self, **changes):
        await self._stack.enter_async_context(self.server)
        http, https = (self._stack.enter_context(reserve_port()).getsockname()[1] for _ in range(2))
        inner, files = str(self.server.make_url("")), f"{self._folder}/{HOST}"
        addresses = f"https://{HOST}", f"wss://{HOST}/xmpp-websocket", inner, f"{inner}/xmpp-websocket"
        usual = FrontSettings(["127.0.0.1"], http, https, *addresses, f"{files}.crt", f"{files}.key", str(self._folder))
        self.settings = replace(usual, **changes)
        self._stack.push_async_callback(self._stop, asyncio.create_task(serve(self.settings)))
        self.client = await self._stack.enter_async_context(aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()))
        await asyncio.sleep(0)  # It binds its ports before it first waits.
        return self

    async def _stop(self, task):
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    def ask(self, path, method="GET", **options):
        url = URL(f"https://127.0.0.1:{self.settings.https_port}{path}", encoded=True)
        return self.client.request(method, url, ssl=self._trust, server_hostname=HOST, allow_redirects=False, **options)

    def ask_plainly(self, path):
        url = URL(f"http://127.0.0.1:{self.settings.http_port}{path}", encoded=True)
        return self.client.get(url, allow_redirects=False)

    def websocket(self, **options):
        url = f"wss://127.0.0.1:{self.settings.https_port}/xmpp-websocket"
        return self.client.ws_connect(url, protocols=["xmpp"], ssl=self._trust, server_hostname=HOST, **options)

    async def connect(self, source="127.0.0.1"):
        return await asyncio.open_connection(
            "127.0.0.1", self.settings.https_port, ssl=self._trust, server_hostname=HOST, local_addr=(source, 0)
        )

    async def connects_in_the_end(self):
        """The certificate of the first connection that it takes."""
        async with asyncio.timeout(20):
            while True:
                with suppress(OSError), closing((await self.connect())[1]) as writer:
                    return writer.get_extra_info("ssl_object").getpeercert(binary_form=True)


@pytest.fixture
async def unstarted(tmp_path):
    async with AsyncExitStack() as stack:
        yield Front(tmp_path, stack)


@pytest.fixture
async def front(unstarted):
    unstarted.authority.issue(HOST)
    return await unstarted.start()


async def test_a_request_goes_inside_with_the_real_address_and_nothing_of_another_client(front):
    claims = {"X-Forwarded-For": "192.0.2.7", "Forwarded": "for=192.0.2.7", "X-Real-IP": "192.0.2.7"}
    for _ in range(2):
        async with front.ask("/players/a%2Fb@c.pgn?x=%20", "POST", data=b"words", headers=claims) as answer:
            assert (await answer.read(), answer.headers["Set-Cookie"]) == (b"words", "who=ada")
            assert "max-age" in answer.headers["Strict-Transport-Security"]
    seen = front.inside.requests[-1]
    assert seen.raw_path == "/players/a%2Fb@c.pgn?x=%20"
    assert (seen.headers.getall("X-Forwarded-For"), seen.headers["X-Forwarded-Proto"]) == (["127.0.0.1"], "https")
    assert not {"Forwarded", "X-Real-IP", "Cookie"} & set(seen.headers)


async def test_the_metrics_are_hidden_however_they_are_spelt(front):
    for path in ("/metrics", "/metrics?x", "/%6detrics", "/metrics/", "/x/../metrics"):
        async with front.ask(path) as answer:
            assert answer.status == 404
    assert front.inside.requests == []


async def test_a_large_body_is_refused(front):
    async with front.ask("/", "POST", data=bytes(70_000)) as answer:
        assert (answer.status, front.inside.requests) == (413, [])


async def test_a_download_is_streamed_and_one_that_breaks_off_does_not_look_whole(front):
    async with front.ask("/broken") as answer:
        assert await answer.content.readexactly(5) == b"first"
        front.inside.go_on.set()
        with pytest.raises(aiohttp.ClientPayloadError):
            await answer.read()
    async with front.ask("/download") as answer:
        assert await answer.read() == b"first"


async def test_a_download_ends_inside_when_its_reader_leaves(front):
    (await front.ask("/download")).close()
    await front.inside.left.wait()
    assert not front.inside.go_on.is_set()


async def test_a_download_ends_inside_when_its_reader_stalls(front, monkeypatch):
    monkeypatch.setattr(proxy, "STALLED_SECONDS", 0.01)
    async with front.ask("/download?endless=1") as answer:
        await front.inside.left.wait()
        with pytest.raises(aiohttp.ClientPayloadError):
            await answer.read()


async def test_while_the_inside_is_down_the_answer_is_503(front):
    await front.server.close()
    async with front.ask("/") as answer:
        assert answer.status == 503
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await front.websocket()


@pytest.mark.parametrize(("words", "code"), [("<close/>", 1000), ("<crash/>", 1006)])
async def test_a_websocket_is_relayed_and_ends_as_the_server_ends_it(front, words, code):
    async with front.websocket(headers={"X-Forwarded-For": "192.0.2.7"}) as socket:
        await socket.send_str(long := "♞" * 80_000)
        assert await socket.receive_str() == long
        await socket.send_str(words)
        await socket.receive()
        assert socket.close_code == code
    assert front.inside.requests[0].headers.getall("X-Forwarded-For") == ["127.0.0.1"]


async def test_a_websocket_ends_inside_when_its_browser_vanishes(front):
    await front.websocket()
    await front.client.close()
    await front.inside.left.wait()
    assert len(front.inside.requests) == 1


async def test_host_meta_names_the_websocket_to_any_origin(front):
    link = {"rel": "urn:xmpp:alt-connections:websocket", "href": f"wss://{HOST}/xmpp-websocket"}
    async with front.ask("/.well-known/host-meta") as xml, front.ask("/.well-known/host-meta.json") as json:
        assert (fromstring(await xml.text())[0].attrib, await json.json()) == (link, {"links": [link]})
        assert {answer.headers["Access-Control-Allow-Origin"] for answer in (xml, json)} == {"*"}


async def test_plain_http_and_subdomains_lead_to_the_halls_one_origin(front):
    async with front.ask_plainly("/a?b") as plain, front.ask("/a?b", headers={"Host": f"rooms.{HOST}"}) as subdomain:
        for answer in (plain, subdomain):
            assert (answer.status, answer.headers["Location"]) == (301, f"https://{HOST}/a?b")
    assert front.inside.requests == []


async def test_before_it_has_a_certificate_it_answers_acme_and_a_signal_brings_one(unstarted, tmp_path):
    front = await unstarted.start()
    (tmp_path / "a-token_1").write_text("proof")
    for name, status in (("a-token_1", 200), ("unknown", 404), ("root.pem", 301), ("..%2Fa-token_1", 301)):
        async with front.ask_plainly(f"/.well-known/acme-challenge/{name}") as answer:
            assert (answer.status, await answer.text() == "proof") == (status, status == 200)
    with pytest.raises((ssl.SSLError, ConnectionError)):
        await front.connect()
    chain, _ = front.authority.issue(HOST)
    os.kill(os.getpid(), signal.SIGHUP)
    assert await front.connects_in_the_end() == der(chain)


async def test_without_tls_it_serves_the_hall_on_the_plain_port(unstarted):
    front = await unstarted.start(https_port=None)
    async with front.ask_plainly("/") as answer:
        assert (answer.status, "Strict-Transport-Security" in answer.headers) == (200, False)
    assert front.inside.requests[0].headers["X-Forwarded-Proto"] == "http"


async def test_a_claimed_address_does_not_lift_the_limit_on_requests(front, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", Rate("requests", 2, 3600))
    for number, status in enumerate((200, 200, 429)):
        async with front.ask("/", headers={"X-Forwarded-For": f"192.0.2.{number}"}) as answer:
            assert answer.status == status


async def test_an_address_gets_no_more_connections_until_a_silent_one_is_closed(front, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 1)
    with closing((await front.connect())[1]):
        with pytest.raises((ssl.SSLError, ConnectionError)):
            await front.connect()
        monkeypatch.setattr(listener, "IDLE_SECONDS", 0.01)
        reader, writer = await front.connect("127.0.0.2")
        assert await reader.read() == b""
        writer.close()
    assert await front.connects_in_the_end()


async def test_a_malformed_request_is_refused_and_not_logged(front, caplog):
    reader, writer = await front.connect()
    with closing(writer):
        writer.write(b"GET / HTTP/1.1\r\nno colon\r\n\r\n")
        assert b" 400 " in await reader.readline()
    assert caplog.records == []
