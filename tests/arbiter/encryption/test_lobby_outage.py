"""Only the lobby can encrypt. So while it is away, a table that waits for an encrypted player gets its time back."""

import pytest

from arbiter.live.relay_probe import LEAD_SECONDS
from arbiter.store.lease import LEASE_SECONDS
from arbiter.store.ownership import RETURN_SECONDS
from components.runtime.xmpp import room_notes
from tests.arbiter.card_room import BANK, PAUSE, TURN, audit, first_button, seated
from tests.arbiter.cluster.troupe import SHARDS, other, owner, troupe
from tests.arbiter.encrypting import encrypting
from tests.arbiter.encryption.games import encrypted_game, moves
from tests.arbiter.idling import days_pass, idle, quiet_spell
from tests.arbiter.stage import ARBITER, play

HOUR, DAY = 3600, 86400


@pytest.fixture
async def hall(tmp_path):
    async with troupe(f"sqlite:///{tmp_path / 'hall.db'}") as stage:
        stage.hall.arbiters.keeper_for = lambda _: SHARDS[0]
        yield stage


async def passes(hall, *spells):
    for seconds in spells:
        await hall.wait(seconds)


async def clocks(person):
    return [reading / 1000 for reading in (await person.looks_at(person.state.jid)).view["clocks"]]


async def enters_room(hall, person, table):
    await hall.from_rooms(SHARDS[0], room_notes.Knock(room=table, jid=person.jid))


async def with_40_seconds_left(hall):
    """Ana is to move."""
    ana, ben = await encrypted_game(hall, "chess 1+0")
    await play(ana, ben, "e4 e5")
    await hall.wait(20)
    return ana, ben


async def test_her_clock_waits_for_the_lobby_and_no_other_on_her_shard_does(hall):
    ana, ben = await with_40_seconds_left(hall)
    cat, dan = await hall.pair("chess 1+0 white", ("cat", "dan"))
    await play(cat, dan, "d4 d5")
    await hall.freeze(ARBITER)
    await passes(hall, RETURN_SECONDS, 1, 2, 3, 60, HOUR)
    assert (ben.state.status, dan.state.view["result"]) == ("playing", "0-1")
    assert [notice.data for notice in ben.notices("clock-stopped")] == [{"table": ben.state.table, "seat": 0}]
    assert "Your clock waits" in ana.in_the_clear[0]
    await hall.launch(ARBITER)
    assert "your turn" in ana.read.lower()
    assert await clocks(ben) == [42 + RETURN_SECONDS, 60]  # Of the 5 s that are given for noticing, it took 3.
    await passes(hall, 46, 2)
    assert ben.state.view["result"] == "0-1"


async def test_her_opponents_clock_runs_and_hers_waits_from_the_start_of_her_turn(hall):
    ana, ben = await with_40_seconds_left(hall)
    await ana.says("Nf3")
    await hall.wait(10)
    await hall.freeze(ARBITER, seconds=5)
    await hall.wait(RETURN_SECONDS + 10)
    await ben.says("Nc6", to=ben.state.jid)
    await hall.wait(HOUR)
    assert await clocks(ben) == [40, 40]
    await hall.launch(ARBITER)
    await ana.says("Bb5")
    assert await clocks(ben) == [40, 40]


async def test_the_wait_for_her_first_move_outlasts_the_lobby(hall):
    ana, ben = await encrypting(hall, "ana"), await hall.person("ben")
    await ana.says("help")
    await ana.commands(f"challenge {ben.bare} chess 1+0 white")  # So the table cannot know where she will move.
    await ben.says("accept")
    await hall.freeze(ARBITER)
    await passes(hall, RETURN_SECONDS, HOUR)
    await hall.launch(ARBITER)
    await ana.says("e4")
    assert await moves(hall) == "e2e4"


