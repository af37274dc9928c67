"""The director plays a tournament through, whatever its players and the hall do on the way."""

import pytest
from sqlalchemy import func, select, update

from arbiter.live.changes import RECONNECTING_SECONDS
from arbiter.store.ownership import RETURN_SECONDS
from arbiter.table.play import FIRST_MOVE_SECONDS
from arbiter.tournaments import announcer, endings, pairing_tables, results
from arbiter.tournaments.director import IDLE_DAYS, SWEEP_SECONDS
from arbiter.tournaments.formats.knockout import Knockout
from components.runtime.db.schema import actions, entrants, tables
from tablehall import Refusal
from tests.arbiter.cluster.troupe import SHARDS, owner, troupe
from tests.arbiter.mishaps import Mishaps
from tests.arbiter.stage import ADMIN, ARBITER, DESK, play, staged
from tests.arbiter.tournaments.evening import entered, started

ROUND_ROBIN = "round-robin chess 5+3 break 0"


async def count_tables(hall):
    return await hall.database.run(lambda db: db.scalar(select(func.count()).select_from(tables)))


def kinds(person, kind, key):
    return [notice.data[key] for notice in person.notices(kind)]


async def test_everyone_is_told_of_each_game_is_seated_and_learns_their_place(any_hall):
    evening = await started(any_hall, ROUND_ROBIN, "ana ben cat@far.example")
    await evening.play_out()
    ana, ben, cat = evening.players
    assert await evening.points() == {"ana": 2, "ben": 1, "cat": 0}
    assert (await evening.standings())["status"] == "finished"
    assert sorted(kinds(ana, "paired", "opponent")) == [ben.bare, cat.bare]
    assert kinds(ana, "paired", "seat") == list({state.table: state.seat for state in ana.states}.values())
    assert [len(one.notices("bye")) for one in evening.players] == [1, 1, 1]
    assert [kinds(one, "tournament-ended", "rank") for one in evening.players] == [[1], [2], [3]]
    assert kinds(evening.organiser, "tournament-ended", "winners") == [[ana.bare]]
    assert {state.view["tournament"] for state in ana.states} == {evening.id}


async def test_each_database_keeps_a_tournament_through_a_restart_a_forfeit_and_an_abort(database_url):
    async with staged(database_url) as hall:
        await play(*await hall.pair(names=("eve", "fay")), "e4 resign")
        evening = await started(hall, ROUND_ROBIN, "ana ben cat")
        await (await hall.person(ADMIN)).commands(f"abort table {evening.tournament.undecided[0].table}")
        await hall.crash()
        await hall.wait(SWEEP_SECONDS)
        await evening.play_round()
        await evening.play_round()
        await evening.boards[0][0].says("e4")
        await hall.wait(FIRST_MOVE_SECONDS)
        games = [(one.first, one.result) for one in evening.tournament.pairings if one.second]
        assert games == [(2, "first"), (1, "first"), (3, "first-by-forfeit")]
        assert len((await evening.players[0].commands("my data")).data["pairings"]) == 3
        assert (await evening.players[0].commands("standings")).data["status"] == "finished"


async def test_a_finished_game_points_to_the_tournament_and_not_to_a_rematch(hall):
    evening = await started(hall, "round-robin chess 5+3")
    told = await evening.players[0].says("resign")
    assert f"standings {evening.id}" in told
    assert "rematch" not in told


async def test_a_plug_in_is_played_in_a_tournament_like_any_game(hall):
    evening = await started(hall, "knockout nim 3", "ana ben")
    [[first, second]] = evening.boards
    await first.says("take 3")
    assert [kinds(one, "tournament-ended", "rank") for one in (first, second)] == [[1], [2]]


async def test_a_game_for_one_is_played_by_two(hall):
    evening = await started(hall, "knockout blocks", "ana ben")
    await evening.play_out()
    assert kinds(evening.players[0], "tournament-ended", "rank") == [1]


