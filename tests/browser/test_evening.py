"""A player's own review of an evening of poker."""

import pytest
from playwright.async_api import expect

from tests.browser.test_poker import sit_opposite
from tests.browser.visitor import PLAY
from tests.lab.encrypting_person import EncryptingPerson
from tests.lab.prosody import PASSWORD


async def test_the_graph_leads_to_each_hand_and_only_its_player_can_read_it(ana, visit, member):
    await sit_opposite(ana, ben := await member("ben"), "holdem")
    await ana.sees("Deal verified")
    if not (await ben.sees(lambda state: state.turn)).my_turn:
        await ana.page.locator(".verbs .primary").click()
    await ben.acts("fold", await ben.sees(my_turn=True))
    await ana.presses("Review your evening")
    await expect(ana.page.get_by_role("heading", name="Your evening")).to_be_visible()
    await expect(ana.page.locator(".chosen-hand > .row .playing-card")).to_have_count(2)
    await expect(ana.page.locator(".chosen-hand")).to_contain_text(f"{ben.name} folds")
    await ana.page.get_by_role("slider").press("Home")
    await expect(ana.page).to_have_url(address := f"{ana.site}/evenings/{ben.state.table}?hand=1")
    await ana.finds_it_usable("evening")
    await ana.presses("Replay this hand")
    await expect(ana.page).to_have_url(f"{ana.site}/games/{ben.state.table}/1")

    await (stranger := await visit()).opens(address)
    await stranger.sees("only your own can be reviewed")


@pytest.mark.slow
async def test_an_encrypted_player_is_asked_before_their_cards_come_to_the_page(ana, member):
    phone, ben = await member("ana", EncryptingPerson), await member("ben")
    await phone.device.meet(PLAY)
    await ben.commands("help", PLAY)
    phone.says(f"challenge {ben.bare} poker", PLAY)
    await ben.hears("accept")
    ben.says("accept", PLAY)
    if (await ben.sees(lambda state: state.turn)).my_turn:
        await ben.acts("fold")
    else:
        phone.says("fold", PLAY)
    await ben.sees(lambda state: state.view["outcome"])
    await ana.signs_in(phone.bare, PASSWORD)
    await ana.opens(f"/evenings/{ben.state.table}")
    await ana.sees("You play encrypted")
    await expect(ana.page.locator(".playing-card")).to_have_count(0)
    await ana.presses("Show my cards here")
    await expect(ana.page.locator(".chosen-hand > .row .playing-card")).to_have_count(2)
