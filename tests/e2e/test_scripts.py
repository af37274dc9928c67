"""Bot scripts against a real hall, run by the command that testers use."""

import json
import re
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest

from tablehall import Client
from tests.arbiter.vocabulary import VOCABULARY
from tests.lab.hall import COMPONENTS, running
from tests.lab.person import HALL
from tests.lab.prosody import PASSWORD
from tests.matrices import slow_except

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted((ROOT / "examples" / "scripts").glob("*.feature"))
QUICK_EXAMPLE = ROOT / "examples" / "scripts" / "chess_match.feature"
MANUAL = (ROOT / "docs" / "testers.md").read_text()

# Loaded as a file of steps, so that it runs in the workers and sees what they really write to their sockets.
WIRETAP = """
from tablehall import snippet
from tablehall.wire.stream import Stream

def write(stream, stanza, write=Stream.write):
    with open({log!r}, "a") as log:
        log.write(stanza)
    write(stream, stanza)

Stream.write = write

@snippet("the line is tapped")
async def tapped(bot): ...
"""


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with running(tmp_path_factory.mktemp("hall"), *COMPONENTS, "house") as lab:
        yield lab
        assert not lab.tracebacks()


def command(hall, script, *options):
    server = "{}:{}".format(*hall.servers[HALL].address)
    who = () if {"--accounts", "--guests"} & set(options) else ("--guests", f"guest.{HALL}")
    return [sys.executable, "-m", "tablehall", "swarm", script, "--hall", HALL, "--server", server, *who, *options]


@pytest.fixture
def script(tmp_path):
    def write(text):
        (path := tmp_path / "test.feature").write_text(text if "Feature:" in text else f"Feature: Test\n{text}")
        return path

    return write


@pytest.fixture
def swarm(hall, script):
    def run(text, *options):
        return subprocess.run(command(hall, script(text), *options), capture_output=True, text=True, check=False)

    return run


@pytest.fixture(scope="module")
def example(hall, tmp_path_factory):
    """Runs an example once, and gives the run and the commands that it sent. Minutes of play are cut to seconds."""

    @cache
    def run(path):
        folder = tmp_path_factory.mktemp(path.stem)
        log, tap, accounts, copy = (folder / name for name in ("sent.xml", "tap.py", "accounts.txt", path.name))
        tap.write_text(WIRETAP.format(log=str(log)))
        accounts.write_text("".join(f"{path.stem}{n}@{HALL} {PASSWORD}\n" for n in range(4)))
        text = path.read_text()
        copy.write_text(text.replace("2 to 4 seconds", "0 to 0.1 seconds").replace("60 seconds", "5 seconds"))
        options = ("--accounts", accounts, "--steps", tap, *(("--bots", "4") if 'I play "' in text else ()))
        done = subprocess.run(command(hall, copy, *options), capture_output=True, text=True, check=False)
        acts = ElementTree.fromstring(f"<sent>{log.read_text()}</sent>").iterfind("iq/{*}act")
        return done, {found[0].name for act in acts if (found := VOCABULARY.find(act.text))}

    return run


@pytest.mark.parametrize("path", slow_except(EXAMPLES, QUICK_EXAMPLE), ids=lambda path: path.stem)
def test_an_example_passes_to_its_last_step(example, path):
    done, _ = example(path)
    assert (done.returncode, "stopped" in done.stdout) == (0, False), done.stdout + done.stderr


@pytest.mark.slow
def test_the_examples_together_send_every_command(example):
    sent = set().union(*(example(path)[1] for path in EXAMPLES))
    assert {command.name for command in VOCABULARY.commands} - sent == set()


@pytest.mark.slow
@pytest.mark.parametrize("text", re.findall(r"```gherkin\n(.*?)```", MANUAL, re.DOTALL), ids=lambda text: text[9:20])
def test_the_manuals_scripts_pass_with_its_steps(swarm, tmp_path, text):
    (steps := tmp_path / "steps.py").write_text(re.search(r"```python\n(# steps.py.*?)```", MANUAL, re.DOTALL)[1])
    done = swarm(text, "--steps", steps, "--json")
    assert (done.returncode, json.loads(done.stdout)["stopped"]) == (0, 0), done.stdout + done.stderr


@pytest.mark.slow
def test_bots_follow_a_freezeout_from_table_to_table_to_its_end(swarm):
    play = 'And I play the tournament to its end as "random"\nThen the tournament ends'
    guests = (f'Scenario: {name}\nWhen I join the tournament of "Host"\n{play}' for name in ("Ana", "Ben", "Cat"))
    host = """Scenario: Host
      When I hold the tournament "freezeout 10 poker heads-up fast stack 200 no late entry"
      And I join the tournament
      And the tournament has 4 players
      And I start the tournament
    """
    done = swarm("\n".join((host + play, *guests)), "--json")
    assert (done.returncode, json.loads(done.stdout)["stopped"]) == (0, 0), done.stdout + done.stderr


