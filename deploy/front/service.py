"""Puts the front together, and runs it."""

import asyncio
import signal
from collections.abc import Mapping

from aiohttp import web

from deploy.front.limits import AddressLimits
from deploy.front.listener import Handler, Listener
from deploy.front.proxy import Proxy, new_session
from deploy.front.routes import HSTS, Routes
from deploy.front.settings import FrontSettings
from deploy.front.tls import Tls


async def serve(settings: FrontSettings) -> None:
    """Runs the front until cancelled. Once it listens, SIGHUP makes it read its certificate again."""
    limits, headers = AddressLimits(), HSTS if settings.https_port else {}
    async with new_session() as session, asyncio.TaskGroup() as listeners:
        routes = Routes(settings, Proxy(session, settings.inner_web, settings.inner_websocket, headers))

        def listen(port: int, handler: Handler, tls: Tls | None = None) -> None:
            limited = _limited(handler, limits, headers if tls else {})
            for address in settings.addresses:
                listeners.create_task(Listener(address, port, limited, limits, tls).serve())

        if settings.https_port:
            tls = Tls(settings.certificate, settings.key)
            asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, tls.reload)
            listen(settings.https_port, routes.hall, tls)
        listen(settings.http_port, routes.plain if settings.https_port else routes.hall)


def _limited(handler: Handler, limits: AddressLimits, headers: Mapping[str, str]) -> Handler:
    """The handler behind the limit on requests, with `headers` on the answers that it has not sent yet."""

    async def handle(request: web.BaseRequest) -> web.StreamResponse:
        try:
            limits.count_request(request.remote or "")
            response = await handler(request)
        except web.HTTPException as refusal:
            refusal.headers.update(headers)
            raise
        if not response.prepared:
            response.headers.update(headers)
        return response

    return handle
