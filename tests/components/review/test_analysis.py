"""The process in which a plug-in reviews one game."""

import os

import pytest

from components.review.analysis import NoEngine, analyse
from tablehall import Failure

PLUG_IN = """
import os
from games.chess.game import Chess
from tablehall import Refusal

class Moody(Chess):
    name = "moody"

    def review(self, record):
        print("Thinking.")
        if record == "missing":
            raise Refusal("unavailable", "Install it.")
        if record == "faulty":
            raise KeyError(record)
        if record == "dies":
            os._exit(3)
        return {"niceness": os.nice(0), "pid": os.getpid()}
"""


@pytest.fixture(autouse=True)
def plug_in(tmp_path, monkeypatch):
    (tmp_path / "moody.py").write_text(PLUG_IN)
    (info := tmp_path / "moody-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: moody\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[tablehall.games]\nmoody = moody:Moody\n")
    monkeypatch.syspath_prepend(tmp_path)


async def test_a_plug_in_reviews_at_a_lower_priority_in_a_process_that_then_ends():
    niceness = min(19, os.nice(0) + 1)
    review = await analyse("moody", "sound", niceness)
    assert review["niceness"] == niceness
    with pytest.raises(ProcessLookupError):
        os.getpriority(os.PRIO_PROCESS, review["pid"])


@pytest.mark.parametrize(
    ("mood", "error", "words"), [("missing", NoEngine, "Install it"), ("dies", Failure, "status 3")]
)
async def test_a_missing_engine_is_told_apart_from_a_failure(mood, error, words):
    with pytest.raises(error, match=words):
        await analyse("moody", mood, os.nice(0))


async def test_a_fault_is_told_by_its_kind_and_place_and_never_by_its_words(capfd):
    with pytest.raises(Failure, match=r"(?s)KeyError in.*moody\.py") as caught:
        await analyse("moody", "faulty", os.nice(0))
    assert "faulty" not in f"{caught.value}{capfd.readouterr()}"
