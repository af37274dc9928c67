"""A shard is lost in the middle of an evening's play. `evening` checks the log, the clocks and the ledger after."""

import asyncio
from dataclasses import replace

import pytest

from tablehall import Refusal
from tests.faults.evening import evening
from tests.faults.poker_night import poker_night
from tests.faults.swiss_night import SwissNight
from tests.lab.encrypting_person import EncryptingPerson
from tests.lab.hall import SECOND_NODE, rooms_of
from tests.lab.person import FAR, HALL
from tests.lab.shards import addresses, is_invited, logged, other_than, pair_on, shard_of
from tests.lab.tables import next_turn, ply, start, start_encrypted, types

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]

LONGER_THAN_A_CLOCK = 20


def holder(play):
    """The shard of the table whose players are both on the hall's own server."""
    return shard_of(play.people[0].state)


async def watched_game(lab, shard):
    """White plays in the room, Black in chat, and Sam watches. It is Black's turn."""
    (white, black), sam = await pair_on(lab, shard, "chess 5+0 white"), await lab.person("sam", FAR)
    for person in white, sam:
        await person.joins(white.state.room)
    await types(white, "e4", black, sam, to=white.state.room)
    return white, black, sam


async def are_led_to(shard, white, black, sam):
    """Nobody asks for anything: the hall tells each of them, and the game goes on."""
    before = white.state
    there = addresses(before.table, shard)
    for person in white, black, sam:
        assert (await person.sees(**there, seq=before.seq)).view["fen"] == before.view["fen"]
    for person in white, sam:
        await is_invited(person, there["room"])
        await person.joins(there["room"])
    await types(black, "e5", white, sam)
    await types(white, "Nf3", black, sam, to=there["room"])
    assert ply(sam.state) == 3


async def test_the_tables_of_a_killed_shard_go_on_at_the_other(lab):
    async with evening(lab, lab.database) as play:
        people = await watched_game(lab, dead := holder(play))
        lab.kill(dead)

        await are_led_to(survivor := other_than(lab, dead), *people)
        await play.goes_on()
        assert {shard_of(person.state) for person in play.people} == {survivor}


async def test_an_encrypted_game_goes_on_at_the_other_shard_with_no_word_in_the_clear(lab, ben):
    eve = await lab.person("eve", FAR, EncryptingPerson)
    dead = shard_of(await start_encrypted(ben, eve, "chess 5+0 black"))
    await eve.hears("your turn")
    eve.says("e4")
    first = await ben.sees(my_turn=True)
    lab.kill(dead)

    await ben.acts("e5", await ben.sees(**addresses(first.table, other_than(lab, dead))))
    await eve.hears("e5", "your turn")
    eve.says("Nf3")
    await ben.sees(lambda state: ply(state) == 3)
    assert (eve.in_the_clear, eve.unreadable) == ([], [])


async def test_tables_survive_the_death_of_each_shard_in_turn(lab):
    async with evening(lab, lab.database) as play:
        for _ in range(3):
            lab.kill(dead := holder(play))
            await play.goes_on()
            await lab.start(dead)


async def test_a_shard_that_is_back_before_its_lease_ends_loses_nothing(lab):
    async with evening(lab, lab.database) as play:
        await lab.restart(holder(play))


async def test_nobody_loses_on_time_while_every_shard_is_dead(lab):
    async with evening(lab, lab.database) as play:
        first = other_than(lab, holder(play))
        for shard in lab.shards:
            lab.kill(shard)
        await asyncio.sleep(LONGER_THAN_A_CLOCK)
        await lab.start(first)


async def test_a_hand_moves_with_the_same_cards_and_no_second_call(lab, ana, ben):
    first = await start(ana, ben, "poker holdem 1/2")
    caller = await next_turn([ana, ben])
    before, holes = caller.state, [ana.state.view["hole"], ben.state.view["hole"]]
    await caller.acts("call")
    lab.kill(shard_of(first))

    there = addresses(first.table, other_than(lab, shard_of(first)))
    assert [(await person.sees(**there)).view["hole"] for person in (ana, ben)] == holes
    await caller.acts("call", replace(before, **there))  # As if the acknowledgement had been lost.
    assert len(logged(lab, first.table)) == 1


