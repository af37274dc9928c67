"""Home games, as their host and the host's friends find them."""

import pytest

from arbiter.table.chip_table import SIT_OUT_SECONDS
from arbiter.table.chop import chop
from arbiter.table.home_game import ALL_PAUSES_SECONDS, PAUSE_SECONDS
from arbiter.table.terms import read_terms
from tests.arbiter.card_room import PAUSE, audit, booked, play_hand, seated, stack, stack_the_deck, to_act, wallet
from tests.arbiter.stage import ADMIN

HANDS = {"ana": "As Ad", "ben": "Ks Kd", "cat": "Qs Qd"}


@pytest.fixture
async def room(hall, monkeypatch):
    """A hall in which Ana has the best hand, and then Ben. The books must balance at the end."""
    stack_the_deck(monkeypatch, **HANDS)
    yield hall
    assert await audit(hall) == []


async def home_game(hall, game="poker private", names="ana ben"):
    host, *friends = people = [await hall.person(name) for name in names.split()]
    await host.says(f"open {game}")
    await host.says(f"invite {', '.join(names.split()[1:])}")
    for friend in friends:
        await friend.says("accept")
    return people


def nets(person):
    return {one["player"][:3]: one["net"] for one in person.notices("night")[-1].data["players"]}


async def test_each_friend_gets_an_invitation_that_one_word_takes_also_once_play_has_begun(room):
    ana, ben, cat = await home_game(room, "poker 5/10 ante 1 buy-in 500 private", "ana ben cat")
    assert "A seat costs 500" in cat.notices("challenge")[0].text
    assert (cat.state.table, stack(cat), ben.state.view["ante"]) == (ana.state.table, 500, 1)
    assert (await ana.commands("my status")).data["sent"] == []


async def test_one_who_cannot_be_invited_does_not_hold_up_the_others(room):
    ana, ben, cat = [await room.person(name) for name in ("ana", "ben", "cat")]
    [guest] = await room.guests(1)
    await guest.says("my name Mia K")
    await ben.says(f"block {ana.bare}")
    await ana.says("open poker private")
    answer = await ana.commands("invite ben, Mia K and cat zoe@elsewhere.example")
    assert [one["to"] for one in answer.data["invited"]] == [guest.bare, cat.bare, "zoe@elsewhere.example"]
    assert (answer.data["refused"], ben.notices("challenge")) == ([{"to": ben.bare, "condition": "forbidden"}], [])


async def test_names_in_doubt_are_asked_about_together(room):
    ana, *others = [await room.person(name) for name in ("ana", "ben@a.example", "cat@b.example")]
    await ana.says("open poker private")
    assert "Do you mean ben@a.example, cat@b.example?" in await ana.says("invite ben cat")
    await ana.says("yes")
    assert all(one.notices("challenge") for one in others)


async def test_an_invitation_ends_with_its_table_and_never_seats_anyone_at_other_stakes(room):
    ana, ben, cat = [await room.person(name) for name in ("ana", "ben", "cat")]
    for words in ("open poker private", "invite ben cat", "stakes 25/50"):
        await ana.says(words)
    assert "now plays no-limit hold'em 25/50" in await ben.says("accept")
    await ben.says("accept")
    assert stack(ben) == 5000
    await ana.says("end night")
    await play_hand([ana, ben])
    assert (await cat.commands("my status")).data["received"] == []


async def test_new_stakes_wait_for_the_next_hand_and_for_those_who_pay_from_a_wallet(room):
    ana, ben = await home_game(room)
    assert "ante 1" in await ana.says("stakes ante 7")
    await ana.says("stakes 5/10 ante 2")
    assert ben.state.view["blinds"] == [1, 2]
    await play_hand([ana, ben])
    await room.crash()
    await room.wait(PAUSE)
    assert ben.state.status == "waiting"
    await ben.says("back")
    assert (ben.state.view["blinds"], ben.state.view["ante"]) == ([5, 10], 2)


