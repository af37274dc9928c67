"""Whatever two people do, and whatever befalls their lines and the hall, each screen equals a fresh load of it."""

import pytest

from deploy.folder import Folder
from tests.browser.random_play import RandomPlay
from tests.browser.screens import differences, equals_a_fresh_load
from tests.browser.wire import Wire
from tests.deploy.running import Up
from tests.lab.programs import require
from tests.lab.prosody import PASSWORD

STEPS_A_ROUND = 6


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture
def up(folder):
    """A hall of its own, in which nobody else waits, and whose components may be killed."""
    require("prosody")
    with Up(folder.root) as running:
        yield running


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "game", "rounds", "killed"),
    [(1, "chess", 3, None), (2, "poker", 5, "arbiter"), (3, "chess", 5, "rooms"), (4, "blocks", 5, "web")],
)
async def test_each_screen_equals_a_fresh_load_of_it(up, visit, member, seed, game, rounds, killed):
    """It starts with a `game`. If a component is to be `killed`, others may be too, at any step."""
    desk, ana, ben = await member("ben"), await visit(), await visit()
    wires = {visitor: await Wire.of(visitor) for visitor in (ana, ben)}
    await ana.opens()
    await ben.opens()
    await ben.signs_in(desk.bare, PASSWORD)
    play = RandomPlay(seed, up, wires, desk, restarts=bool(killed))
    await play.meet(game)
    await ana.page.wait_for_url("**/tables/*")
    for round in range(rounds):
        for _ in range(STEPS_A_ROUND):
            await play.step()
        if killed and round == 2:
            await play.restart(killed)
        for visitor in ana, ben:
            await equals_a_fresh_load(visitor)


def test_screens_differ_by_any_word_and_by_a_time_beyond_the_tolerance():
    screen = ["Your turn", "1:00", "19 s left"]
    assert differences(screen, ["Your turn", "0:58.9", "20 s left"]) == []
    for other in ["Your turn", "0:54", "19 s left"], ["Your turn", "1:00", "25 s left"], [*screen, "away"]:
        assert differences(screen, other)
