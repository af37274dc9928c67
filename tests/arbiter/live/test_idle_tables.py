"""An idle correspondence game leaves memory, and nobody can tell."""

import asyncio
import gc
import weakref

import pytest
from sqlalchemy import update
from sqlalchemy.exc import OperationalError

from arbiter.hall import lifecycle
from arbiter.hall.presence import ROUNDS
from arbiter.inbound import work_budget
from arbiter.live.idle_tables import LEAD_SECONDS, QUIET_SECONDS, IdleTables
from arbiter.store.tables import StoredTable
from components.runtime import metrics
from components.runtime.db.schema import actions, tables
from components.runtime.xmpp import login_notes, room_notes
from tablehall import Refusal
from tablehall.seconds import DAY
from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.hall.test_reloading import chat, lose
from tests.arbiter.idling import days_pass, idle, idle_game, quiet_spell, sweep
from tests.arbiter.live.test_recaps import bounce
from tests.arbiter.stage import ADMIN, LOGIN, Person, play, staged
from tests.arbiter.tournaments.evening import started

GAME = "chess 3 days white"


async def a_slow_week(hall):
    """Returns all that each person reads, and how many steps began with an idle table."""
    hall.hall.lease.serial = 0  # So the tables have the same ids each time.
    ana, ben = await hall.pair(f"{GAME} rated")
    _, cat = await hall.pair(GAME, ("ana", "cat"))
    dan, admin, laptop = await hall.person("dan"), await hall.person(ADMIN), Person(hall, f"{ana.bare}/laptop")
    first, second = ben.state.table, cat.state.table
    steps = [
        *(lambda words=words: ana.says(words) for words in ("ben e4", "d4", "yes", "games", "my status", "cat d4")),
        *(lambda words=words: ben.says(words) for words in ("style quiet", "Ke5", "e5", "draw", "say Hello", "help")),
        *(lambda words=words: ana.says(words) for words in ("seeks", "decline", "board ben", "Nf3", "style letters")),
        *(lambda words=words: dan.says(words) for words in ("tables", "who", "watch cat", f"board {second}")),
        lambda: dan.says(f"sit {first}"),
        lambda: cat.log("logout"),
        lambda: ben.says("takeback"),
        lambda: laptop.log("login"),
        lambda: ana.log("logout"),
        lambda: laptop.says("accept"),
        lambda: cat.log("login"),
        lambda: cat.says(f"erase me {cat.bare}"),
        lambda: admin.says("announce We restart at noon."),
        lambda: admin.says("drain"),
        lambda: admin.says(f"ban {cat.bare}"),
        lambda: admin.says(f"abort table {second}"),
        lambda: days_pass(hall, 3 * DAY),
        lambda: ben.says("my status"),
    ]
    begun_idle = 0
    for step in steps:
        await quiet_spell(hall)
        begun_idle += bool(idle(hall))
        await step()
    assert (ben.state.view["outcome"]["reason"], len(ben.notices("warning"))) == ("timeout", 1)
    return [person.bodies for person in (ana, laptop, ben, cat, dan, admin)], begun_idle


@pytest.mark.parametrize(
    "make_hall", [staged, pytest.param(troupe, marks=pytest.mark.slow)], ids=["one arbiter", "shards"]
)
async def test_people_read_the_same_whether_or_not_their_tables_leave_memory_between_all_steps(
    make_hall, tmp_path, monkeypatch, caplog
):
    async with make_hall(f"sqlite:///{tmp_path / 'idle.db'}") as hall:
        read, begun_idle = await a_slow_week(hall)
    monkeypatch.setattr(IdleTables, "_is_idle", lambda *_: False)
    async with make_hall(f"sqlite:///{tmp_path / 'awake.db'}") as hall:
        assert await a_slow_week(hall) == (read, 0)
    assert begun_idle >= 30
    assert "Traceback" not in caplog.text


async def test_an_idle_table_is_freed_and_still_counts_as_open(strict_hall, monkeypatch):
    monkeypatch.setattr("arbiter.lobby.seating.MOST_TABLES", 1)
    ana, _ = await strict_hall.pair(GAME)
    table = weakref.ref(strict_hall.hall.tables.own(ana.state.table))
    await quiet_spell(strict_hall)
    gc.collect()
    levels = strict_hall.arbiter.levels()
    assert (table(), levels[metrics.TABLES], levels[metrics.TABLES_IN_MEMORY]) == (None, 1, 0)
    assert not strict_hall.hall.stencils._by_table
    with pytest.raises(Refusal, match="which is the most"):
        strict_hall.hall.seating.check(ana.bare, strict_hall.hall.tables.get(ana.state.table).terms)


