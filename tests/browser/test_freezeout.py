"""A freezeout's table in the browser."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import PLAY


@pytest.mark.slow
async def test_a_late_entrant_sees_their_place_and_follows_their_seat_to_the_final_table(ana, member):
    others = [await member("ben"), await member("cat")]
    id = (await others[0].commands("tournament freezeout 100 poker heads-up", PLAY)).data["id"]
    for person in others:
        await person.commands(f"join {id}", PLAY)
    await others[0].commands(f"start {id}", PLAY)
    dealt = [await person.sees(lambda state: state.turn) for person in others]

    await ana.opens(f"/tournaments/{id}")
    await ana.presses("Join for 100 chips")
    await expect(ana.page).to_have_url(re.compile(f"/tables/(?!{dealt[0].table})"))
    await expect(ana.page.locator(".figures")).to_contain_text(re.compile("15/30.*3 of 3 left.*Your place1"))

    await others[dealt[1].my_turn].commands("stand", dealt[0].jid)
    final = await others[dealt[0].my_turn].sees(lambda state: state.table != dealt[0].table)
    await expect(ana.page).to_have_url(re.compile(f"/tables/{final.table}"))
    await ana.sees("2 of 3 left")
    await ana.finds_it_usable("freezeout-table")


async def test_an_organiser_who_has_joined_is_believed_while_the_standings_lag(ana):
    await ana.presses("New tournament")
    await ana.chooses(Format="Poker freezeout")
    await ana.page.get_by_label("Private, by link").check()
    async with ana.page.expect_response("**/archive/tournaments/*") as first:
        await ana.presses("Make it")
    empty = await (await first.value).json()
    await ana.sees("To play yourself, join it too.")
    await expect(ana.page.locator(".terms").last).to_contain_text("Seats6Starting chips1,500Time to act30 seconds")
    await ana.page.route("**/archive/tournaments/*", lambda route: route.fulfill(json=empty))
    await ana.presses("Join for 100 chips")
    await ana.sees("You are in.")
    await expect(ana.page.get_by_text(re.compile("Nobody has entered|join it too"))).to_have_count(0)
    await ana.page.unroute("**/archive/tournaments/*")
    await expect(ana.page.get_by_role("rowheader")).to_have_count(1)
