"""One visit as a guest, by the WebSocket if the settings name it: what answers, and what guards the server."""

import asyncio
from typing import NamedTuple, Self
from xml.etree.ElementTree import Element, ParseError

import aiohttp

from deploy.doctor import http_client, links
from deploy.doctor.check import Check, Concern, Skipped
from deploy.doctor.hall import Hall
from tablehall import Failure
from tablehall.wire.protocol import CHESSPARK, DISCO_INFO, HALL_ROOMS, NS
from tablehall.wire.xml import element

# Just over the bound of mod_tablehall_namespaces, and harmless to a server without it.
_LONG_NAMESPACE = "urn:tablehall:doctor:".ljust(300, "x")


class Identity(NamedTuple):
    """What an address says that it is (XEP-0030)."""

    name: str
    is_ours: bool

    @classmethod
    def read(cls, result: Element) -> Self:
        name = next((one.get("name", "") for one in result.iter(f"{{{DISCO_INFO}}}identity")), "")
        features = {one.get("var") for one in result.iter(f"{{{DISCO_INFO}}}feature")}
        return cls(name, is_ours=not features.isdisjoint((NS, HALL_ROOMS, CHESSPARK)))


class Visit(NamedTuple):
    identities: dict[str, Identity]
    """By address, for those that answer among the components and the guests' host."""
    is_guarded: bool
    """Whether the server refuses a long namespace."""


def visit(hall: Hall) -> Visit:
    """Raises a `Failure` if no guest can get in, and `Skipped` if the settings name no way in."""
    if hall.settings.web.websocket:
        return asyncio.run(_by_websocket(hall, hall.settings.web.websocket))
    if hall.settings.house and hall.settings.house.server:
        return asyncio.run(_by_tcp(hall, hall.settings.house.server))
    raise Skipped


def check_websocket(hall: Hall, visiting: Check[Visit]) -> str:
    if hall.settings.web.websocket is None:
        raise Skipped("'web.websocket' is not set, so browsers look the address up by XEP-0156.")
    visiting.result()
    return f"{hall.settings.web.websocket} takes guests on {hall.settings.guest_domain}."


def check_namespaces(hall: Hall, visiting: Check[Visit]) -> str:
    found = visiting.needed("a guest must be able to get in at 'web.websocket' first.")
    if found.is_guarded:
        return "the XMPP server refuses long namespaces."
    danger = "so one guest can stop every game"
    if (server := found.identities.get(hall.settings.guest_domain)) and server.name == "ejabberd":
        raise Concern(f"ejabberd does not bound namespaces, {danger}. For a hall that is open to all, use Prosody.")
    advice = "Put its file in a folder of plugin_paths, enable it on the guests' host, and restart Prosody."
    raise Failure(f"the XMPP server has not loaded mod_tablehall_namespaces, {danger}. {hall.advice(advice)}")


async def _by_websocket(hall: Hall, url: str) -> Visit:
    advice = "Check 'web.websocket', that the XMPP server has its WebSocket on, and that the proxy passes Upgrade on."
    try:
        async with http_client.client(hall) as http, links.by_websocket(http, url, hall.settings.guest_domain) as link:
            return await _look_around(hall, link)
    except links.Ended as why:
        advice = "Add that anonymous host to the XMPP server, or name yours first in 'login.guests'."
        raise Failure(f"{url} takes no guests on {hall.settings.guest_domain} ({why}). {hall.advice(advice)}") from None
    except aiohttp.ClientResponseError as error:
        raise Failure(f"{url} answers HTTP {error.status}, and is no WebSocket. {hall.advice(advice)}") from None
    except (aiohttp.ClientError, OSError, ParseError, UnicodeError) as error:
        raise Failure(f"no XMPP from {url} ({str(error) or 'timed out'}). {hall.advice(advice)}") from None


async def _by_tcp(hall: Hall, server: tuple[str, int]) -> Visit:
    try:
        async with links.by_tcp(hall.settings.guest_domain, None, server) as link:
            return await _look_around(hall, link)
    except links.Ended:
        raise Skipped from None


async def _look_around(hall: Hall, link: links.Link) -> Visit:
    addresses = hall.settings.guest_domain, *hall.settings.component_jids
    results = await link.ask(dict.fromkeys(addresses, element("query", xmlns=DISCO_INFO)))
    identities = {jid: Identity.read(result) for jid, result in results.items()}
    try:
        await link.ask({hall.settings.guest_domain: element("query", xmlns=_LONG_NAMESPACE)})
    except links.Ended as why:
        return Visit(identities, is_guarded=str(why) == "policy-violation")
    return Visit(identities, is_guarded=False)
