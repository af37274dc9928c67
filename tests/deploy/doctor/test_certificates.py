"""How `doctor` judges a certificate that a server on loopback shows."""

import socketserver
import ssl
import threading
from contextlib import suppress

import pytest

from components.runtime.config.settings import Settings
from deploy.doctor import certificates
from deploy.doctor.check import Check
from deploy.doctor.hall import Hall
from tablehall.wire.address import Endpoint
from tests.deploy.doctor.examining import certify


@pytest.fixture
def finding(tmp_path, monkeypatch):
    def judge(name="localhost", **days):
        context, file = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), tmp_path / "hall.crt"
        context.load_cert_chain(file, certify(file, [name], **days))
        monkeypatch.setenv("SSL_CERT_FILE", str(file))

        def shake_hands(link, *_):
            with suppress(OSError), context.wrap_socket(link, server_side=True):
                pass

        with socketserver.TCPServer(("127.0.0.1", 0), shake_hands) as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            hall = Hall(Settings(domain="localhost", xmpp={"secret": "s"}))
            found = Check(certificates.check_https, hall, Endpoint("localhost", server.server_address[1])).finding()
            server.shutdown()
        return found

    return judge


@pytest.mark.parametrize(
    ("life", "left", "verdict"),
    [
        (90, 29, "ok"),
        (90, 15, "warning"),
        (90, 5, "FAULT"),
        (45, 16, "ok"),
        (160 / 24, 3, "ok"),
        (160 / 24, 2, "FAULT"),
        (2, 2, "FAULT"),
        (90, -1, "FAULT"),
    ],
)
def test_the_time_left_is_judged_by_the_share_of_its_life(finding, life, left, verdict):
    assert finding(life=life, left=left)[0] == verdict


def test_a_certificate_for_another_name_is_a_fault(finding):
    verdict, text = finding("other.test")
    assert verdict == "FAULT"
    assert "Hostname mismatch" in text
