"""What is said and what is kept when a commit or a game fails."""

import asyncio
import threading
import time

import pytest
from sqlalchemy import delete, func, insert, select, text, update

from arbiter.hall import lifecycle
from arbiter.live.loader import MOST_FAULTS
from arbiter.store.journal import HUNG_SECONDS
from arbiter.store.ownership import RETURN_SECONDS
from components.runtime.db.schema import actions, heartbeats
from components.runtime.xmpp import notes
from games.chess import Chess
from tablehall import Refusal
from tablehall.wire.protocol import NS
from tests.arbiter.card_room import audit, seated, to_act, wallet
from tests.arbiter.stage import ADMIN, play, staged


async def test_nothing_is_said_before_it_is_committed(hall):
    ana, _ = await hall.pair()
    before = len(hall.sent)
    hall.receive(f"<iq from='{ana.jid}' to='{ana.state.jid}' type='set' id='1'><act xmlns='{NS}'>e4</act></iq>")
    assert len(hall.sent) == before
    await hall.settle()
    assert [stanza.get("type") for stanza in hall.sent[before : before + 3]] == ["chat", "chat", "result"]
    assert await hall.database.run(lambda db: db.scalar(select(func.count()).select_from(actions))) == 1


async def test_a_failed_commit_is_refused_and_leaves_no_trace(database_url, monkeypatch):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    async with staged(database_url) as hall:
        ana, ben = await hall.pair()
        await hall.database.run(lambda db: db.execute(text("CREATE UNIQUE INDEX one ON actions (table_id)")))
        await ana.acts("e4")
        with pytest.raises(Refusal) as refusal:
            await ben.acts("e5")
        assert refusal.value.condition == "unavailable"
        assert max(state.seq for state in ana.states) == 2
        await hall.database.run(lambda db: db.execute(text("DROP INDEX one")))
        await ben.acts("c5")
        assert (ana.state.seq, ana.state.view["last"]) == (3, "c7c5")


async def test_a_commit_that_hangs_stops_the_clocks_and_its_move_is_played_once(hall, monkeypatch):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    ana, ben = await hall.pair("chess 0.05+0 white")
    await play(ana, ben, "e4 e5")
    before, back = ana.state, threading.Event()
    hall.database.run(lambda _: back.wait(20))
    act = f"<act xmlns='{NS}' seq='{before.seq}'>Nf3</act>"
    hall.receive(f"<iq from='{ana.jid}' to='{before.jid}' type='set' id='1'>{act}</iq>")
    await asyncio.sleep(0)
    for _ in range(HUNG_SECONDS):  # Longer than Ben's clock.
        hall.seconds += 1
        hall.hall.time.ring_due()
        hall.hall.journal.tick()
    assert ana.stanzas[-1].get("type") == "error"
    hall.seconds += 600
    back.set()
    await hall.settle()
    await ana.acts("Nf3", before.seq)
    assert (ben.state.seq, ben.state.my_turn, ben.state.view["clocks"]) == (before.seq + 1, True, [3000, 3000])


@pytest.mark.parametrize(
    ("game", "moves"), [("chess 5+3", ["e4", "draw", "e5"]), ("poker", ["call", "check", "bet 4"])]
)
async def test_a_restart_gives_the_same_state(database_url, game, moves):
    async with staged(database_url) as hall:
        ana, ben = await hall.pair(game)
        for words in moves:
            await hall.wait(2)
            await (ana if ana.state.my_turn else ben).says(words)
            before = ana.state, ben.state
            await hall.crash()
            assert (ana.state, ben.state) == before
            assert ana.state is not before[0]


async def test_an_exception_in_a_game_undoes_that_action_and_touches_no_other_table(hall, monkeypatch):
    (ana, ben), (cat, dan) = await hall.pair(), await hall.pair(names=("cat", "dan"))
    position = type(hall.hall.tables.get(ana.state.table).play.position)
    apply = position.apply

    def faulty(self, seat, action):
        apply(self, seat, action)
        if action == "h2h4":
            raise RuntimeError("a bug in the rules")

    monkeypatch.setattr(position, "apply", faulty)
    assert "nothing has changed" in await ana.says("h4")
    await play(cat, dan, "e4 e5")
    await play(ana, ben, "d4 d5")
    assert (cat.state.seq, ana.state.seq) == (3, 3)
    assert ana.state.view["fen"].startswith("rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/")


async def test_a_table_that_does_not_replay_is_frozen_and_the_rest_go_on(hall, caplog):
    (ana, ben), (cat, dan) = await hall.pair(), await hall.pair(names=("cat", "dan"))
    await play(ana, ben, "e4")
    await hall.database.run(lambda db: db.execute(update(actions).values(action="nonsense")))
    await hall.crash()
    with pytest.raises(Refusal, match="frozen"):
        await ben.acts("e5")
    assert f"Table {ana.state.table} does not replay" in caplog.text
    await play(cat, dan, "e4 e5")
    assert cat.state.seq == 3


async def test_a_game_stored_under_newer_rules_is_not_replayed(hall, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(Chess, "rules", Chess.rules + 1)
        ana, _ = await hall.pair()
    await hall.crash()
    with pytest.raises(Refusal, match="frozen"):
        await ana.acts("e4")


@pytest.mark.parametrize("game", ["poker", "poker sng heads-up"])
async def test_a_frozen_table_can_be_called_off_and_its_chips_go_back(hall, game):
    people = await seated(hall, game, "ana ben")
    await to_act(people).says("call")
    seq = people[0].state.seq
    await hall.database.run(lambda db: db.execute(update(actions).values(action="nonsense")))
    await hall.crash()
    await (await hall.person(ADMIN)).says(f"abort table {people[0].state.table}")
    assert [(one.state.status, one.state.seq) for one in people] == [("finished", seq + 1)] * 2
    assert ([await wallet(one) for one in people], await audit(hall)) == ([10_000, 10_000], [])


async def test_a_game_that_refuses_its_own_timeout_is_frozen_and_its_players_are_told(hall, monkeypatch):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")

    def refuse(self, seat):
        raise Refusal("illegal", "No.")

    monkeypatch.setattr(type(hall.hall.tables.get(ana.state.table).play.position), "timeout", refuse)
    for _ in range(MOST_FAULTS):
        await hall.wait(61)
    assert "frozen" in ben.read


async def test_when_rooms_falls_silent_its_players_are_reached_directly_and_the_clocks_wait(hall):
    async def rooms_beats(at):
        def beat(db):
            db.execute(delete(heartbeats))
            db.execute(insert(heartbeats).values(component="rooms", beat_at=at, figures=""))

        await hall.database.run(beat)
        await hall.arbiter.hall.failover.look()
        await hall.settle()

    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    await ana.joins(ana.state.table)
    await rooms_beats(time.time())
    hall.sent.clear()
    await rooms_beats(0)
    assert (ana.bodies[0], ben.stanzas) == ("The room is away just now. Play on in this chat.", [])
    await hall.wait(RETURN_SECONDS)
    await play(ana, ben, "d4")
    assert ana.state.view["clocks"] == [60_000, 60_000]
    await rooms_beats(time.time())
    assert len(hall.notes(notes.Hello)) == 1
