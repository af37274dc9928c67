"""The `tablehall replay` command."""

import bz2
import gzip
import io
import json
import lzma
import os
import pty
import subprocess
import sys
import tarfile
import zipfile
from math import inf
from pathlib import Path

import pytest
import typer

from tablehall import Refusal, Verdict, load_game
from tablehall._replay import replay
from tests.games.poker.recorded import hand

COMMAND = [sys.executable, "-m", "tablehall", "replay"]
MATE = '[White "Zoë"]\n[Black "Bo"]\n\n1. f3 e5 ; a trap\n2. g4 Qh4# 0-1\n\n'
VERDICT = "Game 1, Zoë - Bo: 0-1 by checkmate after 4 plies.\n"
WALK = hand([10, inf], "???? ????", "p2 f", blinds=(0.05, 0.1))
LONG = f"{{{'long ' * 50_000}}}\n{MATE}"
STARS = """\
PokerStars Hand #100000001:  Hold'em No Limit ($0.05/$0.10 USD) - 2026/03/01 20:00:00 ET
Table 'Vega' 6-max Seat #1 is the button
Seat 1: ana ($10 in chips)
Seat 2: bo ($10 in chips)
ana: posts small blind $0.05
bo: posts big blind $0.10
*** HOLE CARDS ***
ana: folds
Uncalled bet ($0.05) returned to bo
bo collected $0.10 from pot
*** SUMMARY ***
Total pot $0.10 | Rake $0
"""


def zstd(data):
    """A Zstandard frame of one raw block (RFC 8878 §3.1.1)."""
    return b"\x28\xb5\x2f\xfd\x00\x00" + (len(data) << 3 | 1).to_bytes(3, "little") + data


PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstd}


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(text, name="games.pgn", encoding="utf-8"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def run(capsys):
    def run(*paths, as_json=False):
        with pytest.raises(typer.Exit) as ended:
            replay(list(paths), as_json)
        return ended.value.exit_code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(saved, run, encoding, newline):
    assert run(saved(MATE.replace("\n", newline), "GAMES.PGN", encoding)) == (0, VERDICT, "")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_letter_of_latin_1_in_a_name_is_kept(saved, run, newline):
    assert run(saved(MATE.replace("\n", newline), encoding="latin-1")) == (0, VERDICT, "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.pgn", "1. e4 {très bien} d5 2. e×d5± Q×d5 ± 3. Nc3 ½-½ 1. d4 ½ "),
        ("a.pgn", '[White\xa0"Ana"]\n\xa0\xa01.\xa0e4\xa0d5\xa02\xa0exd5\xa0c6\xa03.\xa0d×c6\xa0e5\xa01-0'),
        ("a.phh", WALK.replace(" ", "\xa0")),
        ("a.phh", WALK.replace("p2 f", "p2\xa0f # à regret") + 'players = ["Zoë", "Bo"] # ½'),
    ],
)
def test_latin_1_gives_the_verdicts_of_utf_8(saved, run, name, text):
    expected = run(saved(text, name), as_json=True)
    assert expected[0] == 0
    assert run(saved(text, name, "latin-1"), as_json=True) == expected


def test_each_line_of_json_names_its_file(saved, run):
    game, walk = saved(MATE), saved(WALK, "walk.phh")
    _, out, _ = run(game, walk, as_json=True)
    first, second = map(json.loads, out.splitlines())
    assert (first["file"], first["game"]) == (str(game), 1)
    assert second == {"file": str(walk), "hand": "1", "finished": True, "stacks": [10.05, None], "net": [0.05, -0.05]}


def test_json_is_a_line_for_each_record_and_a_bad_record_exits_with_1(saved, run):
    status, out, err = run(saved("1. e5 *\n" + MATE), as_json=True)
    assert (status, ["error" in json.loads(line) for line in out.splitlines()], err) == (1, [True, False], "")


def test_an_unreadable_file_exits_with_2_after_the_others(saved, run, tmp_path):
    lost, good = tmp_path / "lost.pgn", saved(MATE)
    complaint = f"tablehall: {lost}: cannot be read: No such file or directory.\n"
    assert run(lost, good) == (2, f"{good}: {VERDICT}", complaint)


def test_a_file_with_no_records_is_reported(saved, run):
    empty = saved("\n")
    complaint = f"tablehall: {empty}: holds no record of chess. Download or export the games again.\n"
    assert run(empty, as_json=True) == (1, "", complaint)


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_compressed_file_reads_as_the_file_in_it(saved, run, suffix, encoding):
    packed = PACKERS[suffix](MATE.encode(encoding))
    assert run(saved(packed, f"games.pgn.{suffix}")) == (0, VERDICT, "")
    assert run(saved(packed, f"GAMES.PGN.{suffix.upper()}")) == (0, VERDICT, "")


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_file_that_was_compressed_in_parts_is_read_to_its_end(saved, run, suffix):
    packed = PACKERS[suffix](MATE.encode()) * 2
    assert run(saved(packed, f"games.pgn.{suffix}")) == (0, VERDICT + VERDICT.replace("Game 1", "Game 2"), "")


