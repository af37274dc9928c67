"""Snippets that lead to a table: seeks, challenges, sitting down and watching."""

from tablehall._kit.snippet import assertion, snippet
from tablehall._kit.snippets.connection import log_in_once
from tablehall._kit.snippets.party import address_of, table_of
from tablehall._kit.snippets.rooms import enter
from tablehall._kit.swarm_bot import SwarmBot
from tablehall.wire.protocol import Notice, State


async def _get_seat(bot: SwarmBot, words: str) -> State | None:
    """Sends a command that seats the bot, and waits for the seat."""
    await log_in_once(bot)
    before = bot.seatings
    await bot.command(words)
    await bot.stack.until("a seat", lambda: bot.seatings > before, bot.patience)
    return bot.table


async def _ask_for_seat(bot: SwarmBot, words: str) -> None:
    """Sends a seek or a challenge. Waits for the seat, unless a notice says that there is no opponent yet."""
    await log_in_once(bot)
    before = bot.seatings
    if await bot.command(words) is None:
        await bot.stack.until("a seat", lambda: bot.seatings > before, bot.patience)
    elif bot.seatings == before:
        bot.switch_table(None)


@snippet("I seek {game}", 'I seek "chess 5+3"', posts="sought")
async def seek(bot: SwarmBot, game: str) -> None:
    """Asks to be paired with anyone, and goes on without waiting for it."""
    await _ask_for_seat(bot, f"seek {game}")


@snippet("I challenge {who} to {game}", 'I challenge "Black" to "chess 5+3 white"', posts="challenged")
async def challenge(bot: SwarmBot, who: str, game: str) -> None:
    """Challenges an address, or the bot of another scenario, and goes on without waiting for the answer."""
    await log_in_once(bot)
    await _ask_for_seat(bot, f"challenge {await address_of(bot, who)} {game}")


@assertion("I am challenged", posts="was_challenged")
async def challenged(bot: SwarmBot) -> Notice:
    """Waits for a challenge, and leaves it unanswered."""
    await log_in_once(bot)
    return await bot.expect("a challenge", lambda notice: notice.kind == "challenge")


@snippet("I accept the challenge", posts="joined_table")
async def accept(bot: SwarmBot) -> State | None:
    """Waits for the next challenge, and takes it."""
    return await _get_seat(bot, f"accept {(await challenged(bot)).data['id']}")


@snippet("I decline the challenge", posts="declined")
async def decline(bot: SwarmBot) -> None:
    """Waits for the next challenge, and refuses it."""
    await bot.command(f"decline {(await challenged(bot)).data['id']}")


@snippet("I start {game} against the house", 'I start "chess" against the house', posts="joined_table")
async def start_against_house(bot: SwarmBot, game: str) -> State | None:
    """Sits down with the house's bots."""
    return await _get_seat(bot, f"play {game}")


@snippet("I open a table for {game}", 'I open a table for "poker 1/2"', posts="joined_table")
async def open_table(bot: SwarmBot, game: str) -> State | None:
    """Sits down at a new table, as its host."""
    return await _get_seat(bot, f"open {game}")


@snippet("I sit at the table of {who}", 'I sit at the table of "Host"', posts="joined_table")
async def sit(bot: SwarmBot, who: str) -> State | None:
    """Waits until the bot of that scenario has a table, and takes a seat there."""
    return await _get_seat(bot, f"sit {(await table_of(bot, who)).table}")


@snippet("I watch {who}", 'I watch "White"', posts="joined_table")
async def watch(bot: SwarmBot, who: str) -> State:
    """Waits until the bot of that scenario has a table, and joins its room."""
    await log_in_once(bot)
    theirs = await table_of(bot, who)
    await bot.command(f"watch {theirs.table}")
    bot.switch_table(theirs.table)
    await enter(bot, theirs.room)
    return await bot.sees("the table's state")
