"""The units and the Compose file that operators are given. The lab itself runs on the XMPP servers' templates."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from components.runtime.config.settings import load
from tests.lab.programs import require
from tests.lab.templates import TEMPLATES, filled

SERVICES = ["login", "arbiter", "rooms", "web", "review"]


@pytest.fixture
def unit(tmp_path):
    text = filled("tablehall@.service", {"/opt/tablehall/bin": Path(sys.executable).parent})
    (file := tmp_path / "tablehall@.service").write_text(text)
    (tmp_path / "tablehall.target").write_text(filled("tablehall.target", {}))
    (drop_ins := tmp_path / "tablehall@review.service.d").mkdir()
    (drop_ins / "priority.conf").write_text(filled("review-priority.conf", {}))
    return file


def analyze(*words):
    return subprocess.run([require("systemd-analyze"), *map(str, words)], capture_output=True, text=True)


def test_systemd_has_no_complaint_about_the_units(unit):
    extras = (unit.with_name(f"tablehall@{name}.service") for name in ("house", "arbiter1", "rooms1"))
    done = analyze("verify", unit.with_name("tablehall.target"), *extras)
    assert (done.returncode, [line for line in done.stderr.splitlines() if "tablehall" in line]) == (0, [])


def test_systemd_finds_a_service_well_confined(unit):
    done = analyze("security", "--offline=true", "--threshold=20", unit.with_name("tablehall@arbiter.service"))
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_settings_are_whole_with_the_credential_that_the_unit_hands_over(unit, tmp_path, monkeypatch):
    name, file = re.search(r"(?m)^Environment=(\w+)=%d/(\w+)$", unit.read_text()).groups()
    (tmp_path / file).write_text("hush\n")
    monkeypatch.setenv(name, str(tmp_path / file))
    assert load(TEMPLATES / "hall.toml").xmpp.secret.get_secret_value() == "hush"


def test_the_settings_show_how_to_ask_for_shards(tmp_path, monkeypatch):
    cluster = {"# shards": "shards", "sqlite:////var/lib/tablehall/hall.db": "postgresql://hall@127.0.0.1/hall"}
    (file := tmp_path / "hall.toml").write_text(filled("hall.toml", cluster))
    monkeypatch.setenv("TABLEHALL_XMPP_SECRET", "hush")
    assert set(re.findall(r"tablehall@(\w+\d)", file.read_text())) == {"arbiter1", "rooms1"} < {*load(file).components}


def test_the_units_commands_are_understood(unit, tablehall):
    commands = re.findall(r"(?m)^ExecStart\w*=\S+ (.*)", unit.read_text().replace("%i", "web"))
    assert [tablehall(*shlex.split(command), "--help").returncode for command in commands] == [0, 0]


def test_compose_gives_each_service_whole_settings_and_its_command(tmp_path, monkeypatch):
    compose = yaml.safe_load(filled("compose.yaml", {"/run/secrets": tmp_path}))
    commands = [service["command"] for service in compose["services"].values()]
    assert commands == [["migrate"], *(["serve", name, "--json-logs"] for name in SERVICES)]
    for service in compose["services"].values():
        assert (TEMPLATES / service["build"]["context"] / service["build"]["dockerfile"]).is_file()
        for secret in service["secrets"]:
            (tmp_path / secret).write_text("hush")
        for name, value in service["environment"].items():
            monkeypatch.setenv(name, value)
        assert load(None).xmpp.secret.get_secret_value() == "hush"
