"""Blocks through the real arbiter, which knows nothing of it."""

import pytest

from tablehall import load_agent
from tests.arbiter.stage import staged

AGENT = load_agent("blocks", "house")


@pytest.fixture
async def hall(tmp_path):
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as stage:
        yield stage


async def places(person):
    return await person.says(AGENT.act(person.state.view).upper())


@pytest.mark.parametrize("command", ["play", "open"])
async def test_a_person_plays_alone_in_chat_and_again(hall, command):
    ana = await hall.person("ana")
    assert "Piece 1 of 12" in await ana.says(f"{command} blocks 12")
    for _ in range(12):
        await places(ana)
    assert ana.read.splitlines()[-1].startswith("Game over by placing the last piece. ")
    assert ana.state.view["lines"][0] >= 1
    assert "Piece 1 of 12" in await ana.says("rematch")


async def test_a_game_alone_has_takebacks_resignation_and_a_history(hall):
    ana = await hall.person("ana")
    await ana.says("play blocks")
    await places(ana)
    assert "Piece 1 of 50" in await ana.says("takeback")
    assert "Game over by resignation." in await ana.says("resign")
    assert [game["score"] for game in (await ana.commands("history")).data["games"]] == [0]


async def test_a_race_takes_placements_in_either_order_and_survives_a_crash(hall):
    ana, ben = await hall.pair("blocks 10")
    for number in range(10):
        first, second = (ana, ben) if number % 2 else (ben, ana)
        assert ana.state.turn in ((0, 1), (1, 0))
        before = second.state
        assert "Waiting for" in await places(first)
        if number == 4:
            await hall.crash()
        await second.acts(AGENT.act(before.view), seq=before.seq)
    assert ana.state.view["outcome"] == {"scores": [0.5, 0.5], "reason": "equal lines"}


async def test_two_seeks_make_a_race_that_is_lost_on_time(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    for person in (ana, ben):
        await person.says("seek blocks")
    for person in (ana, ben, ana):
        await places(person)
    await hall.wait(200)
    assert ana.read.splitlines()[-1].startswith("Game over: ana won by timeout. ")
