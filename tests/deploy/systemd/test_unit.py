"""The unit that `up` writes for itself, as systemd reads it."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from deploy.folder import Folder
from deploy.systemd import setup
from deploy.systemd.unit import Service, render
from tablehall import Failure, UsageError
from tests.lab.programs import require

SERVICE = Service([sys.executable, "up"], "ada", Path("/var/lib/tablehall"), [], {})


def analyze(*words, **environment):
    command = [require("systemd-analyze"), *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tablehall.service"


@pytest.fixture
def as_user(monkeypatch):
    return lambda number: monkeypatch.setattr(os, "geteuid", lambda: number)


def test_systemd_reads_back_each_path_as_it_was_given(file):
    odd = '/srv/Ada\'s "hall" \\n 100%h $HOME ; é'
    file.write_text(render(Service([sys.executable, odd], "ada", Path(odd), [], {"SSL_CERT_FILE": odd})))
    done = analyze("verify", file)
    assert (done.returncode, [line for line in done.stderr.splitlines() if "tablehall" in line]) == (0, [])
    read = analyze("verify", file, SYSTEMD_LOG_LEVEL="debug").stdout
    assert f"ReadWritePaths: {odd}\n" in read
    assert f"Environment: SSL_CERT_FILE={odd}\n" in read
    # It shows the command as for a shell, and before it has made one dollar of two.
    assert shlex.split(re.search("Command Line: (.*)", read)[1].replace("\\$\\$", "$")) == [sys.executable, odd]


@pytest.mark.parametrize("data", ["/var/lib/tablehall", "/home/ada/hall"])
def test_systemd_finds_the_service_well_confined(file, data):
    file.write_text(render(SERVICE._replace(data=Path(data))))
    done = analyze("security", "--offline=true", "--threshold=20", file)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(("path", "line"), [("/home/ada/x", "ProtectHome=yes"), ("/tmp/x", "PrivateTmp=yes")])
def test_a_place_is_hidden_unless_the_hall_needs_it(path, line):
    assert (line in render(SERVICE), line in render(SERVICE._replace(reads=[Path(path)]))) == (True, False)


@pytest.mark.parametrize("command", [[sys.executable, "x\nUser=root"], ["/opt/Ada's/python"]])
def test_what_a_unit_cannot_hold_is_refused(command):
    with pytest.raises(UsageError):
        render(SERVICE._replace(command=command))


def test_an_ordinary_user_runs_the_service_with_the_same_files(file, tmp_path, monkeypatch, as_user):
    as_user(54321)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", "root.pem")
    steps = setup.write_unit(file, ["--key", Path("club.key")], setup.data_folder(Path("hall")))
    assert f'"up" "--key" "{tmp_path}/club.key" "--data" "{tmp_path}/hall"\n' in file.read_text()
    assert {"User=54321", f'Environment="SSL_CERT_FILE={tmp_path}/root.pem"'} < {*file.read_text().splitlines()}
    assert (f"sudo cp {file} " in steps, "chown" in steps, (tmp_path / "hall").is_dir()) == (True, False, True)


def test_a_forgotten_data_flag_does_not_silently_give_an_empty_hall(file, tmp_path, as_user):
    as_user(54321)
    assert "holds no hall yet" in setup.write_unit(file, [], tmp_path)
    Folder(tmp_path).database.touch()
    assert "holds no hall yet" not in setup.write_unit(file, [], tmp_path)


def test_root_hands_a_new_hall_to_a_system_user(file, tmp_path, monkeypatch, as_user):
    as_user(0)
    monkeypatch.setattr(setup, "SYSTEM_USER", "no-such-user")
    (tmp_path / "private").mkdir(0o700)
    with pytest.raises(UsageError, match="is private"):
        setup.write_unit(file, [], tmp_path / "private" / "hall")
    monkeypatch.setattr(setup, "_require_reach", lambda paths: None)
    steps = setup.write_unit(file, [], tmp_path / "hall")
    assert "\nUser=no-such-user\n" in file.read_text()
    assert re.search(rf"useradd --system .* no-such-user &&\s+(sudo )?chown -R no-such-user: {tmp_path}/hall &&", steps)


def test_roots_own_hall_is_not_left_behind_for_an_empty_one(tmp_path, monkeypatch, as_user):
    as_user(0)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(setup, "SYSTEM_DATA", tmp_path / "system")
    assert setup.data_folder(None) == tmp_path / "system"
    Folder(None, "club.example").remember_domain()
    with pytest.raises(Failure, match=f"mv {tmp_path}/tablehall {tmp_path}/system"):
        setup.data_folder(None)
