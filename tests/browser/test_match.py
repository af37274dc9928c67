"""A match's clocks, buttons, news and verdict are the hall's."""

import re

import pytest
from playwright.async_api import expect

from tests.lab.prosody import PASSWORD

PLAY, LOGIN = "play@arbiter.localhost", "login.localhost"


async def seated(visitor, ben, terms):
    """Seats the visitor at a table that Ben opens."""
    await ben.commands(f"open {terms}", PLAY)
    await visitor.opens(f"/tables/{(await ben.sees()).table}?sit")
    await ben.sees(status="playing")


async def exchange(visitor, ben, white, black):
    await visitor.sees("Your turn")
    await visitor.types("Move", white)
    await ben.sees(turn=(1,))
    await ben.acts(black)
    await ben.sees(turn=(0,))


async def has_buttons(visitor, *labels):
    await expect(visitor.page.locator(".match button")).to_have_text(list(labels))


@pytest.mark.slow
async def test_a_clock_runs_from_the_first_move_on_even_if_that_is_taken_back(visit, member):
    ben, ana = await member("ben"), await visit()
    await seated(ana, ben, "chess 1+0 white")
    await ana.sees(re.compile(r"0:5\d left for the first move"))
    await has_buttons(ana, "Abort", "Draw", "Resign")
    await ben.acts("e4")
    await ana.sees("Your turn")
    await expect(ana.page.locator(".clock")).to_have_text(["1:00", "1:00"])
    await expect(ana.page.locator(".clock.running")).to_have_count(0)
    await ana.finds_it_usable("first-move")

    await ana.types("Move", "e5")
    await ana.presses("Takeback")
    await ben.sees(lambda state: "offer" in state.view)
    await ben.acts("accept")
    await ana.sees("Your move was taken back.")
    await expect(ana.page.locator(".clock.running")).to_have_text(re.compile(r"0:5\d"))
    await expect(ana.page.locator(".first-move")).to_have_count(0)
    await has_buttons(ana, "Draw", "Resign")


@pytest.mark.slow
async def test_solo_blocks_waits_for_a_first_move_and_resigning_takes_two_decisions_and_is_no_win(ana, member):
    await ana.signs_in((desk := await member("ana")).bare, PASSWORD)
    await desk.commands("open blocks solo 5+0", PLAY)
    await ana.opens(f"/tables/{(await desk.sees()).table}")
    await ana.sees(re.compile(r"0:5[0-8] left for the first move"))
    await expect(ana.page.locator(".clock")).to_have_text("5:00")

    await ana.button("Resign").dblclick()
    await ana.sees("Give up the game?")
    await ana.finds_it_usable("confirm")
    await ana.page.keyboard.press("Escape")
    await expect(ana.button("Resign")).to_be_focused()
    await ana.presses("Resign")
    await ana.presses("Yes, resign")
    await expect(ana.page.locator(".standing")).to_have_text("Game over by resignation")
    await expect(ana.page.get_by_text("You resigned.")).to_have_count(0)


async def test_an_offer_that_is_declined_is_said_to_be_and_cannot_be_made_again_at_once(visit, member):
    ben, ana = await member("ben"), await visit()
    await seated(ana, ben, "chess black")
    await exchange(ana, ben, "e4", "e5")
    await has_buttons(ana, "Takeback", "Draw", "Resign")
    await ana.types("Move", "d4")
    await ana.has_moves("e4 e5 d4")
    await ana.presses("Draw")
    await ana.sees("You offer a draw.")
    await has_buttons(ana, "Resign")
    await ben.acts("d5", await ben.sees(lambda state: "offer" in state.view))
    await ana.sees("Your offer of a draw was declined.")
    await ana.page.reload()
    await ana.sees("Your offer of a draw was declined.")
    await has_buttons(ana, "Takeback", "Resign")


@pytest.mark.slow
async def test_a_game_that_is_called_off_has_no_winner_and_says_who_did_it(visit, member):
    ben, ana = await member("ben"), await visit()
    await seated(ana, ben, "chess")
    await ben.acts("abort")
    await ana.sees("The game was aborted")
    await ana.sees("called the game off.")
    await has_buttons(ana, "Rematch")


