"""Snippets for logging in and out, and for losing the connection."""

import asyncio
import time

from tablehall._failure import Failure
from tablehall._kit.snippet import snippet
from tablehall._kit.swarm_bot import OFFLINE, SwarmBot, is_seated
from tablehall._refusal import Refusal


@snippet("I am logged in", posts="logged_in")
async def log_in(bot: SwarmBot) -> None:
    """Logs in, and waits for the hall to answer. Most steps do so by themselves the first time."""
    if not bot.client.online:
        async with bot.worker.logins.slot(bot.patience):
            began = time.perf_counter()
            bot.client.wait_for_answers(bot.patience)
            await bot.client.open()
            try:
                await bot.retrying(bot.client.await_arbiter)
            except Refusal as refusal:
                raise Failure(f"The hall does not answer ({refusal}). Check its domain, and that it runs.") from None
        bot.worker.results.timings["login"].add(time.perf_counter() - began)
        bot.worker.online.add(bot.stack)
        bot.jid = bot.client.jid
        bot.wake_party()


async def log_in_once(bot: SwarmBot) -> None:
    """Logs in unless the bot has done so before, so that a script which has gone offline stays offline."""
    if bot.jid is None:
        await log_in(bot)


def require_online(bot: SwarmBot) -> None:
    """Fails an assertion about the present, for which an offline bot could only go by what it last saw."""
    if bot.jid and not bot.client.online:
        raise Failure(OFFLINE)


@snippet("I log out", posts="logged_out")
async def log_out(bot: SwarmBot) -> None:
    """Closes the connection properly. An account keeps its seats."""
    bot.client.forget_rooms()
    await _disconnect(bot, abruptly=False)


@snippet("I drop the connection", posts="dropped")
async def drop(bot: SwarmBot) -> None:
    """Cuts the connection with no goodbye."""
    await _disconnect(bot, abruptly=True)


@snippet("I come back", posts="came_back")
async def come_back(bot: SwarmBot) -> None:
    """Logs in again, and returns to the bot's rooms and tables. A guest comes back as a new guest, with no seats."""
    await log_in(bot)
    rooms, bot.client.rooms = bot.client.rooms, set()
    for room in rooms:
        bot.client.join_room(room)
    await bot.stack.until("the rooms to let me in", lambda: all(map(bot.client.is_in, rooms)), bot.patience)
    try:
        async with asyncio.timeout(bot.patience):
            await bot.client.catch_up()
    except TimeoutError:
        raise Failure(f"Waited {bot.patience:g} s for the bot's tables.") from None


async def _disconnect(bot: SwarmBot, *, abruptly: bool) -> None:
    bot.worker.online.discard(bot.stack)
    await bot.client.close(abruptly=abruptly)
    if bot.client.guest:
        bot.tables = {id: state for id, state in bot.tables.items() if not is_seated(state)}
        bot.worker.seated.discard(bot.stack)
