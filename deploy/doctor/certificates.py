"""Whether the certificates that are being served are trusted, have the right names, and have enough time left."""

import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from urllib.parse import urlsplit
from xml.etree.ElementTree import ParseError

from cryptography import x509

from deploy.doctor.check import TIMEOUT_SECONDS, Concern, Skipped
from deploy.doctor.hall import Hall
from deploy.doctor.stream import NoTls, Refused, ask_for_tls
from deploy.folder import LOCALHOST
from tablehall import Failure
from tablehall.wire import address
from tablehall.wire.stream import tls_context

Connect = Callable[[], AbstractContextManager[socket.socket]]

TOO_LATE = timedelta(days=7)
LATE = timedelta(days=21)
SHORTEST_LIFE = timedelta(hours=160)
"""That of Let's Encrypt's short-lived certificates. A shorter one is judged as if it had this long."""


def sites(hall: Hall) -> list[address.Endpoint]:
    """The hosts and ports at which browsers are shown a certificate."""
    found = []
    for url in hall.settings.web.url, hall.settings.web.websocket:
        try:
            parts = urlsplit(url or "")
            if parts.scheme in ("https", "wss") and parts.hostname:
                found.append(address.Endpoint(parts.hostname, parts.port or 443))
        except ValueError:  # The check of that address reports it.
            continue
    return list(dict.fromkeys(found))


def check_https(hall: Hall, site: address.Endpoint) -> str:
    where = f"HTTPS at {site.host}:{site.port}"
    connect = partial(socket.create_connection, (hall.private_address or site.host, site.port), TIMEOUT_SECONDS)
    try:
        return judge(hall, site.host, where, connect)
    except (OSError, UnicodeError):
        raise Skipped(f"{where} does not answer.") from None


def check_clients(hall: Hall) -> str:
    """Judges the certificate at the XMPP server's port for clients, which the house's settings name."""
    if (house := hall.settings.house) is None or house.server is None:
        raise Skipped("'house.server' does not name the XMPP server's port for clients.")
    domain, where = address.domain(house.accounts[0]), f"XMPP at {house.server.host}:{house.server.port}"
    try:
        return judge(hall, domain, where, partial(_ready_for_tls, house.server, domain))
    except NoTls:
        raise Concern(f"{where} offers no TLS for {domain}. Give it a certificate, for chat clients.") from None
    except (Refused, OSError, UnicodeError, ParseError):
        raise Skipped(f"{where} does not answer for {domain}.") from None


@contextmanager
def _ready_for_tls(server: address.Endpoint, domain: str) -> Iterator[socket.socket]:
    with socket.create_connection(server, TIMEOUT_SECONDS) as link:
        ask_for_tls(link, "jabber:client", domain)
        yield link


def judge(hall: Hall, name: str, where: str, connect: Connect) -> str:
    """Describes the certificate that is served for a name, or raises a `Failure` or a `Concern` about it."""
    subject = f"the certificate of {name} ({where})"
    if hall.folder:
        advice = f"See in {hall.folder.log} why `up` has not renewed it, or renew the one that you gave it."
    else:
        advice = "Renew it, with that name and its whole chain, and reload the server that shows it."
    try:
        certificate, distrust = _fetch(hall, name, connect)
    except ssl.SSLCertVerificationError as error:
        raise Failure(f"{subject} is refused ({error.verify_message.rstrip('.')}). {advice}") from None
    except ssl.SSLError as error:
        raise Failure(f"TLS fails for {name} ({where}: {error.reason}). Give the server a certificate.") from None
    ends = certificate.not_valid_after_utc
    left, life = ends - datetime.now(UTC), max(ends - certificate.not_valid_before_utc, SHORTEST_LIFE)
    # Clients of ACME renew with a third of a long life left, or half of a short one.
    if left < min(LATE, life / 3):
        verdict = Failure if left < TOO_LATE else Concern
        raise verdict(f"{subject} has only {left / timedelta(days=1):.1f} days left. {advice}")
    if distrust and name != LOCALHOST:
        raise Concern(f"{subject} is not trusted here ({distrust}). That will do only for a trial on this machine.")
    return f"{where} has a {'self-signed' if distrust else 'trusted'} certificate for {name}, until {ends:%Y-%m-%d}."


def _fetch(hall: Hall, name: str, connect: Connect) -> tuple[x509.Certificate, str | None]:
    """The certificate, and why it is not trusted. Only a hall that no public client reaches may do without trust."""
    try:
        return x509.load_der_x509_certificate(_handshake(ssl.create_default_context(), name, connect)), None
    except ssl.SSLCertVerificationError as error:
        if name != LOCALHOST and not hall.private_address:
            raise
        distrust = error.verify_message
    served = _handshake(tls_context(verify=False), name, connect)
    trusting = ssl.create_default_context(cadata=served)
    trusting.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN
    _handshake(trusting, name, connect)  # Its names and dates still count.
    return x509.load_der_x509_certificate(served), distrust


def _handshake(context: ssl.SSLContext, name: str, connect: Connect) -> bytes:
    with connect() as link, context.wrap_socket(link, server_hostname=name) as secure:
        return secure.getpeercert(binary_form=True) or b""
