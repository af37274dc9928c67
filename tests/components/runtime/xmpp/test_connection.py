"""A component's connection, when either side stops reading."""

import asyncio

from components.runtime.config.settings import Xmpp
from components.runtime.xmpp import connection as limits
from components.runtime.xmpp.connection import Connection
from tablehall.wire.xml import element

GREETING = b"<stream:stream xmlns='jabber:component:accept' xmlns:stream='http://etherx.jabber.org/streams' id='1'>"


async def test_a_server_that_stops_reading_is_dropped_and_tried_again(monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNREAD_BYTES", 100_000)
    changes, peers = asyncio.Queue(), []

    def accept_and_read_nothing(_, writer):
        peers.append(writer)
        writer.write(GREETING + b"<handshake/>")

    async with await asyncio.start_server(accept_and_read_nothing, "127.0.0.1", 0) as server:
        address = Xmpp(port=server.sockets[0].getsockname()[1], secret="test")
        connection = Connection("arbiter.hall.example", address, print, changes.put_nowait, print)
        running = asyncio.create_task(connection.run())
        assert await changes.get() is True
        for _ in range(200):  # More than the system's own buffers take.
            connection.send(element("message", "x" * 250_000))
            await asyncio.sleep(0)
        assert [changes.get_nowait(), await changes.get()] == [False, True]
        running.cancel()
        await asyncio.wait([running])
        for peer in peers:
            peer.close()


async def test_what_comes_during_a_rest_is_taken_after_it():
    peers, heard, changes = asyncio.Queue(), asyncio.Queue(), asyncio.Queue()

    def accept(_, writer):
        peers.put_nowait(writer)
        writer.write(GREETING + b"<handshake/>")

    async with await asyncio.start_server(accept, "127.0.0.1", 0) as server:
        address = Xmpp(port=server.sockets[0].getsockname()[1], secret="test")
        connection = Connection("arbiter.hall.example", address, heard.put_nowait, changes.put_nowait, print)
        running, peer = asyncio.create_task(connection.run()), await peers.get()
        await changes.get()
        asyncio.get_running_loop().call_later(0.04, heard.put_nowait, "still resting")
        connection.rest(0.05)
        peer.write(b"<message id='1'/>")
        assert (await heard.get(), (await heard.get()).get("id")) == ("still resting", "1")
        running.cancel()
        await asyncio.wait([running])
        peer.close()
