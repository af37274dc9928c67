"""Runs the checks that apply to a hall's flags, so that the operator learns of every fault at once."""

import asyncio
from ipaddress import ip_address

from deploy.domain import names
from deploy.ports import PUBLIC
from deploy.preflight import dns, ports
from deploy.preflight.findings import Finding
from deploy.reach import public_addresses


def examine(domain: str, listen: str | None, any_port: bool, *, needs_dns: bool) -> list[Finding]:
    """All that is wrong with DNS and the ports.

    A hall `needs_dns` to get its certificate. One that has it starts whatever DNS says, as after a reboot.
    """
    findings = [one if needs_dns else one._replace(fatal=False) for one in examine_dns(domain, listen)]
    for address in public_addresses(listen):
        findings += ports.examine(address, [0] if any_port else sorted({*filter(None, PUBLIC)}))
    return list(dict.fromkeys(findings))  # IPv4 and IPv6 mostly have the same faults.


def examine_dns(domain: str, listen: str | None) -> list[Finding]:
    """All that is wrong with DNS. For a hall on loopback, which no record can lead to, nothing is looked up."""
    bound = [ip_address(address) for address in public_addresses(listen)]
    if bound[0].is_loopback:
        return []
    versions = {address.version for address in bound}
    own = [one for one in dns.own_addresses() if one.version in versions] if bound[0].is_unspecified else bound
    assert PUBLIC.servers
    return asyncio.run(dns.examine(names(domain), PUBLIC.clients, PUBLIC.servers, own))
