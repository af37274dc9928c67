"""The lobby while a part of the hall is away: it says only what it knows, and recovers by itself."""

import contextlib

import pytest
from playwright.async_api import expect

from tests.browser.lab import WebLab
from tests.browser.loop import async_fixture
from tests.lab.hall import COMPONENTS
from tests.lab.person import HALL

pytestmark = pytest.mark.slow


@async_fixture
async def lab(tmp_path):
    """It has no house."""
    with contextlib.closing(WebLab(tmp_path)) as lab:
        lab.migrate()
        await lab.start(HALL)
        await lab.start(*COMPONENTS, "web")
        yield lab
        lab.send_everyone_home()


@pytest.fixture
def site(lab):
    return lab.site


async def test_lists_are_unknown_while_the_arbiter_is_away_and_no_house_is_promised(lab, ana):
    main = ana.page.get_by_role("main")
    await ana.sees("Nobody is waiting")
    await expect(main).not_to_contain_text("house")
    await lab.stop("arbiter")
    await ana.sees("The hall does not answer")
    await expect(ana.page.get_by_text("Not known until the hall answers.")).to_have_count(3)
    await expect(main).not_to_contain_text("online")
    await ana.finds_it_usable("lobby-outage")

    await lab.start("arbiter")
    await (await lab.person("ben")).commands("seek chess 10+5")
    await expect(ana.button("Join")).to_be_visible()
    await expect(ana.page.locator(".trouble")).to_have_count(0)
    await ana.presses("Play chess")
    await expect(ana.page.locator("cg-board")).to_be_visible()


async def test_a_line_that_rooms_never_got_is_given_back(lab, ana):
    await (ben := await lab.person("ben")).joins(f"lobby@rooms.{HALL}")
    await ana.says("First")
    await ben.hears("First")
    await lab.stop("rooms")
    await ana.types("Message", "Second")
    await ana.sees("The chat did not take your message")
    await expect(ana.page.get_by_role("textbox", name="Message")).to_have_value("Second")

    await lab.start("rooms")
    await ana.presses("Send")
    await ben.hears("Second")
    await expect(ana.page.get_by_role("alert")).to_have_count(0)
