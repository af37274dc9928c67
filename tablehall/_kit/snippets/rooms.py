"""Snippets for the lobby and the tables' rooms, and for what is typed rather than sent as a command."""

from tablehall._kit.snippet import snippet
from tablehall._kit.snippets.connection import log_in_once
from tablehall._kit.stack import Event
from tablehall._kit.swarm_bot import SwarmBot
from tablehall.wire import address


async def enter(bot: SwarmBot, room: str) -> None:
    """Joins a room, unless the bot is in it already, and waits until the room has let it in."""
    await log_in_once(bot)
    if not bot.client.is_in(room):
        async with bot.worker.joins.slot(bot.patience):
            await bot.retrying(lambda: bot.request("command", f"presence to {room}", lambda: _join(bot, room)))


async def _join(bot: SwarmBot, room: str) -> None:
    def answers(event: object) -> bool:
        if isinstance(event, Event) and event.kind == "entered":
            return address.local(event.value) == table
        return isinstance(event, Event) and event.kind == "turned_away"

    latest = bot.tables.get(table := address.local(room))  # It may have moved since the last try.
    bot.client.join_room(latest.room if latest else room)
    if (answer := await bot.stack.expect("the room to let me in", answers, bot.patience)).kind == "turned_away":
        raise answer.value


async def _leave(bot: SwarmBot, room: str) -> None:
    bot.client.leave_room(room)
    await bot.stack.until("the room to let me out", lambda: room not in bot.client.rooms, bot.patience)


@snippet("I go to the lobby", posts="joined_lobby")
async def go_to_lobby(bot: SwarmBot) -> None:
    """Joins the lobby's room."""
    await enter(bot, bot.client.lobby)


@snippet("I leave the lobby", posts="left_lobby")
async def leave_lobby(bot: SwarmBot) -> None:
    """Leaves the lobby's room."""
    await _leave(bot, bot.client.lobby)


@snippet("I join the table's room", posts="joined_room")
async def join_room(bot: SwarmBot) -> None:
    """From then on the table's updates come through its room."""
    await enter(bot, (await bot.sees("a table")).room)


@snippet("I leave the table's room", posts="left_room")
async def leave_room(bot: SwarmBot) -> None:
    """Stops watching. A player keeps the seat."""
    await _leave(bot, (await bot.sees("a table")).room)


@snippet("I say {string} in the lobby", 'I say "hello" in the lobby', posts="said")
async def say_in_lobby(bot: SwarmBot, text: str) -> None:
    """Talks in the lobby's room, going there first if need be."""
    await go_to_lobby(bot)
    bot.client.type(text, bot.client.lobby)
    await bot.stack.expect(
        "the lobby to repeat it", lambda e: isinstance(e, Event) and e.kind == "echoed", bot.patience
    )


@snippet("I type {string}", 'I type "who"', posts="typed")
async def type_words(bot: SwarmBot, words: str) -> None:
    """Writes to the arbiter as a person in a chat client does. Check what comes back with "I am told"."""
    await log_in_once(bot)
    await bot.type(words)
