"""Snippets that fail if something comes.

Silence proves nothing if the bot is offline or the hall is down, so each ends by having the hall answer.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from tablehall._failure import Failure
from tablehall._kit.snippet import assertion
from tablehall._kit.snippets.assertions import is_news, is_talk
from tablehall._kit.snippets.connection import log_in_once, require_online
from tablehall._kit.stack import TimeUp
from tablehall._kit.swarm_bot import SwarmBot
from tablehall._kit.vetting import some_time
from tablehall.wire.protocol import Notice


async def _expect_none(bot: SwarmBot, seconds: float, came: Callable[[], str | None]) -> None:
    """Fails as soon as `came` describes something."""
    await log_in_once(bot)
    require_online(bot)
    with suppress(TimeUp):
        raise Failure(await bot.stack.until("the silence to end", came, seconds))
    await bot.query("games")
    if what := came():
        raise Failure(what)


def _first(notices: Iterable[Notice], fits: Callable[[Notice], bool]) -> str | None:
    found = (f"The bot {'heard' if one.kind == 'talk' else 'was told'}: {one.text}" for one in notices if fits(one))
    return next(found, None)


def _some_time(games: Sequence[str], _: str, seconds: float) -> None:
    some_time(games, seconds)


@assertion("I hear nothing for {seconds} second(s)", "I hear nothing for 2 seconds", vet=some_time)
async def hears_nothing(bot: SwarmBot, seconds: float) -> None:
    """Fails at anyone's talk, also if it came earlier and no "I hear" has taken it."""
    await _expect_none(bot, seconds, lambda: _first(bot.unread, is_talk("")))


@assertion("I do not hear {string} for {seconds} second(s)", 'I do not hear "psst" for 2 seconds', vet=_some_time)
async def does_not_hear(bot: SwarmBot, text: str, seconds: float) -> None:
    """The same, for talk that contains this."""
    await _expect_none(bot, seconds, lambda: _first(bot.unread, is_talk(text)))


@assertion("I am told nothing for {seconds} second(s)", "I am told nothing for 2 seconds", vet=some_time)
async def told_nothing(bot: SwarmBot, seconds: float) -> None:
    """Fails at any notice from the hall since the bot's last command or move, unless a step has taken it."""
    await _expect_none(bot, seconds, lambda: _first(bot.lately_unread, is_news("")))


@assertion("I am not told {string} for {seconds} second(s)", 'I am not told "declined" for 2 seconds', vet=_some_time)
async def not_told(bot: SwarmBot, text: str, seconds: float) -> None:
    """Fails at a notice that contains this, however early it came, unless a step has taken it."""
    await _expect_none(bot, seconds, lambda: _first(bot.unread, is_news(text)))


@assertion("nothing happens for {seconds} second(s)", "nothing happens for 2 seconds", vet=some_time)
async def nothing_happens(bot: SwarmBot, seconds: float) -> None:
    """Fails at talk or a notice since the bot's last command or move, and if its table changes from now on."""
    before = bot.table

    def came() -> str | None:
        if (now := bot.table) and not (before and (before.table, before.seq) == (now.table, now.seq)):
            return f"The table changed. {bot.situation()}"
        return _first(bot.lately_unread, lambda _: True)

    await _expect_none(bot, seconds, came)