async def test_a_paused_shard_writes_and_says_nothing_of_its_old_tables_when_it_wakes(lab):
    """By then its own clocks have run out at every quick table, and a move is waiting in its socket."""
    async with evening(lab, lab.database) as play:
        white, black, sam = people = await watched_game(lab, sleeper := holder(play))
        idle = await pair_on(lab, sleeper, "chess 5+0 white")
        old, everyone = idle[0].state, (*play.people, *people, *idle)
        with lab.paused(sleeper):
            await are_led_to(survivor := other_than(lab, sleeper), white, black, sam)
            await play.goes_on()
            await asyncio.sleep(LONGER_THAN_A_CLOCK)
            late = asyncio.create_task(idle[0].acts("d4", old))
            await idle[0].reaches(HALL)
            seen = [len(person.states) for person in everyone]

        [refusal] = await asyncio.gather(late, return_exceptions=True)
        await play.goes_on()
        assert refusal is None or (isinstance(refusal, Refusal) and refusal.condition == "unavailable")
        passed_on = [] if refusal else ["d2d4"]
        assert logged(lab, old.table) == passed_on
        assert ply(await idle[1].looks()) == len(passed_on)
        for person, count in zip(everyone, seen, strict=True):
            stale = {state.seq for state in person.states[count:] if shard_of(state) == sleeper}
            if person in play.people and stale:  # At a busy table, the pause can fall just before a write.
                assert max(stale) <= min(state.seq for state in person.states if shard_of(state) == survivor)
            else:
                assert not stale
    await pair_on(lab, sleeper, "chess")


async def test_a_shard_that_is_told_to_stop_hands_its_tables_over(lab):
    async with evening(lab, lab.database) as play:
        people = await watched_game(lab, leaver := holder(play))
        assert await lab.stop(leaver) == 0
        await are_led_to(other_than(lab, leaver), *people)


async def test_a_room_carries_on_when_its_process_is_back_and_play_never_stops(lab):
    async with evening(lab, lab.database) as play:
        white, black, sam = await watched_game(lab, shard := holder(play))
        lab.kill(rooms_of(shard))
        await play.goes_on()
        await types(black, "e5")

        await lab.start(rooms_of(shard))
        for person in white, sam:
            await person.sees(seq=black.state.seq)
        await types(white, "Nf3", black, sam, to=white.state.room)


async def test_the_shard_of_a_dead_ejabberd_node_loses_its_tables_to_the_other(lab):
    async with evening(lab, lab.database) as play:
        first, last = lab.shards
        people = await watched_game(lab, last)
        lab.kill(SECOND_NODE)
        await are_led_to(first, *people)
        await play.goes_on()

        await lab.start(SECOND_NODE)
        await people[0].waits_for(f"{last}.{HALL}")
        await pair_on(lab, last, "chess")


async def test_federated_players_play_on_when_the_lobbys_node_dies(lab):
    first, last = lab.shards
    white, black = await pair_on(lab, first, "chess 5+0 white")
    await white.acts("e4")
    lab.kill(HALL)

    there = addresses(white.state.table, last)
    await black.acts("e5", await black.sees(**there, my_turn=True))
    await white.acts("Nf3", await white.sees(lambda state: ply(state) == 2, **there))
    assert logged(lab, white.state.table) == ["e2e4", "e7e5", "g1f3"]


async def test_a_swiss_outlives_a_shard_and_the_lobby(lab, tmp_path):
    night = await SwissNight.start(lab)
    first, second = await night.games_of(1)
    lab.kill(night.owner_of(first))
    await night.finish(first, second)
    await lab.restart("arbiter")
    for round in (2, 3):
        await night.finish(*await night.games_of(round))
    await night.check(tmp_path)


async def test_a_freezeout_outlives_its_shard_and_the_lobby(lab):
    async with poker_night(lab) as owner:
        lab.kill(owner)
        await lab.restart("arbiter")
