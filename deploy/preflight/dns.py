"""Whether public DNS leads browsers, chat clients and other servers to this machine.

An address that the machine does not have may still be forwarded to it, as by a router or a cloud's NAT, and that
cannot be tested from within. So such an address is fatal only where nothing could be forwarding it.
"""

import asyncio
import socket
from collections import defaultdict
from collections.abc import Collection, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

import aiodns
import psutil

from deploy.preflight.findings import Finding

Address = IPv4Address | IPv6Address

TIMEOUT_SECONDS = 2
_ABSENT = (aiodns.error.ARES_ENOTFOUND, aiodns.error.ARES_ENODATA)
_RECORD = {4: "A", 6: "AAAA"}


def resolver() -> aiodns.DNSResolver:
    return aiodns.DNSResolver(timeout=TIMEOUT_SECONDS, tries=2)


async def look_up(resolver: aiodns.DNSResolver, name: str, kind: str) -> list[Any]:
    """A name's records of one kind, such as "SRV". Empty if it has none. Raises `DNSError` if DNS does not answer."""
    try:
        records = (await resolver.query_dns(name, kind)).answer
    except aiodns.error.DNSError as error:
        if error.args[0] in _ABSENT:
            return []
        raise
    return [record.data for record in records if record.type == aiodns.query_type_map[kind]]


def own_addresses() -> set[Address]:
    """The addresses of this machine's interfaces, other than those that no other network can reach."""
    families = (socket.AF_INET, socket.AF_INET6)
    found = {
        ip_address(one.address) for all_ in psutil.net_if_addrs().values() for one in all_ if one.family in families
    }
    return {address for address in found if not (address.is_loopback or address.is_link_local)}


async def examine(names: Sequence[str], clients: int, servers: int, own: Collection[Address]) -> list[Finding]:
    """All that is wrong with the records of the `names`, of which the first is the domain.

    The hall listens at its `own` addresses, on the port `clients` for chat clients and `servers` for other servers.
    """
    lookup, srv_lookup = _Lookup(), _Lookup()  # Some resolvers answer for addresses, and not for SRV records.
    services = {f"_xmpp-server._tcp.{name}": servers for name in names} | {f"_xmpp-client._tcp.{names[0]}": clients}
    services |= {name.replace("_xmpp", "_xmpps", 1): 0 for name in services}  # The hall has no port for XEP-0368.
    try:
        found, routes = await asyncio.gather(
            asyncio.gather(*map(lookup.addresses, names)), asyncio.gather(*map(srv_lookup.routes, services))
        )
    finally:
        await lookup.close()
        await srv_lookup.close()
    if lookup.trouble:
        return [_unchecked("DNS", lookup.trouble)]
    zone = _Zone(dict(zip(names, found, strict=True)), set(own))
    findings = [*zone.missing(), *zone.strangers()]
    if srv_lookup.trouble:
        return [*findings, _unchecked("SRV records", srv_lookup.trouble)]
    for (service, port), targets in zip(services.items(), routes, strict=True):
        findings += zone.detours(service, port, targets)
    return findings


def _unchecked(what: str, trouble: str) -> Finding:
    advice = "If the hall cannot be reached, check the domain's name servers, and this machine's resolver."
    return Finding(f"{what} could not be checked, as {trouble}. {advice}", fatal=False)


class _Lookup:
    """Asks DNS. A question that gets no answer gives no records, and is described in `trouble`."""

    def __init__(self) -> None:
        self._resolver = resolver()
        self.trouble = ""

    async def addresses(self, name: str) -> set[Address]:
        answers = await asyncio.gather(*(self._ask(name, kind) for kind in _RECORD.values()))
        return {ip_address(record.addr) for records in answers for record in records}

    async def routes(self, service: str) -> dict[tuple[str, int], set[Address]]:
        """The addresses of each host and port that a service's SRV records name."""
        targets = [(record.target.rstrip("."), record.port) for record in await self._ask(service, "SRV")]
        return {(host, port): await self.addresses(host) if host else set() for host, port in targets}

    async def close(self) -> None:
        await self._resolver.close()

    async def _ask(self, name: str, kind: str) -> list[Any]:
        try:
            return await look_up(self._resolver, name, kind)
        except aiodns.error.DNSError as error:
            self.trouble = self.trouble or f"there is no answer for {name} ({error.args[-1]})"
            return []


