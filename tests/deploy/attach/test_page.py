"""The commands of docs/own-server.md, run as they stand against Debian's Prosody, nginx and certbot."""

import re
import shlex
import sys

import pytest

from deploy.domain import names
from tests.deploy.doctor.examining import Report
from tests.deploy.running import complaint, eventually
from tests.lab.machine import CLONE, Machine
from tests.lab.machine.authority import ROOTS
from tests.lab.programs import require

pytestmark = [pytest.mark.slow, pytest.mark.timeout(400)]

HALL = "hall.example.org"
PYTHON = f"PYTHONPATH={shlex.quote(str(CLONE))} {shlex.quote(sys.executable)}"
THEIR_SERVER = """
echo 'VirtualHost "example.org" Component "rooms.example.org" "muc"' > /etc/prosody/conf.d/example.org.cfg.lua
systemctl start prosody nginx
"""
FILES = "find /etc/tablehall /etc/prosody /etc/nginx /etc/systemd /usr/local/lib/prosody 2>&1 | sort"


def commands(heading):
    """The blocks of shell commands under a heading of the page."""
    section = (CLONE / "docs/own-server.md").read_text().split(f"\n## {heading}\n")[1].split("\n##")[0]
    return re.findall(r"(?s)```sh\n(.*?)```", section)


@pytest.fixture
def machine(tmp_path):
    """An operator's machine, after the step of installing."""
    for program in "prosody", "nginx", "certbot", "pebble":
        require(program, "/usr/sbin")
    with Machine(tmp_path) as machine:
        serve = f"{PYTHON} -m tests.lab.machine.authority {' '.join(names(HALL))} play.example.org"
        assert machine.run(f"({serve} 2>&1 &) | head -1") == "Ready.\n"
        machine.environment |= {"SSL_CERT_FILE": str(ROOTS), "REQUESTS_CA_BUNDLE": str(ROOTS)}
        machine.run(THEIR_SERVER + commands("Setting it up")[0].splitlines()[-1])
        yield machine


def amiss(output):
    lines = Report(output[output.index("ok      settings") :]).lines
    assert {"house", "review", "web.url", "namespaces", "certificate", "files"} <= {name for _, name, _ in lines}
    return [line for line in lines if line[0] != "ok"]


def served(machine, *how):
    """The serial number of the certificate that a port shows."""
    return machine.run(f"openssl s_client {' '.join(how)} 2>/dev/null | openssl x509 -noout -serial")


def test_the_page_leads_to_a_hall_that_plays_renews_its_certificate_and_is_restored(machine):
    _, attach, start, check = commands("Setting it up")
    back_up, restore = commands("Backing up and restoring")
    assert "replaces your: limits." in machine.run(attach)
    machine.run(start)
    assert amiss(machine.run(check)) == []
    assert "these exist: /etc/tablehall/hall.toml" in complaint(machine.attempt(f"tablehall attach --domain {HALL}"), 1)
    assert machine.attempt("runuser -u nobody -- cat /etc/tablehall/secrets/*").stdout == ""

    table = machine.run(f"{PYTHON} -m tests.deploy.attach.play_the_house {HALL}").strip()
    download = f"import urllib.request as web; print(web.urlopen('https://{HALL}/games/{table}.pgn').read().decode())"
    assert re.search(r"(?s)1\. Nf3 .*0-1", game := machine.run(f'{PYTHON} -c "{download}"'))

    ports = (
        [f"-connect {HALL}:443"],
        [f"-connect {HALL}:5222 -starttls xmpp -name {HALL}"],
        [f"-connect {HALL}:5269 -starttls xmpp-server -name rooms.{HALL}"],
    )
    [old] = {served(machine, *port) for port in ports}
    machine.run("certbot renew --force-renewal --no-random-sleep-on-renew")
    eventually(lambda: old not in {served(machine, *port) for port in ports})

    assert amiss(machine.run(back_up)) == []
    machine.run(restore)
    assert machine.run(f'{PYTHON} -c "{download}"') == game
    assert amiss(machine.run(check)) == []


def test_whatever_is_in_the_way_is_named_and_nothing_is_left_behind(machine):
    def refusal(domain=HALL):
        before = machine.run(FILES)
        line = complaint(machine.attempt(f"tablehall attach --domain {domain}"), 1)
        assert machine.run(FILES) == before
        return line

    assert "already serves example.org, rooms.example.org" in refusal("example.org")
    machine.run(refusal().partition("Get one: ")[2])
    machine.run(f"echo 'server {{ listen 80; server_name {HALL}; }}' > /etc/nginx/sites-enabled/theirs")
    assert "nginx already has a site" in refusal()
    machine.run("sed -i /^Include/d /etc/prosody/prosody.cfg.lua")
    assert "add: Include" in refusal()


def test_the_files_that_are_made_by_hand_are_accepted(machine):
    common, for_prosody, _ = commands("By hand")
    listed = ",".join(f"{name}.example.org" for name in ("play", "login", "arbiter", "rooms", "guest"))
    machine.run("sed -i 's/ Component.*//' /etc/prosody/conf.d/example.org.cfg.lua")
    machine.run(f"certbot certonly --nginx --cert-name tablehall -d example.org,{listed}\n{common}{for_prosody}")
    machine.run(
        "nginx -t; systemctl restart prosody; install -d -o tablehall /var/lib/tablehall; systemctl reload nginx"
    )
    as_user = "runuser -u tablehall -- tablehall {} --config /etc/tablehall/hall.toml"
    machine.run(as_user.format("migrate"))
    report = Report(machine.attempt(as_user.format("doctor")).stdout)
    assert {"settings", "files", "websocket", "namespaces"} <= set(report.having("ok"))
    assert "accepts its secret" in report.faults["arbiter"]
    assert "refused to log in ada@example.org" in report.faults["house"]
