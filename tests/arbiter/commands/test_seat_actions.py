"""Actions at a table, and those that must change nothing."""

import pytest

from tablehall import Refusal
from tablehall.wire.protocol import CHESSPARK, NS
from tests.arbiter.stage import ARBITER, DESK, play


async def test_a_game_is_typed_to_mate(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "f3 e5 g4 Qh4")
    assert ana.read.splitlines()[-1].startswith("Game over: ben won by checkmate. ")
    assert [state.seq for state in ben.states] == [1, 2, 3, 4, 5]
    assert (ben.state.status, ben.state.turn, ben.state.view["result"]) == ("finished", (), "0-1")


@pytest.mark.parametrize(
    ("mover", "words", "seq", "condition"),
    [(0, "e5", 3, "illegal"), (1, "d5", 3, "out-of-turn"), (0, "d4", 1, "stale"), (0, "d4", 9, "stale")],
)
async def test_a_refused_action_changes_nothing(hall, mover, words, seq, condition):
    pair = await hall.pair()
    await play(*pair, "e4 e5")
    with pytest.raises(Refusal) as refusal:
        await pair[mover].acts(words, seq)
    assert refusal.value.condition == condition
    assert (await pair[0].looks_at(pair[0].state.jid)).seq == 3


async def test_only_the_seated_may_act(hall):
    ana, _ = await hall.pair()
    with pytest.raises(Refusal, match="no seat"):
        await (await hall.person("ana@elsewhere.example")).commands("e4", ana.state.jid, 1)


async def test_a_repeated_iq_gets_the_first_answer_even_after_a_crash(hall):
    ana, ben = await hall.pair()
    await ana.acts("Nf3", 1)
    await ben.acts("Nf6", 2)
    await hall.crash()
    assert await ana.acts("Nf3", 1) is None
    assert ana.state.seq == 3


async def test_a_programs_update_is_the_state_that_it_could_ask_for_at_any_seat_and_device(hall):
    ana, ben = await hall.pair()
    odd = await hall.person("ana", "100%s")
    for mover, words in [(ana, "e4"), (ben, "e5"), (odd, "resign"), (odd, "rematch"), (ben, "accept"), (ben, "d4")]:
        await mover.commands(words, ben.state.jid)
        assert mover.state == await mover.looks_at(ben.state.jid)
    assert odd.state == await odd.looks_at(ben.state.jid)
    assert (ana.state.seq, odd.state.seat, odd.bodies) == (3, 1, [])


async def test_programs_at_one_table_get_only_their_own_cards(hall):
    pair = await hall.pair("poker")
    for words in ("call", "check"):
        await next(one for one in pair if one.state.my_turn).acts(words)
    assert [one.state for one in pair] == [await one.looks_at(one.state.jid) for one in pair]
    assert not {*pair[0].state.view["hole"]} & {*pair[1].state.view["hole"]}


async def test_a_repeated_message_is_not_a_second_action(hall):
    ana, ben = await hall.pair("poker")
    button, blind = (ana, ben) if ana.state.my_turn else (ben, ana)
    await button.says("call")
    await blind.says("check", id="again")
    assert blind.state.my_turn
    await blind.says("check", id="again")
    assert (blind.state.seq, blind.state.my_turn) == (3, True)


async def test_an_offer_does_not_make_the_opponents_move_stale(hall):
    ana, ben = await hall.pair()
    await ben.says("draw")
    assert 'ben offers a draw. Type "accept" or "decline".' in ana.read
    await ana.acts("e4", 1)
    assert "offer" not in ben.state.view
    assert "nothing to accept" in await ana.says("accept")


@pytest.mark.parametrize("answer", ["accept", "draw"])
async def test_a_draw_needs_both(hall, answer):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5 draw")
    assert "nothing to accept" in await ana.says("accept")
    await ben.says(answer)
    assert ana.state.view["result"] == "1/2-1/2"