async def test_a_restart_replays_no_idle_table_but_each_that_has_been_loaded_since(hall, monkeypatch):
    ana, ben = await idle_game(hall)
    cat, dan = await hall.pair(GAME, ("cat", "dan"))
    eve, _ = await hall.pair(GAME, ("eve", "fay"))
    await quiet_spell(hall)
    await cat.says("d4")
    listed = (await ben.commands("tables")).data
    await quiet_spell(hall)
    await dan.says("d5")
    replayed, restore = [], StoredTable.restore
    monkeypatch.setattr(StoredTable, "restore", lambda stored: replayed.append(stored.id) or restore(stored))
    await hall.crash(down=7 * DAY)
    assert (replayed, idle(hall)) == ([cat.state.table], {ana.state.table, eve.state.table})
    assert (await (await hall.person("gus")).commands("tables")).data == listed
    await ana.says("Nf3")
    assert (ben.state.view["last"], ben.state.my_turn) == ("g1f3", True)


async def test_with_nobody_online_the_reminder_and_the_flag_come_on_time_in_hall_time(hall):
    ana, ben = await hall.pair(GAME)
    await play(ana, ben, "e4 e5")
    flag = hall.hall.time.now() + 3 * DAY
    for person in ana, ben:
        await person.log("logout")
    await quiet_spell(hall)
    await hall.crash(down=7 * DAY)
    for moment, happened in (flag - 0.75 * DAY, lambda: ana.notices("warning")), (flag, lambda: "won" in ben.read):
        await quiet_spell(hall)
        await days_pass(hall, moment - LEAD_SECONDS - 1 - hall.hall.time.now())
        assert idle(hall)
        await days_pass(hall, LEAD_SECONDS)
        assert not happened()
        await hall.wait(1.1)
        assert happened()


async def test_a_table_stays_while_anyone_follows_it_or_cannot_wait_for_it(hall):
    games = [await hall.pair(GAME, (f"white{number}", f"black{number}")) for number in range(6)]
    (watched, _), (on_a_page, _), (busy, _), (looked_at, _), (mover, missing), (left_alone, _) = games
    ids = [white.state.table for white, _ in games]
    await (spectator := await hall.person("spectator")).joins(watched.state.table)
    await on_a_page.acts("e4")
    live = await hall.pair("chess 60+0 white", (busy.bare, "rival"))
    await play(*live, "e4 e5")
    await missing.log("logout")
    await mover.says("e4")
    await bounce(hall, missing.stanzas[-1])
    await hall.pair(GAME, [guest.bare for guest in await hall.guests(2)])
    await quiet_spell(hall)
    assert idle(hall) == {looked_at.state.table, left_alone.state.table}
    await spectator.looks_at(looked_at.state.jid)
    await sweep(hall)
    assert idle(hall) == {left_alone.state.table}
    await hall.note(room_notes.Left(room=watched.state.table, jid=spectator.jid))
    await on_a_page.log("logout")
    await live[1].says("resign")
    await missing.log("login")
    await quiet_spell(hall)
    assert idle(hall) == {*ids}


async def test_whoever_joins_the_room_or_asks_for_the_state_sees_the_game(hall):
    ana, _ = await idle_game(hall)
    cat = await hall.person("cat")
    for asker in ana, cat:
        assert (await asker.looks_at(ana.state.jid)).view["last"] == "e7e5"
        await quiet_spell(hall)
        assert idle(hall)
    await cat.joins(ana.state.table)
    assert "e5" in hall.notes(room_notes.Update)[-1].parts[0].body


async def test_a_player_is_not_charged_for_joining_the_room_of_their_own_idle_table(strict_hall, monkeypatch):
    ana, _ = await idle_game(strict_hall)
    cat = await strict_hall.person("cat")
    monkeypatch.setattr(work_budget, "price", lambda _: 2 * work_budget.JOINT_MILLISECONDS)
    await cat.joins("k3x9pq7")  # That uses up what their server may spend on loading.
    for person in cat, ana:
        await person.joins(ana.state.table)
    assert [denial.for_now for denial in strict_hall.notes(room_notes.Deny)] == [False, True]
    assert [admission.jid for admission in strict_hall.notes(room_notes.Admit)] == [ana.jid]


