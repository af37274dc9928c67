"""The examples on the manual's page for bot authors. `tests/e2e/test_bot.py` plays the same agents online."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from tablehall.bot import cli, parts
from tests.lab.programs import require
from tests.matrices import slow_except

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/bots.md").read_text()
COMMANDS = "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)).splitlines()
HEADLESS = [line for line in COMMANDS if "tablehall arena" in line]


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), ids=lambda code: code[3:14])
def test_each_program_is_a_shipped_example(code):
    assert code in [path.read_text() for path in (ROOT / "examples/bots").glob("*.py")]


def test_the_settings_file_is_the_shipped_example():
    assert re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL) == [(ROOT / "examples/bots/greedy.toml").read_text()]


@pytest.mark.parametrize("line", slow_except(HEADLESS, HEADLESS[0]))
def test_each_headless_command_plays_its_games(line):
    if re.search("stockfish|gentle", line):
        require("stockfish", "/usr/games")
    settings, _, words = line.partition("tablehall ")
    environment = os.environ | dict(setting.split("=", 1) for setting in shlex.split(settings))
    command = [sys.executable, "-m", "tablehall", *shlex.split(words)]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "forfeit" not in done.stdout + done.stderr


@pytest.mark.parametrize("line", [line for line in COMMANDS if "tablehall bot" in line])
def test_each_online_command_gets_as_far_as_connecting(line, monkeypatch, tmp_path):
    if "stockfish" in line:
        require("stockfish", "/usr/games")
    accounts = []

    async def run(client, *_):
        accounts.append(client.jid)

    monkeypatch.setattr(cli, "_run", run)
    monkeypatch.setattr(cli, "log_to_terminal", lambda: None)
    monkeypatch.setenv(parts.PASSWORD_VARIABLE, "secret")
    shutil.copytree(ROOT / "examples/bots", tmp_path / "examples/bots")
    monkeypatch.chdir(tmp_path)
    (app := typer.Typer()).command()(cli.bot)
    CliRunner().invoke(app, shlex.split(line)[2:], catch_exceptions=False)
    assert accounts == (re.findall(r"--account (\S+)", line) or ["greedy@localhost"])
