"""Sit-and-gos, from seating to prizes."""

import pytest

from arbiter.table.base import WAITING_SECONDS
from arbiter.table.chip_table import SIT_OUT_SECONDS
from tests.arbiter.card_room import (
    PAUSE,
    audit,
    booked,
    first_button,
    house,
    play_hand,
    seated,
    stack,
    stack_the_deck,
    wallet,
)

FOUR = "ana ben cat dan"
HANDS = {"ana": "As Ad", "ben": "Ks Kd", "cat": "Qs Qd", "dan": "7s 7d"}


@pytest.fixture(autouse=True)
async def _the_books_balance(hall):
    yield
    assert await audit(hall) == []


async def gains(people):
    return [await wallet(person) - 10_000 for person in people]


async def test_it_starts_when_full_and_then_takes_nobody(hall):
    ana, _ = await seated(hall, "poker sng 3max", "ana ben")
    assert (ana.state.status, await wallet(ana)) == ("waiting", 9900)
    cat, dan = await seated(hall, "poker sng 3max", "cat dan")
    assert (cat.state.status, stack(cat), cat.state.view["prizes"]) == ("playing", 1500, [300])
    assert dan.state.table != cat.state.table
    assert "Only a cash table has rebuys" in await ana.says("rebuy")


async def test_it_says_how_many_it_waits_for(hall):
    ana, _ = await seated(hall, "poker sng 3max", "ana ben")
    assert ["Waiting for 2 more players." in ana.bodies[0], "Waiting for 1 more player." in ana.read] == [True, True]


async def test_those_who_went_out_earlier_are_told_once_who_won(hall, monkeypatch):
    stack_the_deck(monkeypatch, **HANDS)
    people = ana, ben, cat, dan = await seated(hall, "poker sng 4max", FOUR)
    await cat.says("stand")
    while ana.state.status != "finished":
        await hall.crash()
        await play_hand([ana, ben, dan], ana="all in", **{"dan" if dan.state.seat is not None else "ben": "all in"})
        await hall.wait(PAUSE)
    assert [len(person.notices("won")) for person in people] == [0, 0, 1, 1]
    assert dan.notices("won")[0].data == {"table": ana.state.table, "winners": [ana.bare]}
    assert dan.read.endswith("is over: ana won.")
    assert "ana finishes in place 1" in ben.read


async def test_the_fee_comes_back_to_whoever_leaves_before_the_start_or_waits_in_vain(hall):
    ana, ben = await seated(hall, "poker sng 3max", "ana ben")
    assert "ana leaves, and gets the entry fee back." in await ana.says("stand")
    await hall.wait(WAITING_SECONDS)
    assert "ben leaves, and gets the entry fee back." in ben.read
    assert (ben.state.status, await gains([ana, ben])) == ("finished", [0, 0])


async def test_it_is_played_through_a_crash_to_its_prizes(hall, monkeypatch):
    stack_the_deck(monkeypatch, **HANDS)
    people = await seated(hall, "poker sng 4max", FOUR)
    ana = people[0]
    for loser, news in (("dan", "place 4."), ("cat", "place 3."), ("ben", "place 2, and wins 140 chips.")):
        await hall.crash()
        await play_hand(people, ana="all in", **{loser: "all in"})
        assert f"{loser} finishes in {news}" in ana.read
        assert await audit(hall) == []
        await hall.wait(PAUSE)
    assert "ana finishes in place 1, and wins 260 chips." in ana.read
    assert (ana.state.status, await gains(people)) == ("finished", [160, 40, -100, -100])
    assert "+160 chips" in await ana.says("history")


async def test_of_two_who_go_out_in_one_hand_the_bigger_stack_places_higher(hall, monkeypatch):
    stack_the_deck(monkeypatch, **HANDS)
    people = ana, ben, cat, _ = await seated(hall, "poker sng 4max", FOUR)
    await play_hand(people, ana="all in", dan="all in")
    await hall.wait(PAUSE)
    await play_hand(people, cat="all in")
    await hall.wait(PAUSE)
    assert stack(cat) > stack(ben)
    await play_hand(people, ana="all in", ben="all in", cat="all in")
    assert "cat finishes in place 2, and wins 140 chips.\nben finishes in place 3." in ana.read
    assert await gains(people) == [160, -100, 40, -100]


async def test_equal_stacks_that_go_out_together_share_their_prizes_to_the_last_chip(hall, monkeypatch):
    stack_the_deck(monkeypatch, **HANDS)
    people = await seated(hall, "poker sng 4max", FOUR)
    await play_hand(people, **dict.fromkeys(HANDS, "all in"))
    assert people[0].read.count("shares place 2") == 3
    assert await gains(people) == [160, -53, -53, -54]


async def test_standing_forfeits_the_lowest_place_that_is_left_with_its_prize(hall):
    people = ana, ben, cat, dan = await seated(hall, "poker sng 4max", FOUR)
    await dan.says("stand")
    await hall.wait(0)
    while ana.state.turn:
        await play_hand(people[:3])
        await hall.wait(0)
    assert "dan finishes in place 4." in ana.read
    assert "has started" in await dan.says(f"sit {ana.state.table}")
    await cat.says("stand")
    await ben.says("stand")
    assert (ana.state.status, await gains(people)) == ("finished", [160, 40, -100, -100])


async def test_whoever_sits_out_is_dealt_in_and_pays_rising_blinds(hall, monkeypatch):
    first_button(monkeypatch, 0)
    ana, ben = await seated(hall, "poker sng heads-up", "ana ben")
    assert "still pays the blinds" in await ben.says("sit out")
    while ana.state.view["hand"] < 11:
        await play_hand([ana, ben], ana="all in")
        await hall.wait(PAUSE)
    assert (stack(ben), ben.state.view["blinds"]) == (1500 - 5 * (10 + 20), [15, 30])


async def test_it_ends_by_stacks_when_everyone_has_sat_out_for_long(hall):
    people = await seated(hall, "poker sng heads-up", "ana ben")
    await play_hand(people)
    leader = max(people, key=stack)
    for person in people:
        await person.says("sit out")
    await hall.wait(SIT_OUT_SECONDS)
    assert "the stacks decide the places" in leader.read
    assert (leader.state.status, await wallet(leader)) == ("finished", 10_100)


async def test_bots_are_added_and_removed_only_before_the_start_and_do_not_play_on_alone(hall):
    bots, [ana] = await house(hall), await seated(hall, "poker sng 3max", "ana")
    for words in ("add bot", "remove bot", "add bot", "add bot"):
        await ana.says(words)
    assert "has started" in await ana.says("remove bot")
    await play_hand([ana, *bots])
    await ana.says("stand")
    assert bots[0].state.status == "finished"
    assert [(target, amount) for _, target, amount in await booked(hall, "prize")] == [("house", 300)]
