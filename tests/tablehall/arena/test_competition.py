"""A class's submissions, each in a process of its own, and the manual's examples."""

import glob
import json
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
import typer
from typer.testing import CliRunner

from tablehall import UsageError
from tablehall._arena import process, roster
from tablehall._arena.command import arena
from tests.lab.programs import require
from tests.matrices import slow_except

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/arena.md").read_text()
COMMANDS = "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)).splitlines()
STUDENT = """
import ctypes, os, random, subprocess, sys, time
from tablehall import Agent
{top}
class Bot(Agent):
    def act(self, view):
        {act}
"""
COURSE = """
from pypokerengine.players import BasePokerPlayer
class Caller(BasePokerPlayer):
    def declare_action(self, valid_actions, hole_card, round_state): return "call"
    def receive_notification(self, message): pass
def setup_ai(): return Caller()
"""
CALL = "return view['legal'][1]"
SLEEP_WITH_A_CHILD = """child = subprocess.Popen(["sleep", "600"], start_new_session={detached})
        print("pids", os.getpid(), child.pid)
        time.sleep(600)"""

app = typer.Typer()
app.command()(arena)


@pytest.fixture(autouse=True)
def classroom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = set(psutil.Process().children())
    yield
    assert [
        one for one in {*psutil.Process().children()} - before if "resource_tracker" not in str(one.cmdline())
    ] == []


def submit(name, act=CALL, top="", **files):
    Path(name).mkdir(parents=True)
    for file, text in {"bot": STUDENT.format(top=top, act=act), **files}.items():
        Path(name, f"{file}.py").write_text(text)
    return f"{name}/bot.py"


def compete(*words, game="poker limit", games=2):
    ran = CliRunner().invoke(app, [game, *map(str, words), "--games", str(games), "--json"], catch_exceptions=False)
    result = json.loads(ran.stdout)
    assert ran.exit_code == bool(result["forfeits"])
    return result, ran.stderr


def whys(result):
    return {forfeit["agent"].removesuffix("/bot.py"): forfeit["why"] for forfeit in reversed(result["forfeits"])}


def assert_ended(printed):
    pids = [int(pid) for pair in re.findall(r"pids (\d+) (\d+)", printed) for pid in pair]
    assert pids

    def is_alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20
    while any(map(is_alive, pids)):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_each_entrant_has_its_own_modules_and_one_named_by_its_file_has_its_own_folder():
    ana = submit("ana", "return helper.act(view)", "import helper", helper=f"def act(view): {CALL}")
    ben = submit("ben", "return helper.WORD", "import helper", helper="WORD = open('word.txt').read()")
    Path("ben/word.txt").write_text("fold")
    Path("random.py").write_text("raise SystemExit")
    result, _ = compete(f"{ana}:Bot", ben, games=4)
    assert [row["mean"] for row in result["results"]] == [750, -750]


def test_a_messy_class_is_ranked_and_each_fault_is_named():
    entrants = [
        submit("noisy", f"print('{{}}\\x1b[2J\\n' * 400); os.write(1, b'\\xff\\n'); {CALL}"),
        submit("exits", "os._exit(3)"),
        submit(
            "crashes", "os.kill(os.getpid(), 11)", "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"
        ),
        submit("asks", "return input()"),
        submit("hoards", "hoard = b'x' * 150_000_000; time.sleep(600)"),
        submit("typo", "return ("),
        submit("two", top="class Other(Agent): pass"),
    ]
    result, printed = compete("call", *entrants, "--memory-limit", 120, game="poker limit 8max", games=1)
    assert whys(result) == {
        "exits": "exited with status 3.",
        "crashes": f"crashed: {signal.strsignal(11)}.",
        "asks": "raised EOFError: EOF when reading a line (bot.py, line 7).",
        "hoards": "used more than 120 MB of memory.",
        "typo": "did not load: Importing bot.py raised SyntaxError: '(' was never closed (bot.py, line 7)",
        "two": "did not load: It has several agents: Other, Bot. Name one, as in FILE.py:Other.",
    }
    assert {row["agent"] for row in result["ranking"][:2]} == {"call", "noisy/bot.py"}
    assert printed.count("[noisy/bot.py] ") == process.PRINTED_LINES
    assert "\x1b" not in printed


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_one_that_keeps_hanging_forfeits_its_match_and_leaves_no_process(workers, capfd):
    sleeper = submit("sleeper", SLEEP_WITH_A_CHILD.format(detached=True))
    result, printed = compete(sleeper, "random", "--time-limit", 0.4, "--workers", workers, game="chess", games=6)
    assert [forfeit["why"][:20] for forfeit in result["forfeits"]] == [
        *["took more than 0.4 s"] * 3,
        *["was not started agai"] * 3,
    ]
    assert [(row["agent"], row["mean"]) for row in result["ranking"]] == [("random", 1), (sleeper, 0)]
    assert_ended(printed + capfd.readouterr().err)


@pytest.mark.parametrize("top", ["time.sleep(600)", "Agent.__init__ = lambda *_, **__: time.sleep(600)"])
def test_a_hang_at_import_or_construction_forfeits_while_the_rest_play(top, monkeypatch):
    monkeypatch.setattr(roster, "LOADING_SECONDS", 0.5)
    result, _ = compete(submit("slow", top=top), "call", "raise", "--time-limit", 0.5)
    assert whys(result) == {"slow": "took more than 1 s to start."}
    assert [row["mean"] for row in result["results"]] == [None, None, None, None, 0, 0]


