"""Calls share reads and writes, and none can tell."""

import asyncio
from types import SimpleNamespace

import pytest

from arbiter.store import sharing
from arbiter.store.sharing import SharedRead, regrouped
from tablehall import Refusal


@pytest.fixture
def shared():
    """A shared read that gives its keys, and ends only when it `may_end`."""

    async def read(keys):
        parts.reads.append({*keys})
        await parts.may_end.wait()
        return keys

    parts = SimpleNamespace(journal=SimpleNamespace(failures=0), reads=[], may_end=asyncio.Event())
    parts.read = SharedRead(parts.journal, read)
    return parts


async def test_those_who_ask_during_a_read_share_the_next_up_to_its_limit(shared, monkeypatch):
    monkeypatch.setattr(sharing, "MOST_KEYS", 2)
    first = asyncio.ensure_future(shared.read("a"))
    while not shared.reads:  # noqa: ASYNC110 - it takes a turn or two of the loop
        await asyncio.sleep(0)
    later = asyncio.gather(*map(shared.read, "abc"))
    shared.may_end.set()
    assert [await first, *await later] == [{"a"}, {"a", "b"}, {"a", "b"}, {"c"}]
    assert shared.reads == [{"a"}, {"a", "b"}, {"c"}]


async def test_a_read_is_refused_if_a_commit_has_failed_by_the_time_that_its_asker_goes_on(shared):
    asking = asyncio.ensure_future(shared.read("a"))
    await asyncio.sleep(0)
    shared.journal.failures += 1
    shared.may_end.set()
    with pytest.raises(Refusal):
        await asking


def test_regrouped_rows_keep_their_order_and_their_writers_go_by_first_use():
    written = []
    first, second = (lambda _, rows, name=name: written.append((name, rows)) for name in ("first", "second"))
    writes = [regrouped(writer, {"n": n}) for n, writer in enumerate((first, second, first, second))]
    [writer] = {writer for writer, _ in writes}
    writer(None, [row for _, row in writes])
    assert written == [("first", [{"n": 0}, {"n": 2}]), ("second", [{"n": 1}, {"n": 3}])]
