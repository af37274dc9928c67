"""Snippets that set a bot's pace: waiting for the others, pausing, thinking time, timeouts, repeats and tracing."""

import asyncio

from tablehall._failure import UsageError
from tablehall._kit.snippet import snippet
from tablehall._kit.stack import Event, Trace
from tablehall._kit.swarm_bot import SwarmBot

BARRIER_SECONDS = 3600


@snippet("I wait for the other bots")
async def meet(bot: SwarmBot) -> None:
    """Holds the bot until every other has reached a step like this, or has ended."""
    bot.worker.at_barrier.add(bot.stack)
    try:
        await bot.stack.expect("the other bots", lambda event: event == Event("met"), BARRIER_SECONDS)
    finally:
        bot.worker.at_barrier.discard(bot.stack)


@snippet("I think for {seconds} to {seconds} second(s)", "I think for 2 to 4 seconds")
async def think(bot: SwarmBot, least: float, most: float) -> None:
    """From now on an agent takes this long over each move. At first it takes no time."""
    bot.thinking = min(least, most), max(least, most)


@snippet("I pause for {seconds} second(s)", "I pause for 0.5 seconds")
async def pause(bot: SwarmBot, seconds: float) -> None:
    """Does nothing for a while."""
    await asyncio.sleep(seconds)


@snippet("I give up after {seconds} second(s)", "I give up after 10 seconds")
async def give_up_after(bot: SwarmBot, seconds: float) -> None:
    """Sets the timer of each later wait, which at first is 60 seconds."""
    bot.patience = seconds


@snippet("I repeat the last {count} step(s) {count} more time(s)", "I repeat the last 2 steps 3 more times")
async def repeat(bot: SwarmBot, *counts: int) -> None:
    """Runs the lines above this one again, assertions included."""
    raise UsageError("Only a script can repeat its lines. In a step of your own, write a loop.")


@snippet("I repeat the last step {count} more time(s)", "I repeat the last step 3 more times")
async def repeat_one(bot: SwarmBot, times: int) -> None:
    """The same, for one line."""
    await repeat.work(bot, 1, times)


REPEATS = (repeat, repeat_one)


@snippet("I trace {level}", 'I trace "events"')
async def trace(bot: SwarmBot, level: Trace) -> None:
    """Prints this bot's "steps", or its "events" too, until it is set to "off"."""
    bot.stack.trace = level
