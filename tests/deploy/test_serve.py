"""`tablehall serve` and `tablehall migrate`, given what they cannot use."""

import json
import socket

import pytest

from tests.deploy.running import complaint
from tests.lab.programs import reserve_port

SETTINGS = 'domain = "example.org"\n[xmpp]\nsecret = "hush"\nport = {port}\n[web]\nlisten = "127.0.0.1:{port}"\n'


@pytest.fixture
def config(tmp_path):
    """Settings whose ports are a socket of the test's own."""
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        (file := tmp_path / "hall.toml").write_text(SETTINGS.format(port=squatter.getsockname()[1]))
        yield file


@pytest.mark.parametrize("words", [["migrate"], ["serve", "login"]])
def test_a_bad_settings_file_is_one_line(tablehall, config, words):
    config.write_text("domain = example.org")
    assert "not valid TOML" in complaint(tablehall(*words, "--config", config), 2)


def test_a_database_that_was_never_migrated_is_one_line(tablehall, config):
    assert "tablehall migrate" in complaint(tablehall("serve", "arbiter", "--config", config), 2)


@pytest.mark.slow
def test_a_postgresql_that_is_down_is_one_line_with_the_status_that_is_tried_again(tablehall, config):
    pytest.importorskip("psycopg")
    with reserve_port() as silent:
        config.write_text(
            f'database = "postgresql://hall@127.0.0.1:{silent.getsockname()[1]}/hall"\n{config.read_text()}'
        )
        assert "Check that PostgreSQL is running" in complaint(tablehall("serve", "arbiter", "--config", config), 1)


def test_a_web_port_in_use_is_one_line(tablehall, config):
    assert tablehall("migrate", "--config", config).returncode == 0
    done = tablehall("serve", "web", "--config", config)
    assert done.returncode
    assert "in use" in complaint(done, done.returncode)


def test_the_web_service_warns_at_its_start_of_a_path_in_its_address(tablehall, config):
    config.write_text(config.read_text() + 'url = "https://example.org/hall"\n')
    first = json.loads(tablehall("serve", "web", "--config", config, "--json-logs").stderr.splitlines()[0])
    assert first["level"] == "warning"
    assert "'web.url' has the path /hall." in first["message"]


def test_an_empty_secret_is_warned_of(tablehall, config):
    config.write_text(config.read_text().replace("hush", ""))
    assert "WARNING 'xmpp.secret' is empty" in tablehall("serve", "login", "--config", config).stderr


def test_json_logs_hold_even_the_reason_for_stopping(tablehall, config):
    done = tablehall("serve", "login", "--config", config, "--json-logs")
    event = json.loads(done.stderr)
    assert (done.returncode, event["level"], event["component"]) == (2, "critical", "login")
    assert "tablehall migrate" in event["message"]
