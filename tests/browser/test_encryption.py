"""The front page's fingerprint, and the table of someone who plays encrypted in their chat client."""

from playwright.async_api import expect

from tests.browser.visitor import PLAY
from tests.lab.encrypting_person import EncryptingPerson
from tests.lab.prosody import PASSWORD


async def test_the_page_has_the_halls_fingerprint_and_shows_cards_only_once_they_are_asked_for(ana, member):
    phone, ben = await member("ana", EncryptingPerson), await member("ben")
    [fingerprint] = await phone.device.meet(PLAY)
    await ana.signs_in(phone.bare, PASSWORD)
    await ana.opens()
    await ana.page.get_by_text("Fingerprint for encrypted play").click()
    await ana.sees(fingerprint)
    await ana.finds_it_usable("fingerprint")

    await ben.commands("help", PLAY)
    phone.says(f"challenge {ben.bare} poker", PLAY)
    await ben.hears("accept")
    ben.says("accept", PLAY)
    await ana.opens(f"/tables/{(await ben.sees()).table}")
    await expect(ana.button("Show my cards here")).to_be_visible()
    await ana.finds_it_usable("withheld")
    assert (await phone.looks(ben.state.jid)).view["hole"] == []
    await ana.presses("Show my cards here")
    await expect(ana.button("Show my cards here")).to_be_hidden()
    assert len((await phone.looks(ben.state.jid)).view["hole"]) == 2
