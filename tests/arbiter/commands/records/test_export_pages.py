"""`export`, whose pages go by count and by size."""

import itertools
import re
from xml.etree.ElementTree import tostring

import pytest
from sqlalchemy import insert, select

from arbiter.commands.paging import PAGE_SIZE
from arbiter.commands.records import export_pages
from arbiter.table.base import MOST_ACTIONS
from components.runtime.db.schema import actions, games
from components.runtime.worker import Busy, JobLost
from components.runtime.xmpp.sizes import MOST_STANZA_BYTES, stanza_size
from tablehall import Refusal
from tests.arbiter.card_room import play_hand
from tests.arbiter.stage import FOOLS_MATE, play, staged


async def table_of_hands(hall, raises):
    """A table whose first hand was a fold, and whose later ones had these numbers of minimum raises before it."""
    await play_hand(people := await hall.pair("poker holdem 1/2"))

    def copy(db):
        [game], [fold] = (db.execute(select(table)).mappings().all() for table in (games, actions))
        setup = game["setup"] | {"stacks": [10**6] * 2}
        for number, count in enumerate(raises, 2):
            first, words = number * 10_000, [*(f"raise {4 + 2 * n}" for n in range(count)), "fold"]
            db.execute(insert(games), {**game, "number": number, "first_seq": first, "setup": setup})
            log = ({"seq": first + 1 + n, "seat": (fold["seat"] + n) % 2, "action": one} for n, one in enumerate(words))
            db.execute(insert(actions), [{**fold, "number": number, **entry} for entry in log])

    await hall.database.run(copy)
    return people[0]


async def pages(person):
    """The numbers of the hands on each page, asked for in chat until there is no more."""
    found, data = [], {"more": True}
    while data["more"]:
        await person.says(f"export {person.state.table} {len(found) + 1}")
        data = person.notices("export")[len(found)].data
        found.append([int(number) for number in re.findall(r"^\[(\d+)]$", data["record"], re.MULTILINE)])
        assert data["record"].rstrip() in person.read
    return found


async def test_ordinary_games_come_ten_to_a_page(hall):
    ana = await table_of_hands(hall, [3] * 19)
    assert await pages(ana) == [[*range(1, PAGE_SIZE + 1)], [*range(PAGE_SIZE + 1, 21)]]
    with pytest.raises(Refusal, match="no more finished games"):
        await ana.commands(f"export {ana.state.table} 3")


async def test_long_games_make_short_pages_that_hold_each_game_once(database_url):
    async with staged(database_url) as hall:
        ana = await table_of_hands(hall, [MOST_ACTIONS - 1, 1, 899, 899, 899, 1, 1])
        found = await pages(ana)
    assert (len(found) > 2, [*itertools.chain(*found)]) == (True, [*range(1, 9)])
    assert max(stanza_size(tostring(stanza, "unicode")) for stanza in ana.stanzas) < MOST_STANZA_BYTES


async def test_a_game_that_is_larger_than_a_page_stands_only_in_the_data(hall, monkeypatch):
    ana, ben = await hall.pair()
    await play(ana, ben, FOOLS_MATE)
    monkeypatch.setattr(hall.hall.worker, "run", hall.database.browse)  # So that the job sees the smaller page.
    monkeypatch.setattr(export_pages, "PAGE_BYTES", 100)
    notice = await ana.commands("export")
    assert ("Qh4#" in notice.data["record"], "too long to show" in notice.text) == (True, True)


async def test_an_export_loads_no_table_and_refuses_what_cannot_be_exported(hall):
    ana = await hall.person("ana")
    await ana.says("play blocks")
    await ana.says(ana.state.view["legal"][0])
    await ana.says("resign")
    await hall.wait(1000)
    assert "no file format" in await ana.says(f"export {ana.state.table}")
    assert "There is no table" in await ana.says("export nowhere2")
    assert len(hall.hall.tables) == 0


@pytest.mark.parametrize(("error", "condition"), [(Busy, "limited"), (JobLost, "unavailable")])
async def test_an_export_that_the_worker_cannot_do_is_worth_asking_for_again(hall, monkeypatch, error, condition):
    async def fail(job):
        raise error

    monkeypatch.setattr(hall.hall.worker, "run", fail)
    with pytest.raises(Refusal) as refused:
        await (await hall.person("ana")).commands("export table234")
    assert refused.value.condition == condition
