"""`tablehall doctor`, against a real Prosody at which only login runs."""

import socket
import sqlite3
from contextlib import closing

import pytest

import migrations
from tests.deploy.doctor.examining import Report, examine
from tests.lab.hall import running
from tests.lab.person import FAR, HALL
from tests.lab.prosody import SECRET


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running(tmp_path_factory.mktemp("hall"), "login") as lab:
        yield lab


@pytest.fixture
def config(lab, tmp_path):
    migrations.upgrade(f"sqlite:///{tmp_path / 'hall.db'}")
    server = lab.servers[HALL]
    (file := tmp_path / "hall.toml").write_text(
        f'domain = "{HALL}"\nweb.websocket = "{server.websocket}"\n'
        f'web.listen = "127.0.0.1:{lab.servers[FAR].ports["dns"]}"\n'
        f'[xmpp]\nsecret = "{SECRET}"\nport = {server.ports["component"]}\n'
    )
    return file


@pytest.fixture
def faults(config, capsys):
    def found(old="", new=""):
        """The faults, by check, after an edit of the settings."""
        config.write_text(config.read_text().replace(old, str(new)))
        return examine(capsys, config=config).faults

    return found


def edit(config, statement):
    with closing(sqlite3.connect(config.with_name("hall.db"))) as database, database:
        database.execute(statement)


@pytest.mark.slow
def test_each_stopped_service_is_a_fault_and_the_one_that_runs_is_left_alone(lab):
    done = lab.tablehall("doctor")
    report = Report(done.stdout)
    assert (done.returncode, done.stderr, list(report.faults)) == (1, "", ["arbiter", "rooms", "house", "web"])
    assert all(f"systemctl restart tablehall@{name}" in text for name, text in report.faults.items())
    assert "login" in report.having("ok")
    assert "systemctl restart tablehall@review" in report.having("warning")["review"]
    assert "Second component" not in lab.servers[HALL].log.read_text()


def test_a_component_that_runs_on_another_database_is_a_fault(faults):
    assert "answers, but stores no heartbeat" in faults()["login"]


def test_a_path_in_the_web_address_is_a_warning(lab, config, capsys):
    config.write_text(f'web.url = "http://127.0.0.1:{lab.servers[FAR].ports["dns"]}/hall/"\n' + config.read_text())
    assert examine(capsys, config=config).having("warning")["settings"].startswith("'web.url' has the path /hall.")


def test_bad_settings_end_the_examination(faults):
    [(check, line)] = faults("port", "prot").items()
    assert check == "settings"
    assert "'xmpp.prot': there is no such setting" in line


def test_a_wrong_secret_is_named_as_the_reason_and_is_not_printed(faults):
    found = faults(SECRET, "hush")
    assert all("refuses the secret" in found[name] and "hush" not in found[name] for name in ("arbiter", "rooms"))


def test_a_component_that_the_server_lacks_is_named(faults):
    assert "has no component rooms.other.test. Add it" in faults(HALL, "other.test")["rooms"]


def test_shards_that_the_server_lacks_are_named(faults, postgres):
    with postgres.database() as url:
        migrations.upgrade(url)
        found = faults("[xmpp]", f'shards = 2\ndatabase = "{url}"\n[xmpp]')
    assert [name for name in found if "has no component" in found[name]] == ["arbiter1", "rooms1", "arbiter2", "rooms2"]
    assert f"has no component rooms2.{HALL}. Add it" in found["rooms2"]


def test_the_port_for_clients_is_not_taken_for_the_component_port(faults, lab):
    ports = lab.servers[HALL].ports
    assert "give its component port" in faults(str(ports["component"]), ports["c2s"])["rooms"]


def test_a_server_that_is_down_is_a_fault(faults, lab):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        found = faults(str(lab.servers[HALL].ports["component"]), deaf.getsockname()[1])
    assert "Start the XMPP server" in found["arbiter"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("/xmpp-websocket", "/elsewhere", "answers HTTP 404, and is no WebSocket"),
        ("[xmpp]", f'login.guests = ["{HALL}"]\n[xmpp]', f"takes no guests on {HALL} (no anonymous login)"),
        ("[xmpp]", 'login.guests = ["other.test"]\n[xmpp]', "takes no guests on other.test (host-unknown)"),
    ],
)
def test_a_websocket_at_which_no_guest_can_get_in_is_a_fault(faults, old, new, words):
    assert words in faults(old, new)["websocket"]


def test_a_websocket_that_is_down_is_a_fault(faults, lab):
    ports = lab.servers[HALL].ports
    assert "no XMPP from" in faults(str(ports["websocket"]), ports["dns"])["websocket"]


def test_a_missing_database_is_not_created_and_the_ledger_waits_for_it(config, capsys):
    config.write_text('database = "sqlite:///other.db"\n' + config.read_text())
    report = examine(capsys, config=config)
    assert "tablehall migrate" in report.faults["database"]
    assert "ledger" in report.having("skipped")
    assert not config.with_name("other.db").exists()


@pytest.mark.parametrize(
    ("statement", "check", "words"),
    [
        ("UPDATE alembic_version SET version_num = 'z'", "database", "Upgrade Tablehall"),
        ("DROP TABLE transfers", "ledger", "no such table: transfers"),
        (
            "INSERT INTO profiles (jid, bot, chips, preferences) VALUES ('ana@example.net', 0, 5, '{}')",
            "ledger",
            "'wallet ana@example.net' holds 5 chips, but the ledger says 0",
        ),
    ],
)
def test_a_damaged_database_is_a_fault(faults, config, statement, check, words):
    edit(config, statement)
    assert words in faults()[check]
