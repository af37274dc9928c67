"""`./run test` for a user who is not root, with a stand-in for each program that it calls."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAMS = ("python", "ruff", "lint-imports", "mypy", "node", "npm", "pytest", "dpkg-query", "apt-get", "id", "sudo")
STAND_IN = """#!/bin/sh
call="${0##*/} $*"
echo "$call" >>"$CALLS"
case $call in
    "id -u") echo 1000 ;;
    sudo* | "$FAILING"*) exit 1 ;;
esac
"""
TESTS = "pytest -n 3 --dist loadfile -m not slow -x"


@pytest.fixture
def run_test(tmp_path):
    """Runs the script while the calls that begin with `failing` fail. Returns its result and all its calls."""
    clone, calls = tmp_path / "a clone", tmp_path / "calls"
    programs, client = clone / ".venv/bin", clone / "components/web/client"
    for folder in programs, client / "src", client / "node_modules":
        folder.mkdir(parents=True)
    (client / "package-lock.json").touch()
    for name in PROGRAMS:
        (programs / name).write_text(STAND_IN)
        (programs / name).chmod(0o755)
    script = shutil.copy(ROOT / "run", clone)

    def run(failing="nothing"):
        calls.write_text("")
        environment = {"PATH": f"{programs}:{os.environ['PATH']}", "CALLS": calls, "FAILING": failing}
        done = subprocess.run([script, "test", "-x"], env=environment, capture_output=True, text=True, check=False)
        return done, calls.read_text().splitlines()

    return run


def test_it_installs_once_names_the_missing_packages_and_ends_with_the_tests(run_test):
    for installs in 1, 0:
        done, calls = run_test()
        assert (done.returncode, calls[-1]) == (0, TESTS), done.stderr
        assert sum("pip install" in call for call in calls) == installs
        assert "sudo apt-get install prosody" in done.stderr
        assert not any(call.startswith("apt-get") for call in calls)


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ("python -m pip install", "the installation failed"),
        ("ruff check", "ruff has found faults"),
        ("ruff format", "some files need formatting"),
        ("lint-imports", "an import breaks a rule"),
        ("mypy", "mypy has found faults"),
        ("npm ci", "the browser client has failed"),
        ("npm run", "the browser client has failed"),
    ],
)
def test_a_step_that_fails_is_named_and_no_test_runs(run_test, step, complaint):
    done, calls = run_test(failing=step)
    assert (done.returncode, TESTS in calls) == (1, False)
    assert f"run: {complaint}" in done.stderr


def test_an_error_in_collection_is_left_for_the_real_run_to_report(run_test):
    _, calls = run_test(failing="pytest --collect-only")
    assert calls[-1] == TESTS


def test_failing_tests_fail_it(run_test):
    done, _ = run_test(failing=TESTS)
    assert done.returncode == 1
