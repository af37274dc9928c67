"""A poker night in the browser, from the host's form to the summary, and the rematch of a duel."""

from playwright.async_api import expect

from tests.browser.visitor import PLAY


async def folds(visitor, person):
    """Whichever of the two is to act gives the hand up."""
    if (state := await person.sees(lambda state: state.turn)).my_turn:
        await person.acts("fold", state)
    else:
        await visitor.presses("Fold")


async def test_a_host_runs_a_night_and_its_summary_outlasts_a_reload(ana, member):
    ben, page = await member("ben"), ana.page
    await ana.presses("Host a poker night")
    await ana.chooses(Stakes="Cash 5/10", Chips="The table’s own, which are free")
    await page.get_by_label("Ante").fill("2")
    await ana.finds_it_usable("home-form")
    await ana.presses("Open the table")
    await ana.sees("5/10 ante 2 private own chips")
    await ana.presses("Invite")
    await page.get_by_label("Names or addresses").fill(ben.jid.partition("/")[0])
    await ana.presses("Send the invitations")
    await ana.sees("is invited.")
    await page.keyboard.press("Escape")
    await ben.commands("accept", PLAY)
    await ana.sees("Deal verified")
    await ana.presses("Pause")
    await ana.sees("pauses after this hand")
    await folds(ana, ben)
    await ana.sees("Play goes on in")
    await ana.finds_it_usable("home-paused")
    await ana.presses("Stakes")
    await page.get_by_label("Ante").fill("50")
    await ana.presses("Change from the next hand")
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("from 0 to 10")
    await page.get_by_label("Ante").fill("5")
    await ana.presses("Change from the next hand")
    await ana.sees("ante 5 private")
    for button in ("Players", "Remove", "Yes, remove"):
        await ana.presses(button)
    await expect(ana.button("Let back in")).to_be_visible()
    await ana.finds_it_usable("home-players")
    await page.keyboard.press("Escape")
    for button in ("End night", "Yes, end it"):
        await ana.presses(button)
    await ana.sees("The night is over.")
    await page.reload()
    await ana.sees("The biggest pot, 14 in hand 1")
    await expect(page.get_by_role("list", name="Results").get_by_role("listitem")).to_have_count(2)
    await ana.finds_it_usable("home-summary")


async def test_a_duel_that_is_over_has_a_rematch(ana, member):
    ben = await member("ben")
    await ana.presses("Challenge someone")
    await ana.chooses(Game="Poker")
    await ana.types("Their address", ben.jid.partition("/")[0])
    await ana.sees("to accept")
    await ben.commands("accept", PLAY)
    await ana.sees("Deal verified")
    await folds(ana, ben)
    first = await ben.sees(lambda state: state.view["outcome"])
    await ben.commands("stand", first.jid)
    await ana.presses("Rematch")
    await ana.sees("to accept")
    await ben.commands("accept", PLAY)
    await expect(ana.page).not_to_have_url(f"{ana.site}/tables/{first.table}")
