"""Freezeouts, played through the arbiter."""

import io
import json

import pytest
from pokerkit import HandHistory

from arbiter.store.ownership import RETURN_SECONDS
from arbiter.table.chip_table import SIT_OUT_SECONDS
from arbiter.table.freezeout import GONE_SECONDS
from components.runtime.db import records
from games.poker import Poker
from games.poker.deal import blind_seats
from games.poker.hand import Hand
from tablehall import Refusal
from tests.arbiter.card_room import audit, booked, house, stack_the_deck, wallet
from tests.arbiter.cluster.troupe import other, troupe
from tests.arbiter.stage import ADMIN
from tests.arbiter.tournaments.freezeout.night import PAUSE, STACK, night_of

HOLES = ["As Ad", "Ks Kd", "Qs Qd", "Ts Td", "7s 7d", "6s 6d", "5s 5d", "2s 2d"]


@pytest.fixture(autouse=True)
def the_earlier_entrant_wins(monkeypatch):
    stack_the_deck(monkeypatch, **{f"p{number}": hole for number, hole in enumerate(HOLES)})


def events(person):
    return [notice.data["event"] for notice in person.notices("freezeout")]


async def knock_out(night, table, count=1):
    """The table's first entrant takes the chips of its last ones, who are returned."""
    winner, *others = sorted(night.at(table), key=night.players.index)
    await night.play_hand(table, all_in=[winner, *others[-count:]])
    return others[-count:]


async def play_to_the_end(night):
    for _ in range(20):
        for table in [table for table in night.tables if table.live]:
            await knock_out(night, table)
        await night.pass_time(PAUSE)
        if not night.tables:
            return
    pytest.fail("it does not end")


async def test_seven_play_down_to_one_and_every_fee_is_paid_out(any_hall):
    night = await (await night_of(any_hall, 7)).begin()
    assert night.sizes == [2, 2, 3]
    assert (await night.players[0].commands("chips")).data == {"wallet": 9900, "tables": 100}
    await play_to_the_end(night)

    standings, winner = await night.standings(), night.players[0]
    assert standings["status"] == "finished"
    assert [one["prize"] for one in standings["players"]] == [350, 210, 140, 0, 0, 0, 0]
    places = await night.places()
    assert await night.wallets() == [9900 + places[one.bare][1] for one in night.players]
    for player in night.players:
        [end] = player.notices("tournament-ended")
        assert (end.data["rank"], end.data["prize"]) == places[player.bare]
    assert {"entry-closed", "final-table", "in-the-money"} <= {*events(winner)}
    assert [game["score"] for game in (await winner.commands("history")).data["games"]] == [250]
    assert await audit(any_hall) == []

    def hands(db):
        return records.finished_games(db, winner.state.table, "hall.example", after=0, limit=100)

    text = "".join(Poker().export(record) for record in await any_hall.database.run(hands))
    replayed = [list(history)[-1] for history in HandHistory.load_all(io.BytesIO(text.encode()))]
    assert max(replayed[-1].stacks) == 7 * STACK


async def test_a_fee_comes_back_on_withdrawal_and_a_wallet_must_have_it(hall):
    night = await night_of(hall, 2, "6000 poker")
    ana = night.players[0]
    second = (await night.organiser.commands("tournament freezeout 6000 poker")).data["id"]
    assert "That takes 6,000 chips, and you have 4,000" in await ana.says(f"join {second}")
    assert "6,000 chips" in await ana.says(f"withdraw {night.id}")
    assert (await night.wallets(), await audit(hall)) == ([10_000, 4000], [])


async def test_the_prizes_are_shown_before_the_start_and_follow_the_entries(hall):
    night = await night_of(hall, 4)
    ana, *_, dan = night.players
    assert (await night.standings())["prizes"] == [260, 140]
    assert "260 · 140" in await ana.says(f"tournament {night.id}")
    await dan.commands(f"withdraw {night.id}")
    assert "takes all 300" in await ana.says(f"standings {night.id}")
    assert "260 · 140" in await dan.says(f"join {night.id}")
    await night.organiser.commands(f"edit tournament {night.id} fee 50")
    assert (await night.standings())["prizes"] == []


async def test_the_standings_in_chat_give_the_stacks(hall):
    night = await (await night_of(hall, 3)).begin()
    await knock_out(night, night.tables[0])
    await night.pass_time(PAUSE)
    said = await night.organiser.says(f"standings {night.id}")
    assert "1. p0: stack 3,0" in said
    assert "3. p2 (out): no prize" in said


