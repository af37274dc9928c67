"""The swarm's decisions and its arithmetic, and the manual's example of the stack."""

import re
import resource
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tablehall._kit.coordination import WorkerStatus, decide
from tablehall._kit.results import Ending, Fault, Results, Timings
from tablehall._kit.swarm.coordinator import usual_processes
from tablehall._kit.swarm.report import Report
from tests.tablehall.kit.fake_hall import new_bot

MANUAL = Path(__file__).parents[3] / "docs" / "testers.md"


def worker_status(running=0, at_barrier=0, unpaired=(), endings=(), **timings):
    results = Results(endings=list(endings))
    for kind, durations in timings.items():
        for seconds in durations:
            results.timings[kind].add(seconds)
    return WorkerStatus(running, running, at_barrier, list(unpaired), results)


def python(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)


def test_bots_have_met_only_when_all_of_every_worker_wait():
    assert not decide([worker_status(2, 2), worker_status(2, 1)]).release_barrier
    assert decide([worker_status(2, 2), worker_status(1, 1), worker_status()]).release_barrier


def test_a_game_is_hopeless_only_when_all_who_wait_for_it_are_in_one_place():
    one, other = [("chess", "bot 1"), ("sng", "k3x9")], [("chess", "bot 2"), ("sng", "k3x9")]
    orders = decide([worker_status(2, unpaired=one), worker_status(3, 1, unpaired=other)])
    assert (orders.unpairable, orders.all_waiting, orders.release_barrier) == ({"sng"}, True, False)


@pytest.mark.parametrize("percent", [50, 90, 99, 100])
def test_percentiles_are_right_to_one_percent(percent):
    timings = Timings()
    for milliseconds in range(1, 1001):
        timings.add(milliseconds / 1000)
    assert timings.percentile(percent) == pytest.approx(percent / 100, rel=0.01)


def test_the_rate_of_actions_leaves_out_the_ramp_and_adds_up_workers():
    report = Report("F", ["A"], 2)
    report.add([worker_status(1), worker_status(1)], 30)
    report.add([worker_status(1, action=[0.001] * 10), worker_status(1, action=[0.001] * 30)], 32)
    report.add([worker_status(), worker_status()], 50)
    assert [report.json()[key] for key in ("actions", "actions_per_second", "most_online")] == [40, 20, 2]


@pytest.mark.parametrize(("lag", "warned"), [(0.002, False), (0.9, True)])
def test_a_slow_swarm_does_not_pass_for_a_slow_hall(lag, warned):
    report = Report("F", ["A"], 1)
    report.add([worker_status(action=[1], lag=[lag])], 1)
    assert ("The swarm itself lagged" in report.text()) is warned


def test_what_a_hall_says_stays_text_in_every_report():
    said = "<b> & \x1b[2J"
    report = Report("F", ["A", "B"], 1)
    report.add([worker_status(endings=[Ending(0, "failed", Fault(said, 3, "I win", said))])], 1)
    suite = ElementTree.fromstring(report.junit())[0]
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["2", "1", "1"]
    assert "<b> & " in suite.find("testcase/failure").get("message")
    assert "\x1b" not in report.text()


def test_a_stop_is_a_skip_in_words_and_in_junit_and_the_keys_keep_their_meaning():
    stop = Fault("alone", 3, "I play", "Nobody came.", "Not asserted: line 4: I win")
    endings = [Ending(0, "stopped", stop=stop), Ending(1, "passed", assertions=2), Ending(2, "passed")]
    report = Report("F", ["A", "B", "C", "D"], 3)
    report.add([worker_status(endings=endings)], 1)
    keys = "passed", "stopped", "failures", "assertions", "unasserted", "not_run"
    assert [report.json()[key] for key in keys] == [3, 1, [], 2, ["A", "C"], ["D"]]
    for words in "2 passed, 1 skipped, 0 failed", "Not asserted: line 4", 'asserted in "A", "C"', 'lack of bots: "D"':
        assert words in report.text()
    cases = [[part.tag for part in case] for case in ElementTree.fromstring(report.junit()).iter("testcase")]
    assert cases == [["skipped"], [], ["system-out"], ["skipped"]]
    assert (report.status, report.is_conclusive) == (0, False)


@pytest.mark.parametrize("assertions", [0, 1])
def test_a_run_without_an_assertion_says_so(assertions):
    report = Report("F", ["A"], 1)
    report.add([worker_status(endings=[Ending(0, "passed", assertions=assertions)])], 1)
    assert ("Nothing was asserted" in report.text(), report.is_conclusive) == (not assertions, bool(assertions))


def test_the_file_limit_is_raised_as_far_as_allowed_and_beyond_that_advice_is_given():
    done = python(
        "from resource import *; from tablehall._kit.swarm.coordinator import allow_connections;"
        "setrlimit(RLIMIT_NOFILE, (100, 500)); allow_connections(400); print(getrlimit(RLIMIT_NOFILE)[0]);"
        "allow_connections(600)"
    )
    assert done.stdout == "464\n"
    assert '"ulimit -n 664"' in done.stderr


def test_the_manuals_python_runs():
    programs = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert [(done.returncode, done.stderr) for done in map(python, programs)] == [(0, "")] * 2


@pytest.mark.parametrize("paced", [False, True])
def test_the_report_says_how_many_had_seats_at_once_and_whether_others_were_held_back(paced):
    report = Report("F", ["A"], 9)
    report.add([replace(worker_status(5), seated=3, has_paced=paced), replace(worker_status(4), seated=4)], 1)
    report.add([worker_status(), worker_status()], 2)
    assert (report.json()["most_seated"], report.json()["paced"]) == (7, paced)
    assert ("started their play more slowly" in report.text()) is paced


@pytest.mark.parametrize(
    ("bots", "cores", "files", "processes"),
    [(9, 8, 1024, 1), (15_000, 8, 20_000, 6), (15_000, 2, resource.RLIM_INFINITY, 2), (15_000, 2, 4096, 4)],
)
def test_workers_outnumber_the_cores_only_for_lack_of_open_files(monkeypatch, bots, cores, files, processes):
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    monkeypatch.setattr(resource, "getrlimit", lambda _: (1024, files))
    assert usual_processes(bots) == processes


@pytest.mark.parametrize(("bots", "seconds"), [(1, None), (1500, None), (7500, 300)])
def test_only_the_heartbeats_of_a_crowd_are_spaced_out(bots, seconds):
    client = new_bot().client
    client.share_heartbeats(bots)
    assert client._session.heartbeat_seconds == seconds
