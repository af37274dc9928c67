"""Whether other servers can find a component by DNS, and trust its certificate (RFC 6120 §3.2 and §13.7)."""

import asyncio
import socket
import ssl
from datetime import UTC, datetime
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError

import aiodns

from deploy.stream import TIMEOUT_SECONDS, local_name, open_stream
from tablehall import Failure

USUAL_PORT = 5269
_ABSENT = (aiodns.error.ARES_ENOTFOUND, aiodns.error.ARES_ENODATA)


class Route(NamedTuple):
    """Where other servers connect for a domain: a host, its port and its IP addresses."""

    host: str
    port: int
    addresses: list[str]


def locate(jid: str) -> Route:
    """Looks up the route that other servers try first. Raises a `Failure` that names the DNS record to mend."""
    return asyncio.run(_locate(jid))


def resolver() -> aiodns.DNSResolver:
    return aiodns.DNSResolver(timeout=TIMEOUT_SECONDS, tries=1)


async def _locate(jid: str) -> Route:
    names, service = resolver(), f"_xmpp-server._tcp.{jid.encode('idna').decode()}"

    async def ask(name: str, kind: str) -> list[Any]:
        try:
            records = (await names.query_dns(name, kind)).answer
        except aiodns.error.DNSError as error:
            if error.args[0] in _ABSENT:
                return []
            raise Failure(f"DNS does not answer for {name} ({error.args[-1]}). Check its name servers.") from None
        return [record.data for record in records if record.type == aiodns.query_type_map[kind]]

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
    raise Failure(f"other servers cannot find {jid}. Add the record: {service}. SRV 0 0 {USUAL_PORT} YOUR-SERVER.")


def check_certificate(jid: str, route: Route) -> str:
    """Starts TLS as another server would. Describes the certificate, or raises a `Failure` if it is not trusted."""
    where = f"{route.host}:{route.port}"
    try:
        with _connect(route) as link:
            elements = open_stream(link, "jabber:server", jid)
            next(elements)
            if local_name(next(elements)) == "error":
                raise Failure(
                    f"{where} refuses {jid} ({local_name(next(elements))}). Add the component to that server."
                )
            link.sendall(b"<starttls xmlns='urn:ietf:params:xml:ns:xmpp-tls'/>")
            answers = (name for name in map(local_name, elements) if name in ("proceed", "failure", "error"))
            if next(answers, None) != "proceed":
                raise Failure(f"{where} offers no TLS for {jid}. Give the XMPP server a certificate with that name.")
            with ssl.create_default_context().wrap_socket(link, server_hostname=jid) as secure:
                ends = ssl.cert_time_to_seconds(str((secure.getpeercert() or {})["notAfter"]))
    except ssl.SSLCertVerificationError as error:
        advice = "Install a valid one with that name and its whole chain, and reload the XMPP server."
        raise Failure(f"the certificate of {jid} is refused ({error.verify_message.rstrip('.')}). {advice}") from None
    except ssl.SSLError as error:
        raise Failure(f"TLS fails at {where} ({error.reason}). Give the server a certificate for {jid}.") from None
    except (OSError, ParseError, StopIteration) as error:
        advice = "Point DNS at the XMPP server's port for other servers, and open it in the firewall."
        raise Failure(f"no XMPP server answers at {where} ({str(error) or 'another protocol'}). {advice}") from None
    return f"{where} has a trusted certificate for {jid}, until {datetime.fromtimestamp(ends, UTC):%Y-%m-%d}."


def _connect(route: Route) -> socket.socket:
    """Connects to the first of the route's addresses that answers."""
    *earlier, last = route.addresses
    for address in earlier:
        try:
            return socket.create_connection((address, route.port), TIMEOUT_SECONDS)
        except OSError:
            continue
    return socket.create_connection((last, route.port), TIMEOUT_SECONDS)
