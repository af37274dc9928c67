"""Whether other servers can find a component by DNS, and trust its certificate (RFC 6120 §3.2 and §13.7)."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError

import aiodns

from deploy.doctor import certificates
from deploy.doctor.check import TIMEOUT_SECONDS, Skipped
from deploy.doctor.hall import Hall
from deploy.doctor.stream import NoTls, Refused, ask_for_tls
from deploy.preflight.dns import look_up
from tablehall import Failure

USUAL_PORT = 5269


class Route(NamedTuple):
    """Where other servers connect for a domain: a host, its port and its IP addresses."""

    host: str
    port: int
    addresses: list[str]


def locate(jid: str) -> Route | None:
    """Looks up the route that other servers try first. Raises a `Failure` if DNS or an SRV record is at fault."""
    return asyncio.run(_locate(jid))


def resolver() -> aiodns.DNSResolver:
    return aiodns.DNSResolver(timeout=TIMEOUT_SECONDS, tries=1)


async def _locate(jid: str) -> Route | None:
    names, service = resolver(), f"_xmpp-server._tcp.{jid.encode('idna').decode()}"

    async def ask(name: str, kind: str) -> list[Any]:
        try:
            return await look_up(names, name, kind)
        except aiodns.error.DNSError as error:
            raise Failure(f"DNS does not answer for {name} ({error.args[-1]}). Check its name servers.") from None

    try:
        first = min(await ask(service, "SRV"), key=lambda record: record.priority, default=None)
        host, port = (first.target.rstrip("."), first.port) if first else (jid, USUAL_PORT)
        addresses = [record.addr for kind in ("A", "AAAA") for record in await ask(host, kind)] if host else []
    finally:
        await names.close()
    if addresses:
        return Route(host, port, addresses)
    if first and host:
        raise Failure(f"{service} points to {host}, which has no address. Give it one, or mend the SRV record.")
    return None


def check(hall: Hall, jid: str) -> str:
    """Finds a component and starts TLS, as another server would. Describes its certificate."""
    if hall.reach and not hall.reach.ports.servers:
        raise Skipped(f"{jid} is not meant to federate.")
    route: Route | None
    if hall.reach and hall.reach.ports.servers and hall.private_address:
        route = Route(hall.private_address, hall.reach.ports.servers, [hall.private_address])
    else:
        route = locate(jid)
    if route is None:
        record = f"_xmpp-server._tcp.{jid.encode('idna').decode()}. SRV 0 0 {USUAL_PORT} YOUR-SERVER."
        raise Failure(f"other servers cannot find {jid}. {_advice(hall, route, f'Add the record: {record}')}")
    where = f"{route.host}:{route.port}"
    try:
        return certificates.judge(hall, jid, where, partial(_ready_for_tls, jid, route))
    except Refused as condition:
        advice = _advice(hall, route, "Add the component to that server.")
        raise Failure(f"{where} refuses {jid} ({condition}). {advice}") from None
    except NoTls:
        advice = _advice(hall, route, "Give the XMPP server a certificate with that name.")
        raise Failure(f"{where} offers no TLS for {jid}. {advice}") from None
    except (OSError, ParseError) as error:
        advice = "Point DNS at the XMPP server's port for other servers, and open it in the firewall."
        advice = _advice(hall, route, advice)
        raise Failure(f"no XMPP server answers at {where} ({str(error) or 'timed out'}). {advice}") from None


def _advice(hall: Hall, route: Route | None, for_own_server: str) -> str:
    """What to mend. `up` sets up its own server, so there the fault is on the way to it."""
    if not hall.reach:
        return for_own_server
    if hall.private_address:
        return hall.advice(for_own_server)
    given = f"DNS gives {', '.join(route.addresses)}. " if route else ""
    return (
        f"{given}The record *.{hall.settings.domain} must lead to this machine, with no other record for that name,"
        f" and port {hall.reach.ports.servers} must be open."
    )


@contextmanager
def _ready_for_tls(jid: str, route: Route) -> Iterator[socket.socket]:
    with _connect(route) as link:
        ask_for_tls(link, "jabber:server", jid)
        yield link


def _connect(route: Route) -> socket.socket:
    """Connects to the first of the route's addresses that answers."""
    *earlier, last = route.addresses
    for address in earlier:
        try:
            return socket.create_connection((address, route.port), TIMEOUT_SECONDS)
        except OSError:
            continue
    return socket.create_connection((last, route.port), TIMEOUT_SECONDS)