async def test_someone_who_is_erased_before_the_start_leaves_no_trace_and_no_fee(hall):
    night = await night_of(hall, 3)
    ana = night.players[0]
    await ana.says(f"erase me {ana.bare}")
    assert (await hall.naming(ana.bare), await audit(hall)) == (set(), [])
    assert (await night.standings())["prizes"] == [200]


async def test_the_audit_misses_no_chip_of_a_pool(hall):
    night = await night_of(hall, 2)
    await hall.database.run(lambda db: db.exec_driver_sql("DELETE FROM entrants WHERE number = 2"))
    assert await audit(hall) == [f"'pool {night.id}' holds 100 chips, but the ledger says 200"]


async def test_the_player_due_for_the_big_blind_moves_after_the_hand_and_plays_on_without_naming_a_table(any_hall):
    night = await (await night_of(any_hall, 8, "100 poker 4max")).begin()
    small, large = night.tables
    await knock_out(night, small, 2)
    assert night.sizes == [2, 4], "nobody moves in a hand"
    await night.pass_time(PAUSE)
    mover = night.person(large.player((blind_seats(large.play.setup)[1] + 1) % 4).jid)
    await night.play_hand(large)

    assert night.sizes == [3, 3]
    assert any(f"moves to table {small.id}" in body for body in mover.bodies)
    assert (mover.state.table, mover.state.view["hole"]) == (small.id, [])
    assert small.id in "".join(str(stanza[0].attrib) for stanza in mover.stanzas if len(stanza))
    secrets = [card for seat in small.play.position.order for card in small.play.position.secrets(seat)]
    assert secrets
    assert not [card for card in secrets if f'"{card}"' in json.dumps(mover.state.view)]
    assert [one["table"] for one in (await mover.commands("games")).data["tables"]] == [small.id]

    await night.play_hand(small)
    for _ in range(10):
        if not mover.state.my_turn:
            await (night.act(small, "fold") if small.live else night.pass_time(PAUSE))
    seq = small.seq
    await mover.says("fold")
    assert small.seq > seq
    await night.check_stacks()


async def test_the_final_table_waits_for_every_hand_and_draws_all_its_seats_afresh(any_hall):
    night = await (await night_of(any_hall, 5, "100 poker 4max no late entry")).begin()
    large, small = night.tables
    await knock_out(night, large)
    await night.pass_time(2 * PAUSE)
    assert (night.tables, large.live, events(night.at(small)[0])[-1]) == ([large, small], None, "redraw")
    await night.play_hand(small)
    assert night.tables == [large, small], "the end of the hand stays in view"
    await night.pass_time(PAUSE)

    [final] = night.tables
    assert final not in (large, small)
    assert [(one.state.table, events(one)[-1]) for one in night.at(final)] == [(final.id, "final-table")] * 4
    await night.pass_time(PAUSE)
    assert (final.play.number, None in final.play.players) == (1, False)
    await night.check_stacks()


async def test_entry_closes_once_all_who_are_left_are_told_that_they_win_a_prize(hall):
    night = await (await night_of(hall, 4, "100 poker 4max")).begin()
    await knock_out(night, night.tables[0], 2)
    assert events(night.players[0])[-2:] == ["entry-closed", "in-the-money"]
    with pytest.raises(Refusal, match="takes no more entries"):
        await night.enter("p4")


async def test_levels_go_by_the_clock_and_are_told_and_shown(hall):
    night = await (await night_of(hall, 2, "100 poker levels 20 seconds")).begin()
    ana, [table] = night.players[0], night.tables
    field = ana.state.view["freezeout"]
    assert (field["level"], field["next_stakes"], field["next_in"], field["left"]) == (1, "15/30", 17_000, 2)
    assert "2 of 2 left, 1 paid · you are in place 1 · 15/30 in 0:17" in await ana.says("board")
    await hall.crash(down=600)
    await night.pass_time(40)
    assert ana.notices("freezeout")[-1].data["level"] == 3
    assert ana.state.view["blinds"] == [10, 20]
    await night.play_hand(night.tables[0])
    await night.pass_time(PAUSE)
    assert (ana.state.table, ana.state.view["blinds"], ana.state.view["ante"]) == (table.id, [25, 50], 5)