class _Zone:
    """Judges the addresses that DNS gives for each name, against the machine's `own`."""

    def __init__(self, addresses: dict[str, set[Address]], own: set[Address]) -> None:
        self._addresses, self._own = addresses, own
        self._domain = next(iter(addresses))

    def missing(self) -> list[Finding]:
        if not (names := [name for name, addresses in self._addresses.items() if not addresses]):
            return []
        advice = f"Add at the domain's DNS provider, and allow some minutes:{self._records(names)}"
        return [Finding(f"DNS has no address for {', '.join(names)}. {advice}")]

    def strangers(self) -> list[Finding]:
        """A finding for each address that is not the machine's own."""
        names_at = defaultdict[Address, list[str]](list)
        for name, addresses in self._addresses.items():
            for address in sorted(addresses - self._own, key=str):
                names_at[address].append(name)
        return [self._stranger(address, names) for address, names in names_at.items()]

    def detours(self, service: str, port: int, targets: dict[tuple[str, int], set[Address]]) -> list[Finding]:
        """A finding for each SRV record that does not lead to the hall's `port`."""
        findings = []
        for (host, other_port), addresses in targets.items():
            here = bool(addresses & (self._own | self._addresses[self._domain]))
            if (here and other_port == port) or not (host or port):  # "." says that a service is absent: RFC 2782.
                continue
            where = f"port {other_port} of {host}" if host else "no server"
            text = f"The SRV record {service} leads to {where}, and not to this hall. Delete it: the hall needs none."
            if not here:
                text += " If another XMPP server uses it, give the hall a domain of its own."
            findings.append(Finding(text, fatal=not (here and self._may_be_forwarded(4))))
        return findings

    def _stranger(self, address: Address, names: list[str]) -> Finding:
        fact = f"DNS gives {address} for {', '.join(names)}"
        if not address.is_global:  # A local resolver may give other answers than the world gets.
            return Finding(f"{fact}, which is not public. Outside this network, it must lead here.", fatal=False)
        if self._may_be_forwarded(address.version):
            return Finding(
                f"{fact}, and this machine has {', '.join(sorted(map(str, self._own)))}. That is right only if that"
                " address is forwarded here, as by a router or a cloud's NAT.",
                fatal=False,
            )
        fact += ", where this hall does not listen."
        if address.version == 6:
            ours = self._public(6)
            return Finding(f"{fact} Delete the AAAA record{f', or change it to {ours}' if ours else ''}.")
        return Finding(f"{fact} Replace what gives that address with:{self._records(names)}")

    def _may_be_forwarded(self, version: int) -> bool:
        """Whether the machine has a private address that a public one of this IP version could stand for."""
        if version == 6:  # It has no NAT, but a container's ports may be forwarded from its host's.
            return not any(address.is_global for address in self._own)
        reached_directly = any(one.version == 4 and one.is_global for one in self._own & self._addresses[self._domain])
        return not reached_directly and any(one.version == 4 and not one.is_global for one in self._own)

    def _public(self, version: int) -> Address | None:
        return min((one for one in self._own if one.version == version and one.is_global), key=str, default=None)

    def _records(self, names: list[str]) -> str:
        """The lines of a zone file that would lead these names here."""
        owners = dict.fromkeys(name if name == self._domain else f"*.{self._domain}" for name in names)
        address = self._public(4)
        if not address and self._may_be_forwarded(4):
            address = next((one for one in self._addresses[self._domain] if one.is_global), None)
        else:
            address = address or self._public(6)
        record = f"{_RECORD[address.version]}  {address}" if address else "A  THIS-SERVER'S-PUBLIC-ADDRESS"
        return "".join(f"\n    {f'{owner}.':{len(self._domain) + 3}}  {record}" for owner in owners)
