"""Snippets for poker's actions, and for counting chips."""

from collections.abc import Sequence

from tablehall._failure import Failure
from tablehall._kit.amount import Amount
from tablehall._kit.snippet import Snippet, assertion
from tablehall._kit.snippets.connection import log_in_once, require_online
from tablehall._kit.snippets.table import move
from tablehall._kit.swarm_bot import SwarmBot
from tablehall._kit.vetting import CannotFail


def _action(pattern: str, words: str, summary: str) -> Snippet:
    async def work(bot: SwarmBot, *chips: int) -> None:
        await move.work(bot, words.format(*chips))

    example = pattern.format(count=10).replace("( to)", " to").replace("bet/", "")
    return Snippet(pattern, example, f"Waits for the bot's turn, and {summary}.", "moved", work)


ACTIONS = [
    _action("I fold", "fold", "gives up the hand"),
    _action("I check", "check", "checks. It is refused if there is a bet to call"),
    _action("I call", "call", "calls. It is refused if there is nothing to call"),
    _action("I check or call", "check/call", "stays in the hand at the least cost"),
    _action("I bet {count}", "bet {}", "bets so many chips"),
    _action("I raise( to) {count}", "raise to {}", "raises to this total for the round"),
    _action("I raise by {count}", "raise by {}", "puts in so much more than a call"),
    _action("I bet/raise", "raise", "bets or raises where only one size is allowed, as in limit poker"),
    _action("I go all in", "all in", "puts in all of its chips"),
]


def _some_chips(_: Sequence[str], amount: Amount) -> None:
    if amount == Amount("at least", 0):
        raise CannotFail("This is always true. Give a number above 0.")


@assertion("I have {amount} chip(s)( in my wallet)", "I have 10000 chips", vet=_some_chips)
async def has_in_wallet(bot: SwarmBot, amount: Amount) -> None:
    """Counts the wallet now, without what is on tables. Also "at least", "at most", "more than" and "fewer than"."""
    await log_in_once(bot)
    chips = (await bot.query("chips")).data
    if not amount.fits(chips["wallet"]):
        raise Failure(f"The bot has {chips['wallet']} chips in its wallet, and {chips['tables']} on tables.")


@assertion("I have {amount} chip(s) at the table", "I have at least 200 chips at the table", vet=_some_chips)
async def has_at_table(bot: SwarmBot, amount: Amount) -> None:
    """Counts the bot's stack now, without its bets. After a hand, it is the stack that the hand left."""
    require_online(bot)
    state = await bot.sees("a table")
    if "seats" not in state.view:
        raise Failure(f"There are no chips at this table, which is for {state.game}.")
    if state.seat is None:
        raise Failure("The bot has no seat at this table, and so no stack.")
    stack = state.view["seats"][state.seat]["stack"]
    if bot.result is None and "stacks" in state.view and bot.seat_in_game(state) is not None:
        stack = state.view["stacks"][state.seat]
    if not amount.fits(stack):
        raise Failure(f"The bot has {stack} chips at the table.")
