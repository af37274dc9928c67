"""The key `hall` of a detailed state: who gets it, what it says of clocks and news, and when it is sent again."""

import pytest

from arbiter.store.ownership import RETURN_SECONDS
from components.runtime.xmpp import room_notes
from tablehall.wire.protocol import NS
from tablehall.wire.xml import element
from tests.arbiter.stage import FOOLS_MATE, play


async def acts(person, words):
    await person.asks(element("act", words, xmlns=NS, details="true"), person.state.jid)


def details(person):
    return person.state.view["hall"]


def timers(person):
    return {one["kind"]: (one["seat"], one["left"], one["whole"]) for one in details(person)["timers"]}


def last_in_room(hall):
    return hall.notes(room_notes.Update)[-1].parts[0]


@pytest.fixture
async def pages(hall):
    """White and Black at a game of one minute, each on a device that asks for details."""
    pair = await hall.pair("chess 1+0 white")
    for person in pair:
        await acts(person, "board")
    return pair


async def test_details_last_until_an_act_that_does_not_ask_for_them(pages):
    ana, ben = pages
    await ana.acts("e4")
    assert ("hall" in ana.state.view, "hall" in ben.state.view) == (False, True)
    assert "hall" not in (await ben.looks_at(ben.state.jid)).view


async def test_a_room_gives_everyone_details_and_a_spectator_no_players_command(hall, pages):
    ana, _ = pages
    await (await hall.person("sam")).joins(ana.state.table)
    await acts(ana, "e4")
    assert last_in_room(hall).state.view["hall"] == details(ana) | {"can": []}


async def test_before_a_first_move_its_deadline_runs_and_the_clock_does_not(hall, pages):
    ana, _ = pages
    await hall.wait(10)
    await acts(ana, "board")
    assert (details(ana)["running"], timers(ana)) == ([], {"first-move": (0, 50_000, 60_000)})


async def test_after_a_takeback_of_a_first_move_the_clock_runs_and_it_is_too_late_to_abort(pages):
    ana, ben = pages
    for person, words in [(ana, "e4"), (ben, "e5"), (ben, "takeback"), (ana, "accept")]:
        await acts(person, words)
    assert (details(ben)["running"], timers(ben)) == ([1], {"turn": (1, 60_000, 60_000)})
    assert set(details(ben)["can"]) == {"resign", "draw"}
    assert details(ben)["news"] == [{"kind": "took-back", "player": ben.bare, "facts": {}}]


@pytest.mark.parametrize("answers", [["decline", "e5"], ["e5"]])
async def test_an_offer_that_is_not_taken_is_listed_until_its_maker_moves(pages, answers):
    ana, ben = pages
    for person, words in [(ana, "e4"), (ana, "draw"), *((ben, words) for words in answers)]:
        await acts(person, words)
    assert details(ana)["declined"] == [{"kind": "draw", "seat": 0}]
    await acts(ana, "d4")
    assert details(ana)["declined"] == []


async def test_rating_changes_and_a_declined_rematch_are_kept_until_the_next_game(hall):
    ana, ben = await hall.pair("chess 5+3 rated white")
    await play(ana, ben, FOOLS_MATE)
    await ana.says("rematch")
    await ben.says("decline")
    await hall.crash()
    await acts(ana, "board")
    changes = [(await one.commands("history")).data["games"][0]["change"] for one in (ana, ben)]
    assert (details(ana)["rating_changes"], details(ana)["declined"]) == (changes, [{"kind": "rematch", "seat": 0}])
    await ben.says("rematch")
    await acts(ana, "accept")
    assert (details(ana)["rating_changes"], details(ana)["declined"]) == ([None, None], [])


async def test_in_correspondence_the_clock_is_the_time_for_a_first_move(hall):
    ana, _ = await hall.pair("chess 3 days white")
    await acts(ana, "board")
    assert details(ana)["running"] == [0]


async def test_a_waiting_table_says_when_it_closes(hall):
    ana = await hall.person("ana")
    await ana.says("open chess")
    await hall.wait(60)
    await acts(ana, "board")
    assert (timers(ana), details(ana)["can"]) == ({"close": (None, 1_740_000, 1_800_000)}, ["stand"])


async def test_leaving_the_end_of_the_wait_and_returning_each_send_the_state_again(hall, pages):
    ana, ben = pages
    await play(ana, ben, "e4 e5")
    await acts(ana, "d4")
    seq = ana.state.seq
    await ben.log("logout")
    assert (ana.state.view["gone"], timers(ana)["claim"]) == ([1], (1, 40_000, 40_000))
    assert "claim" not in details(ana)["can"]
    await hall.wait(40)
    assert "claim" in details(ana)["can"]
    await ben.log("login")
    assert ("gone" in ana.state.view, "claim" in timers(ana), "claim" in details(ana)["can"]) == (False, False, False)
    assert ana.state.seq == seq


async def test_a_state_is_sent_again_without_words_and_not_to_a_plain_program(hall):
    ana, ben = await hall.pair()
    await ana.acts("e4")
    await (await hall.person("sam")).joins(ana.state.table)
    count = len(ana.states)
    await ben.log("logout")
    assert (len(ana.states), last_in_room(hall).body, last_in_room(hall).state.view["gone"]) == (count, None, [1])


async def test_after_a_restart_a_state_says_for_how_long_the_clocks_stand_still(hall, pages):
    await hall.crash()
    assert details(pages[0])["paused"] == RETURN_SECONDS * 1000


async def test_clocks_that_are_set_back_after_a_silent_link_are_sent_again(hall, pages):
    ana, ben = pages
    await play(ana, ben, "e4 e5")
    await hall.wait(10)
    await acts(ana, "board")
    hall.hall.lifecycle.set_silent(2)
    await hall.wait(8)
    hall.hall.lifecycle.set_silent(None)
    await hall.settle()
    assert (ana.state.view["clocks"], details(ana)["paused"]) == ([52_000, 60_000], 2000)