def test_the_report_says_which_side_of_a_match_forfeited():
    Path("notes.txt").write_text("No program.")
    text = CliRunner().invoke(app, ["poker limit", "call", "notes.txt", "raise", "--games", "2"]).stdout
    assert "call v notes.txt: won by forfeit\n" in text
    assert "notes.txt v raise: lost by forfeit\n" in text
    assert re.search(r"\| +call \| +\| +walkover \|.*\n\| notes.txt \| +forfeit \| +\| +forfeit \|", text)


def test_a_game_for_three_has_no_elo_difference():
    text = CliRunner().invoke(app, ["dice 3", "random", "random", "random", "--games", "3"]).stdout
    assert ("score" in text, "Elo" in text) == (True, False)


def test_without_a_time_limit_a_slow_entrant_is_named_and_waited_for(monkeypatch):
    monkeypatch.setattr(process, "PATIENCE_SECONDS", 0)
    result, printed = compete(submit("slow", "time.sleep(0.15); return 'fold'"), "call")
    assert not result["forfeits"]
    assert "Still waiting for slow/bot.py" in printed


def test_an_author_whose_only_agent_does_not_load_is_told_before_anything_is_played():
    with pytest.raises(UsageError, match=r"ana/bot\.py:Bot: .*ZeroDivisionError"):
        compete(submit("ana", top="1 / 0") + ":Bot", "call")


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("exec:", "empty"), ("exec:'a", "badly quoted"), ("exec:no-such-program x", "no program"), ("a.py:A", "no file")],
)
def test_a_name_that_stands_for_nothing_is_refused(name, complaint):
    with pytest.raises(UsageError, match=complaint):
        compete(name, "call", "raise")


@pytest.mark.slow
def test_a_seed_fixes_the_shared_generators_and_gives_each_process_other_numbers():
    dice = submit("dice", "print(random.random()); return random.choice(list(set(view['legal'])))")
    first, printed = compete(dice, dice, "--sitting", 2, games=8)
    assert first == compete(dice, dice, "--sitting", 2, "--workers", 2, games=8)[0]
    draws = re.findall(r"\] (0\.\d+)", printed)
    assert len(set(draws)) == len(draws) > 4


def test_a_program_is_sent_what_the_manual_says_and_may_print_between_its_answers():
    Path("folds").write_text("""#!/bin/sh
while read -r line; do
    printf '%s\\n' "$line" >> heard
    echo thinking
    echo '{"observe": true, "action": "fold"}'
done""")
    Path("folds").chmod(0o755)
    Path("notes.txt").write_text("No program.")
    mute = "exec:sh -c 'while read -r line; do echo {}; done'"
    result, printed = compete("raise", "folds", mute, "notes.txt")
    assert result["results"][0]["mean"] == 750
    assert "[folds] thinking" in printed
    assert whys(result).keys() == {mute, "notes.txt"}
    assert 'no "action"' in whys(result)[mute]
    assert "cannot be run" in whys(result)["notes.txt"]
    heard = [json.loads(line) for line in Path("heard").read_text().splitlines()]
    assert {tuple(line) for line in heard} == {("type", "game", "seed"), ("type", "view")}
    assert {line["type"] for line in heard} == {"start", "act", "observe"}
    assert any(line["view"]["outcome"] for line in heard if "view" in line)


@pytest.mark.parametrize(
    ("ending", "workers"),
    [
        (signal.SIGINT, 1),
        *(pytest.param(*case, marks=pytest.mark.slow) for case in [(signal.SIGTERM, 2), (signal.SIGKILL, 2)]),
    ],
)
def test_an_interruption_keeps_the_finished_matches_and_leaves_no_process(ending, workers):
    act = f"if 'random' in view['players']: {CALL}\n        {SLEEP_WITH_A_CHILD.format(detached=False)}"
    words = ["poker limit", "random", "call", submit("sleeper", act), "--games", "2", "--workers", str(workers)]
    command = [sys.executable, "-m", "tablehall", "arena", *words, "--json", "--save", "hands.jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as running:
        printed = "".join(running.stderr.readline() for _ in range(workers))
        running.send_signal(ending)
        output, complaints = running.communicate(timeout=60)
    assert_ended(printed)
    if ending != signal.SIGKILL:
        result = json.loads(output)
        assert (running.returncode, complaints, result["unfinished"], len(result["results"])) == (1, "", 1, 4)
        assert len(Path("hands.jsonl").read_text().splitlines()) == 4


@pytest.mark.parametrize("line", slow_except(COMMANDS, COMMANDS[0], COMMANDS[-1]))
def test_each_command_in_the_manual_plays_its_games(line):
    if "node" in line:
        require("node")
    Path("examples").symlink_to(ROOT / "examples")
    submit("class/ana")
    submit("class/ben", bot=COURSE)
    words = [found for word in shlex.split(line)[2:] for found in glob.glob(word) or [word]]  # noqa: PTH207
    ran = CliRunner().invoke(app, words, catch_exceptions=False)
    assert ran.exit_code == 0, ran.output


def test_the_manuals_program_is_the_shipped_example():
    assert re.findall(r"```js\n(.*?)```", PAGE, re.DOTALL) == [(ROOT / "examples/bots/aces.js").read_text()]
