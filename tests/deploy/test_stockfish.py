"""How `up` gets Stockfish where it is not installed."""

import asyncio
import platform
import shutil
import subprocess
import sys

import psutil
import pytest

from components.review import engine
from deploy import stockfish
from games.chess import uci
from tests.deploy.running import alive, eventually
from tests.lab.programs import require

UNPACKS = """
/bin/mkdir -p "$3/usr/games"
echo '#!/bin/sh' > "$3/usr/games/stockfish"
/bin/chmod 755 "$3/usr/games/stockfish"
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """An Ubuntu with nothing on PATH. Returns a function that puts a script there."""

    def script(name, text):
        (programs / name).write_text(f"#!/bin/sh\n{text}\n")
        (programs / name).chmod(0o700)

    (programs := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(engine, "_DEBIAN_GAMES", str(programs))
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: {"ID": "ubuntu", "ID_LIKE": "debian"})
    stockfish.put_copy_on_path()
    return script


async def test_a_stop_ends_the_download_and_the_next_start_gets_the_copy_once(install, tmp_path, capsys):
    install("apt-get", f"echo half > broken.deb; echo $$ > {tmp_path}/pid; exec /bin/sleep 60")
    fetching = asyncio.create_task(stockfish.fetch_if_missing())
    pid = await asyncio.to_thread(eventually, lambda: (file := tmp_path / "pid").exists() and file.read_text())
    apt = psutil.Process(int(pid))
    fetching.cancel()
    await asyncio.wait([fetching])
    eventually(lambda: not alive(apt))
    assert not engine.has_stockfish()

    install("apt-get", "test ! -e broken.deb && echo whole > stockfish.deb")
    install("dpkg", UNPACKS)
    await stockfish.fetch_if_missing()
    assert shutil.which("stockfish") == str(tmp_path / "tablehall/stockfish/usr/games/stockfish")
    assert [each.name for each in (tmp_path / "tablehall").iterdir()] == ["stockfish"]
    assert capsys.readouterr().err.endswith("Stockfish is ready.\n")
    await stockfish.fetch_if_missing()
    assert capsys.readouterr().err == ""


async def test_commands_outside_the_hall_find_the_copy_too(install, tmp_path, monkeypatch):
    install("apt-get", "echo whole > stockfish.deb")
    install("dpkg", UNPACKS)
    await stockfish.fetch_if_missing()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(uci, "_DEBIAN_GAMES", str(tmp_path / "bin"))
    assert uci.find_program("stockfish") == (str(tmp_path / "tablehall/stockfish/usr/games/stockfish"),)


async def test_a_download_that_fails_is_told_with_its_cause_and_leaves_nothing(install, tmp_path, capsys):
    install("apt-get", "echo 'E: Unable to locate package stockfish' >&2; exit 100")
    await stockfish.fetch_if_missing()
    last = capsys.readouterr().err.splitlines()[-1]
    assert "Unable to locate" in last
    assert last.endswith("apt-get install stockfish")
    assert list(tmp_path.glob("tablehall/*")) == []


async def test_another_system_is_only_told_what_it_lacks(install, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: {"ID": "fedora"})
    await stockfish.fetch_if_missing()
    assert "no review" in capsys.readouterr().err
    assert not (tmp_path / "tablehall").exists()


@pytest.mark.slow
def test_the_distributions_package_runs_by_itself(tmp_path):
    require("apt-get")
    program = "import sys, pathlib, deploy.stockfish; deploy.stockfish.unpack(pathlib.Path(sys.argv[1]))"
    subprocess.run([sys.executable, "-c", program, tmp_path / "copy"], check=True)
    said = subprocess.run([tmp_path / "copy/usr/games/stockfish", "uci"], capture_output=True, text=True, check=True)
    assert "uciok" in said.stdout
