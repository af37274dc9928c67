"""What a table with chips adds to a detailed state: what can be done, why a seat is out, and the places."""

from random import Random

import pytest

from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tablehall.wire.protocol import NS, read_state
from tablehall.wire.xml import element
from tests.arbiter.card_room import (
    BANK,
    PAUSE,
    TURN,
    house,
    in_order_of_play,
    play_hand,
    seated,
    stack_the_deck,
    to_act,
)
from tests.matrices import slow_except

COMMANDS = ["sit", "stand", "sit out", "back", "rebuy", "add bot", "remove bot", "cancel action"]
AHEAD = ["check/fold", "call any"]


async def look(person, jid=None):
    answer = await person.asks(element("state", xmlns=NS, details="true"), jid or person.state.jid, type="get")
    return read_state(answer)


async def details(person):
    return (await look(person)).view["hall"]


async def is_taken(person, words, jid):
    try:
        await person.commands(words, jid)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))])
@pytest.mark.parametrize("terms", slow_except(["3max", "sng 3max", "triple-draw 3max"], "3max"))
async def test_the_table_takes_exactly_what_it_says_that_it_would(hall, terms, seed):
    random, bots, jid = Random(seed), await house(hall), None
    people = [await hall.person(name) for name in ("ana", "ben", "cat")]
    for _ in range(120):
        if jid is None:
            await people[0].says(f"open poker {terms}")
            jid = people[0].state.jid
        state = await look(person := random.choice(people), jid)
        said, words = state.view["hall"], random.choice([*COMMANDS, *AHEAD, "show"])
        offered = said["can"] + said["ahead"] + said["asides"]
        if offered and random.random() < 0.5:
            words = random.choice([one for one in offered if one != "stand"] or offered)
        is_out = state.seat is not None and said["out"][state.seat]
        if not (words in AHEAD and words not in offered and (state.my_turn or is_out)):  # Taken, but not offered.
            assert await is_taken(person, words, jid) == (words in offered), (words, state)
        if state.status == "finished" and random.random() < 0.3:
            jid = None
        elif mover := to_act(people + bots):
            await mover.says(random.choice(["all in", "call any", "fold", "pat"]), mover.state.jid)
        await hall.wait(random.choice([0, 0, PAUSE, PAUSE, TURN + BANK]))


async def test_each_reason_for_being_out_is_told_apart(hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd")
    people = ana, ben = await seated(hall, "poker heads-up", "ana ben")
    await play_hand(people, ana="all in", ben="all in")
    await ana.says("sit out")
    said = await details(ben)
    assert (said["out"], said["can"], said["rebuy"]) == (["sat-out", "broke"], ["stand", "rebuy"], 200)
    await ben.says("rebuy")
    await ana.says("back")
    await hall.wait(PAUSE)
    late = to_act(people)
    await hall.wait(TURN + BANK)
    await hall.crash()
    assert (await details(late))["out"][late.state.seat] == "timed-out"
    await late.says("back")
    await late.says("sit out")
    assert (await details(late))["out"][late.state.seat] == "sat-out"


async def test_a_turns_timer_includes_the_bank_and_keeps_its_whole(hall):
    ana, _ = await seated(hall, "poker heads-up", "ana ben")
    await hall.wait(7)
    [timer] = (await details(ana))["timers"]
    assert timer == {"kind": "turn", "seat": ana.state.turn[0], "left": 53_000, "whole": 60_000}


async def test_an_action_given_ahead_is_shown_to_its_own_devices_alone(hall):
    people = button, small, big = in_order_of_play(await seated(hall, "poker sng 3max"))
    for person in people:
        await person.joins(big.state.table)
    assert [(said["asked"], said["ahead"]) for said in [await details(one) for one in (button, big)]] == [
        (True, []),
        (False, AHEAD),
    ]
    for words, kept in (("call any", "call any"), ("cancel action", None)):
        count = len(hall.notes(room_notes.Update))
        await big.acts(words)
        [update] = hall.notes(room_notes.Update)[count:]
        assert [(part.to, part.state.view["hall"]["kept"]) for part in update.parts] == [([big.jid], kept)]
    await big.acts("call any")
    assert (await details(small))["kept"] is None


async def test_places_and_prizes_are_kept_for_those_who_went_out_earlier(hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd", cat="Qs Qd", dan="7s 7d")
    people = ana, ben, cat, dan = await seated(hall, "poker sng 4max", "ana ben cat dan")
    await play_hand(people, ana="all in", dan="all in")
    assert (await details(dan))["places"] == [{"player": dan.bare, "place": 4, "shared": False, "prize": 0}]
    await hall.wait(PAUSE)
    await play_hand(people, ana="all in", ben="all in", cat="all in")
    await hall.crash()
    places = (await details(dan))["places"]
    assert (places[0]["player"], {one["player"] for one in places[1:3]}) == (ana.bare, {ben.bare, cat.bare})
    assert ([one["place"] for one in places][::3], sum(one["prize"] for one in places)) == ([1, 4], 400)


@pytest.mark.parametrize("is_over", [False, True])
async def test_an_erasure_keeps_the_place_under_a_pseudonym(hall, is_over):
    people = zelda, ben, _ = await seated(hall, "poker sng 3max", "zelda ben cat")
    await zelda.says("stand")
    await play_hand(people[1:])
    await hall.wait(PAUSE)
    await play_hand(people[1:])
    if is_over:
        await ben.says("stand")
    assert "Your data is erased" in await zelda.says(f"erase me {zelda.bare}")
    assert (await details(ben))["places"][-1]["player"].endswith("@erased.invalid")
    await hall.wait(PAUSE)
    assert await hall.naming("zelda") == set()
