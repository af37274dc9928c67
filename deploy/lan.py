"""Finds this machine's addresses on the local network. It reads the system's list of interfaces, and sends nothing."""

import socket
from collections.abc import Sequence
from ipaddress import ip_address

import psutil

from tablehall import Failure

# The names that containers, virtual machines and VPNs give to their interfaces, which a phone in the room cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "incus", "podman", "cni")
_TUNNELS = ("tun", "tap", "utun", "wg", "tailscale", "zt", "ppp")
_WIRELESS = ("wl", "ap")


def local_addresses() -> tuple[str, ...]:
    """The IPv4 addresses on which to serve a room, the likeliest first. Raises a `Failure` if there is none.

    They are all those of the best kind, so a public address is among them only if no real interface has a private one.
    """
    states = psutil.net_if_stats()
    found = sorted(
        (_kind(interface, each.address), not interface.startswith(_WIRELESS), each.address)
        for interface, addresses in psutil.net_if_addrs().items()
        if interface in states and states[interface].isup
        for each in addresses
        if each.family == socket.AF_INET and not ip_address(each.address).is_loopback
    )
    if not found:
        raise Failure("this machine is on no network. Join the room's Wi-Fi or start a hotspot, and try again.")
    return tuple(dict.fromkeys(address for kind, _, address in found if kind == found[0][0]))


def exposed_addresses(bound: Sequence[str]) -> list[str]:
    """Those of the bound addresses that the internet may reach. A wildcard stands for all of its family."""
    parsed = [ip_address(address) for address in bound]
    families = {socket.AF_INET if each.version == 4 else socket.AF_INET6 for each in parsed if each.is_unspecified}
    covered = [each for addresses in psutil.net_if_addrs().values() for each in addresses if each.family in families]
    return [str(each) for each in (*parsed, *(ip_address(each.address) for each in covered)) if each.is_global]


def _kind(interface: str, address: str) -> tuple[bool, bool, bool]:
    """How unlikely the room is to use an address. A link-local one usually means that no router has answered."""
    parsed = ip_address(address)
    return interface.startswith(_VIRTUAL + _TUNNELS), parsed.is_link_local, parsed.is_global
