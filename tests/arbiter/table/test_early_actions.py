"""Acting ahead of one's turn at a table with chips."""

import pytest

from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tests.arbiter.card_room import PAUSE, in_order_of_play, play_hand, seated, to_act


@pytest.fixture
async def people(hall):
    """The button, the small blind and the big blind of a hand that has just been dealt."""
    return in_order_of_play(await seated(hall, "poker sng 3max"))


async def act(hall, person, words):
    """Acts, and lets the table play what has been given ahead."""
    await person.says(words)
    await hall.wait(0)


async def last_deed(person):
    """It goes by the hand's players, since whoever has lost all in it has no seat."""
    view = (await person.looks_at(person.state.jid)).view
    deed = view["history"][-1]
    return deed["verb"] if view["players"][deed["seat"]] == person.bare else None


@pytest.mark.parametrize(
    ("words", "opening", "verb"),
    [
        ("check/fold", "call", "check"),
        ("check/fold", "raise 60", "fold"),
        ("call any", "call", "check"),
        ("call any", "all in", "call"),
    ],
)
async def test_it_is_played_when_the_turn_comes_even_after_a_restart(hall, people, words, opening, verb):
    button, small, big = people
    assert f'Before the flop: "{words}" will be played' in await big.says(words)
    await hall.crash()
    await act(hall, button, opening)
    await act(hall, small, "fold")
    assert await last_deed(big) == verb
    assert "ran out of time" not in "".join(big.bodies)


async def test_nobody_else_is_sent_anything_or_can_see_it_in_a_state(hall, people):
    button, _, big = people
    await big.joins(room := big.state.table)
    before, sent = await button.looks_at(button.state.jid), len(hall.sent)
    await big.says_in(room, "check/fold")
    told, [shown] = hall.notes(room_notes.Tell)[-1], hall.notes(room_notes.Update)[-1].parts
    assert (len(hall.sent) - sent, told.jid, shown.to, shown.body) == (2, big.jid, [big.jid], None)
    assert told.notice.data == {"table": room, "words": "check/fold"}
    assert await button.looks_at(button.state.jid) == before


async def test_it_is_good_for_one_turn(hall, people):
    button, small, big = people
    await small.says("call any")
    for person, words in ((button, "call"), (big, "raise 100"), (button, "fold")):
        await act(hall, person, words)
    assert to_act(people) is small


async def test_it_lapses_with_the_round(hall, people):
    button, small, big = people
    for person, words in ((button, "call"), (small, "call"), (small, "check/fold"), (big, "check")):
        await act(hall, person, words)
    assert (to_act(people), small.state.view["street"]) == (small, "flop")
    assert "has lapsed" in await small.says("cancel action")


async def test_it_lapses_with_the_hand(hall, people):
    button, small, big = people
    await big.says("check/fold")
    await play_hand([button, small])
    await hall.wait(PAUSE)
    await act(hall, small, "call")
    assert to_act(people) is big


@pytest.mark.parametrize("words", ["cancel action", "cancel", "cancel check/fold"])
async def test_it_can_be_cancelled(hall, people, words):
    button, small, _ = people
    await small.says("check/fold")
    assert '"check/fold" is cancelled' in await small.says(words)
    await act(hall, button, "call")
    assert to_act(people) is small


async def test_whoever_stands_calls_nothing_more(hall, people):
    button, small, _ = people
    await small.says("call any")
    await small.says("stand")
    assert "given up your seat" in await small.says("call any")
    await act(hall, button, "all in")
    assert await last_deed(small) == "fold"


@pytest.mark.parametrize("words", ["call", "fold", "check", "raise pot", "60"])
async def test_any_other_action_out_of_turn_is_refused(hall, people, words):
    button, small, _ = people
    assert (await small.says(words)).endswith('To act ahead of it, type "check/fold" or "call any".')
    assert small.notices("refused")[-1].data == {"condition": "out-of-turn"}
    await act(hall, button, "call")
    assert to_act(people) is small


async def test_a_program_can_change_its_mind_at_one_seq_but_cannot_answer_an_old_one(hall, people):
    button, _, big = people
    said, seq = ["check/fold", "cancel action", "check/fold", "call any", "cancel action"], big.state.seq
    kept = [(await big.acts(words)).data["words"] for words in said]
    assert kept == ["check/fold", None, "check/fold", "call any", None]
    await act(hall, button, "call")
    with pytest.raises(Refusal) as refusal:
        await big.acts("call any", seq)
    assert refusal.value.condition == "stale"
