"""A format's jobs in the worker's process, and what happens when they fail there."""

import asyncio
import os

import psutil
import pytest

from arbiter.tournaments import format_jobs
from arbiter.tournaments.formats import FORMATS, fide
from arbiter.tournaments.formats.swiss import Swiss
from tests.arbiter.tournaments.evening import started
from tests.arbiter.tournaments.formats.on_paper import OnPaper

pytestmark = pytest.mark.as_shipped


class Failing(Swiss):
    def pair(self, progress):
        raise RecursionError


class Dying(Swiss):
    def pair(self, progress):
        os._exit(1)


class Hanging(Swiss):
    def pair(self, progress):
        while True:
            pass


def process_id(format, progress):
    return os.getpid()


@pytest.mark.parametrize("broken", [Failing, *(pytest.param(one, marks=pytest.mark.slow) for one in (Dying, Hanging))])
async def test_a_round_begins_whatever_becomes_of_the_engine(hall, monkeypatch, caplog, broken):
    monkeypatch.setitem(FORMATS, "swiss", broken())
    monkeypatch.setattr(format_jobs, "CPU_SECONDS", 0)
    evening = await started(hall, "swiss 3 chess 5+3")
    assert len(evening.boards) == 2
    assert all(pairing.facts == {"plain": True} for pairing in evening.tournament.pairings)
    assert "swiss failed with 4 entrants" in caplog.text


async def test_a_round_is_paired_by_the_engine_though_no_new_connection_reaches_the_database(hall, monkeypatch):
    monkeypatch.setattr(hall.database, "url", "sqlite:////no/such/folder/hall.db")
    evening = await started(hall, "swiss 3 chess 5+3")
    assert [pairing.facts.get("plain") for pairing in evening.tournament.pairings] == [None, None]


@pytest.mark.parametrize("format", ["swiss 3", "round-robin"])
async def test_it_ends_on_points_if_the_tie_breaks_fail(hall, monkeypatch, format):
    monkeypatch.setattr(Swiss, "is_costly", False)
    monkeypatch.setattr(fide, "tiebreak", None)
    evening = await started(hall, f"{format} chess 5+3 break 0")
    await evening.play_out()
    assert evening.tournament.status == "finished"
    assert list((await evening.points()).items()) == [("ana", 3), ("ben", 2), ("cat", 1), ("dan", 0)]


async def test_the_process_that_has_paired_a_large_field_ends_at_once(hall):
    event = OnPaper("swiss", format_jobs.LARGE_FIELD, rounds=5)
    id = await hall.hall.format_jobs.run(process_id, event.format, event.progress, is_costly=True)
    assert id != os.getpid()
    await asyncio.get_running_loop().shutdown_default_executor()  # One of its threads waits for the end.
    assert not psutil.pid_exists(id)
