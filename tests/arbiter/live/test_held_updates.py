"""With `reply='state'`, the result of an `act` holds the new state, and that device is sent no message for it."""

from dataclasses import replace

import pytest
from sqlalchemy import text

from arbiter.hall import lifecycle
from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tablehall.wire.protocol import NS, read_notice, read_state
from tablehall.wire.xml import element
from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.stage import ARBITER, DESK


async def acts(person, words, at, to=None, **attributes):
    """The payload of the result, and the states that have come in messages meanwhile."""
    before = len(person.stanzas)
    act = element("act", words, xmlns=NS, **{"seq": at.seq, "reply": "state"} | attributes)
    result = await person.asks(act, to or at.jid)
    assert len(result) <= 1
    messages = [read_state(stanza) for stanza in person.stanzas[before:] if stanza.tag == "message"]
    return read_state(result) or read_notice(result), [*filter(None, messages)]


async def test_the_mover_is_answered_with_the_state_and_the_opponent_is_sent_it(hall):
    ana, ben = await hall.pair()
    for mover, other, move in [(ana, ben, "e4"), (ben, ana, "e5"), (ana, ben, "Nf3"), (ben, ana, "resign")]:
        state, messages = await acts(mover, move, before := mover.state)
        assert (state.seq, state.seat, messages) == (before.seq + 1, before.seat, [])
        assert other.state == replace(state, seat=1 - state.seat)
    assert state.status == "finished"


async def test_details_are_there_when_asked_for(hall):
    ana, ben = await hall.pair()
    for mover, move in (ana, "e4"), (ben, "e5"), (ana, "Nf3"):
        state, messages = await acts(mover, move, mover.state, details="true")
        assert (state.view["hall"]["free"], messages) == (False, [])


@pytest.mark.parametrize("to", [None, DESK])
async def test_a_repeat_gets_the_current_state(hall, to):
    ana, ben = await hall.pair()
    await acts(ana, "e4", first := ana.state, to)
    await ben.acts("e5")
    state, messages = await acts(ana, "e4", first, to)
    assert (state.seq, state.seat, messages) == (first.seq + 2, 0, [])


async def test_a_refusal_and_another_kind_of_reply_are_as_without_it(hall):
    ana, _ = await hall.pair()
    with pytest.raises(Refusal):
        await acts(ana, "e5", ana.state)
    answer, [state] = await acts(ana, "e4", ana.state, reply="other")
    assert (answer, state.my_turn) == (None, False)
    assert not hall.hall.held_updates.askers


async def test_in_a_room_only_that_device_is_left_out(hall):
    ana, _ = await hall.pair()
    laptop, sam = await hall.person("ana", "laptop"), await hall.person("sam")
    for person in ana, laptop, sam:
        await person.joins(ana.state.table)
    state, messages = await acts(ana, "e4", ana.state)
    parts = {tuple(part.to or ()): part for part in hall.notes(room_notes.Update)[-1].parts}
    assert (state.seat, messages) == (0, [])
    assert (parts[ana.jid,].state, parts[ana.jid,].body) == (None, None)
    assert parts[laptop.jid,].state.seq == parts[()].state.seq == state.seq


async def test_at_poker_it_has_the_seats_cards_and_a_notice_stays_the_answer(hall):
    players = await hall.pair("poker holdem")
    waiter, mover = sorted(players, key=lambda one: one.state.my_turn)
    notice, _ = await acts(waiter, "check/fold", waiter.state)
    assert notice.kind == "ahead"
    state, messages = await acts(mover, "call", before := mover.state)
    assert (state.seq, state.view["hole"]) == (before.seq + 1, before.view["hole"])
    assert all(later.seq > state.seq for later in messages)


async def test_an_update_whose_command_answers_with_a_notice_comes_as_a_message(hall, monkeypatch):
    ana, _ = await hall.pair()
    act, notice = hall.hall.actions.act, await ana.commands("rules")
    monkeypatch.setattr(hall.hall.actions, "act", lambda *arguments: act(*arguments) or notice)
    answer, [state] = await acts(ana, "e4", before := ana.state)
    assert (answer.kind, state.seq) == ("rules", before.seq + 1)


async def test_a_state_that_is_not_stored_is_not_told(hall, monkeypatch):
    ana, _ = await hall.pair()
    before = ana.state
    with monkeypatch.context() as patch:
        patch.setattr(hall.hall.view_budget, "charge_change", lambda *_: 1 / 0)
        with pytest.raises(Refusal) as refused:
            await acts(ana, "e4", before)
    assert refused.value.condition == "unavailable"
    assert {state.seq for state in ana.states} == {before.seq}


async def test_a_failed_commit_of_a_programs_move_is_refused_and_its_state_is_not_told(hall, monkeypatch):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    ana, ben = await hall.pair()
    await acts(ana, "e4", ana.state)
    await acts(ben, "e5", ben.state)
    await hall.database.run(lambda db: db.execute(text("CREATE UNIQUE INDEX one ON actions (table_id, seat)")))
    with pytest.raises(Refusal) as refused:
        await acts(ana, "d4", before := ana.state)
    assert refused.value.condition == "unavailable"
    assert max(state.seq for state in ana.states + ben.states) == before.seq


async def test_it_comes_back_through_the_lobby_from_a_shard(tmp_path):
    async with troupe(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        ana, ben = await hall.pair()
        first = ana.state
        for _ in "first", "repeat":
            state, messages = await acts(ana, "e4", first, f"{first.table}@{ARBITER}", details="true")
            assert (state.jid, state.seq, "hall" in state.view, messages) == (first.jid, first.seq + 1, True, [])
        state, messages = await acts(ben, "e5", ben.state)
        assert (state.seq, messages, ana.state.seq) == (first.seq + 2, [], first.seq + 2)
