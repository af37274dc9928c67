"""Snippets for the lobby and the tables' rooms, and for what is typed rather than sent as a command."""

from tablehall._kit.snippet import snippet
from tablehall._kit.snippets.connection import arrive
from tablehall._kit.stack import Event
from tablehall._kit.swarm_bot import Actor
from tablehall.wire import address


async def enter(bot: Actor, room: str) -> None:
    await arrive(bot)
    if not bot.line.is_in(room):
        async with bot.crowd.hallway:
            await bot.persist(lambda: bot.request("command", f"presence to {room}", lambda: _knock(bot, room)))


async def _knock(bot: Actor, room: str) -> None:
    def answers(event: object) -> bool:
        if isinstance(event, Event) and event.kind == "entered":
            return address.local(event.value) == table
        return isinstance(event, Event) and event.kind == "turned_away"

    latest = bot.tables.get(table := address.local(room))  # It may have moved since the last try.
    bot.line.knock(latest.room if latest else room)
    if (answer := await bot.stack.expect("the room to let me in", answers, bot.patience)).kind == "turned_away":
        raise answer.value


async def walk_out(bot: Actor, room: str) -> None:
    bot.line.walk_out(room)
    await bot.stack.until("the room to let me out", lambda: room not in bot.line.rooms, bot.patience)


@snippet("I go to the lobby", posts="joined_lobby")
async def go_to_lobby(bot: Actor) -> None:
    """Joins the lobby's room."""
    await enter(bot, bot.line.lobby)


@snippet("I leave the lobby", posts="left_lobby")
async def leave_lobby(bot: Actor) -> None:
    """Leaves the lobby's room."""
    await walk_out(bot, bot.line.lobby)


@snippet("I join the table's room", posts="joined_room")
async def join_room(bot: Actor) -> None:
    """From then on the table's updates come through its room."""
    await enter(bot, (await bot.sees("a table")).room)


@snippet("I leave the table's room", posts="left_room")
async def leave_room(bot: Actor) -> None:
    """Stops watching. A player keeps the seat."""
    await walk_out(bot, (await bot.sees("a table")).room)


@snippet("I say {string} in the lobby", 'I say "hello" in the lobby', posts="said")
async def say_in_lobby(bot: Actor, text: str) -> None:
    """Talks in the lobby's room, going there first if need be."""
    await go_to_lobby(bot)
    bot.line.type(text, bot.line.lobby)
    await bot.stack.expect(
        "the lobby to repeat it", lambda e: isinstance(e, Event) and e.kind == "echoed", bot.patience
    )


@snippet("I type {string}", 'I type "who"', posts="typed")
async def type_words(bot: Actor, words: str) -> None:
    """Writes to the arbiter as a person in a chat client does. Check what comes back with "I am told"."""
    await arrive(bot)

    async def send() -> None:
        bot.line.type(words)

    await bot.request(None, words, send)
