"""Snippets for keeping time, and for finding the other bots of the swarm."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from tablehall._failure import Failure, UsageError
from tablehall._kit.actor import Actor
from tablehall._kit.snippet import snippet
from tablehall._kit.stack import Event, Trace
from tablehall.wire.protocol import State

MEETING_SECONDS = 3600

T = TypeVar("T")


@snippet("I wait for the other bots")
async def meet(bot: Actor) -> None:
    """Holds the bot until every other has reached a step like this, or has ended."""
    bot.crowd.meeting.add(bot.stack)
    try:
        await bot.stack.expect("the other bots", lambda event: event == Event("met"), MEETING_SECONDS)
    finally:
        bot.crowd.meeting.discard(bot.stack)


@snippet("I think for {seconds} to {seconds} second(s)", "I think for 2 to 4 seconds")
async def think(bot: Actor, least: float, most: float) -> None:
    """From now on an agent takes this long over each move. At first it takes no time."""
    bot.thinking = min(least, most), max(least, most)


@snippet("I pause for {seconds} second(s)", "I pause for 0.5 seconds")
async def pause(bot: Actor, seconds: float) -> None:
    """Does nothing for a while."""
    await asyncio.sleep(seconds)


@snippet("I give up after {seconds} second(s)", "I give up after 10 seconds")
async def give_up_after(bot: Actor, seconds: float) -> None:
    """Sets the timer of each later wait, which at first is 60 seconds."""
    bot.patience = seconds


@snippet("I trace {level}", 'I trace "events"')
async def trace(bot: Actor, level: Trace) -> None:
    """Prints this bot's "steps", or its "events" too, until it is set to "off"."""
    bot.stack.trace = level


async def address_of(bot: Actor, who: str) -> str:
    """`who` is an address, or the name of a scenario, which means the bot that runs it in this bot's party."""
    return who if "@" in who else await _ask(bot, who, "log in", lambda other: other.jid)


async def table_of(bot: Actor, who: str) -> State:
    if "@" in who:
        raise UsageError(f'Name the scenario whose table is meant, not the address "{who}".')
    return await _ask(bot, who, "get a table", lambda other: other.table)


async def _ask(bot: Actor, who: str, act: str, look: Callable[[Actor], T | None]) -> T:
    if (other := bot.party.get(who)) is None:  # The last party is short when the bots do not divide evenly.
        bot.stack.post(Event("alone"))
        raise Failure(f'There is no "{who}" in this party.')
    await bot.stack.until(f'"{who}" to {act}', lambda: look(other) or other.ended, bot.patience)
    if (found := look(other)) is None:
        raise Failure(f'"{who}" ended, and did not {act}.')
    return found
