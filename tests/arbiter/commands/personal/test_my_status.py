"""`my status`, which browsers poll, with one arbiter and with shards."""

import pytest

from arbiter.commands.paging import PAGE_SIZE
from arbiter.players.wallets import GRANT
from arbiter.store.tables import StoredTable
from tablehall import Refusal
from tests.arbiter.card_room import PAUSE, play_hand, seated, stack_the_deck
from tests.arbiter.stage import play


async def status(person):
    return (await person.commands("my status")).data


async def test_it_tells_the_wallet_the_tables_and_the_challenges_both_ways(any_hall):
    ana, ben = await any_hall.pair("chess 3 days white")
    letters, cem = ana.state.table, await any_hall.person("cem")
    await ana.says("open poker")
    await ana.says("seek chess 7+7")
    await cem.says(f"challenge {ana.bare} chess")
    found = await status(ana)
    assert found["wallet"] == (await ana.commands("chips")).data["wallet"] < GRANT
    assert [(one["table"], one["status"], one["live"], one["turn"], one["opponent"]) for one in found["tables"]] == [
        (ana.state.table, "waiting", True, False, None),
        (letters, "playing", False, True, ben.bare),
    ]
    assert [(one["from"], one["to"]) for one in found["sent"]] == [(ana.bare, None)]
    assert [one["from"] for one in found["received"]] == [cem.bare]
    assert "(your turn)" in await ana.says("status")


async def test_the_turn_follows_moves_takebacks_and_the_end(any_hall):
    ana, ben = await any_hall.pair()
    for person, words, turns in (ana, "e4", 0), (ben, "e5", 1), (ben, "takeback", 1), (ana, "accept", 0):
        await person.says(words)
        found = await status(ana)
        assert (found["turns"], found["tables"][0]["seq"]) == (turns, ana.state.seq)
    await ben.says("resign")
    assert (await status(ana))["tables"] == []


async def test_it_opens_no_wallet(hall):
    ana = await hall.person("ana")
    assert (await status(ana))["wallet"] == GRANT
    assert hall.hall.profiles[ana.bare].chips is None


async def test_long_lists_are_cut_with_the_live_game_first(hall):
    for number in range(PAGE_SIZE + 1):
        await hall.pair("chess 3 days white", names=("ana", f"friend{number}"))
    ana, _ = await hall.pair("chess 5+3 black")
    found = await status(ana)
    assert (len(found["tables"]), found["seated"], found["turns"]) == (PAGE_SIZE, PAGE_SIZE + 2, PAGE_SIZE + 1)
    assert found["tables"][0]["table"] == ana.state.table


async def test_polling_replays_no_game_that_has_stood_still(any_hall, monkeypatch):
    ana, ben = await any_hall.pair()
    await play(ana, ben, "e4 e5")
    before = await status(ana)
    monkeypatch.delattr(StoredTable, "restore")
    assert await status(ana) == before


async def test_a_browsers_poll_takes_neither_the_updates_nor_a_question_from_the_phone(any_hall):
    phone, ben = await any_hall.pair()
    browser = await any_hall.person("ana", "browser")
    await play(phone, ben, "e4 e5")
    assert "resign" in await phone.says("resing")
    await status(browser)
    await phone.says("yes")
    assert (phone.state.status, browser.states) == ("finished", [])


@pytest.mark.parametrize("game", ["chess", "poker sng 2 seats"])
async def test_standing_up_from_a_table_that_was_listed_as_waiting_forfeits_no_game(any_hall, game):
    ana, ben = await any_hall.person("ana"), await any_hall.person("ben")
    await ana.says(f"open {game}")
    [waiting] = (await status(ana))["tables"]
    await ben.says(f"sit {waiting['table']}")
    with pytest.raises(Refusal) as raised:
        await ana.acts("stand", waiting["seq"])
    assert (raised.value.condition, ben.state.status) == ("stale", "playing")


@pytest.mark.parametrize("words", ["my status", "challenges"])
async def test_an_offer_of_a_rematch_is_listed_for_the_one_who_can_take_it(any_hall, words):
    ana, ben = await any_hall.pair()
    for step in ("resign", "rematch"):
        await ben.says(step)
    line = f"{ana.state.table}: ben offers a rematch."
    assert (line in await ana.says(words), line in await ben.says(words)) == (True, False)


async def test_a_player_with_no_chips_left_is_not_said_to_wait_for_players(hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ben="7c 2d")
    ana, ben = people = await seated(hall, "poker heads-up", "ana ben")
    await play_hand(people, ana="all in", ben="all in")
    await hall.wait(PAUSE)
    assert [(await status(one))["tables"][0].get("broke") for one in people] == [None, True]
    assert "(waiting for players)" in await ana.says("status")
    assert "(no chips left)" in await ben.says("status")
