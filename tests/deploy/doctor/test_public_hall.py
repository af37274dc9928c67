"""`tablehall doctor --data` on a public hall that listens on loopback, and whose name no DNS knows."""

import socket

import pytest

from deploy.doctor import federation
from tests.deploy.doctor.examining import certify, examine
from tests.deploy.running import Up
from tests.lab.programs import require

DOMAIN = "club.example"


@pytest.mark.slow
def test_it_is_tried_at_its_address_and_every_certificate_with_two_days_left_is_a_fault(tmp_path, capsys, monkeypatch):
    require("prosody")
    key = certify(certificate := tmp_path / "club.crt", [DOMAIN, f"*.{DOMAIN}"], left=2)
    asked, look_up = set(), socket.getaddrinfo

    def on_loopback(host, *rest, **options):
        asked.add(host)
        return look_up("127.0.0.1", *rest, **options)

    flags = "--domain", DOMAIN, "--listen", "127.0.0.1", "--certificate", certificate, "--key", key
    with Up(tmp_path / "hall", flags=flags):
        monkeypatch.setattr(socket, "getaddrinfo", on_loopback)
        monkeypatch.setattr(federation, "resolver", lambda: pytest.fail("DNS was asked"))
        report = examine(capsys, data=tmp_path / "hall", federation=True)
    faults = [(name, "only 2.0 days left" in text) for verdict, name, text in report.lines if verdict == "FAULT"]
    assert faults == [("certificate", True)] * 2 + [("federation", True)] * 3
    assert {"web.url", "metrics", "websocket", "namespaces", "house"} <= set(report.having("ok"))
    assert asked == {"127.0.0.1"}
