"""A link between two of the lab's own ports, which a test can cut or stall."""

import asyncio
from contextlib import asynccontextmanager, contextmanager, suppress


class Relay:
    def __init__(self, target):
        self._target, self._is_cut = target, False
        self._flowing, self._ends = asyncio.Event(), set()
        self._flowing.set()
        self._lost = set()

    def lose(self):
        """The open connections carry nothing more, and their near ends are never told. New ones work."""
        self._lost |= self._ends
        for end in self._ends:
            if end.get_extra_info("peername")[1] == self._target:
                end.transport.abort()

    @contextmanager
    def cut(self):
        """Every connection breaks, and so does each new one."""
        self._is_cut = True
        for end in self._ends:
            end.transport.abort()
        yield
        self._is_cut = False

    @contextmanager
    def stalled(self):
        """Connections stay open, and nothing is read from them."""
        self._flowing.clear()
        yield
        self._flowing.set()

    async def _carry(self, reader, writer):
        ends = [writer]
        with suppress(OSError):
            if not self._is_cut:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
                ends.append(far_writer)
                self._ends.update(ends)
                await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))
        self._ends.difference_update(ends)
        for end in ends:
            end.close()

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                await self._flowing.wait()
                if writer not in self._lost:
                    writer.write(data)
                    await writer.drain()
        if writer not in self._lost:
            writer.close()


@asynccontextmanager
async def relay_to(port):
    relay = Relay(port)
    server = await asyncio.start_server(relay._carry, "127.0.0.1", 0)
    relay.port = server.sockets[0].getsockname()[1]
    try:
        yield relay
    finally:
        server.close()
        with relay.cut():
            relay._flowing.set()
