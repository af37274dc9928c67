"""What bot authors use works without uvloop, phevaluator and the modules that only POSIX has."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.lab import bare_system
from tests.source import ROOT


@pytest.fixture
def tablehall(tmp_path):
    def run(words, *, bare=True):
        environment = os.environ | ({"PYTHONPATH": bare_system.python_path()} if bare else {})
        command = [sys.executable, "-m", "tablehall", *words.split()]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("game", "file"),
    [("chess random random", "a.pgn"), pytest.param("poker house pairs.py", "a.phhs", marks=pytest.mark.slow)],
)
def test_the_arena_plays_the_same_games_and_replay_accepts_them(tablehall, tmp_path, game, file):
    shutil.copy(ROOT / "examples/bots/pairs.py", tmp_path)
    usual = tablehall(f"arena {game} --games 4 --seed 1 --save usual-{file}", bare=False)
    bare = tablehall(f"arena {game} --games 4 --seed 1 --save {file} --workers 2")
    assert (usual.returncode, bare.returncode) == (0, 0), usual.stderr + bare.stderr
    verdicts = tablehall(f"replay --json {file}")
    expected = tablehall(f"replay --json usual-{file}", bare=False).stdout.replace(f"usual-{file}", file)
    assert (verdicts.returncode, verdicts.stdout) == (0, expected)


def test_the_help_lists_every_command(tablehall):
    done = tablehall("--help")
    assert done.returncode == 0, done.stderr
    assert {"arena", "bot", "replay", "up"} <= set(done.stdout.split())


@pytest.mark.parametrize("words", ["up --any-port", "serve web", "swarm --help"])
def test_a_command_that_cannot_run_says_where_it_can(tablehall, words):
    done = tablehall(words)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert "under WSL" in done.stderr
