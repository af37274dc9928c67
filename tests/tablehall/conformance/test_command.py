"""`tablehall game check` as an author meets it."""

import re
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tablehall import _cli
from tablehall._conformance.command import app
from tests.source import ROOT

LEAKY = """
from tests.tablehall.conformance.honest_games import Game, changed
Leaky = changed(view=lambda self, seat: {"dice": self.bid > 6 and self.dice})
Crashing = changed(position={"why_not": lambda self, seat, words: words.split()[1]})
class Unfinished(Game): ...
Exiting = changed(prompt=lambda self, view: __import__("sys").exit())
Untyped = changed(position={"end": lambda self, winner: setattr(self, "outcome", (1, 0))})
Misnamed = changed(example="bids sideways")
"""


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def run(line):
        monkeypatch.setattr("sys.argv", shlex.split(line))
        with pytest.raises(SystemExit) as exit:
            _cli.main()
        return exit.value.code, "".join(capsys.readouterr())

    (tmp_path / "mine.py").write_text(LEAKY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_cli, "registered", lambda group: {"game": SimpleNamespace(load=lambda: app)})
    return run


def test_the_manuals_commands_pass_and_say_what_they_left_unchecked(run):
    lines = re.findall(r"^tablehall game check .*", (ROOT / "docs/games.md").read_text(), re.MULTILINE)
    (status, nim), (other, dice) = map(run, lines)
    assert (status, other) == (0, 0)
    assert "Not checked:\n- Secrets, since every change" in nim
    assert re.match(r"ok    dice: 5 seats, 3 games, \d+ actions, \d+ secrets changed\n\n", dice)


def test_a_failure_has_its_steps_its_advice_and_a_command_that_shows_it_again(run):
    def failure(output):
        return output[output.index("Broken:") : output.index("  Again:")]

    status, output = run("tablehall game check mine.py:Leaky --seed 5")
    assert status == 1
    assert re.search(r"No view holds.*What: +When setup.*Setup: \{.*Steps: 1\. seat 0: bid.*To do:", output, re.DOTALL)
    status, again = run(re.search("Again: (.*)", output)[1])
    assert (status, failure(again)) == (1, failure(output))


def test_an_exception_is_shown_with_the_authors_line(run):
    status, output = run("tablehall game check mine.py:Crashing --seats 2")
    assert status == 1
    assert re.search(r"IndexError.*mine\.py, line 4", output, re.DOTALL)


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("ludo", 2, "Choose from: blocks, chess"),
        ("''", 2, "No game called"),
        ("nim --seats 3", 2, "Nim is for two players"),
        ("'Poker sideways'", 2, "refuses that table"),
        ("nim --games 0", 2, "--games"),
        ("none.py:Game", 2, "There is no file"),
        ("mine.py:Unfinished", 1, "abstract"),
        ("mine.py:Exiting --games 1", 1, "SystemExit"),
        ("mine.py:Untyped --games 1", 1, "and not an Outcome"),
        ("mine.py:Misnamed --games 1", 1, "breaks 1 of the rules"),
        ("nim 5 private for 2 players --games 1", 0, "nim 5: 2 seats"),
        ("dice 3 players --seats 4", 2, "Leave one of them out"),
        ("collections:Counter", 1, "not a subclass of tablehall.Game"),
    ],
)
def test_what_cannot_be_checked_is_explained(run, words, status, said):
    ending, output = run(f"tablehall game check {words}")
    assert (ending, said in output) == (status, True), output


def test_it_needs_no_checkout_and_no_pytest(tmp_path):
    code = (
        "import sys; sys.modules.update(pytest=None, tests=None); from tablehall._conformance.command import app; app()"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, "check", "nim", "5"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.endswith("nim passes, with the seed 0.\n"), done.stderr
