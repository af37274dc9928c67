"""Chooses the loopback ports of `up`."""

import socket
from contextlib import ExitStack
from typing import NamedTuple

from deploy.folder import LOOPBACK
from tablehall import Failure


class Ports(NamedTuple):
    """The ports on which a hall listens. Zero stands for any free port."""

    clients: int = 0
    web: int = 0
    components: int = 0
    websocket: int = 0


# Some chat clients have no field for a port, and an open page reconnects to the WebSocket that it was given.
USUAL = Ports(clients=5222, web=8080, websocket=5280)


def choose(wanted: Ports) -> Ports:
    """The wanted ports, with a free one for each zero. Raises a `Failure` if a wanted port is in use."""
    with ExitStack() as held:  # Each stays bound until all are chosen, so that no two are the same.
        return Ports(*(held.enter_context(_bind(port)).getsockname()[1] for port in wanted))


def _bind(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        raise Failure(f"port {port} is in use. Stop the program that listens on it, or add --any-port.") from None