async def test_a_late_entrant_gets_a_stack_and_lowers_the_places_of_those_who_are_out(any_hall):
    night = await (await night_of(any_hall, 3, "100 poker 3max late entry 20 seconds")).begin()
    [loser] = await knock_out(night, night.tables[0])
    assert "out, in place 3 unless more players enter" in loser.read
    await night.enter("p3")
    late = await night.enter("p4")
    assert (night.sizes, late.state.view["seats"][late.state.seat]["stack"]) == ([2, 2], STACK)
    await night.pass_time(20)
    assert (await night.places())[loser.bare] == (5, 0)
    with pytest.raises(Refusal, match="takes no more entries"):
        await night.enter("p5")
    await night.check_stacks()


async def test_a_fee_that_crosses_the_close_of_entry_comes_back(hall):
    night = await (await night_of(hall, 2, "100 poker no late entry")).begin()
    night.tournament.state["late_entry"] = True
    late = await night.enter("p2")
    await night.pass_time(PAUSE)
    assert "Entry closed before you could be seated" in late.read
    assert (await night.wallets(), night.sizes, await audit(hall)) == ([9900, 9900, 10_000], [2], [])


async def test_on_the_bubble_tables_play_hand_for_hand_and_those_out_together_share(hall):
    night = await night_of(hall, 7, "100 poker heads-up")
    await night.start()
    await night.pass_time()
    for player in night.players[4:]:
        await player.commands("stand")
        await night.pass_time()
    await night.pass_time(PAUSE)
    assert (night.sizes, events(night.players[0])[-1]) == ([2, 2], "bubble")
    first, second = night.tables
    [early] = await knock_out(night, first)
    await night.pass_time(2 * PAUSE)
    assert (night.sizes, first.live) == ([2, 2], None), "it waits for the other table"
    [late] = await knock_out(night, second)
    places = await night.places()
    assert places[early.bare] == places[late.bare] == (3, 70)


async def test_leaving_asks_first_and_takes_the_lowest_place(any_hall):
    night = await (await night_of(any_hall, 4, "100 poker no late entry")).begin()
    *_, cat, dan = night.players
    assert "Leave the freezeout?" in await dan.says("stand")
    assert "Leave the freezeout?" in await cat.says(f"withdraw {night.id}")
    await cat.says("no")
    await dan.says("yes")
    await night.pass_time()
    await night.play_hand(night.tables[0])
    assert (night.sizes, (await night.places())[dan.bare]) == ([3], (4, 0))
    await cat.commands(f"withdraw {night.id}")
    await night.pass_time()
    assert (night.sizes, (await night.places())[cat.bare]) == ([2], (3, 0))
    await night.check_stacks()


async def test_those_who_have_gone_pay_blinds_slow_nobody_and_in_the_end_are_placed_by_their_stacks(hall):
    night = await night_of(hall, 3)
    await night.begin()
    for player in night.players:
        await player.log("logout")
    [table] = night.tables
    await night.pass_time(GONE_SECONDS)
    assert not table.live
    await night.pass_time(PAUSE)
    assert (table.play.number, table.live) == (2, None)
    await night.pass_time(SIT_OUT_SECONDS + PAUSE)
    assert (await night.standings())["status"] == "finished"
    assert (sum(await night.wallets()), await audit(hall)) == (30_000, [])


async def test_the_house_pays_for_its_bots_and_does_not_play_on_alone(hall):
    night = await night_of(hall, 1)
    for bot in (await house(hall))[:2]:
        await bot.commands(f"join {night.id}")
    await night.start()
    await night.pass_time()
    await night.players[0].commands("stand")
    await night.pass_time()
    pool = f"pool {night.id}"
    assert await booked(hall, "prize") == [(pool, "house", 150)] * 2
    assert await audit(hall) == []


async def test_an_account_keeps_only_so_many_chips_of_guests(strict_hall):
    night = await night_of(strict_hall, 1, "8000 poker")
    guests = await strict_hall.guests(2)
    for guest in guests:
        await guest.commands(f"join {night.id}")
    await night.start()
    await night.pass_time()
    for guest in guests:
        await guest.commands("stand")
    await night.pass_time()
    assert await wallet(night.players[0]) == 20_000
    assert (await booked(strict_hall, "guests' limit"))[0][2] == 6000


