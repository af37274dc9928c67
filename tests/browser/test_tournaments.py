"""Tournaments in the browser: an evening as its organiser and a player see it, and the page of each format."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from components.web.tournaments.snapshot import PAGE, WHOLE_FIELD
from tests.browser.loop import async_fixture
from tests.browser.visitor import PLAY
from tests.lab.prosody import PASSWORD


@async_fixture
async def club(member):
    """Five people in chat clients."""
    return [await member(name) for name in ("ben", "cat", "dan", "eve", "fay")]


async def enter(people, id):
    for person in people:
        await person.commands(f"join {id}", PLAY)


async def hold(people, words):
    """The first of them makes a tournament, and all enter it. Returns its id."""
    id = (await people[0].commands(f"tournament {words}", PLAY)).data["id"]
    await enter(people, id)
    return id


async def resigns(person, id, *, after=None):
    """Gives up their game in a tournament once they have one, other than at the table `after`. Returns its table."""
    state = await person.sees(
        lambda state: state.view.get("tournament") == id and state.table != after, status="playing"
    )
    await person.commands("resign", state.jid)
    await person.sees(lambda later: later.table != state.table or later.status == "finished")
    return state.table


async def confirms(visitor, button, yes):
    await visitor.presses(button)
    await visitor.presses(yes)


def row_of(visitor, name):
    return visitor.page.get_by_role("row").filter(has=visitor.page.get_by_role("rowheader", name=name))


@pytest.mark.slow
async def test_an_organiser_makes_a_swiss_plays_in_it_and_corrects_a_result(visit, club):
    olga, (ben, cat, dan, *_) = await visit(timezone_id="Europe/Berlin"), club
    page = olga.page
    await olga.opens()
    await olga.presses("New tournament")
    await page.get_by_label("Name", exact=True).fill("Friday <b>Blitz</b>")
    await page.get_by_role("spinbutton", name="Rounds").fill("2")
    await olga.chooses(Clock="5+3", Next_round="When I say", It_begins="At a set time")
    await olga.sees("Date and time, in Europe/Berlin")
    await olga.finds_it_usable("tournament-form")
    await olga.presses("Make it")
    await expect(page.get_by_role("heading", name="Friday <b>Blitz</b>")).to_be_visible()
    id = page.url.rpartition("/")[2]
    await olga.sees("Starts in")
    await olga.presses("Join")
    await enter([ben, cat, dan], id)
    await olga.presses("Edit")
    await olga.chooses(It_begins="When I say")
    await olga.presses("Save")
    await olga.sees("Starts when the organiser says")
    await olga.sees("4 players")
    await olga.finds_it_usable("tournament-waiting")

    await olga.presses("Lobby")
    await expect(page.get_by_role("region", name="Waiting")).to_contain_text("Starts when the organiser says")
    await olga.finds_it_usable("tournament-lobby")
    await olga.presses("Show")
    await confirms(olga, "Start now", "Yes, start")
    await expect(page).to_have_url(re.compile("/tables/"))
    await olga.sees("Round 1 of 2")
    await resigns(cat, id)  # The first seed meets the third.
    await expect(olga.button("Stay")).to_be_visible()
    await olga.finds_it_usable("tournament-table")
    await expect(page).to_have_url(re.compile(f"/tournaments/{id}"))
    await olga.sees("Waiting for the other games to end.")
    await olga.says("good luck")
    await expect(page.get_by_role("link", name=re.compile("^Watch"))).to_have_count(1)
    await olga.finds_it_usable("tournament-swiss")

    first = await resigns(dan, id)
    await olga.sees("Round 2 of 2 when the organiser says")
    await olga.presses("Lobby")
    await olga.presses("Show")
    await olga.sees("good luck")
    await page.reload()
    await olga.presses("Next round now")
    await expect(page).to_have_url(re.compile("/tables/"))
    await resigns(dan, id, after=first)
    await resigns(ben, id, after=first)
    await olga.presses(re.compile("Back to the tournament"))
    await olga.sees("You finished in place 1 of 4, with 2")
    await olga.presses(re.compile(f"Correct .*{ben.name}"))
    await page.get_by_role("dialog").get_by_role("combobox").select_option("draw")
    await olga.presses("Correct it")
    await olga.presses("Done")
    await expect(row_of(olga, ben.name)).to_contain_text("1½")
    await expect(page.get_by_role("list", name="Podium").get_by_role("listitem")).to_have_count(3)
    await olga.finds_it_usable("tournament-finished")
    async with page.expect_download() as download:
        await olga.presses("Download PGN")
    assert (await (await download.value).path()).read_text().count('[Event "Friday <b>Blitz</b>"]') == 4
    await olga.presses("Tournaments")
    await olga.sees("Friday <b>Blitz</b>")


@pytest.mark.slow
async def test_an_organiser_uses_each_button_and_turns_the_pages_of_a_large_field(visit, member):
    olga, ben = await member("olga"), await member("ben")
    await (organiser := await visit()).opens()
    await organiser.signs_in(olga.bare, PASSWORD)
    await expect(organiser.page.locator(".account")).to_contain_text(olga.name)
    id = (await olga.commands("tournament swiss 2 chess 10+0 every friday at 19:30 private", PLAY)).data["id"]
    await enter([ben], id)
    await organiser.opens(f"/tournaments/{id}")
    await confirms(organiser, "Stop repeating", "Yes, stop")
    await organiser.sees("It will not be held again.")
    await expect(organiser.button("Stop repeating")).to_have_count(0)
    await confirms(organiser, "Add bots", "Add")
    await organiser.presses("Done")
    await expect(organiser.page.get_by_role("rowheader").get_by_text("bot", exact=True)).to_have_count(1)

    await organiser.presses("Remove a player")
    await organiser.page.get_by_role("combobox", name="Player").select_option(ben.bare)
    await confirms(organiser, "Remove", "Done")
    await expect(row_of(organiser, ben.name)).to_have_count(0)
    await organiser.presses("Readmit")
    await organiser.types("Their name or address", ben.name)
    await organiser.presses("Done")
    await enter([ben], id)
    await expect(row_of(organiser, ben.name)).to_be_visible()

    await confirms(organiser, "Start now", "Yes, start")
    await organiser.presses("Pause all")
    await expect(organiser.button("Resume")).to_be_visible()
    assert (await ben.commands(f"tournament {id}", PLAY)).data["paused"]
    await organiser.presses("Resume")
    await expect(organiser.button("Pause all")).to_be_visible()
    await confirms(organiser, "Call off", "Yes, call it off")
    await organiser.sees("Called off")

    crowd = await asyncio.gather(*(member("one") for _ in range(WHOLE_FIELD)))
    id = await hold([*crowd, olga], "swiss 2 chess 10+0 private")
    await organiser.opens(f"/tournaments/{id}")
    rows = organiser.page.get_by_role("rowheader")
    await expect(rows).to_have_count(WHOLE_FIELD + 1 - PAGE)  # It opens at the visitor's own page.
    await expect(organiser.button("Next")).to_be_disabled()
    await organiser.presses("Previous")
    await expect(rows).to_have_count(PAGE + 1)  # Their own row follows any other page.
    await expect(rows.last).to_contain_text(olga.name)
    await organiser.presses("Find my row")
    await organiser.sees("Page 2")
    await organiser.presses("Show the top")
    await organiser.presses("Next")
    await expect(rows).to_have_count(WHOLE_FIELD + 1 - PAGE)
    await crowd[0].commands(f"cancel tournament {id} confirm", PLAY)


@pytest.mark.slow
async def test_an_arenas_game_waits_for_another_live_game_to_end(ana, club):
    ben, cat, *_ = club
    id = await hold([ben], "arena 30 chess 3+0 private called Hourly")
    await ana.opens(f"/tournaments/{id}")
    await ana.presses("Join")
    await ana.sees("You are in.")
    await ana.presses("Lobby")
    await cat.commands("seek chess 15+10 white", PLAY)
    await ana.presses("Join")
    await expect(ana.page.get_by_role("heading", name=re.compile(r"15\+10"))).to_be_visible()
    await ben.commands(f"start {id}", PLAY)
    await expect(ana.page.locator("header .alert").first).to_have_text(re.compile("Other game|Your turn elsewhere"))
    await expect(ana.page.get_by_role("heading", name=re.compile(r"15\+10"))).to_be_visible()
    await ana.presses("Abort")
    await ana.sees("Hourly")
    first = await resigns(ben, id)
    await expect(ana.page).not_to_have_url(re.compile(first))
    await ben.commands(f"withdraw {id}", PLAY)
    await resigns(ben, id, after=first)
    await ana.presses(re.compile("Back to the tournament"))
    await ana.sees("Waiting for your next opponent.")
    await expect(ana.page.get_by_role("img", name="On a streak")).to_be_visible()
    await ana.finds_it_usable("tournament-arena")
    await ana.presses("Pause")
    await ana.presses("Come back")
    await expect(ana.button("Pause")).to_be_visible()
    await ben.commands(f"cancel tournament {id} confirm", PLAY)
    await ana.sees("Called off")


@pytest.mark.slow
async def test_an_onlooker_sees_a_bracket_and_a_cross_table(ana, club):
    ben, *_, dan, eve, fay = club
    id = await hold(club, "knockout chess 10+0 break 60 private called Cup")
    await ben.commands(f"start {id}", PLAY)
    await resigns(fay, id)
    await ana.opens(f"/tournaments/{id}")
    await expect(ana.page.get_by_role("region", name="Bracket")).to_contain_text(re.compile(f"{fay.name}is out"))
    await ana.sees("takes no more entries")
    await expect(ana.button("Join").or_(ana.button("Call off"))).to_have_count(0)
    await ana.finds_it_usable("tournament-knockout")
    await ben.commands(f"cancel tournament {id} confirm", PLAY)

    id = await hold(club, "round-robin chess 10+0 break 60 private called All play all")
    await ben.commands(f"start {id}", PLAY)
    await asyncio.gather(resigns(eve, id), resigns(fay, id))
    await ana.opens(f"/tournaments/{id}")
    await expect(row_of(ana, dan.name).get_by_role("link", name=f"won against {eve.name}")).to_be_visible()
    await ana.finds_it_usable("tournament-round-robin")
    await ana.page.route("**/archive/**", lambda route: route.abort())
    await ana.sees("may be out of date")
    await expect(row_of(ana, dan.name)).to_be_visible()
    await ben.commands(f"cancel tournament {id} confirm", PLAY)
    await ana.page.unroute("**/archive/**")
    await ana.sees("Called off")


@pytest.mark.slow
async def test_a_freezeout_shows_its_level_stacks_and_prizes_and_gives_the_fee_back(ana, club):
    await ana.opens("/tournaments")
    await ana.presses("New tournament")
    await ana.chooses(Format="Poker freezeout", Seats="3", Levels="10 minutes", Antes="None", strength="Easy")
    await ana.page.get_by_label("Private, by link").check()
    await ana.presses("Make it")
    await ana.sees("For 3 levels")
    await ana.sees("no antes (house: easy)")
    await ana.presses("Join for 100 chips")
    await expect(ana.page.locator(".wallet")).to_contain_text("9,900")
    await enter(club, id := ana.page.url.rpartition("/")[2])
    await ana.sees("6 players")
    await confirms(ana, "Start now", "Yes, start")
    await expect(ana.page).to_have_url(re.compile("/tables/"))
    await ana.sees("6 of 6 left")
    await ana.finds_it_usable("tournament-freezeout-table")
    await ana.page.locator(f".occasion a[href$='{id}']").click()
    await expect(ana.page.get_by_role("link", name=re.compile("^Watch table"))).to_have_count(1)
    await expect(ana.page.get_by_role("link", name="Your table")).to_be_visible()
    await ana.sees("Level 1")
    await ana.sees("390 chips")
    await ana.finds_it_usable("tournament-freezeout")
    await confirms(ana, "Call off", "Yes, call it off")
    await expect(ana.page.locator(".wallet")).to_contain_text("10,000")
