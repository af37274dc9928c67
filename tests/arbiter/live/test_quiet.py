"""The quiet style: what is put into words for a player, and what arrives only as a state."""

from random import Random

import pytest

from components.runtime.xmpp import room_notes
from tablehall.wire.protocol import read_state
from tests.arbiter.card_room import (
    BANK,
    PAUSE,
    TURN,
    in_order_of_play,
    play_hand,
    seated,
    stack_the_deck,
    three_handed,
    to_act,
)
from tests.arbiter.stage import DESK

HANDS = 6
NAMES = ["ana", "ben", "cat", "dan", "eve", "fay"]


def updates(hall, person):
    """Each state that they were sent, in chat or in a room, with its body."""
    in_rooms = (part for update in hall.notes(room_notes.Update) for part in update.parts)
    in_chat = [(state, stanza.findtext("body")) for stanza in person.stanzas if (state := read_state(stanza))]
    return in_chat + [(part.state, part.body) for part in in_rooms if person.jid in (part.to or ())]


async def play_hands(hall, people):
    """Plays so many hands at random, and returns for each player the updates of those hands."""
    random, table = Random(1), hall.hall.tables.own(people[0].state.table)
    before = [len(updates(hall, person)) for person in people]
    for _ in range(HANDS):
        while table.live:
            [mover] = [person for person in people if table.seat_of(person.bare) in table.to_act]
            await mover.says(random.choice(["call any", "call any", "check/fold"]))
        await hall.wait(PAUSE)
    return [updates(hall, person)[start:] for person, start in zip(people, before, strict=True)]


def beyond_turns(sent):
    return sum(bool(body) and not state.my_turn for state, body in sent) / HANDS


@pytest.mark.parametrize(("game", "players"), [("sng 3max", 3), ("sng 6max", 6), ("6max", 5)])
async def test_a_hand_costs_one_message_beyond_the_turns_and_every_state_still_arrives(hall, game, players):
    people = await seated(hall, f"poker {game}", " ".join(NAMES[:players]))
    while len(people[0].state.view["order"]) < players:
        await play_hand(people)
        await hall.wait(PAUSE)
    await people[0].joins(people[0].state.table)
    for sent in await play_hands(hall, people):
        seqs = [state.seq for state, _ in sent]
        assert seqs == list(range(seqs[0], seqs[-1] + 1))
        assert all(bool(body) == (state.my_turn or bool(state.view["outcome"])) for state, body in sent)
        assert beyond_turns(sent) == 1


async def test_it_can_be_left_and_chosen_again_and_goes_with_any_look(hall):
    people = ana, ben, cat = await seated(hall, "poker sng 3max")
    assert 'Type "style full" to hear more.' in ana.read
    for person, styles in ((ana, "full letters"), (ben, "full quiet words"), (cat, "full auto")):
        for style in styles.split():
            await person.says(f"style {style}")
    await hall.crash()
    full, *quiet = map(beyond_turns, await play_hands(hall, people))
    assert (full > 3, quiet) == (True, [1, 1])
    assert (await ben.commands("style")).data == {"style": "words", "quiet": True}


async def test_a_message_has_all_that_happened_since_the_last(hall):
    button, small, big = in_order_of_play(await seated(hall, "poker sng 3max"))
    assert [await button.says("raise 60"), await small.says("fold")] == ["", ""]
    await big.says("fold")
    assert [line.split()[1] for line in button.read.splitlines()[:4]] == ["raises", "folds.", "folds.", "wins"]


async def test_what_was_kept_follows_a_player_to_another_device_and_reaches_each_that_reads(hall):
    button, small, big = in_order_of_play(await seated(hall, "poker sng 3max"))
    await button.says("raise 60")
    name = big.bare.partition("@")[0]
    laptop, tablet = await hall.person(name, "laptop"), await hall.person(name, "tablet")
    await tablet.joins(big.state.table)
    await laptop.says("board")
    await small.says("fold")
    for device in (laptop, tablet):
        _, body = updates(hall, device)[-1]
        assert [line.split()[1] for line in body.splitlines()[:2]] == ["raises", "folds."]