@pytest.mark.parametrize(("out", "wallets"), [(2, [10_000] * 7), (5, [9900 + 280] * 2 + [9900 + 140] + [9900] * 4)])
async def test_a_cancellation_refunds_every_fee_until_a_prize_is_paid_and_then_shares_the_rest(any_hall, out, wallets):
    night = await night_of(any_hall, 7, "100 poker 7max")
    await night.start()
    await night.pass_time()
    for player in night.players[::-1][:out]:
        await player.commands("stand")
        await night.pass_time()
    await night.pass_time(PAUSE)
    await night.organiser.commands(f"cancel tournament {night.id} confirm")
    await night.pass_time()
    await night.pass_time()
    assert (await night.wallets(), night.tables, await audit(any_hall)) == (wallets, [], [])


async def test_a_pause_stops_the_deals_and_the_level_and_a_removed_player_takes_the_lowest_place(any_hall):
    night = await (await night_of(any_hall, 4, "100 poker no late entry")).begin()
    [table], ana, dan = night.tables, night.players[0], night.players[3]
    await night.organiser.commands(f"pause tournament {night.id}")
    await night.organiser.commands(f"remove player {night.id} {dan.bare}")
    await night.pass_time()
    await night.play_hand(table)
    await night.pass_time(1000)
    field = (await ana.looks_at(ana.state.jid)).view["freezeout"]
    assert (table.play.number, field["paused"], field["next_in"], field["left"]) == (1, True, 297_000, 3)
    assert (await night.places())[dan.bare] == (4, 0)
    await night.organiser.commands(f"resume tournament {night.id}")
    await night.pass_time()
    assert (table.play.number, ana.state.view["freezeout"]["next_in"]) == (2, 297_000)


async def test_someone_who_is_out_can_be_erased_and_their_refund_goes_to_the_hall(hall):
    night = await (await night_of(hall, 3)).begin()
    [loser] = await knock_out(night, night.tables[0])
    await loser.says(f"erase me {loser.bare}")
    assert await hall.naming(loser.bare) == set()
    await night.organiser.commands(f"cancel tournament {night.id} confirm")
    await night.pass_time()
    assert ("mint" in [target for _, target, _ in await booked(hall, "refund")], await audit(hall)) == (True, [])


async def test_an_aborted_table_voids_its_hand_and_its_players_are_reseated(any_hall):
    night = await (await night_of(any_hall, 6)).begin()
    table = night.tables[0]
    await night.act(table, "all in")
    await (await any_hall.person(ADMIN)).says(f"abort table {table.id}")
    await night.pass_time()
    assert table not in night.tables
    assert [[one.stack for one in each.players] for each in night.tables] == [[STACK] * 3] * 2
    await night.check_stacks()


async def test_a_frozen_table_loses_no_chips_and_holds_nobody_up(hall, monkeypatch):
    night = await (await night_of(hall, 6)).begin()
    frozen, start = night.tables[0], Poker.start
    deck = frozen.play.setup["salt"]
    monkeypatch.setattr(Poker, "start", lambda self, setup: 1 / 0 if setup["salt"] == deck else start(self, setup))
    await hall.crash()
    await night.pass_time()
    await night.pass_time(PAUSE)
    assert (night.sizes, frozen.id in [table.id for table in night.tables]) == ([3, 3], False)
    await night.check_stacks()
    await play_to_the_end(night)
    assert (sum(await night.wallets()), await audit(hall)) == (60_000, [])


async def test_a_game_that_keeps_failing_ends_the_freezeout_by_the_stacks(hall, monkeypatch):
    night = await night_of(hall, 2)
    monkeypatch.setattr(Hand, "_post", lambda self: 1 / 0)
    await night.begin()
    for _ in range(20):
        await night.pass_time(PAUSE)
    assert (await night.standings())["status"] == "finished"
    assert (await night.wallets(), await audit(hall)) == ([10_000] * 2, [])


async def test_one_shard_adopts_all_the_tables_and_the_level_gets_its_time_back(database_url):
    async with troupe(database_url) as hall:
        night = await (await night_of(hall, 6)).begin()
        ana, [owner] = night.players[0], {table.owner for table in night.tables}
        await hall.wait(10)
        before = (await ana.looks_at(ana.state.jid)).view
        await hall.freeze(owner, seconds=100)
        await night.pass_time()
        assert [table.owner for table in night.tables] == [other(owner)] * 2
        after = (await ana.looks_at(ana.state.jid)).view
        assert after["freezeout"]["next_in"] == before["freezeout"]["next_in"] + 1000 * RETURN_SECONDS
        assert after["hole"] == before["hole"]
        await play_to_the_end(night)
        assert (sum(await night.wallets()), await audit(hall)) == (60_000, [])
