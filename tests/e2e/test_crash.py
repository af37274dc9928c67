"""kill -9 in the middle of a game loses nothing that was acknowledged, and doubles nothing."""

import asyncio
import io
import time

import chess.pgn
import pytest

from tablehall import Refusal
from tests.lab.encrypting_person import EncryptingPerson
from tests.lab.hall import COMPONENTS
from tests.lab.person import FAR, HALL
from tests.lab.process import PATIENCE
from tests.lab.tables import SCHOLARS_MATE, next_turn, passive, ply, start, start_encrypted, types
from tests.matrices import slow_except


@pytest.fixture(scope="module")
def hall(open_hall):
    with open_hall(*COMPONENTS, "web", "house") as lab:
        yield lab


async def revive(lab, part, *people):
    """Starts a part that was killed. If it is a server, its people log in again and ask for their table."""
    await lab.start(part)
    for person in people:
        if person.bare.endswith(f"@{part}"):
            await person.connect()
        for component in lab.components:
            await person.waits_for(f"{component}.{HALL}")
        if person.bare.endswith(f"@{part}"):
            await person.commands("board", person.state.jid)


async def insists(person, words, state):
    """Repeats an action until it is acknowledged, as a client does."""
    async with asyncio.timeout(PATIENCE):
        while True:
            try:
                return await person.acts(words, state)
            except Refusal as refusal:
                if refusal.condition != "unavailable":
                    raise
            await asyncio.sleep(0.05)


@pytest.mark.parametrize("part", slow_except([*COMPONENTS, "web", HALL, FAR], "arbiter"))
async def test_a_game_goes_on_after_a_kill(lab, ana, ben, part):
    table = await start(ana, ben, "chess 5+0 white")
    await types(ana, "e4", ben)
    await types(ben, "e5", ana)
    before = ana.state
    await ana.acts("Qh5")
    lab.kill(part)

    await revive(lab, part, ana, ben)
    await insists(ana, "Qh5", before)  # As if the acknowledgement had been lost.
    for number, move in enumerate(SCHOLARS_MATE[3:], 3):
        player = (ana, ben)[number % 2]
        await player.acts(move, await player.sees(lambda state, number=number: ply(state) == number))

    await ben.sees(status="finished")
    game = chess.pgn.read_game(io.StringIO(await lab.get(f"/games/{table.table}.pgn")))
    assert [node.san() for node in game.mainline()] == SCHOLARS_MATE


@pytest.mark.slow
async def test_an_encrypted_game_goes_on_after_a_kill_and_a_repeat_of_its_last_move(lab, ana):
    eve = await lab.person("eve", FAR, EncryptingPerson)
    await start_encrypted(ana, eve, "chess 5+0 black")
    await eve.hears("your turn")
    eve.send(move := await eve.seals("e4"))
    await ana.sees(my_turn=True)
    lab.kill("arbiter")

    await revive(lab, "arbiter", ana, eve)
    eve.send(move)  # As a phone does that has resumed its stream.
    await insists(ana, "e5", ana.state)
    await eve.hears("e5", "your turn")
    eve.says("Nf3")
    await ana.sees(lambda state: ply(state) == 3)
    await eve.hears("Nf3")
    # A shard that has news before it has seen the lobby return says that it cannot encrypt, in one fixed line.
    plain = [line for line in eve.in_the_clear if not (lab.shards and line.startswith("The lobby is away"))]
    assert (plain, eve.unreadable) == ([], [])


@pytest.mark.slow
async def test_moves_that_were_under_way_at_the_kill_are_each_played_once(lab):
    pairs = [(await lab.person("white"), await lab.person("black", FAR)) for _ in range(8)]
    firsts = [await start(white, black, "chess 5+0 white") for white, black in pairs]
    moves = [asyncio.create_task(white.acts("e4")) for white, _ in pairs]
    await moves[0]
    lab.kill("arbiter")
    for move in moves:
        move.cancel()
    await asyncio.gather(*moves, return_exceptions=True)

    await revive(lab, "arbiter", pairs[0][0])
    assert ply(await pairs[0][0].looks()) == 1
    for (white, black), first in zip(pairs, firsts, strict=True):
        await insists(white, "e4", first)
        await black.acts("e5", await black.sees(my_turn=True))
        assert ply(await white.looks()) == 2


@pytest.mark.parametrize("part", slow_except(["arbiter", "rooms"], "rooms"))
async def test_a_room_carries_on_without_anyone_joining_again(lab, ana, ben, part):
    room, sam = (await start(ana, ben, "chess 5+0 white")).room, await lab.person("sam", FAR)
    await ana.joins(room)
    await sam.joins(room)
    await types(ana, "e4", ben, sam, to=room)
    lab.kill(part)

    await revive(lab, part, ana, ben, sam)
    await types(ben, "e5", ana, sam)
    await types(ana, "Nf3", ben, sam, to=room)
    assert ply(sam.state) == 3


@pytest.mark.slow
async def test_a_hand_goes_on_with_the_same_cards_and_no_second_call(lab, ana, ben):
    await start(ana, ben, "poker holdem 1/2 fast")
    caller = await next_turn([ana, ben])
    before, holes = caller.state, [ana.state.view["hole"], ben.state.view["hole"]]
    await caller.acts("call")
    stored = await caller.looks()
    lab.kill("arbiter")

    await revive(lab, "arbiter", ana, ben)
    await insists(caller, "call", before)
    after = await caller.looks()
    assert (after.turn, after.view["stacks"]) == (stored.turn, stored.view["stacks"])
    assert [(await person.looks()).view["hole"] for person in (ana, ben)] == holes
    while (player := await next_turn([ana, ben])).state.view["hand"] == 1:
        await types(player, passive(player.state), ana)


@pytest.mark.slow
@pytest.mark.parametrize("part", ["arbiter", HALL])
async def test_downtime_is_given_back_to_the_clock(lab, ana, ben, part):
    await start(ana, ben, "chess 5+0 white")
    await types(ana, "e4", ben)
    await types(ben, "e5", ana)
    began, before = time.monotonic(), ana.state.view["clocks"][0]
    lab.kill(part)
    await asyncio.sleep(downtime := 2)  # The downtime itself is what is tested.

    await revive(lab, part, ana, ben)
    await ana.acts("Nf3")
    charged, passed = (before - (await ana.looks()).view["clocks"][0]) / 1000, time.monotonic() - began
    assert charged < passed - downtime / 2


@pytest.mark.slow
@pytest.mark.parametrize("part", ["arbiter", HALL])
async def test_the_house_plays_on_after_a_kill(lab, ben, part):
    await lab.house_is_known()  # An earlier test may have killed its server.
    ben.says("play chess white")
    await ben.acts("e4", await ben.sees(my_turn=True))
    lab.kill(part)

    await revive(lab, part, ben)
    await ben.commands("board", ben.state.jid)
    await ben.acts("Nc3", await ben.sees(lambda state: ply(state) == 2))
    await ben.sees(lambda state: ply(state) == 4)