async def test_a_logout_that_was_put_off_reaches_a_table_that_has_fallen_idle_meanwhile(strict_hall):
    ana, _ = await strict_hall.pair(GAME)
    await strict_hall.wait(1)
    await sweep(strict_hall)
    await strict_hall.wait(QUIET_SECONDS)
    for _ in range(ROUNDS.count):
        await (await strict_hall.person("ana", "laptop")).log("logout")
    await ana.log("logout")
    await sweep(strict_hall)
    assert idle(strict_hall)
    await strict_hall.wait(ROUNDS.seconds)
    player = strict_hall.hall.tables.get(ana.state.table).player(0)
    assert (player.contact.jid, player.gone_since is not None) == (ana.bare, True)


async def test_words_that_bounce_late_are_sent_again(any_hall):
    ana, _ = await idle_game(any_hall)
    await bounce(any_hall, ana.stanzas[-1])
    assert (ana.stanzas[-1].get("to"), "e5" in ana.read) == (ana.bare, True)


async def test_after_a_restart_only_the_tables_of_those_who_have_come_or_gone_are_loaded(hall):
    games = [await hall.pair(GAME, (f"white{number}", f"black{number}")) for number in range(3)]
    (stayed, _), (gone, _), (back, _) = games
    await back.log("logout")
    await quiet_spell(hall)
    await hall.crash()
    online = [person.jid for game in games for person in game if person is not gone]
    await hall.note(login_notes.Online(jids=online, first=True), LOGIN)
    await hall.note(login_notes.SnapshotEnd(), LOGIN)
    is_away = [hall.hall.tables.get(one.state.table).player(0).gone_since is not None for one in (stayed, gone, back)]
    assert (idle(hall), is_away) == ({stayed.state.table}, [False, True, False])


async def test_calls_that_race_for_an_idle_table_meet_at_one_table(any_hall):
    ana, ben = await idle_game(any_hall)
    cat = await any_hall.person("cat")
    for person, words in (ana, "Nf3"), (cat, f"board {ana.state.table}"), (ben, "resign"), (ana, "Nc3"):
        any_hall.receive(chat(person, words))
    await any_hall.settle()
    record = await cat.says(f"board {ana.state.table}")
    assert "won by resignation" in record
    seqs = [state.seq for state in ben.states]
    assert seqs == [*range(1, len(seqs) + 1)]
    assert (ana.state.seq, ana.state.status) == (ben.state.seq, "finished")


async def test_a_table_stays_while_a_call_of_one_of_its_players_waits(hall):
    ana, ben = await hall.pair(GAME)
    await play(ana, ben, "e4 e5 draw")
    await hall.wait(1)
    await sweep(hall)
    await hall.wait(QUIET_SECONDS)
    hall.receive(chat(ben, "accept"))
    await sweep(hall)
    assert ana.state.status == "finished"


@pytest.mark.parametrize("failing", ["commit", "read"])
async def test_a_failure_during_a_load_loses_only_the_request(hall, monkeypatch, failing):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    ana, ben = await idle_game(hall)
    cat = await hall.person("cat")
    await cat.says("chips")
    if failing == "commit":
        await lose(hall, chat(cat, "style letters"), just_before=chat(ana, "Nf3"))
    else:
        hall.hall.loader._read_own = fail
        hall.receive(chat(ana, "Nf3"))
        await asyncio.wait(hall.arbiter._tasks)
        del hall.hall.loader._read_own
    await hall.settle()
    assert ("cannot store" in ana.read, idle(hall)) == (True, {ana.state.table})
    await ana.says("d4")
    assert (ben.state.view["last"], ben.state.seq) == ("d2d4", 4)


def fail(*_):
    raise OperationalError("", None, Exception("the disk has gone"))


async def test_an_idle_table_that_cannot_be_read_or_replayed_is_frozen_and_holds_up_nothing_else(hall):
    ana, _ = await idle_game(hall)
    cat, _ = await hall.pair(GAME, ("cat", "dan"))
    await quiet_spell(hall)
    await hall.database.run(lambda db: db.execute(update(actions).values(action="a1a8")))
    await hall.database.run(
        lambda db: db.execute(update(tables).where(tables.c.id == cat.state.table).values(terms={}))
    )
    await hall.crash()
    for person in ana, cat:
        assert "chips" in await person.says("my status")
        assert "frozen" in await person.says(f"board {person.state.table}")


async def test_a_league_is_scored_from_its_idle_tables(hall):
    evening = await started(hall, "round-robin chess 3 days")
    await quiet_spell(hall)
    assert len(idle(hall)) == 6
    await days_pass(hall, 3 * DAY)
    assert sum((await evening.points()).values()) == 6
    assert all(player.notices("tournament-ended") for player in evening.players)
