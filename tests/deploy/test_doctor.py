"""`tablehall doctor`, against a real Prosody."""

import socket
import sqlite3
from contextlib import closing

import pytest
import typer

import migrations
from deploy.doctor import doctor
from tests.lab.hall import running
from tests.lab.person import HALL
from tests.lab.prosody import SECRET

CHECKS = ["settings", "database", "login", "arbiter", "rooms", "websocket", "ledger"]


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
        f'[xmpp]\nsecret = "{SECRET}"\nport = {server.ports["component"]}\n'
    )
    return file


@pytest.fixture
def faults(config, capsys):
    def examine(old="", new=""):
        """The lines that are not "ok", by check, after an edit of the settings."""
        config.write_text(config.read_text().replace(old, str(new)))
        with pytest.raises(typer.Exit) as end:
            doctor(config)
        assert end.value.exit_code == 1
        lines = capsys.readouterr().out.splitlines()
        return {line.split()[1].rstrip(":"): line for line in lines if not line.startswith("ok")}

    return examine


def edit(config, statement):
    with closing(sqlite3.connect(config.with_name("hall.db"))) as database, database:
        database.execute(statement)


def test_a_sound_hall_gets_a_line_for_each_check_and_its_component_stays_connected(tablehall, lab, config):
    done = tablehall("doctor", "--config", config)
    lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (0, "")
    assert [line.split()[:2] for line in lines] == [["ok", f"{check}:"] for check in CHECKS]
    assert ["is connected" in line for line in lines[2:5]] == [True, False, False]
    assert "No connection" not in lab.log("login").partition("Connected as")[2]


def test_a_path_in_the_web_address_is_a_warning_and_no_fault(tablehall, config):
    config.write_text('web.url = "https://example.org/hall/"\n' + config.read_text())
    done = tablehall("doctor", "--config", config)
    [line] = [line for line in done.stdout.splitlines() if not line.startswith("ok")]
    assert done.returncode == 0
    assert line.startswith("warning settings: 'web.url' has the path /hall.")


def test_bad_settings_end_the_examination(faults):
    [(check, line)] = faults("port", "prot").items()
    assert check == "settings"
    assert "'xmpp.prot': there is no such setting" in line


def test_a_wrong_secret_is_found_even_for_a_running_component_and_is_not_printed(faults):
    found = faults(SECRET, "hush")
    assert list(found) == ["login", "arbiter", "rooms"]
    assert all("refuses the secret" in line and "hush" not in line for line in found.values())


def test_a_component_that_the_server_lacks_is_named(faults):
    assert "has no component rooms.other.test. Add it" in faults(HALL, "other.test")["rooms"]


def test_shards_that_the_server_lacks_are_named(faults, postgres):
    with postgres.database() as url:
        migrations.upgrade(url)
        found = faults("[xmpp]", f'shards = 2\ndatabase = "{url}"\n[xmpp]')
    assert list(found) == ["arbiter1", "rooms1", "arbiter2", "rooms2"]
    assert f"has no component rooms2.{HALL}. Add it" in found["rooms2"]


def test_the_port_for_clients_is_not_taken_for_the_component_port(faults, lab):
    ports = lab.servers[HALL].ports
    assert "give its component port" in faults(str(ports["component"]), ports["c2s"])["login"]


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


def test_a_missing_database_is_not_created_and_the_ledger_waits_for_it(faults, config):
    found = faults("[xmpp]", 'database = "sqlite:///other.db"\n[xmpp]')
    assert "tablehall migrate" in found["database"]
    assert found["ledger"].startswith("skipped")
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
