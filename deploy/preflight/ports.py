"""Whether the hall can listen on its ports, and if not, who or what prevents it."""

import errno
import os
import socket
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

import psutil

from deploy.preflight.findings import Finding

_XMPP_SERVERS = ("prosody", "ejabberd")
_WEB_SERVERS = ("nginx", "apache2", "httpd", "caddy", "lighttpd")
_BESIDE = "To keep it, run the hall beside it as docs/own-server.md describes."


def examine(address: str, ports: Iterable[int]) -> list[Finding]:
    """All that keeps the hall from listening on these ports of the address."""
    forbidden = []
    taken = defaultdict[int | None, list[int]](list)
    for port in ports:
        try:
            listen(address, port)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EADDRINUSE):
                fact = f"The hall cannot listen on {address} ({os.strerror(error.errno or 0)})."
                return [Finding(f"{fact} Give --listen one that `ip address` shows.")]
            if error.errno == errno.EACCES:
                forbidden.append(port)
            # The system checks the permission first, so a forbidden port may be in use as well.
            if (listeners := _listeners(address, port)) or error.errno == errno.EADDRINUSE:
                taken[min(filter(None, listeners), default=None)].append(port)
    findings = [_in_use(ports, pid) for pid, ports in taken.items()]
    return [*findings, _forbidden(forbidden)] if forbidden else findings


def listen(address: str, port: int) -> None:
    """Listens for a moment, or raises the `OSError` that the hall would meet."""
    socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET).close()


def _listeners(address: str, port: int) -> list[int | None]:
    """The process of each socket that is in the way, or None where only root may know it."""
    everywhere = {"0.0.0.0", "::"}
    with suppress(psutil.Error):
        return [
            one.pid
            for one in psutil.net_connections("tcp")
            if one.status == psutil.CONN_LISTEN
            and one.laddr
            and one.laddr.port == port
            and (one.laddr.ip == address or everywhere & {one.laddr.ip, address})
        ]
    return []


def _in_use(ports: list[int], pid: int | None) -> Finding:
    fact = f"{_list(ports).capitalize()} {'are' if ports[1:] else 'is'} in use"
    if not (name := _program(pid)):
        sockets = " or ".join(f"sport = :{port}" for port in ports)
        return Finding(f"{fact}. Stop the program that listens there, which this names: sudo ss -ltnp '{sockets}'")
    fact += f" by {name} (process {pid})."
    if name in (*_XMPP_SERVERS, *_WEB_SERVERS):
        return Finding(f"{fact} {_BESIDE} If it is the system's, and unused: sudo systemctl disable --now {name}")
    return Finding(f"{fact} Stop that program.")


def _program(pid: int | None) -> str | None:
    """The name of a process. Prosody and ejabberd go by those of their interpreters, so their arguments count too."""
    with suppress(psutil.Error):
        if pid:
            process = psutil.Process(pid)
            words = {word.rpartition("/")[2] for word in process.cmdline()}
            return next((name for name in _XMPP_SERVERS if name in words), process.name())
    return None


def _forbidden(ports: list[int]) -> Finding:
    setting = f"net.ipv4.ip_unprivileged_port_start={min(ports)}"
    return Finding(
        f"This user may not listen on {_list(ports)}. Add --systemd-unit tablehall.service to the command, which"
        " writes a service that may. Or allow it to every user:\n"
        f"    echo {setting} | sudo tee /etc/sysctl.d/50-tablehall.conf && sudo sysctl --system"
    )


def _list(ports: list[int]) -> str:
    *earlier, last = ports
    return f"ports {', '.join(map(str, earlier))} and {last}" if earlier else f"port {last}"
