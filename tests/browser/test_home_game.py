"""A poker night in the browser, from the host's form to the summary, and the rematch of a duel."""

import re

import pytest
from playwright.async_api import expect


async def named_guest(visit, name):
    await (guest := await visit()).opens()
    await guest.presses(re.compile("Account"))
    await guest.types("Your name", name)
    await expect(guest.page.locator(".account")).to_contain_text(f"{name} (guest)")
    return guest


async def one_folds(ana, ben):
    """Whichever of the two is to act gives the hand up."""
    await ana.page.locator(".verbs").or_(ana.page.get_by_text("is thinking").filter(visible=True)).first.wait_for()
    await (ana if await ana.page.locator(".verbs").count() else ben).presses("Fold")


@pytest.mark.slow
async def test_a_host_runs_a_night_and_its_summary_outlasts_a_reload(ana, visit):
    ben, page = await named_guest(visit, "Ben K"), ana.page
    await ana.presses("Host a poker night")
    await expect(page.get_by_role("dialog", name="Host a poker night")).not_to_contain_text("Opponent")
    await ana.chooses(Stakes="Cash 5/10", Chips="The table’s own, which are free")
    await expect(page.get_by_label("Ante")).to_have_attribute("placeholder", "None")
    await page.get_by_label("Ante").fill("2")
    await ana.finds_it_usable("home-form")
    await ana.presses("Open the table")
    await ana.sees("5/10 ante 2 private own chips")
    leave, panel = await ana.button("Leave").bounding_box(), await page.locator(".off-turn").bounding_box()
    assert leave["x"] + leave["width"] / 2 == pytest.approx(panel["x"] + panel["width"] / 2, abs=1)
    await ana.presses("Invite")
    await page.get_by_label("Names or addresses").fill("Ben K")
    await ana.presses("Send the invitations")
    await ana.sees("is invited.")
    await expect(page.get_by_label("Names or addresses")).to_be_empty()
    await page.keyboard.press("Escape")
    await ben.presses("Accept")
    await ana.sees("Deal verified")
    await ana.presses("Pause")
    await ana.sees("pauses after this hand")
    await one_folds(ana, ben)
    await ana.sees("Play goes on in")
    await ana.finds_it_usable("home-paused")
    await ana.presses("Stakes")
    await expect(page.get_by_role("dialog").get_by_placeholder("Unchanged")).to_have_count(3)
    await page.get_by_label("Ante").fill("50")
    await ana.presses("Change from the next hand")
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text(
        "The ante can be from 0 to 10 chips here."
    )
    await page.get_by_label("Ante").fill("5")
    await ana.presses("Change from the next hand")
    await ana.sees("ante 5 private")
    for button in ("Players", "Remove", "Yes, remove"):
        await ana.presses(button)
    await expect(ana.button("Let back in")).to_be_visible()
    await ana.finds_it_usable("home-players")
    await ben.sees("The host has removed you")
    await ben.presses("Lobby")
    await page.keyboard.press("Escape")
    for button in ("End night", "Yes, end it"):
        await ana.presses(button)
    await ana.sees("The night is over.")
    await ben.presses("See the summary")
    await ben.page.reload()
    await ben.sees("The biggest pot, 14 in hand 1")
    await expect(ben.page.get_by_role("list", name="Results").get_by_role("listitem")).to_have_count(2)
    await ana.finds_it_usable("home-summary")
    await expect(page.get_by_text("The biggest pot")).to_have_count(1)  # Table talk does not repeat it.


async def test_a_sit_and_go_that_waits_promises_only_what_it_will_pay(ana):
    await ana.presses("Host a poker night")
    await ana.chooses(Stakes="Sit-and-go")
    await ana.presses("Open the table")
    await ana.sees("Prizes 390 / 210, with every seat taken")
    await ana.presses("Players")
    await ana.sees("Nobody else has sat down yet.")
    await ana.presses("Close")
    await ana.presses("End night")
    await ana.sees("everyone gets their fee back")
    await ana.presses("Yes, end it")
    await expect(ana.page.locator(".wallet")).to_contain_text("10,000")


@pytest.mark.slow
async def test_the_table_of_a_paused_freezeout_promises_no_next_hand(ana, visit):
    await ana.presses("New tournament")
    await ana.chooses(Format="Poker freezeout")
    await ana.presses("Make it")
    await ana.presses("Join for 100 chips")
    await (ben := await visit()).opens(path := "/tournaments/" + ana.page.url.rpartition("/")[2])
    await ben.presses("Join for 100 chips")
    await ana.presses("Start now")
    await ana.presses("Yes, start")
    await ana.sees("Deal verified")
    await ana.sees("1 prize")
    await ana.page.locator(f".occasion a[href='{path}']").click()
    await ana.presses("Pause all")
    await ana.presses("Go to your game")
    await one_folds(ana, ben)
    await ben.sees("No hand is dealt until the organiser resumes.")


@pytest.mark.slow
async def test_a_duel_that_is_over_has_a_rematch(ana, visit):
    ben = await named_guest(visit, "Ben R")
    await ana.presses("Challenge someone")
    await ana.chooses(Game="Poker")
    await ana.types("Their address", "Ben R")
    await ana.sees("to accept")
    await ben.presses("Accept")
    await ana.sees("Deal verified")
    await one_folds(ana, ben)
    first = ana.page.url
    await ben.presses("Leave")
    await ana.presses("Rematch")
    await ben.presses("Accept")
    await expect(ana.page).not_to_have_url(first)
