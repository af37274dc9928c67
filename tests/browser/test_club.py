"""The club's name, words and logo on the page, and what it offers guests who may do less."""

from urllib.request import urlopen

import pytest
from playwright.async_api import expect

from tests.browser.visitor import PLAY
from tests.deploy.running import eventually

NAME = "Riverside <b>Chess</b> & Card Club of 1921"
CLUB = f'''
[hall]
name = "{NAME}"
welcome = "Club night is Thursday at seven. Visitors are welcome."
rules = """
1. No engines in games against people.
2. Be kind in the <chat>.
"""
contact = "secretary@riverside.example"
logo = "crest.svg"
'''
CREST = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8" onload="window.ran = true">
<script>window.ran = true</script><script href="/static/hall.js"/><circle cx="4" cy="4" r="4" fill="#a33"/></svg>"""


@pytest.fixture
def save(up, folder):
    """Saves the club's settings and waits until the page has them. The other tests get the first ones back."""

    def page():
        with urlopen(up.url) as answer:
            return answer.read()

    def save(text):
        before = page()
        folder.own_settings.write_text(text)
        eventually(lambda: page() != before)

    first = folder.own_settings.read_text()
    (folder.root / "crest.svg").write_text(CREST)
    yield save
    save(first)


async def test_the_page_is_the_clubs_own(save, visit):
    save(CLUB)
    await (ana := await visit()).opens()
    await expect(ana.page).to_have_title(f"Lobby · {NAME}")
    await expect(ana.page.get_by_role("heading", level=1)).to_have_text(NAME)
    await ana.sees("Club night is Thursday")
    await expect(ana.page.locator(".brand img")).not_to_have_js_property("naturalWidth", 0)
    await ana.finds_it_usable("club-lobby")
    await ana.presses("Rules and contact")
    await ana.sees("2. Be kind in the <chat>.")
    await ana.finds_it_usable("club-rules")

    logo = await ana.page.locator("link[rel=icon]").get_attribute("href")
    alone = await ana.page.context.new_page()
    await alone.goto(ana.site + logo)
    assert await alone.evaluate("[window.ran, window.origin]") == [None, "null"]


@pytest.mark.slow
async def test_a_guest_is_offered_nothing_that_would_be_refused(save, ana, member):
    ben = await member("ben")
    ben.says("open chess 5+3", PLAY)
    await ben.hears("Waiting for players")
    await expect(ana.page.get_by_role("link", name="Sit").first).to_be_visible()
    buttons = ana.page.get_by_role("main").get_by_role("button")

    save(CLUB + "[guests]\nplay = false\ntalk = false")
    await expect(buttons).to_have_text(["Sign in", "Sign in to talk"])
    await expect(ana.page.get_by_role("link", name="Sit")).to_have_count(0)
    await ana.opens()
    await ana.sees("Not for guests")
    await ana.finds_it_usable("club-watching")
    await ana.opens(f"/tables/{ben.state.table}")
    await ana.sees("Guests cannot play")
    await expect(ana.button("Take a seat")).to_have_count(0)

    save(CLUB + "[guests]\nenter = false")
    await ana.sees("not open to guests")
    await ana.opens()
    await expect(buttons).to_have_text(["Sign in"])
    await ana.finds_it_usable("club-closed")
    await ana.presses("Sign in")
    await expect(ana.page.get_by_role("dialog").get_by_label("Password")).to_be_visible()
    ben.says("stand", PLAY)
    await ben.hears("closed")
