"""`tablehall blocks`, and the strength of the agents."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from games.blocks.cli import app
from tablehall import UsageError
from tablehall._arena.plan import make_plan
from tablehall._arena.workers import play


def blocks(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def test_a_script_is_a_thousand_digits_and_a_seed_fixes_them():
    script = blocks("generate", "--seed", 1).stdout
    assert (len(script), set(script)) == (1001, set("0123456\n"))
    assert script == blocks("generate", "--seed", 1).stdout != blocks("generate").stdout


def test_the_house_clears_at_least_397_lines_a_script(tmp_path):
    for seed in range(5):
        (tmp_path / f"{seed}.txt").write_text(blocks("generate", "--seed", seed).stdout)
    runs = [json.loads(line) for line in blocks("test", tmp_path, "--json").stdout.splitlines()]
    assert [len(run["placements"]) for run in runs] == [1000] * 5
    assert sum(run["lines"] for run in runs) >= 5 * 397


@pytest.mark.slow
def test_looking_ahead_saves_games_on_a_small_grid():
    def lines(agent):
        return sum(sheet.games[0].figures[0] for sheet in play(make_plan("blocks 6x7 endless", [agent], games=20)))

    assert lines("house") > 2 * max(lines("bcts"), lines("dellacherie")) > 10 * lines("random")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_line_breaks_and_a_byte_order_mark_mean_nothing_and_scripts_go_by_number(tmp_path, encoding):
    for name in ("10.txt", "2.txt"):
        (tmp_path / name).write_bytes("333\r\n3 3\n\n".encode(encoding))
    assert blocks("test", tmp_path).stdout == "2.txt: 2 lines\n10.txt: 2 lines\n"


def test_a_bad_digit_is_named_with_its_position_and_the_other_scripts_are_played(tmp_path):
    (tmp_path / "0.txt").write_text("012\n374")
    (tmp_path / "1.txt").write_text("33333")
    ran = blocks("test", tmp_path)
    assert (ran.exit_code, ran.stdout) == (1, "1.txt: 2 lines\n")
    assert "0.txt: '7' at position 5 (line 2, column 2) is not a piece." in ran.stderr
    assert "position 5" in json.loads(blocks("test", tmp_path, "--json").stdout.splitlines()[0])["error"]


def test_a_lost_game_shows_its_grid_with_holes_and_crevasses(tmp_path):
    (tmp_path / "0.txt").write_text("33333")
    assert blocks("test", tmp_path, "--grid", "5x4").stdout.splitlines()[:3] == [
        "0.txt: 0 lines",
        "Lost by house: 0 lines from 4 pieces, leaving 0 holes and 1 crevasse",
        ". # # # #",
    ]


def test_an_agent_that_fails_forfeits_its_script(tmp_path):
    (tmp_path / "0.txt").write_text("3")
    ran = blocks("test", tmp_path, "--agent", "tests.tablehall.arena.entrants:Crasher")
    assert ran.exit_code == 1
    assert "forfeits at piece 1. KeyError" in ran.stderr


def test_a_folder_without_scripts_and_a_bad_grid_are_wrong_usage(tmp_path):
    with pytest.raises(UsageError, match="cannot be read"):
        blocks("test", tmp_path / "missing")
    with pytest.raises(UsageError, match="blocks generate"):
        blocks("test", tmp_path)
    (tmp_path / "0.txt").write_text("3")
    with pytest.raises(UsageError, match="like 10x20"):
        blocks("test", tmp_path, "--grid", "big")


def test_blocks_needs_no_numpy():
    program = "import sys, games.blocks.cli, games.blocks.agents; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