@pytest.mark.parametrize("suffix", [*PACKERS, "zip"])
@pytest.mark.parametrize("damage", [lambda packed: packed[:-9], lambda packed: MATE.encode()], ids=["cut", "plain"])
def test_a_damaged_file_exits_with_2_after_the_others(saved, run, suffix, damage):
    packed = zipped({"games.pgn": MATE}) if suffix == "zip" else PACKERS[suffix](MATE.encode())
    bad, good = saved(damage(packed), f"bad.pgn.{suffix}"), saved(MATE)
    status, out, err = run(bad, good)
    assert (status, out.endswith(f"{good}: {VERDICT}")) == (2, True)
    assert err.startswith(f"tablehall: {bad}: cannot be unpacked")


def test_an_archive_gives_each_record_under_the_name_of_its_member(saved, run):
    members = {
        "README.txt": "Our season",
        "May/": "",
        "May/games.pgn": MATE,
        "__MACOSX/May/._games.pgn": b"\x00\x05\x16\x07",
        "walk.phh.gz": gzip.compress(WALK.encode()),
    }
    path = saved(zipped(members), "club.ZIP")
    status, out, err = run(path, as_json=True)
    names = [json.loads(line)["file"] for line in out.splitlines()]
    assert (status, names, err) == (0, [f"{path}/May/games.pgn", f"{path}/walk.phh.gz"], "")


def test_a_member_that_is_locked_is_named_and_the_next_is_read(saved, run):
    packed = bytearray(zipped({"locked.pgn": MATE, "open.pgn": MATE}))
    packed[packed.index(b"PK\x01\x02") + 8] |= 1
    status, out, err = run(path := saved(bytes(packed), "club.zip"))
    assert (status, out) == (2, f"{path}/open.pgn: {VERDICT}")
    assert err.startswith(f"tablehall: {path}/locked.pgn: is locked with a password.")


@pytest.mark.parametrize(
    ("name", "content", "what", "advice"),
    [
        ("HH20260301 Vega.txt", STARS, "a hand history from PokerStars", "Convert it to PHH"),
        ("friday.phhs", STARS, "a hand history from PokerStars", "Convert it to PHH"),
        ("friday.pgn", STARS.encode("utf-16"), "a hand history from PokerStars", "Convert it to PHH"),
        ("friday.txt.gz", gzip.compress(STARS.encode()), "a hand history from PokerStars", "Convert it to PHH"),
        ("friday.zip", zipped({"a.txt": STARS}), "a hand history from PokerStars", "Convert it to PHH"),
        ("log.txt", "Table 7\nSeat 1: Ignition ($2)\n", "a hand history from a poker site", "Convert it to PHH"),
        ("log.xml", '<session sessioncode="1">', "a hand history from a poker site", "Convert it to PHH"),
        ("TS.txt", "PokerStars Tournament #1, No Limit Hold'em", "summary of a poker tournament", "hand histories"),
        ("games.txt", MATE, "looks like PGN", "the suffix .pgn"),
        ("games.phh", MATE, "looks like PGN", "the suffix .pgn"),
        ("hand.pgn", WALK, "looks like PHH", "the suffix .phhs"),
        ("games.pgn", "<!DOCTYPE html>\n<title>Log in</title>", "a web page", "link for downloading"),
        ("games.pgn", "{\\rtf1\\ansi 1. e4}", "a rich text document", "plain text file"),
        ("games.pdf", "%PDF-1.7", "a PDF document", "plain text file"),
        ("games.docx", zipped({"word/document.xml": ""}), "an office document", "plain text file"),
        ("games.cbh", b"\x00\x00\x2c", "a ChessBase database", "export its games as PGN"),
        ("games.7z", b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive", "Unpack it"),
        ("games.tar.gz", gzip.compress(tarfile.TarInfo("a.pgn").tobuf()), "a tar archive", "Unpack it"),
        ("games.pgn", zipped({"games.pgn": MATE}), "a ZIP archive", "ends in .zip"),
        ("games.pgn", bytes(range(1, 256)), "not a text file", "Export the games"),
        ("notes.txt", "Bring the clocks.", "no game reads this kind of file", ".pgn, .phh, .phhs"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_a_file_of_another_kind_is_named_for_what_it_is_with_what_to_do(saved, run, name, content, what, advice):
    status, out, err = run(path := saved(content, name), as_json=True)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"tablehall: {path}")
    assert what in err
    assert advice in err


def test_a_faulty_record_that_mentions_a_poker_site_still_gets_its_verdict(saved, run):
    status, out, err = run(saved(f'[Event "PokerStars Hand #123456789"]\n1. e5 *\n{MATE}'))
    assert (status, out.count("\n"), err) == (1, 2, "")


def test_a_folder_and_an_empty_file_are_named_as_such(saved, run, tmp_path):
    status, _, err = run(tmp_path)
    assert (status, "is a folder" in err) == (2, True)
    for empty in (saved(""), saved(zipped({}), "club.zip")):
        status, _, err = run(empty)
        assert (status, "empty" in err.removeprefix(f"tablehall: {empty}")) == (1, True)


@pytest.mark.filterwarnings("ignore:The field .* is an unexpected field")
def test_the_manuals_conversion_of_a_pokerstars_log_replays(saved, run, tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "records.md").read_text("utf-8")
    saved(STARS.replace("\n", "\r\n"), "stars.txt", "utf-8-sig")
    monkeypatch.chdir(tmp_path)
    exec(manual.split("```python\n")[1].split("```")[0], {})
    assert run(tmp_path / "stars.phhs") == (0, "Hand 1: finished, stacks 10.05, 9.95\n", "")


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
