"""Cash tables, as their players find them."""

import logging
import re

import pytest

from arbiter.table import base
from arbiter.table.base import WAITING_SECONDS
from arbiter.table.cash import RETURN_SECONDS
from arbiter.table.chip_table import SIT_OUT_SECONDS
from components.runtime.xmpp import room_notes
from games.poker.hand import Hand
from tests.arbiter.card_room import (
    BANK,
    PAUSE,
    TURN,
    audit,
    booked,
    first_button,
    house,
    play_hand,
    seated,
    stack,
    stack_the_deck,
    three_handed,
    to_act,
    wallet,
)


@pytest.fixture(autouse=True)
async def _the_books_balance(hall):
    yield
    assert await audit(hall) == []


def sitting(person):
    return [seat["player"].partition("@")[0] for seat in person.state.view["seats"] if seat]


async def test_a_seat_costs_the_buy_in_and_standing_gives_it_back(hall):
    [ana] = await seated(hall, "poker 5/10", "ana")
    assert (ana.state.status, stack(ana), await wallet(ana)) == ("waiting", 1000, 9000)
    assert "ana leaves with 1000 chips." in await ana.says("stand")
    assert (ana.state.status, await wallet(ana)) == ("finished", 10_000)


async def test_seekers_share_a_table_until_it_is_full_and_other_stakes_get_another(hall):
    ana, ben, cat, dan = await seated(hall, "poker 3max", "ana ben cat dan")
    [eve] = await seated(hall, "poker 3max 2/4", "eve")
    assert ana.state.table == ben.state.table == cat.state.table
    assert len({ana.state.table, dan.state.table, eve.state.table}) == 3
    assert "no free seat" in await eve.says(f"sit {ana.state.table}")


@pytest.mark.parametrize("first", ["open poker private", "block ben@example.net"])
async def test_a_seeker_is_not_put_at_a_private_table_or_with_someone_who_blocks_them(hall, first):
    ana = await hall.person("ana")
    await ana.says(first)
    if not ana.states:
        await ana.says("seek poker")
    [ben] = await seated(hall, "poker", "ben")
    assert ben.state.table != ana.state.table


async def test_a_late_joiner_has_no_cards_until_the_next_hand(hall, monkeypatch):
    first_button(monkeypatch, 0)
    ana, ben, cat = await seated(hall, "poker 3max")
    assert cat.state.view["hole"] == []
    assert "not your turn" in await cat.says("fold")
    await play_hand([ana, ben])
    assert "cat sits down with 200 chips." in ana.read
    await hall.wait(PAUSE)
    assert len(cat.state.view["hole"]) == 2


async def test_whoever_stands_in_a_hand_is_folded_and_leaves_with_the_rest_of_their_stack(hall):
    people = await three_handed(hall)
    leaver = to_act(people)
    chips, stayer = stack(leaver), next(one for one in people if one is not leaver)
    assert "leaves after this deal" in await leaver.says("stand")
    assert "given up your seat" in await leaver.says("back")
    await hall.wait(0)
    await play_hand(people)
    assert await wallet(leaver) == 9800 + chips
    await hall.wait(PAUSE)
    assert len(sitting(stayer)) == len(stayer.state.view["order"]) == 2