async def test_a_swiss_takes_a_late_entrant_and_one_who_comes_back(hall):
    evening = await started(hall, "swiss 3 chess 5+3 break 10")
    dan, eve = evening.players[-1], await hall.person("eve")
    await eve.commands(f"join {evening.id}")
    evening.players.append(eve)
    assert (await dan.commands("withdraw")).data["may_return"]
    await evening.play_round()
    assert (await evening.points())["eve"] == 0.5
    await hall.wait(10)
    assert {one for board in evening.boards for one in board} == set(evening.players) - {dan}
    with pytest.raises(Refusal) as refused:
        await (await hall.person("fay")).commands(f"join {evening.id}")
    assert refused.value.condition == "illegal"
    await dan.says("join")
    await evening.play_round()
    await hall.wait(10)
    assert any(
        dan.bare == evening.tournament.entrants[n].jid for one in evening.tournament.pairings[-3:] for n in one.entrants
    )


async def test_the_best_rated_is_the_first_seed(hall):
    await hall.rated("dan", 2000)
    await hall.rated("cat", 1400)
    evening = await started(hall, "knockout chess 5+3")
    seeds = {one["jid"][:3]: one["seed"] for one in (await evening.standings())["players"]}
    assert seeds == {"dan": 1, "cat": 2, "ana": 3, "ben": 4}


async def test_a_break_gets_downtime_back_and_the_organiser_can_cut_it_short(hall):
    evening = await started(hall, "round-robin chess 5+3 break 60")
    await evening.play_round()
    await hall.crash(down=600)
    await hall.wait(59 - RETURN_SECONDS)
    assert evening.boards == []
    await hall.wait(1)
    await evening.play_round()
    await evening.organiser.says("start")
    assert (evening.tournament.round, len(evening.boards)) == (3, 2)
    assert kinds(evening.players[0], "break", "round") == [1, 2]


@pytest.mark.parametrize("lost", ["the word of the end", "what follows from the result", "the tables"])
async def test_after_a_crash_no_game_is_lost_or_paired_twice(hall, monkeypatch, lost):
    evening = await started(hall, ROUND_ROBIN)
    with monkeypatch.context() as patch:
        if lost == "the word of the end":
            patch.setattr(hall.hall.director, "_take_results", lambda: None)
        elif lost == "the tables":
            patch.setattr(pairing_tables.PairingTables, "open_due", lambda *_: None)
        else:
            patch.setattr(results.Results, "_learn", lambda *_: {})
        await evening.play_round()
    assert await count_tables(hall) == 2
    await hall.crash()
    await hall.wait(1)
    await evening.play_out()
    assert await evening.points() == {"ana": 3, "ben": 2, "cat": 1, "dan": 0}
    assert await count_tables(hall) == 6


