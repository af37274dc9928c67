"""The house and scripted bots at a hall with two shards, one of which is killed."""

import asyncio
import json
import sys

import pytest

from tests.lab.hall import COMPONENTS, rooms_of
from tests.lab.person import HALL
from tests.lab.process import PATIENCE
from tests.lab.shards import shard_of, sharded
from tests.lab.tables import ply

pytestmark = pytest.mark.slow

SCRIPT = """Feature: A table moves
  Scenario: White
    When I challenge "Black" to "chess 5+3 white"
    And I move "f3"
    And I join the table's room
    And I wait for the other bots
    And I trace "steps"
    And I am challenged
    And I move "g4"
    Then I lose

  Scenario: Black
    When I accept the challenge
    And I move "e5"
    And I wait for the other bots
    And I move "Qh4"
    Then I win

  Scenario: Spectator
    When I watch "White"
    And I wait for the other bots
    Then the table shows "result" as "0-1"
"""


@pytest.fixture(scope="module")
def hall(postgres, tmp_path_factory):
    with sharded(postgres, tmp_path_factory.mktemp("hall")) as lab:
        yield lab


@pytest.fixture
async def lab(hall):
    with hall.visit():
        await hall.open(*COMPONENTS, "house")
        yield hall


async def test_the_house_plays_a_move_that_was_due_when_the_shard_was_killed(lab, ana):
    await ana.commands("play chess white")
    dead = shard_of(await ana.sees(my_turn=True))
    with lab.paused("house"):
        await ana.acts("e4")
        for part in dead, rooms_of(dead):
            lab.kill(part)
    assert shard_of(await ana.sees(lambda state: ply(state) == 2)) != dead
    await ana.acts("Ke2")
    await ana.sees(lambda state: ply(state) == 4)


async def test_scripted_players_and_a_spectator_follow_a_killed_shards_table(lab, ana, tmp_path):
    (script := tmp_path / "moves.feature").write_text(SCRIPT)
    where = "--hall", HALL, "--server", "{}:{}".format(*lab.servers[HALL].address), "--guests", f"guest.{HALL}"
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    swarm = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tablehall", "swarm", script, *where, "--json", **pipes
    )
    try:
        async with asyncio.timeout(2 * PATIENCE):
            async for line in swarm.stderr:
                if b"I am challenged" in line:
                    break
            [table] = [one for one in (await ana.commands("tables")).data["tables"] if "5+3" in one["title"]]
            lab.kill(shard_of(state := await ana.looks(table["jid"])))
            await ana.commands(f"challenge {table['players'][0]} chess")  # White's cue to play on.
            report = json.loads((await swarm.communicate())[0])
    finally:
        if swarm.returncode is None:
            swarm.kill()
    assert (report["passed"], report["stopped"], report["failures"]) == (3, 0, [])
    assert (await ana.looks(f"{state.table}@arbiter.{HALL}")).jid != state.jid
