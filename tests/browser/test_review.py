"""A game's review, from the table's button to the marked PGN, by the real review process and Stockfish."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.test_pages import seated
from tests.lab.programs import require

REVIEWS = "**/archive/reviews/**"


async def play(ana, ben, state, moves):
    for ply, move in enumerate(moves):
        await (mover := (ana, ben)[ply % 2]).acts(move, await mover.sees(lambda now, n=ply: now.seq == state.seq + n))


async def is_told(visitor, **answer):
    await visitor.page.route(REVIEWS, lambda route: route.fulfill(**answer))


async def test_a_blunder_is_found_explored_and_tried_again(visit, member):
    require("stockfish", "/usr/games")
    ana, ben, sam = await member("ana"), await member("ben"), await visit()
    state, _ = await seated(ana, ben, "chess 5+3 white")
    await sam.opens(f"/tables/{state.table}")
    await play(ana, ben, state, ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7"])
    await sam.presses("Review")

    heading = sam.page.locator(".remark h2")
    await sam.presses("1 blunder")
    await expect(heading).to_have_accessible_name("3. Black: knight f6, Blunder")
    await sam.sees("It allows a forced mate.")
    await expect(sam.page.locator(".cg-shapes line")).to_have_count(1)
    await sam.finds_it_usable("review")

    graph = sam.page.get_by_role("slider")
    await graph.click(position={"x": (await graph.bounding_box())["width"] * 4 / 7, "y": 10})
    await expect(heading).to_contain_text("2… Nc6")
    await graph.press("ArrowRight")
    await expect(heading).to_contain_text("3. Qh5")
    await sam.taps("a7", "a6")
    await sam.sees("The engine has not looked at it.")
    await sam.types("Move", "qxf7")
    await expect(sam.page).to_have_url(re.compile(r"/1\?review&ply=5&line=a7a6-h5f7$"))
    await sam.page.reload()
    own_line = sam.page.locator(".side-line", has_text="Your line").locator("[aria-hidden]")
    await expect(own_line).to_have_text(["3… a6", "4. Qxf7#"])
    await sam.presses("Back to the game")
    await expect(heading).to_be_focused()
    await sam.page.keyboard.press("ArrowRight")

    better = await sam.page.locator(".side-line.blunder [aria-hidden]").first.inner_text()
    await sam.presses("Try again")
    for move, verdict in {"Nf6": "the move from the game", "a6": "does not know how good it is"}.items():
        await sam.types("Move", move)
        await sam.sees(verdict)
        await sam.presses("Try another move")
    await sam.types("Move", better.split()[-1])
    await sam.sees("That is the engine's first choice.")
    await sam.sees("Solved: 1 of")

    async with sam.page.expect_download() as download:
        await sam.presses("Download marked PGN")
    assert "Nf6 $4" in (await (await download.value).path()).read_text()

    await sam.opens(f"/games/{state.table}/1?review&ply=nonsense&line=e2e4-e2e4-e7e5")
    await expect(heading).to_contain_text("1. e4")


@pytest.mark.slow
async def test_the_page_says_why_a_review_is_not_there_and_shows_a_plug_ins_as_text(visit, member):
    ana, ben, sam = await member("ana"), await member("ben"), await visit()
    state, _ = await seated(ana, ben, "nim 6")
    first, second = (ana, ben) if state.my_turn else (ben, ana)
    await play(first, second, state, ["take 3", "take 3"])
    await first.sees(lambda now: now.view["outcome"])

    # These answers are made up, since this hall lacks nothing and has no queue.
    await is_told(sam, json={"state": "no-engine", "text": "No engine."})
    await sam.opens(f"/games/{state.table}/1")
    await sam.presses("Review")
    await sam.sees("No engine.")
    await is_told(sam, json={"state": "unasked"})
    await sam.page.route(
        REVIEWS,
        lambda route: (
            route.fulfill(status=429, body="Too many.") if route.request.method == "POST" else route.fallback()
        ),
    )
    await sam.presses("Ask again")
    await sam.sees("Too many.")
    await is_told(sam, json={"state": "waiting", "ahead": 2})
    await sam.presses("Ask again")
    await sam.sees("behind 2 others")

    await sam.page.unroute(REVIEWS)
    await sam.sees("took 3. Taking 2 would have forced a win.")
