"""A poker table in the browser as people come, go, act ahead and run out of time or chips."""

import asyncio
import itertools
import re

import pytest
from playwright.async_api import expect

from tests.browser.test_poker import sit_opposite
from tests.browser.test_poker_hands import SCREENS, overlap
from tests.browser.visitor import PLAY
from tests.lab.prosody import PASSWORD


def seat(visitor, text):
    return visitor.page.locator(".seat").filter(has_text=text)


def told(visitor):
    return visitor.page.locator(".told")


async def in_the_big_blind(visitor, person):
    """Seats the two for a hand in which the person has the button, and is to act."""
    await sit_opposite(visitor, person, "holdem")
    if not (await person.sees(status="playing")).my_turn:
        await visitor.presses("Fold")
    return await person.sees(lambda state: state.my_turn)


async def seconds_left(visitor):
    return int((await visitor.page.get_by_role("timer").inner_text()).split()[0])


async def boxes(visitor, selector):
    """At each size of screen, where these elements are."""
    found = []
    for size in SCREENS.values():
        await visitor.page.set_viewport_size(size)
        found.append([await one.bounding_box() for one in await visitor.page.locator(selector).all()])
    return found


async def until_one_has_all(ana, ben, marks):
    """Both go all in until the panel of one says this, and returns them: the loser first."""

    async def shove(visitor):
        while True:
            await visitor.page.locator(".verbs").wait_for()
            if await visitor.button("All in").count():
                await visitor.presses("All in")
            button = await visitor.page.locator(".verbs button").last.element_handle()
            await button.click()
            await button.wait_for_element_state("hidden")

    shoving = [asyncio.create_task(shove(one)) for one in (ana, ben)]
    losing = {asyncio.create_task(told(one).get_by_text(marks).wait_for()): one for one in (ana, ben)}
    [done], _ = await asyncio.wait(losing, return_when=asyncio.FIRST_COMPLETED)
    for task in (*shoving, *losing):
        task.cancel()
    done.result()
    return (ana, ben) if losing[done] is ana else (ben, ana)


@pytest.mark.slow
async def test_a_turn_is_timed_answered_once_and_can_be_answered_ahead(visit, member):
    state = await in_the_big_blind(ana := await visit(), ben := await member("ben"))
    await ana.presses("Call any")
    await expect(ana.button("Call any")).to_have_attribute("aria-pressed", "true")
    await expect(ana.page.get_by_role("timer")).to_have_text(re.compile(r"5[0-7] s"))
    before = await seconds_left(ana)
    await ana.page.reload()
    assert before - 30 < await seconds_left(ana) <= before
    share = "fuse => parseFloat(fuse.style.getPropertyValue('--left'))"
    assert await ana.page.get_by_role("timer").evaluate(share) < 96
    await expect(ana.button("Call any")).to_have_attribute("aria-pressed", "true")
    await ana.finds_it_usable("poker-ahead")
    await ana.presses("Call any")
    await expect(ana.button("Call any")).to_have_attribute("aria-pressed", "false")

    waiting = await boxes(ana, ".actions button")
    await ben.acts("call", state)
    await expect(ana.button("Check")).to_be_visible()
    for ahead, verbs in zip(waiting, await boxes(ana, ".verbs button"), strict=True):
        assert (len(ahead), len(verbs)) == (2, 3)
        assert not any(itertools.starmap(overlap, itertools.product(ahead, verbs)))

    await ana.button("Check").dblclick(delay=100)  # Her check ends the round, and she is first in the next.
    await ana.presses("Bet 2")
    await ana.presses("Call any")
    await expect(ana.button("Call any")).to_have_attribute("aria-pressed", "true")
    await ben.acts("raise 10", await ben.sees(lambda state: state.my_turn))
    history = (await ben.sees(lambda state: state.view["street"] == "turn")).view["history"]
    assert [deed["verb"] for deed in history[2:]] == ["call", "check", "bet", "raise", "call"]


@pytest.mark.slow
async def test_the_last_hand_is_a_link_away_and_the_log_holds_only_this_one(visit, member):
    state = await in_the_big_blind(ana := await visit(), ben := await member("ben"))
    hand, own = state.view["hand"], ana.page.locator(".own").get_by_role("img", name=" of ")
    await ana.sees(f"Hand {hand}")
    cards = [await card.get_attribute("aria-label") for card in await own.all()]
    await ben.acts("fold", state)
    await expect(ana.page.get_by_role("log", name="This hand").get_by_role("heading", level=2)).to_have_text(
        [f"Hand {hand + 1}"]
    )
    await ana.presses("Last hand")
    await expect(ana.page).to_have_url(re.compile(f"/games/{state.table}/{hand}$"))
    await ana.sees(f"{ben.name} folds")
    await expect(own).to_have_count(2)
    assert [await card.get_attribute("aria-label") for card in await own.all()] == cards


async def table_for_two(visit, member, terms):
    """Two visitors, the host of a table for three who sits out there, and the link that seats them."""
    ana, ben, host = await visit(), await visit(), await member("host")
    await host.commands(f"open poker {terms} 3max", "play@arbiter.localhost")
    await host.acts("sit out", state := await host.sees(status="waiting"))
    return ana, ben, host, f"/tables/{state.table}?sit"


