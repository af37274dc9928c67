"""`tablehall doctor --federation`, against a name server and a Prosody on loopback."""

import asyncio
from contextlib import closing
from functools import partial

import aiodns
import pytest

from components.runtime.config.settings import load
from deploy.doctor import examination, federation
from deploy.doctor.hall import Hall
from deploy.ports import PUBLIC
from deploy.reach import Reach, Scope
from tablehall import Failure
from tests.deploy.doctor import examining
from tests.lab.dns import NameServer
from tests.lab.hall import COMPONENTS
from tests.lab.person import HALL
from tests.lab.prosody import Prosody

ARBITER, SERVER = f"arbiter.{HALL}", f"xmpp.{HALL}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its certificate forgets rooms."""
    with closing(Prosody(tmp_path_factory.mktemp("server"), HALL, COMPONENTS)) as server:
        examining.certify(server.folder / f"{HALL}.crt", [HALL, f"login.{HALL}", ARBITER])
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            runner.run(server.start())
        yield server


@pytest.fixture
def examine(server, monkeypatch, capsys):
    def examine(service, hosts=(SERVER,), domain=HALL):
        """The verdicts on login, the arbiter and rooms, when every SRV record is `service`."""
        monkeypatch.setenv("TABLEHALL_DOMAIN", domain)
        with closing(NameServer(lambda name: service, hosts)) as names:
            ours = partial(aiodns.DNSResolver, ["127.0.0.1"], udp_port=names.port, tcp_port=names.port)
            monkeypatch.setattr(federation, "resolver", ours)
            lines = examining.examine(capsys, federation=True).lines
        return [f"{verdict} {text}" for verdict, name, text in lines if name == "federation"]

    monkeypatch.setenv("TABLEHALL_XMPP_SECRET", "unused")
    monkeypatch.setenv("SSL_CERT_FILE", str(server.folder / f"{HALL}.crt"))
    monkeypatch.setattr(examination, "_services", lambda *_: [])
    monkeypatch.setattr(examination.storage, "check_database", lambda settings: None)
    monkeypatch.setattr(federation, "USUAL_PORT", server.ports["s2s"])
    return examine


def test_each_component_needs_its_name_in_the_certificate(examine, server):
    login, arbiter, rooms = examine((SERVER, server.ports["s2s"]))
    assert [line.split()[0] for line in (login, arbiter, rooms)] == ["ok", "ok", "FAULT"]
    assert f"trusted certificate for {ARBITER}, until 2" in arbiter
    assert "Hostname mismatch" in rooms


def test_each_shard_needs_its_names_too(examine, server, monkeypatch):
    monkeypatch.setenv("TABLEHALL_SHARDS", "1")
    monkeypatch.setenv("TABLEHALL_DATABASE", "postgresql://hall@127.0.0.1/unused")
    *_, arbiter, rooms = examine((SERVER, server.ports["s2s"]))
    assert f"refuses arbiter1.{HALL} (host-unknown)" in arbiter
    assert f"refuses rooms1.{HALL} (host-unknown)" in rooms


def test_a_certificate_that_nobody_vouches_for_is_refused(examine, server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "refused (self" in examine((SERVER, server.ports["s2s"]))[0]


def test_without_srv_a_name_needs_an_address_of_its_own(examine):
    login, arbiter, _ = examine(None, hosts=[ARBITER])
    assert f"Add the record: _xmpp-server._tcp.login.{HALL}. SRV" in login
    assert arbiter.startswith("ok")


@pytest.mark.parametrize(
    ("target", "port", "words"),
    [
        ("typo.test", "s2s", "points to typo.test, which has no address"),
        (".", "s2s", "other servers cannot find"),
        (SERVER, "dns", "open it in the firewall"),
        (SERVER, "c2s", "port for other servers"),
    ],
)
def test_a_record_that_leads_nowhere_says_what_to_mend(examine, server, target, port, words):
    assert words in examine((target, server.ports[port]))[0]


def test_a_server_that_lacks_the_component_says_so(examine, server):
    assert "refuses login.other.test (host-unknown)" in examine((SERVER, server.ports["s2s"]), domain="other.test")[0]


@pytest.mark.parametrize("is_found", [True, False])
def test_a_hall_that_up_runs_is_told_to_mend_its_wildcard(examine, server, monkeypatch, is_found):
    route = federation.Route(SERVER, server.ports["s2s"], ["127.0.0.1"])
    monkeypatch.setattr(federation, "locate", lambda jid: route if is_found else None)
    monkeypatch.setenv("TABLEHALL_DOMAIN", "other.test")
    hall = Hall(load(None), reach=Reach(Scope.PUBLIC, "other.test", ("0.0.0.0",), PUBLIC))
    with pytest.raises(Failure, match=r"The record \*\.other\.test must lead to this machine") as fault:
        federation.check(hall, "rooms.other.test")
    assert ("DNS gives 127.0.0.1" in str(fault.value)) == is_found