async def test_games_that_end_on_shards_while_the_lobby_is_away_are_scored_by_its_standby(tmp_path):
    async with troupe(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        evening = await started(hall, "knockout chess 5+3 break 0")
        losers = [max(board, key=evening.players.index) for board in evening.boards]
        assert {owner(one) for one in losers} <= set(SHARDS)
        await hall.wait(1)
        await hall.freeze(ARBITER)
        for loser in losers:
            await loser.acts("resign")
        await hall.launch(ARBITER)
        await hall.wait(1)
        assert [set(board) for board in evening.boards] == [set(evening.players[:2])]
        assert await count_tables(hall) == 3


async def test_a_no_show_forfeits_is_withdrawn_and_holds_up_no_later_round(hall):
    evening = await started(hall, ROUND_ROBIN)
    (absent, opponent), (white, _) = evening.boards
    await white.says("resign")
    await hall.wait(FIRST_MOVE_SECONDS)
    assert evening.tournament.pairings[0].result == "second-by-forfeit"
    assert (kinds(absent, "withdrawn", "may_return"), opponent.notices("withdrawn")) == ([True], [])
    assert (evening.tournament.round, len(evening.boards)) == (2, 1)
    await absent.says("join")
    await evening.play_round()
    assert len(evening.boards) == 2


@pytest.mark.parametrize("words", [ROUND_ROBIN, "arena 60 chess 5+3"])
async def test_a_no_show_is_withdrawn_once_though_a_crash_follows_their_forfeit(hall, monkeypatch, words):
    evening = await started(hall, words)
    (absent, _), others = evening.boards
    await play(*others, "e4 e5")
    with monkeypatch.context() as patch:
        patch.setattr(results.Results, "_learn", lambda *_: {})
        await hall.wait(FIRST_MOVE_SECONDS)
    await hall.crash()
    await hall.wait(1)
    assert evening.tournament.entrant(absent.bare).status == "withdrawn"
    await absent.commands(f"join {evening.id}")
    await hall.crash()
    await hall.wait(1)
    assert (evening.tournament.entrant(absent.bare).status, len(absent.notices("withdrawn"))) == ("in", 1)


@pytest.mark.parametrize("is_cancelled", [False, True], ids=["played out", "cancelled"])
async def test_everyone_is_told_of_the_end_though_a_crash_comes_between_them(hall, monkeypatch, is_cancelled):
    monkeypatch.setattr(announcer, "TOLD_AT_ONCE", 2)
    evening = await started(hall, "knockout chess 5+3 break 0", "ana ben cat dan eve")
    mishaps = Mishaps(hall, monkeypatch)
    mishaps.doom(0, is_stored=True, is_fatal=True, among=lambda row: row.get("state", {}).get("untold_from") == 3)
    while not mishaps.count:
        await (evening.organiser.says("cancel tournament confirm") if is_cancelled else evening.play_round())
    assert [len(one.notices("tournament-ended")) for one in evening.players] == [1, 1, 0, 0, 0]
    await mishaps.recover()
    for _ in range(2):
        await hall.wait(1)
        assert [kinds(one, "tournament-ended", "cancelled") for one in evening.players] == [[is_cancelled]] * 5
        await hall.crash()
    assert not any(await hall.database.run(lambda db: db.scalars(select(entrants.c.contact)).all()))


async def test_more_winners_than_can_be_named_are_counted(hall, monkeypatch):
    monkeypatch.setattr(endings, "MOST_WINNERS_NAMED", 1)
    for player in (evening := await started(hall, ROUND_ROBIN, "ana ben")).players:
        await player.says("draw")
    assert "2 players share first place" in evening.organiser.read


@pytest.mark.parametrize("game", ["chess 5+3", "blocks"])
async def test_two_absentees_both_forfeit(any_hall, game):
    await any_hall.wait(RECONNECTING_SECONDS)  # To a shard, the odd reading with which its clock starts is a restart.
    evening = await entered(any_hall, f"round-robin {game}", "ana ben")
    for player in evening.players:
        await player.log("logout")
    await evening.start()
    await any_hall.wait(FIRST_MOVE_SECONDS + 10)
    assert [one.result for one in evening.tournament.pairings] == ["double-forfeit"]
    assert evening.tournament.status == "finished"


async def test_an_aborted_game_is_played_again_and_the_second_time_drawn(any_hall):
    evening, admin = await started(any_hall, ROUND_ROBIN, "ana ben"), await any_hall.person(ADMIN)
    ana, seen = evening.players[0], set()
    for _ in range(2):
        seen.add(ana.state.table)
        await admin.commands(f"abort table {ana.state.table}")
        await any_hall.wait(1)
    assert len(seen) == 2
    assert await evening.points() == {"ana": 0.5, "ben": 0.5}


async def test_a_table_that_freezes_is_called_off_and_played_again(hall):
    evening = await started(hall, ROUND_ROBIN, "ana ben")
    [[white, _]] = evening.boards
    await white.says("e4")
    frozen = white.state.table
    await hall.database.run(lambda db: db.execute(update(actions).values(action="nonsense")))
    await hall.crash()
    await hall.wait(SWEEP_SECONDS)
    await hall.wait(1)
    assert [one["table"] for one in (await white.commands("games")).data["tables"]] == [white.state.table] != [frozen]
    await evening.play_out()
    assert await evening.points() == {"ana": 1, "ben": 0}


async def test_a_fault_in_a_format_pauses_its_tournament_alone(hall, monkeypatch):
    broken, sound = await started(hall, "knockout chess 5+3", "eve fay"), await started(hall, ROUND_ROBIN)
    monkeypatch.setattr(Knockout, "standings", lambda *_: 1 / 0)
    await broken.play_round()
    await sound.play_out()
    assert (broken.tournament.paused, sound.tournament.status) == (True, "finished")
    assert kinds(broken.organiser, "tournament-fault", "tournament") == [broken.id]


async def test_a_drain_holds_the_next_round(hall):
    evening, admin = await started(hall, ROUND_ROBIN), await hall.person(ADMIN)
    await admin.commands("drain")
    await evening.play_round()
    await hall.wait(100)
    assert (evening.tournament.round, evening.boards) == (1, [])
    await admin.commands("undrain")
    await hall.wait(1)
    assert len(evening.boards) == 2


async def test_a_round_opens_a_few_tables_in_each_commit(hall, monkeypatch):
    monkeypatch.setattr(pairing_tables, "OPENED_AT_ONCE", 2)
    evening = await entered(hall, ROUND_ROBIN, " ".join(f"p{number}" for number in range(10)))
    opened, fence = [], hall.hall.journal._fence
    monkeypatch.setattr(hall.hall.journal, "_fence", lambda: opened.append(len(evening.boards)) or fence())
    await evening.start()
    assert sorted(set(opened)) == [0, 2, 4, 5]


async def test_a_league_opens_more_tables_than_a_player_could_ask_for(strict_hall, monkeypatch):
    monkeypatch.setattr("arbiter.lobby.seating.MOST_TABLES", 2)
    evening = await started(strict_hall, "double round-robin chess 3 days")
    assert len((await evening.players[0].commands("games")).data["tables"]) == 6
    for pairing in evening.tournament.undecided:
        await evening.players[pairing.first - 1].says(f"{pairing.table} resign")
    assert await evening.points() == dict.fromkeys(("ana", "ben", "cat", "dan"), 3)
    assert evening.tournament.status == "finished"


async def test_the_game_becomes_current_but_takes_no_move_from_another_live_game(any_hall):
    evening = await entered(any_hall, ROUND_ROBIN, "ana ben")
    ana, cat = await any_hall.pair(names=("ana", "cat"))
    friendly = cat.state.table
    await evening.start()
    [[white, black]] = evening.boards
    assert white.bare == ana.bare
    await ana.says("e4")
    assert (cat.state.table, cat.state.my_turn, black.state.my_turn) == (friendly, True, False)
    await ana.says("ben d4")
    await black.says("d5")
    assert black.state.seq == 3


async def test_a_player_is_seated_where_and_how_they_last_spoke(hall):
    evening = await entered(hall, "double round-robin chess 5+3 break 10", "ana ben")
    ana, ben = evening.players
    laptop = await hall.person("ana", "laptop")
    await laptop.says("who")
    await evening.start()
    assert (len(laptop.notices("paired")), ana.notices("paired")) == (1, [])
    await laptop.acts("e4")
    await ben.says("e5", to=ben.state.jid)
    await ben.says("resign", to=ben.state.jid)
    told = len(ben.stanzas)
    await hall.wait(10)
    assert (laptop.stanzas[-1].find("body"), laptop.state.status) == (None, "playing")
    assert {stanza.get("from") for stanza in ben.stanzas[told:] if stanza.tag == "message"} == {DESK}


async def test_someone_who_is_offline_is_written_to_at_their_account_and_can_come_in_time(hall):
    evening = await entered(hall, ROUND_ROBIN, "ana ben")
    await evening.players[0].log("logout")
    await evening.start()
    laptop = await hall.person("ana", "laptop")
    assert len(laptop.notices("paired")) == 1
    await play(laptop, evening.players[1], "e4 e5")
    assert laptop.state.seq == 3


async def test_one_with_a_time_starts_by_itself_or_is_called_off_for_want_of_players(hall):
    full = await entered(hall, "knockout chess in 10 minutes")
    empty = await entered(hall, "knockout chess in 10 minutes", "eve")
    hall.days_later = 11 * 60 / 86_400
    await hall.wait(1)
    assert len(full.boards) == 2
    assert kinds(empty.players[0], "tournament-ended", "cancelled") == [True]


async def test_one_that_its_organiser_has_forgotten_is_called_off(hall):
    evening = await entered(hall, ROUND_ROBIN)
    for hall.days_later, is_off in ((0, False), (IDLE_DAYS - 1, False), (IDLE_DAYS + 1, True)):
        await hall.wait(SWEEP_SECONDS)
        assert evening.tournament.cancelled == is_off
