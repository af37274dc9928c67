"""The first check of the ports."""

import errno
import os
import socket

import psutil
import pytest

from deploy.preflight import ports

LOOPBACK = "127.0.0.1"


@pytest.fixture
def taken():
    with socket.create_server((LOOPBACK, 0)) as one, socket.create_server((LOOPBACK, 0)) as other:
        yield [one.getsockname()[1], other.getsockname()[1]]


def refuse_with(monkeypatch, number):
    def refuse(address, port):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(ports, "listen", refuse)


def test_a_port_that_is_held_at_another_address_is_free(taken):
    assert ports.examine("127.0.0.2", taken) == []


def test_the_program_that_holds_ports_is_named_once(taken):
    (finding,) = ports.examine(LOOPBACK, [*taken, 0])
    assert f"{taken[0]} and {taken[1]} are in use by {psutil.Process().name()} (process {os.getpid()})" in finding.text


def test_the_systems_prosody_is_known_by_its_script(taken, monkeypatch):
    monkeypatch.setattr(psutil.Process, "cmdline", lambda _: ["lua5.4", "/usr/bin/prosody", "-F"])
    assert ports.examine(LOOPBACK, taken)[0].text.endswith("sudo systemctl disable --now prosody")


def test_where_the_program_is_hidden_a_command_finds_it(taken, monkeypatch):
    monkeypatch.setattr(psutil, "net_connections", lambda kind: [])
    assert ports.examine(LOOPBACK, taken[:1])[0].text.endswith(f"sudo ss -ltnp 'sport = :{taken[0]}'")


def test_a_missing_permission_has_its_remedies_and_hides_no_other_fault(taken, monkeypatch):
    refuse_with(monkeypatch, errno.EACCES)
    in_use, forbidden = ports.examine(LOOPBACK, taken)
    assert "in use by" in in_use.text
    assert "--systemd-unit" in forbidden.text
    assert f"ip_unprivileged_port_start={min(taken)} " in forbidden.text


def test_another_machines_address_is_one_fault(taken, monkeypatch):
    refuse_with(monkeypatch, errno.EADDRNOTAVAIL)
    (finding,) = ports.examine(LOOPBACK, taken)
    assert "--listen" in finding.text
