"""`tablehall doctor` on a hall that `up` runs: by its folder, and by settings with one mistake each."""

import os
import re
import threading
import time
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from components.runtime.config.settings import load
from deploy.doctor import check, examination, links, web
from deploy.folder import Folder
from tests.deploy.doctor.examining import Report, examine
from tests.deploy.running import Up, complaint, eventually
from tests.lab.programs import require

CHECKS = (
    "settings up database files disk backup login arbiter rooms house review web web.url metrics websocket"
    " namespaces certificate ledger"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("share") / "tablehall")


@pytest.fixture(scope="module", autouse=True)
def hall(folder):
    require("prosody")
    require("stockfish", "/usr/games")
    with Up(folder.root) as running:
        eventually(lambda: list(folder.backups.glob("*.backup")))
        yield running


@pytest.fixture
def mistaken(folder, capsys):
    def faults(key, value):
        """What is found with one setting changed."""
        text, changes = re.subn(rf"(?m)^{key} = .*", f'{key} = "{value}"', folder.settings.read_text())
        assert changes == 1
        (file := folder.settings.with_name("mistaken.toml")).write_text(text)
        return examine(capsys, config=file).faults

    return faults


@contextmanager
def replaced(file, text):
    before = file.read_text()
    file.write_text(text)
    try:
        yield
    finally:
        file.write_text(before)


def test_with_no_flag_the_default_folder_passes_every_check_and_no_service_notices(tablehall, folder):
    log = folder.log.read_text()
    done = tablehall("doctor", env=os.environ | {"XDG_DATA_HOME": str(folder.root.parent)})
    assert [line[:2] for line in Report(done.stdout).lines] == [("ok", name) for name in CHECKS.split()]
    assert (done.returncode, done.stderr) == (0, "")
    assert [line for line in folder.log.read_text().removeprefix(log).splitlines() if "backed up" not in line] == []


def test_the_environment_is_ignored_for_a_folder_as_up_ignores_it(folder, capsys, monkeypatch):
    monkeypatch.setenv("TABLEHALL_XMPP_SECRET", "another hall's")
    assert examine(capsys, data=folder.root).faults == {}


def test_a_folder_and_settings_are_not_taken_together(tablehall, folder):
    assert "two halls" in complaint(tablehall("doctor", "--data", folder.root, "--config", folder.settings), 2)


def test_a_wrong_house_password_costs_one_failed_login_and_is_not_printed(mistaken, monkeypatch):
    tried, by_tcp = [], links.by_tcp
    monkeypatch.setattr(links, "by_tcp", lambda jid, *rest: tried.append(jid) or by_tcp(jid, *rest))
    [(name, text)] = mistaken("password", "hush").items()
    assert (name, tried) == ("house", ["hazel@localhost"])
    assert "'house.password'" in text
    assert "hush" not in text


def test_a_secret_that_the_running_services_do_not_have_is_a_fault(mistaken):
    assert "'xmpp.secret' has changed" in mistaken("secret", "hush")["web"]


def test_an_address_at_which_another_server_says_that_it_is_well_is_a_fault(mistaken):
    class Agreeable(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(200)
            for name, value in self.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(b"ok\n")

    with HTTPServer(("127.0.0.1", 0), Agreeable) as other:
        threading.Thread(target=other.serve_forever, args=(0.01,), daemon=True).start()
        [(name, text)] = mistaken("url", f"http://127.0.0.1:{other.server_port}").items()
        other.shutdown()
    assert name == "web.url"
    assert "answers (HTTP 200), but not as this hall" in text


def test_metrics_are_a_fault_wherever_other_machines_can_read_them(folder, capsys, monkeypatch):
    monkeypatch.setattr(web, "is_loopback", lambda host: False)
    url = load(folder.settings).web.url
    assert f"{url}/metrics is public" in examine(capsys, config=folder.settings).faults["metrics"]


def test_faulty_settings_of_the_club_are_a_fault_though_the_hall_runs_on(folder, capsys):
    with replaced(folder.own_settings, '[hall]\nnmae = "Kings"\n'):
        [(name, text)] = examine(capsys, data=folder.root).faults.items()
    assert name == "settings"
    assert "nmae" in text


def test_a_backup_that_is_overdue_is_a_fault(folder, capsys):
    [file] = folder.backups.glob("*.backup")
    os.utime(file, (time.time() - 3.5 * 86400,) * 2)
    faults = examine(capsys, data=folder.root).faults
    file.touch()
    assert list(faults) == ["backup"]
    assert "3 days old" in faults["backup"]


@pytest.mark.slow
def test_each_service_that_hangs_is_named_and_no_other(hall, folder, capsys):
    with ExitStack() as hanging:
        for child in map(hall.child, ("rooms", "web")):  # Login, the house and review are in the process of web.
            child.suspend()
            hanging.callback(child.resume)
        faults = examine(capsys, data=folder.root).faults
    assert list(faults) == ["login", "rooms", "house", "review", "web", "web.url"]


def test_a_check_that_never_ends_is_given_up_and_what_needs_it_is_skipped(folder, capsys, monkeypatch):
    never = threading.Event()
    monkeypatch.setattr(examination.storage, "check_database", lambda settings: never.wait())
    monkeypatch.setattr(
        examination,
        "Check",
        lambda work, *given, seconds=20: check.Check(
            work, *given, seconds=0.1 if work is examination.storage.check_database else seconds
        ),
    )
    report = examine(capsys, data=folder.root)
    never.set()
    assert list(report.faults) == ["database"]
    assert set(report.having("skipped")) == {"house", "review", "ledger"}


def test_a_folder_in_which_no_hall_runs_is_a_fault(folder, tmp_path, capsys):
    assert "no hall is running" in examine(capsys, data=tmp_path / "none").faults["settings"]
    for name in "generated", "hall.db", "settings.toml", "domain":
        (tmp_path / name).symlink_to(folder.root / name)
    (tmp_path / "hall.lock").touch()
    [(name, text)] = examine(capsys, data=tmp_path).faults.items()
    assert name == "up"
    assert "arbiter" in text