async def test_a_short_sit_and_go_is_played_for_the_fees_that_were_paid(room):
    people = ana, ben, cat = await home_game(room, "poker sng 100 9max private", "ana ben cat")
    await ana.says("stakes turbo stack 3000")
    assert "Only the table's host" in await ben.says("start now")
    await ana.says("start now")
    assert (cat.state.view["prizes"], stack(cat), cat.state.view["level"]["last"]) == ([300], 3000, 5)
    await room.crash()
    assert await audit(room) == []
    await play_hand(people, ana="all in", ben="all in", cat="all in")
    assert (nets(cat), await wallet(ana)) == ({"ana": 200, "ben": -100, "cat": -100}, 10_200)


async def test_a_pause_follows_the_hand_survives_a_restart_and_costs_nobody_their_seat(room):
    ana, ben, cat = await home_game(room, names="ana ben cat")
    await cat.says("sit out")
    await ana.says("pause")
    assert "pauses the table after this hand" in cat.read
    await play_hand([ana, ben])
    await room.crash(down=3600)
    await room.wait(SIT_OUT_SECONDS + 60)
    assert (ben.state.view["paused"], ben.state.view["hand"]) == (True, 1)
    await ana.says("resume")
    assert (ben.state.view["paused"], ben.state.view["hand"], cat.state.seat) == (False, 2, 2)