def test_bots_meet_and_play_across_processes_and_the_odd_one_stops(swarm):
    text = """Scenario: Player
      Given I am logged in
      And I wait for the other bots
      When I play "chess 9+1" as "random" for 1 second
    """
    done = swarm(f"{text}And I wait for the other bots", "--bots", "5", "--processes", "2", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["passed"], report["most_online"]) == (0, 5, 5), done.stdout
    assert report["latency_ms"]["action"]["count"] == report["actions"] > 0
    assert report["lag_ms"]["count"] > 0


@pytest.mark.slow
def test_a_bot_with_no_opponent_stops_without_failing(swarm):
    done = swarm('Scenario: Alone\nWhen I play "poker 3/6" as "random" for 60 seconds\nThen I win', "--json")
    assert (done.returncode, json.loads(done.stdout)["stopped"]) == (0, 1)


def test_a_run_that_proves_nothing_is_reported_as_the_manual_shows_and_fails_if_strict(swarm):
    steps = 'When I play "chess 9+2" as "random" for 60 seconds\nThen I have made at least 1000 moves'
    done = swarm(f"Scenario: Alone\n{steps}", "--strict")
    assert done.returncode == 1
    assert done.stdout.startswith(re.search(r"```text\n(.*?)```", MANUAL, re.DOTALL)[1])


@pytest.mark.slow
def test_bots_that_the_hall_never_pairs_fail(swarm):
    text = 'Scenario: White\nGiven I give up after 2 seconds\nWhen I play "chess 9+3 white" as "random" for 0 seconds'
    done = swarm(text, "--bots", "2", "--ramp", "1000")
    assert done.returncode == 1
    assert "for an opponent" in done.stdout


def test_failures_are_grouped_by_cause_with_the_stack(swarm, tmp_path):
    text = 'Scenario: Good\nWhen I ask for help\nScenario: Bad <&>\nWhen I open a table for "chess"\nAnd I sit out'
    done = swarm(text, "--bots", "6", "--junit", junit := tmp_path / "report.xml")
    assert done.returncode == 1
    assert '3 failed at line 6: I sit out\n  Refused as "illegal"' in done.stdout
    assert "Stack, from the top:\n    I sit out\n    line 6: I sit out\n    script" in done.stdout
    assert "sent open chess" in done.stdout
    cases = {case.get("name"): [part.tag for part in case] for case in ElementTree.parse(junit).iter("testcase")}
    assert cases == {"Good": ["system-out"], "Bad <&>": ["failure"]}


@pytest.mark.slow
def test_a_trace_goes_to_standard_error_for_the_bot_that_asks(swarm):
    done = swarm(
        'Scenario: A\nGiven I trace "events"\nAnd I ask for help\nScenario: B\nGiven I list my games', "--json"
    )
    assert json.loads(done.stdout)["passed"] == 2
    assert "sent help" in done.stderr
    assert "bot 2:" not in done.stderr


def test_wrong_settings_are_told_once_and_exit_with_2(swarm):
    done = swarm("Scenario: A\nGiven I am logged in", "--bots", "3", "--guests", HALL)
    assert (done.returncode, done.stdout.count(f"\n  {HALL} takes no guests")) == (2, 1)


@pytest.mark.slow
def test_a_wrong_hall_is_told_at_login(swarm):
    done = swarm("Scenario: A\nGiven I give up after 1 second\nAnd I am logged in", "--hall", "elsewhere.test")
    assert (done.returncode, "Check its domain" in done.stdout) == (1, True), done.stdout


@pytest.fixture
def dawdling(hall, script):
    """A swarm of two, once both are seated at a table."""
    text = """Scenario: Slow
      Given I seek "chess 9+4"
      And a game starts
      And I trace "steps"
      And I pause for 600 seconds
    """
    words = command(hall, script(text), "--bots", "2", "--json")
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            for _ in range(2):
                next(line for line in process.stderr if "I pause for 600" in line)
            yield process
        finally:
            process.kill()


async def test_ctrl_c_has_the_bots_leave_their_tables_and_still_reports(hall, dawdling):
    for process in (psutil.Process(dawdling.pid), *psutil.Process(dawdling.pid).children()):
        process.send_signal(signal.SIGINT)
    out, err = dawdling.communicate()
    assert (dawdling.returncode, json.loads(out)["interrupted"], "Traceback" in err) == (1, 2, False)
    async with Client(f"guest.{HALL}", hall=HALL, server=hall.servers[HALL].address) as guest:
        assert "9+4" not in (await guest.command("tables")).text


@pytest.mark.slow
def test_the_bots_of_a_dead_worker_fail(dawdling):
    next(one for one in psutil.Process(dawdling.pid).children() if "spawn_main" in " ".join(one.cmdline())).kill()
    report = json.loads(dawdling.communicate()[0])
    assert (dawdling.returncode, report["failed"]) == (1, 2)
    assert "died" in report["failures"][0]["message"]
