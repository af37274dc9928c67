"""A member's copy of their data, and its erasure."""

import json

import pytest
from sqlalchemy import update

from arbiter.commands.personal import privacy
from arbiter.players.personal_data import games as game_data
from components.runtime.db.schema import games
from components.runtime.xmpp import login_notes
from tests.arbiter.card_room import PAUSE, audit, play_hand, seated, wallet
from tests.arbiter.stage import ADMIN, FOOLS_MATE, play, staged


@pytest.fixture
async def hall(database_url):
    async with staged(database_url) as stage:
        yield stage


async def test_the_copy_holds_ones_own_rows_on_its_pages_and_nobody_elses(hall, monkeypatch):
    monkeypatch.setattr(privacy, "PAGE_ROWS", 2)
    ana, other = await hall.pair("chess 5+3 white rated", names=("a_a", "ana"))
    await play(ana, other, FOOLS_MATE)
    for person in (ana, other):
        await person.says("open poker")
        await person.says("stand")
    first, second = json.loads((await ana.says("my data")).splitlines()[0]), (await ana.commands("my data 2")).data
    assert [game["opponent"] for game in first["games"]] == [other.bare]
    assert (first["profiles"][0]["chips"], first["ratings"][0]["pool"]) == (10_000, "chess blitz")
    assert [one["reason"] for one in first["transfers"] + second["transfers"]] == ["grant", "buy-in", "cash-out"]
    assert not second["more"]


async def test_nothing_is_erased_without_confirmation_or_from_a_seat(hall):
    ana, ben = await hall.pair()
    assert f'type "erase me {ana.bare}"' in await ana.says("erase me")
    assert "not your own address" in await ana.says(f"erase me {ben.bare}")
    assert "still sit at table" in await ana.says(f"erase me {ana.bare}")
    assert "tables" in await hall.naming(ana.bare)


@pytest.mark.parametrize("name", ["zelda", "zélda"])
async def test_erasure_leaves_the_name_nowhere_and_the_games_and_the_ledger_whole(hall, name):
    zelda, ben = await hall.pair("chess 5+3 white rated", names=(name, "ben"))
    await play(zelda, ben, FOOLS_MATE)
    chess = ben.state.table
    await zelda.says("open chess")
    await zelda.says("stand")
    people = await seated(hall, "poker 3max", f"{name} ben cat")
    await people[0].says("stand")
    await play_hand(people[1:])
    await hall.wait(0)
    await zelda.says("seek chess 3 days")
    assert {"tables", "games", "transfers", "results", "ratings", "challenges"} <= await hall.naming(name)

    assert "Your data is erased" in await zelda.says(f"erase me {zelda.bare}")
    for _ in range(2):  # The table that she has left deals on, and must not write her name back.
        assert await hall.naming(name) == set()
        await hall.wait(PAUSE)
        await play_hand(people[1:])
    assert await audit(hall) == []
    record = await ben.says(f"export {chess}")
    assert '[White "erased-' in record
    assert "Qh4#" in record
    assert "@erased.invalid, won" in await ben.says("history")
    assert [note.devices for note in hall.notes(login_notes.Erased)] == [[zelda.jid]]
    await hall.crash()
    assert await wallet(zelda) == 10_000
    assert await audit(hall) == []


async def test_old_games_are_renamed_a_few_at_a_time(database_url, monkeypatch):
    monkeypatch.setattr(game_data, "TABLES_A_COMMIT", 2)
    async with staged(database_url) as hall:
        for _ in range(3):
            zelda, ben = await hall.pair(names=("zelda", "ben"))
            await play(zelda, ben, FOOLS_MATE)
        await hall.wait(1000)
        rename, sizes = game_data.rename_at_tables, []

        def counting(connection, ids, jid, pseudonym):
            sizes.append(len(ids))
            return rename(connection, ids, jid, pseudonym)

        monkeypatch.setattr(game_data, "rename_at_tables", counting)
        assert "Your data is erased" in await zelda.says(f"erase me {zelda.bare}")
        assert (sizes, await hall.naming("zelda")) == ([0, 2, 1], set())


async def test_a_stop_and_a_ban_outlast_erasure(hall):
    ana, ben, root = [await hall.person(name) for name in ("ana", "ben", ADMIN)]
    await ana.says("stop")
    await root.says(f"ban {ana.bare}")
    assert "still holds" in await ana.says(f"erase me {ana.bare}")
    await hall.crash()
    assert "takes no challenge" in await ben.says(f"challenge {ana.bare} chess")
    assert "You are banned" in await ana.says("help")


async def test_a_finished_table_that_is_frozen_holds_up_no_erasure(hall):
    zelda, ben = await hall.pair(names=("zelda", "ben"))
    await play(zelda, ben, FOOLS_MATE)
    await hall.wait(1000)
    await hall.database.run(lambda db: db.execute(update(games).values(rules=999)))
    assert "frozen" in await ben.says(f"board {ben.state.table}")
    assert "Your data is erased" in await zelda.says(f"erase me {zelda.bare}")
    assert await hall.naming("zelda") == set()


async def test_a_seat_at_a_frozen_table_holds_up_an_erasure_until_the_table_is_called_off(hall):
    zelda, ben = await hall.pair(names=("zelda", "ben"))
    await hall.database.run(lambda db: db.execute(update(games).values(rules=999)))
    await hall.crash()
    assert "tell the hall's operator" in await zelda.says(f"erase me {zelda.bare}")
    await (await hall.person(ADMIN)).says(f"abort table {ben.state.table}")
    assert "Your data is erased" in await zelda.says(f"erase me {zelda.bare}")
    assert await hall.naming("zelda") == set()
