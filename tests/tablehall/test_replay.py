"""The `tablehall replay` command."""

import json
import os
import pty
import subprocess
import sys

import pytest
import typer

from tablehall import Refusal, Verdict, load_game
from tablehall._replay import replay

COMMAND = [sys.executable, "-m", "tablehall", "replay"]
MATE = '[White "Zoë"]\n[Black "Bo"]\n\n1. f3 e5 ; a trap\n2. g4 Qh4# 0-1\n\n'
VERDICT = "Game 1, Zoë - Bo: 0-1 by checkmate after 4 plies.\n"
LONG = f"{{{'long ' * 50_000}}}\n{MATE}"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="games.pgn", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def run(capsys):
    def run(*paths, as_json=False):
        with pytest.raises(typer.Exit) as ended:
            replay(list(paths), as_json)
        return ended.value.exit_code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(saved, run, encoding, newline):
    assert run(saved(MATE.replace("\n", newline), "GAMES.PGN", encoding)) == (0, VERDICT, "")


def test_json_is_a_line_for_each_record_and_a_bad_record_exits_with_1(saved, run):
    status, out, err = run(saved("1. e5 *\n" + MATE), as_json=True)
    assert (status, ["error" in json.loads(line) for line in out.splitlines()], err) == (1, [True, False], "")


def test_an_unreadable_file_exits_with_2_after_the_others(saved, run, tmp_path):
    lost, good = tmp_path / "lost.pgn", saved(MATE)
    complaint = f"tablehall: {lost}: cannot be read: No such file or directory.\n"
    assert run(lost, good) == (2, f"{good}: {VERDICT}", complaint)


def test_a_file_with_no_records_is_reported(saved, run):
    empty = saved("\n")
    assert run(empty, as_json=True) == (1, "", f"tablehall: {empty}: holds no record of chess.\n")


def test_a_refusal_ends_its_file_with_one_line(saved, run, monkeypatch):
    def referee(file):
        yield Verdict("fine", {})
        raise Refusal("limited", "Too long.")

    monkeypatch.setattr(load_game("chess"), "referee", referee)
    path = saved(MATE)
    assert run(path) == (1, "fine\n", f"tablehall: {path}: Too long.\n")


def test_control_characters_do_not_reach_the_terminal(saved, run):
    _, out, _ = run(saved('[White "a\x1b[2J\x9b\u202eb"]\n1. e4\x07 *'))
    assert out.startswith("Game 1, a [2J  b - ?: move 1. e4 :")


def test_an_unknown_suffix_is_wrong_usage(saved):
    done = subprocess.run([*COMMAND, saved(MATE, "games.txt")], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert ".pgn" in done.stderr


def test_a_closed_pipe_ends_the_command_quietly(saved):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, saved(MATE)], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_long_file_shows_progress_only_at_a_terminal(saved, run):
    assert run(saved(LONG)) == (0, VERDICT, "")
    screen, terminal = pty.openpty()
    done = subprocess.run(
        [*COMMAND, saved(LONG)], stdout=subprocess.PIPE, stderr=terminal, env={"TERM": "xterm"}, encoding="utf-8"
    )
    os.close(terminal)
    shown = os.read(screen, 65536)
    os.close(screen)
    assert done.stdout == VERDICT
    assert b"100%" in shown
