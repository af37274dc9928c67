"""A table's page while the hall is away, and when it is back."""

import asyncio
import contextlib

import pytest
from playwright.async_api import expect

from tests.browser.lab import WebLab, opponent_from_afar
from tests.browser.loop import async_fixture
from tests.lab.hall import COMPONENTS, rooms_of
from tests.lab.shards import shard_of

pytestmark = pytest.mark.slow

UNKNOWN = "the clocks are not known"
WITH_SHARDS = pytest.mark.parametrize("lab", [2], ids=["shards on postgres"], indirect=True)


@async_fixture
async def lab(request, tmp_path):
    shards = getattr(request, "param", 0)
    with contextlib.ExitStack() as stack:
        url = stack.enter_context(request.getfixturevalue("postgres").database()) if shards else None
        lab = stack.enter_context(contextlib.closing(WebLab(tmp_path, database=url, shards=shards)))
        lab.migrate()
        await lab.open(*COMPONENTS, "web")
        yield lab
        lab.send_everyone_home()


@pytest.fixture
def site(lab):
    return lab.site


async def agrees_with_the_hall(visitor, ben):
    """White's clock is on screen, runs, and reads what the hall says."""
    clock = visitor.page.locator(".clock.running")
    await expect(clock).not_to_have_text(await clock.inner_text())
    state, shown = await asyncio.gather(ben.looks(), clock.inner_text())
    minutes, seconds = map(int, shown.split(":"))
    assert 60 * minutes + seconds + 0.5 == pytest.approx(state.view["clocks"][0] / 1000, abs=1.5)


async def test_clocks_are_not_known_in_an_outage_and_right_after_it_for_player_and_spectator(lab, ana, visit):
    ben = await opponent_from_afar(lab, ana)
    await (sam := await visit()).opens(ana.page.url)
    await sam.has_moves("f3 e5")

    lab.kill("arbiter")
    for visitor in ana, sam:
        await visitor.sees(UNKNOWN)
        await expect(visitor.page.get_by_role("timer", name="Not known")).to_have_count(2)
    await ana.finds_it_usable("outage")
    await (late := await visit()).page.goto(ana.page.url)
    await late.sees("does not answer")

    await lab.start("arbiter")
    for visitor in ana, sam, late:
        await agrees_with_the_hall(visitor, ben)
    await ana.types("Move", "g4")
    for visitor in sam, late:
        await visitor.has_moves("f3 e5 g4")


@WITH_SHARDS
async def test_a_spectator_follows_a_table_to_another_shard_and_keeps_its_clocks_without_the_lobby(lab, ana, visit):
    ben = await opponent_from_afar(lab, ana)
    await (sam := await visit()).opens(ana.page.url)
    await sam.has_moves("f3 e5")

    for part in (dead := shard_of(ben.state)), rooms_of(dead):
        lab.kill(part)
    await ben.sees(lambda state: shard_of(state) != dead)
    await ana.says("Still there?")
    await sam.sees("Still there?")
    await agrees_with_the_hall(sam, ben)

    lab.kill("arbiter")
    await sam.sees("does not answer")
    await agrees_with_the_hall(sam, ben)
    await ana.types("Move", "g4")
    await sam.has_moves("f3 e5 g4")
