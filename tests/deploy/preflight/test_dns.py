"""The first check of DNS, against a name server on loopback. Its addresses are only compared, and never contacted."""

import socket
from contextlib import closing
from functools import partial
from ipaddress import ip_address

import aiodns
import pytest

from deploy.preflight import dns
from tests.lab.dns import NameServer

DOMAIN, ARBITER, ROOMS = NAMES = ["club.example", "arbiter.club.example", "rooms.club.example"]
# The ranges for documentation do not count as public.
HERE, ELSEWHERE, HERE6, ELSEWHERE6, PRIVATE = "11.0.0.1", "11.0.0.2", "2a00::1", "2a00::2", "192.168.1.5"


def everywhere(*addresses):
    return dict.fromkeys(NAMES, addresses)


@pytest.fixture
def ask_port(monkeypatch):
    def ask_port(port):
        ours = partial(aiodns.DNSResolver, ["127.0.0.1"], udp_port=port, tcp_port=port, timeout=5, tries=1)
        monkeypatch.setattr(dns, "resolver", ours)

    return ask_port


@pytest.fixture
def examine(ask_port):
    async def examine(hosts, own=(HERE,), services=None):
        with closing(NameServer((services or {}).get, hosts)) as server:
            ask_port(server.port)
            return await dns.examine(NAMES, 5222, 5269, [ip_address(one) for one in own])

    return examine


def records(finding):
    return [line.split() for line in finding.text.splitlines()[1:]]


async def test_names_that_lead_here_pass(examine):
    services = {f"_xmpp-server._tcp.{ARBITER}": (DOMAIN, 5269), f"_xmpps-client._tcp.{DOMAIN}": (".", 0)}
    assert await examine(everywhere(HERE, HERE6), [HERE, HERE6, PRIVATE], services) == []


@pytest.mark.parametrize(
    ("own", "record"),
    [
        ([HERE, PRIVATE, HERE6], ["A", HERE]),
        ([HERE6], ["AAAA", HERE6]),
        ([PRIVATE], ["A", "THIS-SERVER'S-PUBLIC-ADDRESS"]),
    ],
)
async def test_the_two_records_are_written_out(examine, own, record):
    (missing,) = await examine({}, own)
    assert (missing.fatal, records(missing)) == (True, [[f"{DOMAIN}.", *record], [f"*.{DOMAIN}.", *record]])


async def test_behind_nat_a_missing_wildcard_takes_the_domains_address(examine):
    missing, _ = await examine({DOMAIN: [HERE]}, [PRIVATE])
    assert records(missing) == [[f"*.{DOMAIN}.", "A", HERE]]


@pytest.mark.parametrize(
    ("hosts", "own"),
    [
        (everywhere(ELSEWHERE), [PRIVATE]),
        (everywhere(ELSEWHERE), ["100.64.0.9"]),
        (everywhere(ELSEWHERE), [HERE, PRIVATE]),
        (everywhere(ELSEWHERE, HERE6), [PRIVATE, HERE6]),
        (everywhere(ELSEWHERE, ELSEWHERE6), [PRIVATE]),
        (everywhere("127.0.1.1"), [HERE]),
    ],
    ids=["router", "shared range", "floating address", "cloud", "container", "local resolver"],
)
async def test_an_address_that_may_be_forwarded_here_is_only_a_warning(examine, hosts, own):
    assert {finding.fatal for finding in await examine(hosts, own)} == {False}


async def test_every_fault_is_found_at_once(examine):
    hosts = {DOMAIN: [HERE, ELSEWHERE6], ROOMS: [ELSEWHERE], "old.example": [ELSEWHERE]}
    services = {f"_xmpp-client._tcp.{DOMAIN}": ("old.example", 5222), f"_xmpp-server._tcp.{ROOMS}": (".", 0)}
    missing, stale, stranger, closed, detour = findings = await examine(hosts, [HERE, PRIVATE], services)
    assert {finding.fatal for finding in findings} == {True}
    assert f"no address for {ARBITER}." in missing.text
    assert f"{ELSEWHERE6} for {DOMAIN}, where this hall does not listen. Delete the AAAA record." in stale.text
    assert f"{ELSEWHERE} for {ROOMS}," in stranger.text
    assert f"_xmpp-server._tcp.{ROOMS} leads to no server" in closed.text
    assert f"_xmpp-client._tcp.{DOMAIN} leads to port 5222 of old.example" in detour.text


@pytest.mark.parametrize(("own", "fatal"), [(HERE, True), (PRIVATE, False)])
async def test_a_service_at_another_port_is_fatal_unless_a_router_may_map_it(examine, own, fatal):
    *_, detour = await examine(everywhere(HERE), [own], {f"_xmpp-server._tcp.{DOMAIN}": (DOMAIN, 15269)})
    assert ("port 15269" in detour.text, detour.fatal) == (True, fatal)


async def test_a_resolver_that_fails_is_not_taken_for_missing_records(ask_port):
    with socket.socket(type=socket.SOCK_DGRAM) as closed:
        closed.bind(("127.0.0.1", 0))
        closed.connect(closed.getsockname())  # So that it refuses all others.
        ask_port(closed.getsockname()[1])
        (trouble,) = await dns.examine(NAMES, 5222, 5269, [ip_address(HERE)])
    assert ("could not be checked" in trouble.text, trouble.fatal) == (True, False)


async def test_addresses_are_judged_although_srv_records_get_no_answer(examine, monkeypatch):
    query = aiodns.DNSResolver.query_dns

    async def only_addresses(resolver, name, kind):
        if kind == "SRV":
            raise aiodns.error.DNSError(aiodns.error.ARES_ENOTIMP, "not implemented")
        return await query(resolver, name, kind)

    monkeypatch.setattr(aiodns.DNSResolver, "query_dns", only_addresses)
    missing, trouble = await examine({DOMAIN: [HERE]})
    assert (missing.fatal, records(missing)) == (True, [[f"*.{DOMAIN}.", "A", HERE]])
    assert ("SRV records could not be checked" in trouble.text, trouble.fatal) == (True, False)