@pytest.mark.slow
async def test_a_rated_game_seats_no_guest_and_ends_with_the_change_of_each_rating(ana, member):
    ben, cy = await member("ben"), await member("cy")
    await ben.commands("open chess 5+3 rated black", PLAY)
    await ana.opens(f"/tables/{(await ben.sees()).table}")
    await ana.sees("Sign in to play it.")
    await ana.signs_in(cy.bare, PASSWORD)
    await ana.presses("Take a seat")
    await exchange(ana, ben, "f3", "e5")
    await has_buttons(ana, "Draw", "Resign")
    await ana.types("Move", "g4")
    await ben.acts("Qh4", await ben.sees(turn=(1,)))
    await ben.acts("rematch", await ben.sees(status="finished"))
    await ana.sees("offers a rematch.")
    await ana.page.reload()
    await expect(ana.page.locator(".rating-change")).to_have_text([re.compile(r"^\+\d+$"), re.compile(r"^−\d+$")])
    await expect(ana.page.locator(".player-bar")).to_contain_text(["1500+", "1500\N{MINUS SIGN}"])
    await has_buttons(ana, "Accept", "Decline")
    await ana.finds_it_usable("rated")


async def left_on_their_turn(visit, member):
    """A visitor, and the opponent who has logged out of their game."""
    ben, ana = await member("ben"), await visit()
    await seated(ana, ben, "chess 3+0 black")
    await exchange(ana, ben, "e4", "e5")
    await ana.has_moves("e4 e5")
    await ana.types("Move", "d4")
    await ben.sees(turn=(1,))
    ben.send(f"<presence to='{LOGIN}' type='unavailable'/>")
    await ana.sees(re.compile(r"has left. You can claim the game in 0:[34]\d"))
    return ana, ben


@pytest.mark.slow
async def test_an_opponent_is_seen_to_leave_and_to_return(visit, member):
    ana, ben = await left_on_their_turn(visit, member)
    await expect(ana.page.locator(".player-bar .tag")).to_have_text("away")
    await has_buttons(ana, "Takeback", "Draw", "Resign")
    await ana.finds_it_usable("away")
    ben.send(f"<presence to='{LOGIN}'/>")
    await expect(ana.page.get_by_text(re.compile("^away$|You can claim"))).to_have_count(0, timeout=5000)


@pytest.mark.slow
async def test_the_game_can_be_claimed_once_the_wait_is_over(visit, member):
    ana, _ = await left_on_their_turn(visit, member)
    await ana.button("Claim the game").click(timeout=45_000)
    await ana.sees("You win by abandonment")


@pytest.mark.slow
async def test_a_clock_says_when_its_second_period_comes(visit, member):
    ben, ana = await member("ben"), await visit()
    await seated(ana, ben, "chess 2/5 then 30 black")
    await ana.sees("30:00 more in 2 moves")
    await exchange(ana, ben, "e4", "e5")
    await ana.sees("30:00 more after the next move")
    await ana.types("Move", "Nf3")
    await ana.sees("You have reached the time control.")
    await expect(ana.page.locator(".second-period")).to_have_count(1)
    await expect(ana.page.locator(".clock:not(.running)")).to_have_text(re.compile(r"3[45]:\d\d"))


@pytest.mark.slow
async def test_a_press_on_berserk_halves_the_clock_in_an_arena(visit, member):
    ben, ana = await member("ben"), await visit()
    id = (await ben.commands("tournament arena 10 chess 4+2", PLAY)).data["id"]
    await ben.commands(f"join {id}", PLAY)
    await ana.opens(f"/tournaments/{id}")
    await ana.page.get_by_role("button", name="Join").click()
    await ana.page.get_by_role("button", name="Withdraw").wait_for()
    await ben.commands(f"start {id}", PLAY)
    await ana.page.get_by_role("button", name="Berserk").click()
    await ana.sees("You went berserk")
    await expect(ana.page.locator(".clock")).to_have_text(["4:00", "2:00"])
    await ben.commands(f"cancel tournament {id} confirm", PLAY)