async def test_whoever_stands_while_all_in_still_wins_the_pot(hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd")
    ana, ben = await seated(hall, "poker", "ana ben")
    if ben.state.my_turn:
        await ben.says("call")
    await ana.says("all in")
    await ana.says("stand")
    await ben.says("call")
    assert await wallet(ana) == 10_200


async def test_sitting_out_keeps_the_seat_and_back_is_dealt_in_again(hall):
    ana, ben = await seated(hall, "poker", "ana ben")
    assert "not sitting out" in await ana.says("back")
    await ana.says("sit out")
    assert "already" in await ana.says("sit out")
    await play_hand([ana, ben])
    await hall.wait(PAUSE)
    assert (ben.state.status, sitting(ben)) == ("waiting", ["ana", "ben"])
    assert 'Type "back"' in ana.read
    await ana.says("back")
    assert (ana.state.status, ana.state.view["hand"]) == ("playing", 2)


async def test_sitting_out_for_too_long_costs_the_seat_but_no_chips_even_where_nothing_is_dealt(hall):
    ana, ben = await seated(hall, "poker", "ana ben")
    await play_hand([ana, ben])
    await ana.says("sit out")
    chips = stack(ana)
    await hall.wait(SIT_OUT_SECONDS - 1)
    assert sitting(ben) == ["ana", "ben"]
    await hall.wait(1)
    assert f"ana has sat out for 10 minutes.\nana leaves with {chips} chips." in ana.read
    assert (sitting(ben), await wallet(ana)) == (["ben"], 9800 + chips)


async def test_going_broke_sits_a_player_out_until_they_rebuy(hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd")
    ana, ben = await seated(hall, "poker", "ana ben")
    await play_hand([ana, ben], ana="all in", ben="all in")
    assert 'ben is out of chips, and can type "rebuy"' in ben.read
    assert "rebuy" in await ben.says("back")
    assert "up to 200 chips, and you have 400" in await ana.says("rebuy")
    await hall.wait(PAUSE)
    assert "ben adds 200 chips." in await ben.says("rebuy")
    assert (ben.state.view["hand"], await wallet(ben)) == (2, 9600)


async def winner_who_has_left(hall, monkeypatch, game="poker"):
    """Ana, who has doubled up and stood, and Ben, who has bought in again."""
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd")
    ana, ben = await seated(hall, game, "ana ben")
    await play_hand([ana, ben], ana="all in", ben="all in")
    await ben.says("rebuy")
    await ana.says("stand")
    return ana, ben


@pytest.mark.parametrize("words", ["sit {table}", "seek poker"])
async def test_a_winner_comes_back_with_all_that_they_left_with_even_after_a_restart(hall, monkeypatch, words):
    ana, ben = await winner_who_has_left(hall, monkeypatch)
    await hall.crash()
    assert "400 chips, as many as they left with" in await ana.says(words.format(table=ben.state.table))
    assert (ana.state.table, stack(ana), await wallet(ana)) == (ben.state.table, 400, 9800)


async def test_a_winner_who_has_spent_the_chips_is_refused_there_and_seated_elsewhere(hall, monkeypatch):
    ana, ben = await winner_who_has_left(hall, monkeypatch, "poker 20/40")
    await ana.says("open poker 40/80")
    refusal = await ana.says(f"sit {ben.state.table}")
    assert "with 8,000 chips, and for another 60 min must bring back as many. You have 6,000." in refusal
    await ana.says("seek poker 20/40")
    assert (ana.state.table != ben.state.table, stack(ana)) == (True, 4000)


async def test_after_an_hour_a_winner_buys_in_like_anyone(hall, monkeypatch):
    monkeypatch.setattr(base, "WAITING_SECONDS", 2 * RETURN_SECONDS)
    ana, ben = await winner_who_has_left(hall, monkeypatch)
    await hall.wait(RETURN_SECONDS)
    await ana.says(f"sit {ben.state.table}")
    assert stack(ana) == 200


async def test_chips_bought_during_a_hand_play_from_the_next(hall):
    people = await seated(hall, "poker", "ana ben")
    await play_hand(people)
    await hall.wait(PAUSE)
    loser = min(people, key=stack)
    stacks = loser.state.view["stacks"]
    assert "for the next deal" in await loser.says("rebuy")
    await hall.crash()
    assert (loser.state.view["stacks"], stack(loser)) == (stacks, 200)


async def test_a_rebuy_that_the_wallet_cannot_pay_is_refused(hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd")
    ana, ben = await seated(hall, "poker 30/60", "ana ben")
    await play_hand([ana, ben], ana="all in", ben="all in")
    assert "That takes 6,000 chips, and you have 4,000." in await ben.says("rebuy")
    assert stack(ben) == 0


async def test_the_time_bank_is_spent_only_after_the_turn_and_lasts_from_hand_to_hand(hall):
    people = await seated(hall, "poker", "ana ben")
    slow = to_act(people)
    await hall.wait(TURN + 20)
    await slow.says("fold")
    await hall.wait(PAUSE)
    await hall.crash()
    await to_act(people).says("call")
    await hall.wait(TURN + 11)
    assert slow.state.my_turn
    await hall.wait(1)
    assert "ran out of time" in slow.read


async def test_running_out_of_time_folds_to_a_bet_and_sits_the_player_out(hall):
    people = await three_handed(hall)
    slow = to_act(people)
    await hall.wait(TURN + BANK)
    assert slow.state.view["folded"] == [slow.state.seat]
    assert "ran out of time, and sits out." in slow.read
    await play_hand(people)
    await hall.wait(PAUSE)
    assert slow.state.seat not in slow.state.view["order"]


async def test_running_out_of_time_checks_when_that_is_free_and_the_table_waits_no_more(hall):
    people = await seated(hall, "poker", "ana ben")
    await (quick := to_act(people)).says("call")
    slow = to_act(people)
    await hall.wait(TURN + BANK)
    assert (quick.state.my_turn, quick.state.view["street"], quick.state.view["folded"]) == (True, "flop", [])
    await slow.says("back")
    await quick.says("check")
    await hall.wait(TURN - 1)
    assert slow.state.my_turn


async def test_a_player_who_reconnects_gets_their_cards_back(hall, monkeypatch):
    first_button(monkeypatch, 0)
    ana, _ = await seated(hall, "poker", "ana ben")
    await ana.log("logout")
    laptop = await hall.person("ana", "laptop")
    assert "You hold" in laptop.read
    assert laptop.state.view["hole"] == ana.states[1].view["hole"]


async def test_a_duel_takes_no_third_player_and_closes_when_one_is_broke(hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd")
    ana, ben = await hall.pair("poker")
    assert "no free seat" in await (await hall.person("cat")).says(f"sit {ana.state.table}")
    await play_hand([ana, ben], ana="all in", ben="all in")
    assert "ana leaves with 400 chips." in ana.read
    assert (ana.state.status, await wallet(ana), await wallet(ben)) == ("finished", 10_200, 9800)
    assert "given up your seat" in await ben.says("rebuy")


async def test_a_duel_waits_for_a_player_who_sits_out_and_closes_when_one_stands(hall):
    ana, ben = await hall.pair("poker")
    await ana.says("sit out")
    await play_hand([ana, ben])
    await hall.wait(PAUSE)
    assert ben.read.endswith("Waiting for those who sit out to come back.")
    await ben.says("stand")
    assert (ana.state.status, await wallet(ana) + await wallet(ben)) == ("finished", 20_000)


async def test_play_fills_seats_with_house_bots_at_the_houses_cost(hall):
    ana = await hall.person("ana")
    assert "No house bot" in await ana.says("play poker")
    await house(hall)
    await ana.says("play poker 3max")
    assert (len(ana.state.view["bots"]), ana.state.status) == (2, "playing")
    assert [source for source, *_ in await booked(hall, "buy-in")] == ["wallet ana@example.net", "house", "house"]
    assert "takes no more players" in await ana.says("add bot")


async def test_only_the_host_adds_and_removes_bots_and_the_role_passes_on(hall):
    await house(hall)
    ana, ben = await seated(hall, "poker", "ana ben")
    assert "Ask ana@example.net" in await ben.says("add bot")
    assert "no house bot" in await ana.says("remove bot")
    assert "ada@hall.example sits down" in await ana.says("add bot")
    assert "ada@hall.example leaves with 200 chips." in await ana.says("remove bot")
    await play_hand([ana, ben])
    await ana.says("stand")
    for _ in range(3):
        assert "sits down" in await ben.says("add bot")
    assert "No more house bots" in await ben.says("add bot")


async def test_a_broke_house_bot_buys_in_again(hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ada="Ks Kd")
    ada, ana = await hall.person("ada@hall.example"), await hall.person("ana")
    await ana.says("play poker")
    await play_hand([ana, ada], ana="all in", ada="all in")
    assert "ada@hall.example buys in again." in ana.read


async def test_bots_do_not_play_on_without_a_person_and_a_deserted_table_closes(hall, monkeypatch):
    first_button(monkeypatch, 1)
    bots, ana = await house(hall), await hall.person("ana")
    await ana.says("play poker")
    for _ in range(SIT_OUT_SECONDS // TURN + 10):
        await hall.wait(TURN)
    assert (bots[0].state.status, bots[0].state.view["hand"]) == ("finished", 1)
    assert (await ana.commands("chips")).data["tables"] == 0


async def test_a_table_closes_after_the_hand_in_which_its_last_person_left(hall, monkeypatch):
    first_button(monkeypatch, 2)
    bots, ana = await house(hall), await hall.person("ana")
    await ana.says("play poker")
    [ben] = await seated(hall, "poker", "ben")
    await play_hand([ana, *bots])
    await ana.says("stand")
    await hall.wait(PAUSE)
    assert (ben.state.view["hand"], ben.state.view["hole"]) == (2, []), "he waits for the button to pass"
    await ben.says("stand")
    await play_hand(bots)
    assert bots[0].state.status == "finished"


async def test_a_table_that_nobody_joins_closes_and_gives_the_chips_back(hall):
    [ana] = await seated(hall, "poker", "ana")
    await hall.wait(WAITING_SECONDS)
    assert "ana leaves with 200 chips." in ana.read
    assert await wallet(ana) == 10_000


async def test_whoever_takes_a_seat_does_not_get_the_cards_that_were_dealt_to_it(hall):
    ana, ben = await seated(hall, "poker heads-up", "ana ben")
    await play_hand([ana, ben])
    seat = ana.state.seat
    await ana.says("stand")
    [cat] = await seated(hall, "poker heads-up", "cat")
    await cat.says("show")
    assert (cat.state.seat, cat.state.view["hole"], cat.state.view["shown"]) == (seat, [], [])
    assert "????" in await cat.says("export")


async def test_a_fault_in_a_hand_puts_no_card_in_the_log_or_the_answer(hall, monkeypatch, caplog):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd")
    people = await seated(hall, "poker", "ana ben")
    caplog.set_level(logging.DEBUG, "arbiter")
    deal = Hand._advance
    with monkeypatch.context() as broken:
        broken.setattr(Hand, "_advance", lambda hand: hand.rules.no_such_rule if len(hand._history) > 2 else deal(hand))
        answer = await to_act(people).says("call")
    assert "Traceback" in caplog.text
    assert not re.search(r"\b[AK][sd]\b|[♠♦]", caplog.text + answer)


async def test_an_export_asked_for_in_the_room_is_told_to_the_asker_alone(hall):
    ana, ben = await seated(hall, "poker", "ana ben")
    await play_hand([ana, ben])
    hole, room = "".join(ana.state.view["hole"]), ana.state.table
    for person in (ana, ben):
        await person.joins(room)
    before = len(hall.sent)
    await ana.says_in(room, "export")
    told = hall.notes(room_notes.Tell)[-1]
    assert (len(hall.sent) - before, told.jid) == (1, ana.jid)
    assert hole in told.notice.text
