"""Chooses the ports of `up`, and says what to do about one that cannot be had."""

import errno
import socket
from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

from deploy.folder import LOOPBACK
from tablehall import Failure

_TRIES = 5  # A port that is free on one address may be in use on another.


class Ports(NamedTuple):
    """The ports on which a hall listens. Zero stands for any free port, and None for no listener."""

    clients: int = 0
    web: int = 0
    components: int = 0
    websocket: int = 0
    servers: int | None = None
    """For other XMPP servers. Only a hall that has it federates."""
    http: int | None = None
    """The front's plain port. Only a hall that has it runs a front."""
    https: int | None = None
    """The front's TLS port. In a hall that has it, the plain port only redirects and answers ACME."""

    def any_free(self) -> "Ports":
        """The same listeners, each on any free port."""
        return Ports._make(None if port is None else 0 for port in self)


# Some chat clients have no field for a port, and an open page reconnects to the WebSocket that it was given.
USUAL = Ports(clients=5222, web=8080, websocket=5280)
LAN = USUAL._replace(http=8000)
PUBLIC = Ports(clients=5222, servers=5269, http=80, https=443)


def choose(wanted: Ports, inside: str = LOOPBACK, **addresses: Sequence[str]) -> Ports:
    """The wanted ports, with a free one for each zero. Raises a `Failure` if one cannot be had.

    A port must be free on all the `addresses` under its name, and one that has none there, on `inside`.
    """
    with ExitStack() as held:  # Each stays bound until all are chosen, so that no two are the same.
        return Ports._make(
            None if port is None else _hold(port, addresses.get(name, [inside]), held)
            for name, port in wanted._asdict().items()
        )


def _hold(wanted: int, addresses: Sequence[str], held: ExitStack, tries: int = _TRIES) -> int:
    """Binds one port on every address, and returns its number."""
    port = wanted
    for address in addresses:
        try:
            port = held.enter_context(_bind(address, port)).getsockname()[1]
        except OSError as error:
            if error.errno == errno.EADDRINUSE and not wanted and tries:
                return _hold(wanted, addresses, held, tries - 1)
            raise Failure(_advice(error, address, port)) from None
    return port


def _bind(address: str, port: int) -> socket.socket:
    return socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)


def _advice(error: OSError, address: str, port: int) -> str:
    if error.errno == errno.EACCES:
        return (
            f"this user may not listen on port {port}. Run the hall from its systemd unit, which allows that, "
            "or allow it for all users: sudo sysctl net.ipv4.ip_unprivileged_port_start=80"
        )
    if error.errno != errno.EADDRINUSE:
        return f"{address} is not an address of this machine. Give --listen one that `ip address` shows."
    if port in (PUBLIC.http, PUBLIC.https, PUBLIC.servers):
        return f"port {port} is in use. Stop the program that listens on it, or run beside it: docs/own-server.md"
    return f"port {port} is in use. Stop the program that listens on it, or add --any-port."
