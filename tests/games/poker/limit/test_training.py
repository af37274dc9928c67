"""Training, in rounds made small, and the commands that train and measure."""

import json

import numpy as np
import pytest
from typer.testing import CliRunner

from games.poker.cli import app
from games.poker.limit.tables import read_table
from games.poker.limit.training import adaptive, cfr, dqn, linear, run, trainer
from games.poker.limit.training.run import ROUNDS, TrainingRun
from tablehall import Failure
from tests.matrices import slow_except


@pytest.fixture(autouse=True)
def small_rounds(monkeypatch):
    sizes = {
        trainer: {"_BOARDS_TO_CUT": 300},
        run: {"_TEST_DEALS": 300},
        adaptive: {"_BOARDS": 30, "_DEALS": 1000},
        cfr: {"_BOARDS": 30, "_DEALS": 300, "_ITERATIONS": 10},
        dqn: {"_BOARDS": 30, "_LEAGUE_PASSES": 1, "_STEPS": 150, "_MEMORY": 10_000},
        linear: {"_BOARDS": 30, "_STEPS": 2},
    }
    for module, values in sizes.items():
        for name, value in values.items():
            monkeypatch.setattr(module, name, value)


def poker(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout


@pytest.mark.parametrize("agent", slow_except(ROUNDS, "linear"))
def test_a_training_that_is_stopped_and_resumed_makes_the_same_table(agent, tmp_path):
    list(TrainingRun(agent, tmp_path / "whole").run(2))
    next(TrainingRun(agent, tmp_path / "parts").run(2))
    assert [point["round"] for point in TrainingRun(agent, tmp_path / "parts").run(2)] == [2]
    assert not list(TrainingRun(agent, tmp_path / "parts").run(2))
    whole, parts = (read_table(tmp_path / name / f"{agent}.npz", agent).arrays for name in ("whole", "parts"))
    assert all(np.array_equal(whole[name], parts[name]) for name in whole)


@pytest.mark.slow
@pytest.mark.parametrize("agent", ["cfr5", "dqn", "linear"])
def test_a_little_training_makes_an_agent_stronger(agent, tmp_path, monkeypatch):
    monkeypatch.setattr(run, "_TEST_DEALS", 2000)
    first, *_, last = filter(None, TrainingRun(agent, tmp_path).run(4))
    assert sum(last["against"][rival].mean - first["against"][rival].mean for rival in ("call", "equity")) > 50


def test_train_prints_its_curve_and_measure_plays_what_it_wrote(tmp_path):
    printed = poker("train", "cfr", tmp_path, "--rounds", 2, "--buckets", 3).splitlines()
    assert [line[:9] for line in printed] == ["round   1", "round   2", "Wrote " + str(tmp_path)[:3]]
    assert len(read_table(tmp_path / "cfr.npz", "cfr").arrays["strategy"]) == 3 * 6378
    report = json.loads(poker("measure", "cfr", "cfr5", "--deals", 1000, "--tables", tmp_path, "--json"))
    ours, theirs = report["matches"]
    assert (ours["agent"], ours["mean"]) == ("cfr", -theirs["mean"])
    assert ours["mean"] < 0 < report["exploitable"]["cfr"]["mean"]
    with pytest.raises(Failure, match="begun with seed 0 and 3 buckets"):
        poker("train", "cfr", tmp_path, "--seed", 1)


def test_the_cross_table_has_a_row_and_a_column_for_each_agent():
    *_, heading, first, second = poker("measure", "call", "raise", "--deals", 10).splitlines()
    assert [line.split() for line in (heading, first, second)] == [
        ["call", "raise"],
        ["call", "+0", "±", "0"],
        ["raise", "+0", "±", "0"],
    ]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("train gto {}", "Choose from: adaptive, cfr"),
        ("train dqn {} --buckets 9", "cfr agent alone"),
        ("train dqn {}/file/folder", "cannot be written"),
        ("measure cfr", "two or more"),
        ("measure cfr gto", "two or more"),
    ],
)
def test_wrong_usage_says_what_to_do(words, complaint, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Failure, match=complaint):
        poker(*(word.format(tmp_path) for word in words.split()))