@pytest.mark.slow
async def test_between_deals_a_seat_shows_who_is_in_it_now_and_what_they_have(visit, member):
    ana, ben, host, link = await table_for_two(visit, member, "holdem")
    for visitor in (ana, ben):
        await visitor.opens(link)
    loser, winner = await until_one_has_all(ana, ben, "You are out of chips.")
    await expect(seat(winner, "No chips")).to_have_count(1)
    await expect(loser.button("I’m back")).to_have_count(0)
    await expect(winner.page.get_by_role("button", name="Rebuy")).to_have_count(0)
    await loser.finds_it_usable("poker-broke")

    await winner.presses("Leave")
    await winner.sees("Quick pairing")
    await loser.presses("Rebuy 200")
    await expect(loser.page.locator(".own strong")).to_have_text("200")
    await loser.presses("Sit out")
    await expect(told(loser)).to_have_text("You are sitting out.")

    await (cat := await member("cat")).commands(f"sit {host.state.table}", "play@arbiter.localhost")
    await expect(seat(loser, cat.name).locator("strong")).to_have_text("200")
    await expect(loser.page.locator(".felt .playing-card")).to_have_count(0)


@pytest.mark.slow
async def test_a_sit_and_go_asks_before_a_forfeit_and_tells_everyone_their_place(visit, member):
    ana, ben, host, link = await table_for_two(visit, member, "sng")
    await ana.opens(link)
    await ana.sees("Waiting for 1 more player")
    await ana.finds_it_usable("poker-waiting")
    await ana.finds_in_sight("poker-waiting", ana.button("Leave"))
    await ben.opens(link)
    await ana.sees("Hand 1")
    await ana.finds_in_sight("poker-level", *map(ana.page.get_by_text, ("Blinds 10/20", "9 more hands")))
    await ana.button("Leave").dblclick()
    await ana.sees("You take the lowest place")
    assert not any(taken is None for taken in (await host.looks()).view["seats"])
    await ana.finds_it_usable("poker-forfeit")
    await ana.presses("Yes, forfeit")
    await ana.sees(re.compile("You leave when this hand is over|You finish in place 3"))
    await host.commands("stand", host.state.jid)
    folding = asyncio.create_task(ben.presses("Fold"))
    await expect(told(ben)).to_contain_text("You win the sit-and-go, and 300 chips.")
    folding.cancel()
    await ana.page.reload()
    await expect(told(ana)).to_contain_text(re.compile(r"You (finish in|share) place [23]\."))
    await expect(ana.page.get_by_role("list", name="Places").get_by_role("listitem")).to_have_text(
        [re.compile("^1.*300 chips"), re.compile("^2"), re.compile("^[23]")]
    )
    await ben.finds_it_usable("poker-places")
    await ben.finds_in_sight("poker-places", told(ben), ben.page.get_by_role("link", name="New game"))


@pytest.mark.slow
async def test_a_bot_that_has_won_keeps_its_sign_and_gets_no_flag(ana, member):
    await (ben := await member("ben")).commands("open poker sng heads-up", PLAY)
    waiting = await ben.sees(status="waiting")
    await ben.commands("add bot", waiting.jid)
    await ben.sees(status="playing")
    await ana.opens(f"/tables/{waiting.table}")
    await ben.commands("stand", waiting.jid)
    await ana.sees("wins the sit-and-go.")
    winner = ana.page.locator(".seat").filter(has_not_text="ben")
    await expect(winner.get_by_role("img", name="A bot")).to_be_visible()
    await expect(winner.get_by_role("button")).to_have_count(0)


@pytest.mark.slow
async def test_whoever_runs_out_of_time_is_told_so(visit, member):
    await sit_opposite(ana := await visit(), ben := await member("ben"), "holdem fast")
    if (state := await ben.sees(status="playing")).my_turn:
        await ben.acts("raise 6", state)
    await ana.sees("You ran out of time, and are sitting out.")
    await ana.presses("I’m back")
    await expect(ana.page.locator(".own .playing-card")).to_have_count(2)


@pytest.mark.slow
async def test_a_seat_names_its_price_before_it_is_taken(ana, member):
    ben, cat = await member("ben"), await member("cat")
    await ben.commands("open poker 5/10", PLAY)
    table = (await ben.sees(status="waiting")).table
    await ana.opens()
    for page in itertools.count(1):  # Other tests have left tables in this hall.
        if any(one["table"] == table for one in (await ben.commands(f"tables {page}", PLAY)).data["tables"]):
            break
        await ana.presses("Next")
        await ana.sees(f"Page {page + 1}")
    await expect(ana.page.get_by_role("listitem").filter(has_text=ben.name)).to_contain_text("Buy-in: 1,000 chips")
    await ana.opens(f"/tables/{table}")
    await ana.sees("Buy-in: 1,000 chips")
    await ben.commands("stand", PLAY)
    await ana.signs_in((dan := await member("dan")).bare, PASSWORD)
    await cat.commands(f"challenge {dan.bare} poker 25/50", PLAY)
    await ana.sees("challenges you to no-limit hold'em 25/50. Buy-in: 5,000 chips.")
    await ana.presses("Decline")
