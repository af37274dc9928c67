"""The pages of records while a part of the hall is away, and when it is back."""

import contextlib

import pytest
from playwright.async_api import expect

from tests.browser.lab import WebLab, opponent_from_afar
from tests.browser.loop import async_fixture
from tests.lab.hall import COMPONENTS

pytestmark = pytest.mark.slow


@async_fixture
async def lab(tmp_path):
    with contextlib.closing(WebLab(tmp_path)) as lab, lab.visit():
        lab.migrate()
        await lab.open(*COMPONENTS, "web")
        yield lab


@pytest.fixture
def site(lab):
    return lab.site


async def test_a_page_opened_in_an_outage_fills_in_as_each_part_comes_back(lab, ana):
    ben = await opponent_from_afar(lab, ana)
    await ben.commands("resign")
    await ana.sees("You win")
    for part in "web", "arbiter":
        lab.kill(part)
    await ana.page.get_by_role("link", name="Guest").click()
    await expect(main := ana.page.get_by_role("main")).to_contain_text("The hall does not answer.")

    await lab.start("web")
    await expect(main.get_by_role("heading", name="Games")).to_be_visible()
    await expect(main).to_contain_text("The hall does not answer.")
    await lab.start("arbiter")
    await expect(main.get_by_role("listitem")).to_contain_text("Won")
