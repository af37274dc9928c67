"""Accepts connections, and closes one that is over its address's limit before TLS has cost anything."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable

from aiohttp import web
from aiohttp.http import HttpProcessingError

from deploy.front.limits import AddressLimits
from deploy.front.tls import Tls

log = logging.getLogger(__name__)

BACKLOG = 4096
HANDSHAKE_SECONDS = 15
IDLE_SECONDS = 30  # Also the longest wait for a request's headers.
PAUSE_SECONDS = 0.5

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]

# aiohttp logs a traceback for each malformed request, with which any stranger could fill the log.
_requests_log = logging.getLogger(f"{__name__}.requests")
_requests_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


class _Connection(web.RequestHandler):
    """One HTTP connection, which says when it has closed."""

    def __init__(self, server: web.Server) -> None:
        loop = asyncio.get_running_loop()
        super().__init__(
            server,
            loop=loop,
            keepalive_timeout=IDLE_SECONDS,
            access_log=None,  # type: ignore[arg-type]
            logger=_requests_log,
            auto_decompress=False,
        )
        self.closed = asyncio.Event()

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self.closed.set()


class Listener:
    """Serves HTTP on one port of one address, inside TLS if it is given any. It binds the port at once."""

    def __init__(self, address: str, port: int, handler: Handler, limits: AddressLimits, tls: Tls | None) -> None:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        self._socket = socket.create_server((address, port), family=family, backlog=BACKLOG)
        self._socket.setblocking(False)
        # A handler is cancelled when its client leaves, which ends the request that it has passed on.
        self._server = web.Server(handler, handler_cancellation=True)
        self._limits, self._tls = limits, tls

    async def serve(self) -> None:
        """Accepts connections until cancelled, and then cuts them."""
        with self._socket:
            async with asyncio.TaskGroup() as connections:
                while True:
                    try:
                        accepted, (address, *_) = await asyncio.get_running_loop().sock_accept(self._socket)
                    except OSError as error:  # Such as too many open files.
                        log.warning("Cannot accept a connection: %s.", error.strerror)
                        await asyncio.sleep(PAUSE_SECONDS)
                        continue
                    if self._limits.admit(address):
                        connections.create_task(self._hold(accepted, address))
                    else:
                        accepted.close()

    async def _hold(self, accepted: socket.socket, address: str) -> None:
        """Serves one connection until it closes."""
        connection = _Connection(self._server)
        context, patience = (self._tls.context, HANDSHAKE_SECONDS) if self._tls else (None, None)
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: connection, accepted, ssl=context, ssl_handshake_timeout=patience
            )
            await connection.closed.wait()
        except OSError:
            pass  # A failed handshake is the client's affair.
        except Exception:  # It would otherwise end every other connection too.
            log.exception("A connection has failed.")
        finally:
            if connection.transport:
                connection.transport.abort()
            self._limits.release(address)
