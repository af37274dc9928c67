"""On every page, the user sees what they wait for and what waits for them, and is taken only where they meant to go."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import PLAY, SIZES
from tests.lab.prosody import PASSWORD


async def status(person):
    return (await person.commands("my status", PLAY)).data


async def signed_in(visitor, member):
    """The visitor signs in to a new account, which is also online in the chat client that is returned."""
    phone = await member("ana")
    await phone.commands("who", PLAY)
    await visitor.signs_in(phone.bare, PASSWORD)
    return phone


@pytest.mark.slow
async def test_the_header_has_the_chips_and_each_wait_with_its_cancel_on_any_page(ana):
    wallet, bar = ana.page.locator(".wallet"), ana.page.get_by_role("region", name="Waiting")
    await expect(wallet).to_have_text("Your chips: 10,000")
    await ana.makes_link(Game="Poker")
    await expect(wallet).to_have_text("Your chips: 9,800")
    await ana.presses("Lobby")
    await ana.page.set_viewport_size(SIZES["phone"])
    await ana.presses("30+0 Classical")
    await expect(bar.get_by_text("Waiting for an opponent at chess 30+0")).to_be_in_viewport()
    await ana.page.get_by_role("link", name="Licences").scroll_into_view_if_needed()
    await expect(ana.button("Cancel").last).to_be_in_viewport()
    await ana.page.evaluate("scrollTo(0, 0)")
    await ana.finds_it_usable("waiting")

    await ana.presses("Leaders")
    for left in (1, 0):
        await ana.presses("Cancel")
        await expect(bar.get_by_role("listitem")).to_have_count(left)
    await expect(wallet).to_have_text("Your chips: 10,000")


@pytest.mark.slow
async def test_a_member_who_reloads_while_waiting_is_taken_to_the_game_when_it_begins(ana, member):
    await signed_in(ana, member)
    link = await ana.makes_link(Your_colour="White")
    await ana.presses("Lobby")
    await ana.page.reload()
    await ana.sees("Waiting for players at chess")
    await (ben := await member("ben")).commands(f"sit {link}", PLAY)
    await ana.types("Move", "e4")
    await ben.sees(turn=(1,))


@pytest.mark.slow
async def test_a_game_that_a_member_starts_in_chat_is_shown_and_left_there(ana, member):
    phone = await signed_in(ana, member)
    await phone.commands("play chess white", PLAY)
    await expect(ana.page).to_have_title("Your turn · Lobby · Tablehall")
    await ana.presses("Go to the game")
    await expect(ana.page).to_have_title(re.compile("^Your turn · Chess"))


@pytest.mark.slow
async def test_neither_a_friend_nor_a_challenge_disturbs_a_live_game(ana, member):
    phone, ben, cleo = await signed_in(ana, member), await member("ben"), await member("cleo")
    await ana.page.set_viewport_size(SIZES["phone"])
    link = await ana.makes_link(Your_colour="White", Clock="3 days a move")
    await ben.commands(f"challenge {phone.bare} chess 10+5 white", PLAY)
    await ana.presses("Accept")
    await expect(ana.page.locator(".orientation-black")).to_be_visible()
    game, board = ana.page.url, await ana.page.locator("cg-board").bounding_box()

    await cleo.commands(f"sit {link}", PLAY)
    await cleo.commands(f"challenge {phone.bare} poker", PLAY)
    await expect(ana.page).to_have_title(re.compile("^Your turn at another table"))
    await expect(ana.button("Challenge")).to_be_in_viewport()
    assert (ana.page.url, await ana.page.locator("cg-board").bounding_box()) == (game, board)
    await expect(ana.page.locator(".notice, .waiting li")).to_have_count(0)
    await ana.finds_it_usable("elsewhere")

    await ana.presses("Challenge")
    await ana.finds_it_usable("meanwhile")
    await ana.presses("Decline")
    await ana.page.get_by_role("banner").get_by_role("link", name="Your turn").click()
    await expect(ana.page).to_have_url(link.removesuffix("?sit"))


@pytest.mark.slow
async def test_accepting_correspondence_leaves_a_live_game_on_screen_and_its_end_is_told_elsewhere(ana, member):
    phone, ben, cleo = await signed_in(ana, member), await member("ben"), await member("cleo")
    await ben.commands(f"challenge {phone.bare} chess 10+5 white", PLAY)
    await ana.presses("Accept")
    await expect(ana.page.locator(".orientation-black")).to_be_visible()
    game = ana.page.url

    await cleo.commands(f"challenge {phone.bare} chess 3 days black", PLAY)
    await ana.presses("Challenge")
    await ana.presses("Accept")
    await expect(ana.page).to_have_title(re.compile("^Your turn at another table"))
    assert ana.page.url == game

    await ana.presses("Your turn elsewhere")
    await ana.sees("You are playing chess 10+5")
    await ben.commands("resign", PLAY)
    await ana.sees(re.compile(r"Your game of chess 10\+5 against ben\d+ is over"))


@pytest.mark.slow
async def test_a_double_click_opens_one_table_and_leaves_no_second_seek(ana, member):
    phone, ben = await signed_in(ana, member), await member("ben")
    await ana.presses("Invite by link")
    await ana.button("Make the link").dblclick()
    await ana.sees("This link seats a friend")
    assert (await status(phone))["seated"] == 1

    await ana.presses("Lobby")
    await ben.commands("seek chess 5+3", PLAY)
    await ana.button("5+3 Blitz").dblclick()
    await expect(ana.page.get_by_role("timer").first).to_be_visible()
    assert (await status(phone))["sent"] == []

    before = (await status(phone))["seated"]
    await ana.presses("Lobby")
    await ana.button("Play chess").dblclick()
    await expect(ana.page.locator("cg-board")).to_be_visible()
    assert (await status(phone))["seated"] == before + 1


@pytest.mark.slow
async def test_a_guest_meets_a_member_who_has_not_asked_for_a_rated_game(ana, visit, member):
    await signed_in(ana, member)
    await (guest := await visit()).opens()
    await (rated := ana.page.get_by_role("checkbox", name="Rated chess")).check()
    await ana.page.reload()
    await expect(rated).to_be_checked()
    await ana.presses("1+0 Bullet")
    seek = guest.page.get_by_role("listitem").filter(has_text="1+0 rated")
    await expect(seek).to_contain_text("Not for guests")
    await expect(seek.get_by_role("button")).to_have_count(0)

    await rated.uncheck()
    await ana.presses("Leaders")
    await ana.presses("Lobby")
    await expect(rated).not_to_be_checked()
    for one in (ana, guest):
        await one.presses("1+0 Bullet")
    for one in (ana, guest):
        await expect(one.page.locator("cg-board")).to_be_visible()


@pytest.mark.slow
async def test_the_way_to_a_game_is_in_sight_on_a_phone_either_way_up(ana):
    for size in SIZES["phone"], {"width": 740, "height": 360}:
        await ana.page.set_viewport_size(size)
        await expect(ana.button("Play chess")).to_be_in_viewport(ratio=1)


async def test_the_german_header_cuts_no_link_and_leads_to_every_page_at_any_width(visit):
    ana = await visit(locale="de-DE")
    await ana.opens()
    await expect(ana.page.locator(".wallet")).to_be_visible()
    tabs, header = ana.page.locator(".bar nav a:visible"), ana.page.get_by_role("banner")
    for width, name, path in (
        (1025, "Clubs", "/clubs"),
        (740, "Rangliste", "/leaderboards"),
        (360, "Turniere", "/tournaments"),
    ):
        await ana.page.set_viewport_size({"width": width, "height": 740})
        assert not any(await tabs.evaluate_all("tabs => tabs.map((tab) => tab.scrollWidth > tab.clientWidth)")), width
        assert await ana.page.evaluate("document.documentElement.scrollWidth") <= width
        if width < 1025:
            await ana.presses("Menü")
        await header.get_by_role("link", name=name).click()
        await expect(ana.page).to_have_url(ana.site + path)
        await expect(ana.page.get_by_role("dialog")).to_have_count(0)