async def test_news_is_not_kept_over_a_time_of_playing_by_iq(hall):
    people = button, *_ = in_order_of_play(await seated(hall, "poker sng 3max"))
    await button.says("raise 60")
    await button.commands("board")
    await to_act(people).says("fold")
    await button.says("board")
    await to_act(people).says("fold")
    assert ("wins" in button.read, "raises" in button.read) == (True, False)


async def test_whoever_goes_out_while_in_the_room_is_told_the_whole_hand(hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="7c 2d", ben="As Ad", cat="Ks Kd")
    people = ana, *_ = await seated(hall, "poker sng 3max")
    await ana.joins(ana.state.table)
    table = hall.hall.tables.own(ana.state.table)
    while table.live:
        [mover] = [person for person in people if table.seat_of(person.bare) in table.to_act]
        await mover.says("all in")
    state, body = updates(hall, ana)[-1]
    heard = "".join(body or "" for _, body in updates(hall, ana))
    assert (state.seat, "ana shares place 2" in body, heard.count("is all in.")) == (None, True, 3)


async def test_whoever_waits_for_the_big_blind_is_told_so_in_the_one_message_of_that_hand(hall):
    people = await seated(hall, "poker", "ana ben cat dan")
    while len(people[0].state.view["order"]) < 4:
        await play_hand(people)
        await hall.wait(PAUSE)
    [away] = [one for one in people if one.state.seat == one.state.view["order"][1]]
    for words in ("sit out", "back"):
        await away.says(words)
        await play_hand(people)
        await hall.wait(PAUSE)
    heard = len(away.bodies)
    await play_hand(people)
    assert ["waits for the big blind." in body for body in away.bodies[heard:]] == [True]


async def test_a_player_who_is_online_gets_every_state_after_their_device_has_gone(hall):
    button, _, big = in_order_of_play(await seated(hall, "poker sng 3max"))
    await hall.person(big.bare.partition("@")[0], "laptop")
    await big.log("logout")
    hall.sent.clear()
    await button.says("call")
    [sent] = [stanza for stanza in hall.sent if stanza.get("to") == big.bare]
    assert (read_state(sent).seq, sent.find("body")) == (button.state.seq, None)


async def test_a_state_with_no_body_stays_in_the_players_conversation_and_is_not_stored_for_one_who_is_away(hall):
    button, _, big = in_order_of_play(await seated(hall, "poker sng 3max"))
    await big.log("logout")
    sent = len(big.stanzas)
    await button.says("call")
    assert (button.stanzas[-1].get("from"), button.stanzas[-1].find("body"), len(big.stanzas)) == (DESK, None, sent)


async def test_whoever_sits_out_hears_nothing_until_their_own_commands_are_answered(hall):
    people = await three_handed(hall)
    slow = to_act(people)
    await hall.wait(TURN + BANK)
    assert "ran out of time, and sits out." in slow.read
    await play_hand(people)
    heard = len(slow.bodies)
    for _ in range(2):
        await hall.wait(PAUSE)
        await play_hand(people)
    await hall.wait(PAUSE)
    assert len(slow.bodies) == heard
    assert "is back" in (answer := await slow.says("back"))
    assert "folds" not in answer
    assert "leaves with" in await slow.says("stand")


@pytest.mark.parametrize("style", ["quiet", "full"])
async def test_a_turn_that_is_played_ahead_is_not_announced(hall, style):
    waiting, mover = sorted(await hall.pair("poker"), key=lambda player: player.state.my_turn)
    await waiting.says(f"style {style}")
    await waiting.says("check/fold")
    assert '"check/fold" will be played on your turn.' in await waiting.says("board")
    heard = len(waiting.bodies)
    await mover.says("raise 10")
    await hall.wait(0)
    [told] = waiting.bodies[heard:]
    assert [line.split()[1] for line in told.splitlines()[:2]] == ["raises", "folds."]


async def test_two_seats_are_quiet_only_by_choice_and_offers_are_still_told(hall):
    ana, ben = await hall.pair()
    await ana.says("style quiet")
    assert (await ana.says("e4"), "e5" in await ben.says("e5"), "e5" in ana.read) == ("", True, True)
    await ana.says("Nf3")
    await ben.says("draw")
    assert "offers a draw" in ana.read
