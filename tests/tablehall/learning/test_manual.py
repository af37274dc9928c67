"""The examples on the manual's page about learning, with fewer hands. `tests/e2e/test_bot.py` seats the learner."""

import json
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import typer
from typer.testing import CliRunner

from tablehall._arena.command import arena

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/learning.md").read_text()
LOOP, LEARNER = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
TRAIN, ARENA, *_ = map(shlex.split, re.search(r"```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines())


def invoke(command, words):
    (app := typer.Typer()).command()(command)
    return CliRunner().invoke(app, words, catch_exceptions=False)


def test_the_first_example_plays_a_hand(capsys):
    exec(LOOP, {})
    first, second = map(float, re.findall(r"won (\S+)", capsys.readouterr().out))
    assert first == -second != 0


def test_the_learner_is_trained_and_beats_call(tmp_path, monkeypatch):
    assert (ROOT / TRAIN[1]).read_text() == LEARNER
    shutil.copytree(ROOT / "examples/learning", tmp_path / "examples/learning")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [TRAIN[1], "2000"])
    runpy.run_path(TRAIN[1], run_name="__main__")

    report = json.loads(invoke(arena, [*ARENA[2:-1], "300", "--json"]).stdout)
    assert report["forfeits"] == []
    assert report["results"][0]["interval"][0] > 0