async def test_pauses_run_out_one_by_one_and_in_all(room):
    ana, ben = await home_game(room, "poker sng heads-up private")
    for hand in range(2, ALL_PAUSES_SECONDS // PAUSE_SECONDS + 2):
        await ana.says("pause table")
        await play_hand([ana, ben])
        await room.wait(PAUSE_SECONDS)
        assert ben.state.view["hand"] == hand
    assert "has had its 60 minutes" in await ana.says("pause table")


async def test_someone_who_is_removed_plays_the_hand_out_keeps_their_chips_and_stays_away(room):
    ben, ana = await home_game(room, names="ben ana")
    await ben.says("kick ana")
    await play_hand([ana, ben], ana="all in", ben="all in")
    assert (ana.state.seat, await wallet(ana)) == (None, 10_200)
    assert "has removed you" in await ana.says(f"sit {ben.state.table}")
    assert "readmit" in await ben.says("invite ana")
    await ben.says("readmit ana")
    await ana.says(f"sit {ben.state.table}")
    assert stack(ana) == 400


async def test_a_sit_and_go_refunds_whoever_is_removed_and_removes_nobody_once_it_has_started(room):
    ana, ben, cat = await home_game(room, "poker sng private", "ana ben cat")
    await ana.says("remove cat")
    assert (cat.state.seat, await wallet(cat)) == (None, 10_000)
    await ana.says("start")
    assert "has started" in await ana.says("kick ben")
    assert ben.state.my_turn or ana.state.my_turn


@pytest.mark.parametrize("words", ["kick ben", "pause table", "stakes 5/10", "end night", "start now"])
async def test_the_host_of_a_public_table_has_no_such_powers(room, words):
    ana, _ = await seated(room, "poker", "ana ben")
    assert "only for a home game" in await ana.says(words)


async def test_a_tables_own_chips_touch_no_wallet_and_rebuys_are_free_and_counted(room):
    ana, ben = await home_game(room, "poker 500/1000 own chips")
    assert "table's own" in ben.read
    await play_hand([ana, ben], ana="all in", ben="all in")
    assert "(own chips)" in await ben.says("rebuy")
    assert (await audit(room), (await ben.commands("chips")).data) == ([], {"wallet": 10_000, "tables": 0})
    await ana.says("end night")
    [_, his] = ben.notices("night")[0].data["players"]
    assert his == {"player": ben.bare, "hands": 1, "buy_ins": 2, "bought": 200_000, "net": -100_000}
    assert (await booked(room, "buy-in"), await booked(room, "cash-out"), await wallet(ana)) == ([], [], 10_000)
    assert [game["score"] for game in (await ana.commands("history")).data["games"]] == [0]


async def test_the_host_passes_on_and_all_who_played_get_the_summary_which_is_kept(room):
    ana, ben, cat = await home_game(room, names="ana ben cat")
    await play_hand([ana, ben], ana="all in", ben="all in")
    await ana.says("stand")
    assert "ben is now the host." in cat.read
    await ben.says("end night")
    assert "The biggest pot, 400 in hand 1, went to ana." in ana.read
    assert (nets(ana), nets(ben), cat.notices("night")) == ({"ana": 200, "ben": -200}, nets(ana), [])
    await room.crash()
    assert (await ana.commands("summary")).data == ben.notices("night")[0].data


async def test_a_sit_and_go_that_is_ended_early_pays_what_each_stack_is_worth(room):
    ana, ben = await home_game(room, "poker sng 300 heads-up private")
    await ana.says("end night")
    assert to_act([ana, ben])
    await play_hand([ana, ben])
    assert (ana.state.status, sorted(nets(ana).values())) == ("finished", [-2, 2])  # 1,490 and 1,510 of 3,000


async def test_nobody_buys_in_during_the_last_hand(room):
    people = await home_game(room, "poker own chips")
    await play_hand(people)
    await room.wait(PAUSE)
    loser = min(people, key=stack)
    await people[0].says("end night")
    assert "ends after this hand" in await loser.says("rebuy")
    assert "ends after this hand" in await (await room.person("cat")).says(f"sit {loser.state.table}")


async def test_a_table_that_is_paused_before_its_guests_come_deals_them_all_in(room):
    ana, *friends = [await room.person(name) for name in ("ana", "ben", "cat")]
    for words in ("open poker private", "pause table", "invite ben cat"):
        await ana.says(words)
    for friend in friends:
        await friend.says("accept")
    await ana.says("resume table")
    assert (ana.state.view["hand"], len(ana.state.view["order"])) == (1, 3)


async def test_a_night_that_is_called_off_has_its_summary_too(room):
    ana, ben = await home_game(room, "poker sng heads-up private")
    await play_hand([ana, ben])
    await (await room.person(ADMIN)).says(f"abort table {ana.state.table}")
    assert nets(ben) == {"ana": 0, "ben": 0}


async def test_someone_who_has_left_finds_their_night_in_their_data_and_can_be_erased_from_it(room):
    ben, ana, _ = await home_game(room, names="ben ana cat")
    await play_hand([ana, ben], ana="all in", ben="all in")
    await ana.says("stand")
    assert (await ana.commands("my data")).data["tables"][0]["night"]["net"] == 200
    await ana.says(f"erase me {ana.bare}")
    await ben.says("end night")
    assert (await room.naming(ana.bare), ana.notices("night")) == (set(), [])
    assert sorted(nets(ben).values()) == [-200, 200]


@pytest.mark.parametrize("words", ["own chips", "free chips", "table-chips"])
async def test_a_tournament_cannot_have_chips_of_its_own(room, words):
    assert "Only a home game" in await (await room.person("ana")).says(f"tournament freezeout 100 poker {words}")


async def test_someone_who_is_being_removed_does_not_become_the_host(room):
    ana, ben, cat = await home_game(room, names="ana ben cat")
    await ana.says("sit out")
    for _ in range(2):  # Until the big blind has reached the newcomer.
        await play_hand([ana, ben, cat])
        await room.wait(PAUSE)
    assert "once this hand is played out" in await ana.says("kick ben")
    await ana.says("stand")
    assert cat.state.view["host"] == cat.bare


async def test_the_summary_passes_over_a_later_private_freezeout(room):
    ana, ben = await home_game(room)
    await ana.says("end night")
    await play_hand([ana, ben])
    home, id = ana.state.table, (await ana.commands("tournament freezeout 100 poker private")).data["id"]
    for person, words in ((ana, f"join {id}"), (ben, f"join {id}"), (ana, f"start {id}"), (ben, f"withdraw {id}")):
        await person.commands(words)
        await room.wait(0)  # Its owner reads the entrants, and then seats them.
        await room.wait(0)
    await room.wait(PAUSE)
    assert len((await ana.commands("history")).data["games"]) == 2
    assert (await ana.commands("summary")).data["table"] == home


def test_a_chop_pays_the_independent_chip_models_values():
    assert chop([500, 300, 200], [2000, 5000, 3000]) == [385, 327, 288]  # 383.9, 327.5 and 288.6


def test_the_key_of_terms_without_the_new_options_is_as_it_is_stored():
    key = '["poker", 6, {"blinds": [1, 2], "variant": "holdem"}, [30.0, 0.0, 30.0], 200, 3.0, [], true, false]'
    assert read_terms("poker").key == key
