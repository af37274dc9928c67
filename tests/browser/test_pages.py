"""The pages of finished games and of players, and those at addresses that name nothing."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import PLAY
from tests.lab.prosody import PASSWORD

MOST_SCRIPT_BYTES = 120_000


async def seated(ana, ben, terms):
    await ana.commands(f"open {terms}", PLAY)
    await ben.commands(f"sit {(await ana.sees(status='waiting')).table}", PLAY)
    return [await one.sees(status="playing") for one in (ana, ben)]


async def downloads(visitor, link):
    async with visitor.page.expect_download() as download:
        await visitor.presses(link)
    return (await download.value).suggested_filename


async def test_a_rated_games_page_has_the_ratings_their_change_and_the_clocks(visit, member):
    ana, ben, sam = await member("ana"), await member("ben"), await visit()
    state, _ = await seated(ana, ben, "chess 5+3 white rated")
    for seat, move in enumerate(["f3", "e5", "g4", "Qh4"]):
        await (mover := (ana, ben)[seat % 2]).acts(move, await mover.sees(lambda now, n=seat: now.seq == state.seq + n))
    end = (await ana.sees(lambda now: now.view["outcome"])).view
    won = end["ratings"][1] - 1500

    await sam.opens(f"/games/{state.table}")
    await sam.sees("5+3 · Rated")
    bars, clocks = sam.page.locator(".player-bar"), sam.page.locator(".clock")
    await expect(bars).to_contain_text([f"1500+{won}", f"1500-{won}"])
    await expect(clocks).to_have_text([f"{ms // 60_000}:{ms // 1000 % 60:02}" for ms in reversed(end["clocks"])])
    await sam.finds_it_usable("rated-replay")
    await sam.finds_in_sight(
        "rated-replay", sam.page.locator("cg-board"), sam.page.get_by_text("wins by"), sam.button("Step back")
    )
    await sam.presses("Go to the start")
    await expect(clocks).to_have_text(["5:00", "5:00"])
    assert await downloads(sam, "Download PGN") == f"{state.table}.pgn"

    await sam.presses(ben.bare.partition("@")[0])
    await sam.sees(f"Won +{won}")
    await sam.finds_it_usable("rated-player")
    await sam.finds_in_sight("rated-player", sam.button("Challenge"), sam.page.locator(".figure"))
    await sam.presses("Leaders")
    await sam.finds_in_sight("leaders", sam.page.get_by_role("row").nth(1))


@pytest.mark.slow
async def test_a_race_of_blocks_is_replayed_in_its_wells(visit, member):
    ana, ben, sam = await member("ana"), await member("ben"), await visit()
    state, _ = await seated(ana, ben, "blocks race 16x12 1")
    for one in (ana, ben) if state.my_turn else (ben, ana):
        await one.acts("h1", await one.sees(lambda now: now.my_turn))
    await ana.sees(lambda now: now.view["outcome"])
    await sam.opens(f"/games/{state.table}")
    await expect(cells := sam.page.locator(".stacked rect")).to_have_count(8)
    await sam.finds_it_usable("blocks-replay")
    await sam.finds_in_sight("blocks-replay", sam.page.locator(".stage .well"), sam.button("Step back"))
    await sam.presses("Go to the start")
    await expect(cells).to_have_count(0)


@pytest.mark.slow
async def test_a_private_hand_and_its_cards_are_in_its_players_history_and_in_nobody_elses(visit, member):
    ana, ben, own, other = await member("ana"), await member("ben"), await visit(), await visit()
    state, _ = await seated(ana, ben, "poker heads-up private")
    await (ana if state.my_turn else ben).acts("fold")
    await ana.sees(lambda now: now.view["outcome"])
    await ana.commands("stand", PLAY)

    await own.opens(profile := f"/players/{ana.bare}/profile")
    await own.sees("No finished public games yet.")
    await own.signs_in(ana.bare, PASSWORD)
    await own.page.get_by_role("link", name="private").click()
    await expect(own.page.locator(".felt").get_by_role("img", name=" of ")).to_have_count(2)
    await own.sees("Deal verified")
    await own.finds_it_usable("own-replay")
    await own.finds_in_sight("own-replay", own.page.locator(".felt"), own.button("Step back"))
    assert await downloads(own, "Download PHHS") == f"{state.table}.phhs"

    await other.opens(own.page.url)
    await other.sees("Deal verified")
    await expect(other.page.locator(".felt").get_by_role("img", name=" of ")).to_have_count(0)
    await other.opens(profile)
    await other.sees("No finished public games yet.")


@pytest.mark.slow
async def test_an_address_that_names_nothing_has_a_page_that_says_so(visit):
    ana = await visit()
    for path, words in {
        "/tables/nowhere2": "nowhere2",
        "/games/nowhere2/1": "There is no such table.",
        "/players/nobody@example.net/profile": "nobody@example.net has not been to this hall.",
        "/players/%E0%A4%A/profile": "There is no page at this address.",
        "/leaderboards/old": "There is no page at this address.",
    }.items():
        assert (await ana.page.goto(ana.site + path)).status == 404
        await expect(ana.page.locator(".absent").get_by_role("alert")).to_contain_text(words)
    await ana.finds_it_usable("unknown")
    await ana.finds_in_sight("unknown", ana.page.get_by_role("link", name="Back to the lobby"))
    await ana.presses("Back to the lobby")
    await expect(ana.button("Play chess")).to_be_visible()


@pytest.mark.slow
async def test_a_page_that_could_not_load_does_so_when_the_web_service_is_back(ana):
    await ana.page.route("**/archive/**", lambda route: route.fulfill(status=502, body="<html>Bad Gateway</html>"))
    await ana.presses("Leaders")
    await expect(ana.page.locator(".absent")).to_contain_text("The hall does not answer.")
    await ana.page.unroute("**/archive/**")
    await expect(ana.page.get_by_role("heading", name="Leaderboards")).to_be_visible()


@pytest.mark.slow
async def test_a_server_that_is_down_is_not_said_to_offer_no_way_in(ana):
    statuses = {"failing.test": 503, "plain.test": 404}

    async def answer(route):
        if status := statuses.get(route.request.url.split("/")[2]):
            await route.fulfill(status=status, headers={"Access-Control-Allow-Origin": "*"})
        else:
            await route.abort("connectionrefused")

    await ana.page.route(re.compile("host-meta"), answer)
    for said in "down.test cannot be reached", "failing.test cannot be reached", "plain.test offers browsers no secure":
        await ana.offers_password(f"ana@{said.split()[0]}", PASSWORD)
        await ana.sees(said)
        await ana.presses("Close")


@pytest.mark.slow
async def test_the_first_page_loads_little_script(ana):
    await expect(ana.button("Play chess")).to_be_visible()
    loaded = await ana.page.evaluate("performance.getEntriesByType('resource').map((one) => one.toJSON())")
    assert 0 < sum(one["encodedBodySize"] for one in loaded if ".js" in one["name"]) < MOST_SCRIPT_BYTES