async def test_a_finished_table_answers_for_its_state_after_a_restart(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5 resign")
    await hall.crash()
    assert await ben.looks_at(ben.state.jid) == ben.states[-2]


async def test_a_client_that_acts_by_iq_gets_no_bodies_until_it_types(hall):
    ana, ben = await hall.pair()
    before = len(ana.bodies)
    await ana.acts("e4")
    await ben.says("e5")
    assert len(ana.bodies) == before
    assert "ana played 2. Nf3" in await ana.says("Nf3")


async def test_board_moves_the_updates_to_the_device_and_address_that_asked(hall):
    ana, ben = await hall.pair()
    laptop = await hall.person("ben", "laptop")
    await laptop.says("board", to=ARBITER)
    await ana.says("e4")
    senders = {stanza.get("from") for stanza in laptop.stanzas if stanza.get("to") == laptop.jid and stanza.tag != "iq"}
    assert (ben.state.seq, laptop.state.seq, senders) == (1, 2, {ARBITER})


async def test_with_two_games_a_typed_move_goes_where_the_player_has_chosen(hall):
    ana, ben = await hall.pair()
    _, cat = await hall.pair(names=("ana", "cat"))
    await ana.says(f"board {ben.state.table}")
    assert f"Table {ben.state.table}" in await ana.says("e4")
    assert (ben.state.seq, cat.state.seq) == (2, 1)


async def test_poker_deals_on_and_closes_when_someone_stands(hall):
    ana, ben = await hall.pair("poker holdem 1/2")
    await (ana if ana.state.my_turn else ben).says("fold")
    await hall.wait(3)
    assert (ana.state.view["hand"], sum(ana.state.view["stacks"])) == (2, 397)
    await (ana if ana.state.my_turn else ben).says("stand")
    await hall.wait(0)
    assert (ana.state.status, ben.state.status, sum(ben.state.view["stacks"])) == ("finished", "finished", 400)


async def test_whoever_sits_down_in_mid_hand_sees_no_cards_until_dealt_in(hall):
    ana, ben, cat = [await hall.person(name) for name in ("ana", "ben", "cat")]
    await ana.says("open poker")
    for player in (ben, cat):
        await player.says(f"sit {ana.state.table}")
    assert (cat.state.seat, cat.state.view["hole"]) == (2, [])
    while not cat.state.view["hole"]:
        assert cat.state.view["hand"] < 4
        await (ana if ana.state.my_turn else ben).says("fold")
        await hall.wait(3)


async def test_forged_internal_stanzas_change_nothing(hall):
    ana, _ = await hall.pair()
    forged = f"<member-login xmlns='{CHESSPARK}' jid='ghost@example.net/x'/>"
    said = f'{{"kind":"said","room":"{ana.state.table}","jid":"{ana.jid}","id":"1","text":"resign"}}'
    for sender in ("eve@example.net/x", "login.hall.example/x", "lobby@rooms.hall.example/arbiter"):
        note = f"<note xmlns='urn:tablehall:internal' kind='said'>{said}</note>"
        await hall.feed(f"<message from='{sender}' to='{ARBITER}'>{forged}{note}</message>")
    assert "ghost@example.net" not in hall.hall.online
    assert ana.state.status == "playing"


@pytest.mark.parametrize(
    "payload", [f"<act xmlns='{NS}' seq='-1'>e4</act>", f"<act xmlns='{NS}'/>", "<x xmlns='y'/>", ""]
)
async def test_a_malformed_iq_gets_an_error(hall, payload):
    ana, _ = await hall.pair()
    with pytest.raises(Refusal):
        await ana.asks(payload, ana.state.jid)
    assert ana.state.seq == 1


async def test_errors_and_empty_messages_are_never_answered(hall):
    before = len(hall.sent)
    await hall.feed(f"<message from='a@b.example/c' to='{DESK}' type='error'><body>help</body></message>")
    await hall.feed(f"<message from='a@b.example/c' to='{DESK}' type='chat'><body> </body></message>")
    assert len(hall.sent) == before
