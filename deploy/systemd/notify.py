"""Tells systemd that the hall is ready, as sd_notify(3) describes."""

import os
import socket
from contextlib import suppress


def ready() -> None:
    """Does nothing unless systemd has started this process with `Type=notify`."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.sendto(b"READY=1", "\0" + address[1:] if address.startswith("@") else address)
