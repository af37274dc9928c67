"""Poker in the browser."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from games.poker.variants import VARIANTS
from tests.browser.visitor import PLAY
from tests.matrices import slow_except


async def call_down(person):
    """Plays the first hand from a chat client, as meekly as the rules allow."""
    seq = 0
    while True:
        state = await person.sees(lambda state, seq=seq: state.seq > seq and (state.my_turn or state.view["outcome"]))
        if state.view["outcome"]:
            return state
        seq, legal = state.seq, state.view["legal"]
        await person.acts(next((verb for verb in ("check", "call", "bring-in") if verb in legal), "discard 1 2"), state)


async def click_down(visitor, screen=None):
    """The same by the buttons, until cancelled. At a draw it throws one card."""
    page = visitor.page
    while True:
        button = await page.locator(".verbs .primary").element_handle()
        if drawing := await page.locator(".drawing").count():
            await page.get_by_role("button", name="Throw the").first.click()
        if screen and (drawing or await page.locator(".own .playing-card").count() == 7):
            await visitor.finds_it_usable(screen)
            screen = None
        await button.click()
        await button.wait_for_element_state("hidden")


async def sit_opposite(visitor, person, terms):
    person.states.clear()
    await person.commands(f"open poker {terms} heads-up", PLAY)
    await visitor.opens(f"/tables/{(await person.sees(status='waiting')).table}?sit")


async def test_one_click_deals_a_guest_in_at_a_full_table_of_the_house(ana):
    await ana.presses("Play poker")
    await expect(ana.page.locator(".seat:not(.empty)")).to_have_count(6)
    await expect(ana.page.get_by_role("img", name="A bot")).to_have_count(5)
    await expect(ana.page.locator(".own").get_by_role("img", name=" of ")).to_have_count(2)
    await expect(ana.button("Fold")).to_be_visible()
    await ana.sees("Deal verified")
    await ana.finds_it_usable("poker")
    await ana.presses("Leave")
    await ana.sees("Quick pairing")


@pytest.mark.slow
async def test_a_bet_is_sized_by_the_pot_and_the_showdown_names_the_winning_hand(ana, member):
    await sit_opposite(ana, ben := await member("ben"), "5/10")
    opponent = asyncio.create_task(call_down(ben))
    await ana.presses("Pot")  # On the button or in the big blind, the pot after a call is 20.
    await ana.page.get_by_role("slider").press("ArrowRight")
    await ana.presses("Raise to 31")
    await ana.presses("All in")
    await ana.presses("Bet 969")
    view = (await opponent).view
    winner = next(hand for hand in view["shown"] if view["winnings"][hand["seat"]])
    await ana.sees(f"with {winner['name']}")

    await ana.opens(f"/games/{ben.state.table}")
    await ana.sees("Deal verified")
    await expect(ana.page.locator(".won").first).to_contain_text(winner["name"])
    await ana.finds_it_usable("showdown")
    await ana.presses("Go to the start")
    for shown_at in (".felt", ".own"):
        await expect(ana.page.locator(shown_at).get_by_role("img", name=" of ")).to_have_count(2)


AUDITED = ("stud8", "triple-draw")


@pytest.mark.parametrize("variant", slow_except(VARIANTS, "triple-draw"))
async def test_every_variant_is_played_to_a_verified_showdown(visit, member, variant):
    await sit_opposite(ana := await visit(), ben := await member("ben"), variant)
    clicking = asyncio.create_task(click_down(ana, variant if variant in AUDITED else None))
    done, _ = await asyncio.wait([clicking, asyncio.create_task(call_down(ben))], return_when=asyncio.FIRST_COMPLETED)
    clicking.cancel()
    assert done.pop().result().view["outcome"]["reason"] == "showdown"
    await ana.sees(re.compile(r"wins \d+ (for high |for low )?with"))
    await ana.sees("Deal verified")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("honest", "forged", "complaint"),
    [
        (r'("hole":\[)("..")(,)("..")', r"\1\4\3\2", "not the one that the deck holds in its place"),
        (r'("commitment":")[0-9A-F]{8}', r"\g<1>00000000", "does not match the commitment"),
    ],
)
async def test_a_deal_that_does_not_match_its_proof_is_called_out(visit, member, honest, forged, complaint):
    def tamper(line):
        line.connect_to_server().on_message(lambda text: line.send(re.sub(honest, forged, text.replace("&quot;", '"'))))

    await (ana := await visit()).page.route_web_socket(re.compile("xmpp"), tamper)
    await sit_opposite(ana, await member("ben"), "holdem")
    await expect(ana.page.get_by_role("alert")).to_contain_text(complaint)
    await expect(ana.page.get_by_text("Deal verified")).to_have_count(0)
