"""Snippets for logging in and out, and for losing the connection."""

import asyncio
import time

from tablehall._failure import Failure
from tablehall._kit.snippet import snippet
from tablehall._kit.swarm_bot import Actor, is_seated
from tablehall._refusal import Refusal


@snippet("I am logged in", posts="logged_in")
async def log_in(bot: Actor) -> None:
    """Logs in, and waits for the hall to answer. Most steps do so by themselves the first time."""
    if not bot.line.online:
        async with bot.crowd.door:
            began = time.perf_counter()
            bot.line.wait_for_answers(bot.patience)
            await bot.line.open()
            try:
                await bot.persist(bot.line.greet)
            except Refusal as refusal:
                raise Failure(f"The hall does not answer ({refusal}). Check its domain, and that it runs.") from None
        bot.crowd.tally.timings["login"].add(time.perf_counter() - began)
        bot.crowd.online.add(bot.stack)
        bot.jid = bot.line.jid
        bot.tell_party()


async def arrive(bot: Actor) -> None:
    """Logs in for the first time only, so that a script which has gone offline stays so."""
    if bot.jid is None:
        await log_in(bot)


@snippet("I log out", posts="logged_out")
async def log_out(bot: Actor) -> None:
    """Closes the connection properly. An account keeps its seats."""
    bot.line.forget_rooms()
    await _hang_up(bot, abruptly=False)


@snippet("I drop the connection", posts="dropped")
async def drop(bot: Actor) -> None:
    """Cuts the connection with no goodbye."""
    await _hang_up(bot, abruptly=True)


@snippet("I come back", posts="came_back")
async def come_back(bot: Actor) -> None:
    """Logs in again, and returns to the bot's rooms and tables. A guest comes back as a new guest, with no seats."""
    await log_in(bot)
    rooms, bot.line.rooms = bot.line.rooms, set()
    for room in rooms:
        bot.line.knock(room)
    await bot.stack.until("the rooms to let me in", lambda: all(map(bot.line.is_in, rooms)), bot.patience)
    try:
        async with asyncio.timeout(bot.patience):
            await bot.line.catch_up()
    except TimeoutError:
        raise Failure(f"Waited {bot.patience:g} s for the bot's tables.") from None


async def _hang_up(bot: Actor, *, abruptly: bool) -> None:
    bot.crowd.online.discard(bot.stack)
    await bot.line.close(abruptly=abruptly)
    if bot.line.guest:
        bot.tables = {id: state for id, state in bot.tables.items() if not is_seated(state)}
