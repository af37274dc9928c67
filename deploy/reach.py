"""How a hall is reached. Its configuration, its processes and its welcome all follow from this one value."""

import socket
from dataclasses import dataclass
from enum import Enum, auto
from ipaddress import ip_address
from typing import Self

from pydantic import TypeAdapter

from deploy.domain import in_ascii
from deploy.folder import LOOPBACK
from deploy.lan import local_addresses
from deploy.ports import LAN, PUBLIC, USUAL, Ports, choose
from tablehall import UsageError

WEBSOCKET_PATH = "/xmpp-websocket"
_SCHEMES_PORT = {"http": 80, "https": 443}


class Scope(Enum):
    """Who can reach a hall."""

    LOOPBACK = auto()
    LAN = auto()
    PUBLIC = auto()


@dataclass(frozen=True)
class Reach:
    """Where a hall listens, and the addresses by which browsers find it."""

    scope: Scope
    host: str
    """The name or address that browsers are given, in ASCII."""
    addresses: tuple[str, ...]
    """What the listeners for players and for other servers bind."""
    ports: Ports

    @classmethod
    def loopback(cls, any_port: bool) -> Self:
        """A hall for this machine alone. Raises a `Failure` if a port cannot be had."""
        return cls(Scope.LOOPBACK, LOOPBACK, (LOOPBACK,), choose(Ports() if any_port else USUAL))

    @classmethod
    def lan(cls, listen: str | None, any_port: bool) -> Self:
        """A hall for the local network, on `listen` or on what it finds. Raises a `Failure` if a port cannot be had."""
        addresses = (listening_address(listen),) if listen is not None else local_addresses()
        if ip_address(host := addresses[0]).is_unspecified:
            addresses, host = every_address() if ":" in host else addresses, local_addresses()[0]
        ports = _choose(LAN.any_free() if any_port else LAN, addresses)
        return cls(Scope.LAN, host, addresses, ports)

    @classmethod
    def public(cls, domain: str, listen: str | None, any_port: bool) -> Self:
        """A hall for the internet, on `listen` or on every address. Raises a `Failure` if a port cannot be had."""
        addresses = public_addresses(listen)
        ports = _choose(PUBLIC.any_free() if any_port else PUBLIC, addresses)
        return cls(Scope.PUBLIC, in_ascii(domain), addresses, ports)

    @classmethod
    def from_json(cls, text: bytes) -> Self:
        """Reads what `to_json` wrote. Raises a `ValueError` for anything else."""
        return TypeAdapter(cls).validate_json(text)

    def to_json(self) -> str:
        return TypeAdapter(Reach).dump_json(self).decode()

    @property
    def inside(self) -> str:
        """The loopback address on which the hall's own parts talk to each other."""
        return _inside(self.addresses)

    @property
    def client_addresses(self) -> tuple[str, ...]:
        """What the port for clients binds. It always covers `inside`, where the house bots log in."""
        return _with_loopback(self.addresses)

    @property
    def front_address(self) -> str:
        """An address at which this machine reaches the front."""
        return self.inside if ip_address(self.addresses[0]).is_unspecified else self.addresses[0]

    @property
    def url(self) -> str:
        """Where browsers find the hall, with no slash at the end."""
        scheme, port = ("https", self.ports.https) if self.ports.https else ("http", self.ports.http or self.ports.web)
        return f"{scheme}://{endpoint(self.host, port).removesuffix(f':{_SCHEMES_PORT[scheme]}')}"

    @property
    def websocket(self) -> str:
        """Where browsers find the XMPP server."""
        return f"ws{self.url.removeprefix('http')}{WEBSOCKET_PATH}" if self.ports.http else self.inner_websocket

    @property
    def inner_websocket(self) -> str:
        """Prosody's own WebSocket."""
        return f"ws://{endpoint(self.inside, self.ports.websocket)}{WEBSOCKET_PATH}"


def endpoint(host: str, port: int) -> str:
    """HOST:PORT, with an IPv6 address in brackets."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def listening_address(typed: str) -> str:
    """The value of `--listen` in its normal form. Raises a `UsageError` if it is no IP address."""
    try:
        return str(ip_address(typed.strip().strip("[]")))
    except ValueError:
        raise UsageError(f"--listen takes one IP address with no port, such as 192.0.2.7, and not {typed!r}.") from None


def public_addresses(listen: str | None) -> tuple[str, ...]:
    """What a public hall binds: the value of `--listen`, or else every address."""
    return every_address() if listen is None else (listening_address(listen),)


def every_address() -> tuple[str, ...]:
    """The wildcard addresses of IPv4 and, where this machine has it, of IPv6."""
    return ("0.0.0.0", "::") if socket.has_dualstack_ipv6() else ("0.0.0.0",)


def _choose(wanted: Ports, addresses: tuple[str, ...]) -> Ports:
    outward = dict.fromkeys(("servers", "http", "https"), addresses)
    return choose(wanted, _inside(addresses), clients=_with_loopback(addresses), **outward)


def _inside(addresses: tuple[str, ...]) -> str:
    return addresses[0] if ip_address(addresses[0]).is_loopback else LOOPBACK


def _with_loopback(addresses: tuple[str, ...]) -> tuple[str, ...]:
    return addresses if {_inside(addresses), "0.0.0.0"} & set(addresses) else (*addresses, LOOPBACK)