@pytest.mark.parametrize("is_adopted", [False, True], ids=["restarted", "adopted"])
async def test_her_clock_waits_on_when_her_shard_fails_too(hall, is_adopted):
    ana, ben = await with_40_seconds_left(hall)
    await hall.freeze(ARBITER)
    await passes(hall, RETURN_SECONDS, HOUR)
    if is_adopted:
        await hall.freeze(SHARDS[0])
    else:
        await hall.freeze(SHARDS[1])
        await hall.freeze(SHARDS[0])
        await hall.launch(SHARDS[0])
    await passes(hall, 0, RETURN_SECONDS, HOUR)
    await hall.launch(ARBITER)
    assert (owner(ben), "your turn" in ana.read.lower()) == (other(SHARDS[0]) if is_adopted else SHARDS[0], True)
    await hall.wait(30)
    await ana.says("Nf3")
    assert await moves(hall) == "e2e4 e7e5 g1f3"
    assert 10 <= (await clocks(ben))[0] <= 30


@pytest.mark.parametrize("way", ["chat", "room", "iq"])
async def test_a_hand_of_poker_waits_for_her_wherever_she_acts_and_other_tables_play_on(hall, monkeypatch, way):
    first_button(monkeypatch, 0)
    ana, ben = await encrypting(hall, "ana"), await hall.person("ben")
    await ana.says("help")
    await (ana.commands if way == "iq" else ana.says)("seek poker")
    await ben.says("seek poker")
    if way == "room":
        await enters_room(hall, ana, ben.state.table)
    if ben.state.my_turn:
        await ben.says("call")
    others, before = await seated(hall, "poker 5/10", "cat dan"), ben.state.seq
    await hall.freeze(ARBITER)
    await passes(hall, RETURN_SECONDS, TURN + BANK, PAUSE, HOUR)
    assert (ben.state.seq, others[0].state.view["outcome"] is None) == (before, False)
    read = len(ana.bodies)
    await hall.launch(ARBITER)
    assert "your turn" in "".join(ana.bodies[read:]).lower()
    await hall.wait(TURN)
    await ana.says("fold")
    assert (ben.state.seq, await audit(hall)) == (before + 1, [])


async def test_a_correspondence_game_that_was_idle_gets_the_whole_outage_back(hall):
    ana, ben = await encrypted_game(hall, "chess 3 days")
    await play(ana, ben, "e4 e5")
    await hall.wait(1)
    await quiet_spell(hall)
    await quiet_spell(hall)
    assert idle(hall)
    await hall.freeze(ARBITER)
    await days_pass(hall, DAY)
    await hall.launch(ARBITER)
    assert 3 * DAY - HOUR < (await clocks(ben))[0] < 3 * DAY


@pytest.mark.parametrize("way", ["in the clear", "by iq", "in the room"])
async def test_her_clock_runs_once_she_can_play_chess_without_the_lobby(hall, way):
    ana, ben = await with_40_seconds_left(hall)
    await hall.freeze(ARBITER)
    await passes(hall, RETURN_SECONDS, HOUR)
    if way == "in the clear":
        await ana.says_in_the_clear("board", ben.state.jid)
    elif way == "by iq":
        await ana.commands("Nf3", ben.state.jid)
        await ben.says("Nc6", to=ben.state.jid)
    else:
        await enters_room(hall, ana, ben.state.table)
    await hall.wait(60)
    assert ben.state.view["result"] == "0-1"


@pytest.mark.parametrize(("answers", "status"), [(True, "finished"), (False, "playing")])
async def test_her_flag_falls_on_time_if_the_lobby_answers_though_she_is_in_the_room(hall, answers, status):
    ana, ben = await with_40_seconds_left(hall)
    await enters_room(hall, ana, ben.state.table)
    if not answers:
        hall.arbiter.receive = lambda stanza: None
    await hall.wait(40 - LEAD_SECONDS)
    await hall.feed(f"<iq type='result' id='pong' from='rooms1.hall.example' to='{SHARDS[0]}'/>")
    await hall.wait(LEAD_SECONDS if answers else LEASE_SECONDS)
    assert (ben.state.status, ben.notices("clock-stopped")) == (status, [])
