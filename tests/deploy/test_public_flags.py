"""The flags of a public hall that choose its certificate, check its ports and write its unit."""

import re
import shlex
import shutil
import socket
from contextlib import closing
from functools import partial

import aiodns
import pytest

from deploy.folder import Folder
from deploy.ports import PUBLIC
from deploy.preflight import checks, dns
from deploy.preflight.findings import report
from deploy.public import PublicFlags
from tablehall import Failure, UsageError
from tests.lab.dns import NameServer

DOMAIN, LOOPBACK, DIRECTORY = "club.example", "127.0.0.1", "https://127.0.0.1:1/dir"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ((LOOPBACK, None, None, None), "Let's Encrypt must reach the hall on port 80"),
        ((LOOPBACK, None, None, "http://127.0.0.1/dir"), "takes an https:// address"),
        ((LOOPBACK, None, None, "https://["), "takes an https:// address"),
        ((LOOPBACK, "hall.crt", "hall.key", DIRECTORY), "Leave out --acme-directory"),
    ],
)
def test_flags_that_cannot_bring_a_certificate_are_refused(tmp_path, flags, words):
    with pytest.raises(UsageError, match=words):
        PublicFlags(*flags).prepare(Folder(tmp_path, DOMAIN), any_port=True)


@pytest.fixture
def no_records(monkeypatch):
    """A machine with a private address, whose domain is not in DNS. Its ports are tried on loopback."""
    with closing(NameServer(lambda name: None)) as names:
        monkeypatch.setattr(dns, "resolver", partial(aiodns.DNSResolver, [LOOPBACK], udp_port=names.port))
        monkeypatch.setattr(checks.ports, "listen", lambda _, port: socket.create_server((LOOPBACK, port)).close())
        yield


def test_faults_of_dns_and_ports_are_listed_together(no_records, monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as taken:
        monkeypatch.setattr(checks, "PUBLIC", PUBLIC._make([taken.getsockname()[1]] * 7)._replace(web=0))
        with pytest.raises(Failure, match=r"(?s)^2 things .*\n1\. DNS has no address .*\n2\. Port \d+ is in use by"):
            report(checks.examine(DOMAIN, None, False, needs_dns=True))


def test_a_hall_that_has_its_certificate_is_only_warned_of_dns(no_records, capsys):
    report(checks.examine(DOMAIN, None, True, needs_dns=False))
    assert capsys.readouterr().err.startswith("Warning: DNS has no address")


def test_for_a_hall_on_loopback_nothing_is_looked_up(monkeypatch):
    monkeypatch.setattr(dns, "resolver", pytest.fail)
    assert checks.examine(DOMAIN, LOOPBACK, True, needs_dns=True) == []


def test_the_unit_runs_the_command_that_wrote_it(tablehall, tmp_path):
    flags = ["--domain", DOMAIN, "--any-port", "--listen", LOOPBACK, "--acme-directory", DIRECTORY]
    (data := tmp_path / "hall").mkdir()
    if not data.stat().st_uid:
        shutil.chown(data, "nobody")
    done = tablehall("up", *flags, "--data", "hall", "--systemd-unit", "hall.service")
    assert (done.returncode, done.stderr, list(data.iterdir())) == (0, "", [])
    command = shlex.split(re.search("ExecStart=(.*)", (tmp_path / "hall.service").read_text())[1])
    assert command[command.index("up") + 1 :] == [*flags, "--data", str(data)]
