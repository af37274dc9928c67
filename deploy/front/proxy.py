"""Passes requests to the web component, and WebSockets to Prosody. Each is told the client's real address."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

import aiohttp
from aiohttp import hdrs, web
from multidict import CIMultiDict, CIMultiDictProxy
from yarl import URL

LARGEST_BODY = 64 * 1024
BODY_SECONDS = 30
STALLED_SECONDS = 60  # For a reader who takes no more of a download.
CHUNK_BYTES = 16 * 1024  # One TLS record. A connection keeps a buffer as large as its largest write.
LARGEST_FRAME = 257 * 1024  # Just over Prosody's limit for a stanza, so that Prosody is the one to refuse it.
HEARTBEAT_SECONDS = 120  # Finds a browser that has vanished. Prosody's own pings end here.
CLOSE_SECONDS = 2

# RFC 9110 §7.6.1
_OF_ONE_HOP = {"connection", "keep-alive", "proxy-connection", "te", "trailer", "transfer-encoding", "upgrade"}
_CLAIMS_OF_ORIGIN = ("forwarded", "x-forwarded-", "x-real-ip")

WebSocket = web.WebSocketResponse | aiohttp.ClientWebSocketResponse


def new_session() -> aiohttp.ClientSession:
    """A client that adds nothing, decodes nothing, keeps no cookie, and makes nobody wait for a connection."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(sock_connect=10),
        auto_decompress=False,
        skip_auto_headers=(hdrs.ACCEPT, hdrs.ACCEPT_ENCODING, hdrs.CONTENT_TYPE, hdrs.USER_AGENT),
    )


class Proxy:
    """Relays for the front. `own_headers` are added to every answer of the web component."""

    def __init__(
        self, session: aiohttp.ClientSession, inner_web: str, inner_websocket: str, own_headers: Mapping[str, str]
    ) -> None:
        self._session, self._web, self._websocket, self._own_headers = session, inner_web, inner_websocket, own_headers

    async def request(self, request: web.BaseRequest) -> web.StreamResponse:
        """Streams the web component's answer. If that breaks off, so does this, and no download seems whole."""
        target = URL(f"{self._web}{request.rel_url.raw_path_qs}", encoded=True)
        headers = _end_to_end(request.headers)
        headers.popall(hdrs.EXPECT, None)  # The body is read here.
        headers.update(_origin(request))
        body = await _read_body(request)
        try:
            answer = await self._session.request(
                request.method, target, headers=headers, data=body or None, allow_redirects=False
            )
        except aiohttp.ClientError:
            raise _restarting() from None
        async with answer:
            response = web.StreamResponse(status=answer.status, headers=_end_to_end(answer.headers))
            response.headers.update(self._own_headers)
            try:
                await response.prepare(request)
                async for chunk in answer.content.iter_chunked(CHUNK_BYTES):
                    async with asyncio.timeout(STALLED_SECONDS):
                        await response.write(chunk)
            except (aiohttp.ClientError, ConnectionError, TimeoutError):
                _abort(request)
        return response

    async def websocket(self, request: web.BaseRequest) -> web.StreamResponse:
        """Relays frames both ways until either side ends."""
        # Compression would cost each connection 300 kB.
        browser = web.WebSocketResponse(
            protocols=["xmpp"],
            compress=False,
            max_msg_size=LARGEST_FRAME,
            heartbeat=HEARTBEAT_SECONDS,
            timeout=CLOSE_SECONDS,
        )
        if not browser.can_prepare(request).protocol:
            raise web.HTTPBadRequest(text="This address takes only XMPP over a WebSocket (RFC 7395).\n")
        try:
            server = await self._session.ws_connect(self._websocket, protocols=["xmpp"], headers=_origin(request))
        except aiohttp.ClientError:
            raise _restarting() from None
        async with server:
            with suppress(ConnectionError):
                await browser.prepare(request)
                await _relay_both_ways(browser, server)
            if server.close_code == aiohttp.WSCloseCode.ABNORMAL_CLOSURE:
                _abort(request)
        return browser


async def _relay_both_ways(browser: WebSocket, server: WebSocket) -> None:
    relays = [asyncio.create_task(_relay(browser, server)), asyncio.create_task(_relay(server, browser))]
    try:
        await asyncio.wait(relays, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for relay in relays:
            relay.cancel()
        await asyncio.gather(*relays, return_exceptions=True)


async def _relay(source: WebSocket, sink: WebSocket) -> None:
    """Copies frames until one is not text, which XMPP never is (RFC 7395 §3.2). Waits while the sink is full."""
    while (frame := await source.receive()).type is aiohttp.WSMsgType.TEXT:
        await sink.send_str(frame.data)


async def _read_body(request: web.BaseRequest) -> bytes:
    if not request.body_exists:
        return b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await request.clone(client_max_size=LARGEST_BODY).read()
    except TimeoutError:
        raise web.HTTPRequestTimeout() from None


def _end_to_end(headers: CIMultiDictProxy[str]) -> CIMultiDict[str]:
    """The headers that a proxy passes on. Whatever a client claims about its own address is dropped."""
    return CIMultiDict(
        (name, value)
        for name, value in headers.items()
        if name.lower() not in _OF_ONE_HOP and not name.lower().startswith(_CLAIMS_OF_ORIGIN)
    )


def _origin(request: web.BaseRequest) -> dict[str, str]:
    address = (request.remote or "").partition("%")[0]
    return {"X-Forwarded-For": address, "X-Forwarded-Proto": request.scheme}


def _abort(request: web.BaseRequest) -> None:
    if request.transport:
        request.transport.abort()


def _restarting() -> web.HTTPException:
    text = "The hall is starting. Try again in a moment.\n"
    return web.HTTPServiceUnavailable(text=text, headers={hdrs.RETRY_AFTER: "2"})
