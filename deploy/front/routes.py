"""What the front answers by itself, and what it passes on."""

import posixpath
import re
from collections.abc import Mapping
from ipaddress import ip_address
from pathlib import Path

from aiohttp import hdrs, web
from yarl import URL

from deploy.front.proxy import Proxy
from deploy.front.settings import FrontSettings
from tablehall.seconds import DAY
from tablehall.wire.xml import element

HSTS = {"Strict-Transport-Security": f"max-age={365 * DAY}"}
HOST_META = ("/.well-known/host-meta", "/.well-known/host-meta.json")

_CHALLENGE = re.compile(r"/\.well-known/acme-challenge/([\w-]{1,200})", re.ASCII)
_WEBSOCKET_LINK = "urn:xmpp:alt-connections:websocket"
_XRD = "http://docs.oasis-open.org/ns/xri/xrd-1.0"
_ANY_ORIGIN: Mapping[str, str] = {hdrs.ACCESS_CONTROL_ALLOW_ORIGIN: "*"}


class Routes:
    """The handlers of the front's two ports."""

    def __init__(self, settings: FrontSettings, proxy: Proxy) -> None:
        self._settings, self._proxy = settings, proxy
        self._subdomains = f".{URL(settings.url).raw_host}"
        self._websocket_path = URL(settings.websocket).path

    async def hall(self, request: web.BaseRequest) -> web.StreamResponse:
        """Serves the hall, all but its metrics."""
        if not request.path.startswith("/"):
            raise web.HTTPBadRequest()
        if posixpath.normpath(request.path).strip("/") == "metrics":
            raise web.HTTPNotFound()
        if request.method not in (hdrs.METH_GET, hdrs.METH_HEAD) and _came_in_clear(request):
            raise web.HTTPForbidden(text="This hall has no HTTPS, so it takes passwords only on its own machine.\n")
        if request.path == self._websocket_path:
            return await self._proxy.websocket(request)
        if request.path in HOST_META:
            return self._host_meta(as_json=request.path.endswith(".json"))
        # A browser keeps its guest for each origin, so there must be only one.
        if request.headers.get(hdrs.HOST, "").partition(":")[0].lower().endswith(self._subdomains):
            raise self._redirect(request)
        return await self._proxy.request(request)

    async def plain(self, request: web.BaseRequest) -> web.StreamResponse:
        """Answers ACME's challenges (RFC 8555 §8.3), and sends everyone else to HTTPS."""
        if challenge := _CHALLENGE.fullmatch(request.path):
            return web.FileResponse(Path(self._settings.challenges, challenge[1]))
        raise self._redirect(request)

    def _redirect(self, request: web.BaseRequest) -> web.HTTPException:
        path = request.rel_url.raw_path_qs
        return web.HTTPMovedPermanently(URL(self._settings.url + (path if path.startswith("/") else "/"), encoded=True))

    def _host_meta(self, *, as_json: bool) -> web.Response:
        """Tells clients on the web where the WebSocket is (XEP-0156)."""
        link = {"rel": _WEBSOCKET_LINK, "href": self._settings.websocket}
        if as_json:
            return web.json_response({"links": [link]}, headers=_ANY_ORIGIN)
        document = element("XRD", element("Link", **link), xmlns=_XRD)
        return web.Response(text=document, content_type="application/xrd+xml", headers=_ANY_ORIGIN)


def _came_in_clear(request: web.BaseRequest) -> bool:
    """Whether others on the network could read the request."""
    return not request.secure and not (request.remote and ip_address(request.remote).is_loopback)
