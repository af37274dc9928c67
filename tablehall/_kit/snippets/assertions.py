"""Snippets that fail unless something is so, or becomes so before the bot gives up."""

import json

from tablehall._failure import Failure
from tablehall._game import Json
from tablehall._kit.snippet import snippet
from tablehall._kit.swarm_bot import SwarmBot
from tablehall._refusal import Refusal


@snippet("a game starts", posts="game_started")
async def game_starts(bot: SwarmBot) -> None:
    """Waits until a game is going on at the bot's table."""
    await bot.sees("a game to start", lambda state: state.status == "playing" and not state.view.get("outcome"))


@snippet("it is my turn")
async def my_turn(bot: SwarmBot) -> None:
    """Waits for the bot's turn."""
    await bot.sees("my turn", lambda state: state.my_turn)


@snippet("the table shows {string} as {string}", 'the table shows "result" as "1-0"')
async def shows(bot: SwarmBot, key: str, value: str) -> None:
    """Waits until a key of the view has this value, written as text or as JSON."""
    await bot.sees(
        f'"{key}" to be "{value}"', lambda s: key in s.view and value in (s.view[key], json.dumps(s.view[key]))
    )


async def _result(bot: SwarmBot) -> tuple[int | None, Json]:
    return await bot.stack.until("the game to end", lambda: bot.result, bot.patience)


@snippet("the game ends by {string}", 'the game ends by "checkmate"', posts="game_ended")
async def ends_by(bot: SwarmBot, reason: str) -> None:
    """Waits for the end of the game or the hand. Other reasons are "resignation", "agreement", "a fold"."""
    if (actual := (await _result(bot))[1]["reason"]) != reason:
        raise Failure(f"The game ended by {actual}.")


async def _expect_result(bot: SwarmBot, wanted: str) -> None:
    seat, outcome = await _result(bot)
    if seat is None or not (scores := outcome["scores"]):
        raise Failure(f"The game ended by {outcome['reason']}, with no score for this bot.")
    mean = sum(scores) / len(scores)
    if (actual := "won" if scores[seat] > mean else "lost" if scores[seat] < mean else "drew") != wanted:
        raise Failure(f"The bot {actual}, by {outcome['reason']}.")


@snippet("I win")
async def win(bot: SwarmBot) -> None:
    """Waits for the end of the game, or of a hand, which the bot must leave with more chips."""
    await _expect_result(bot, "won")


@snippet("I lose")
async def lose(bot: SwarmBot) -> None:
    """Waits for the end of the game, which the bot must lose, or of a hand, which must cost it chips."""
    await _expect_result(bot, "lost")


@snippet("I draw")
async def draw(bot: SwarmBot) -> None:
    """Waits for the end of the game, which must be drawn, or of a hand, in which the bot must break even."""
    await _expect_result(bot, "drew")


@snippet("I have made at least {count} move(s)", "I have made at least 3 moves")
async def has_moved(bot: SwarmBot, count: int) -> None:
    """Counts the moves and poker actions that the hall has accepted, at all tables."""
    if bot.moves < count:
        raise Failure(f"The bot has made {bot.moves}.")


@snippet("the answer contains {string}", 'the answer contains "online"')
async def answer_contains(bot: SwarmBot, text: str) -> None:
    """Looks in the answer to the last command, ignoring case."""
    if not (bot.answer and text.casefold() in bot.answer.text.casefold()):
        raise Failure(
            f"The answer was: {bot.answer.text}" if bot.answer else "The last command had no answer in words."
        )


@snippet("I hear {string}", 'I hear "good luck"')
async def hear(bot: SwarmBot, text: str) -> None:
    """Waits for someone's talk that contains this, at the table or in the lobby."""
    await bot.expect(f'"{text}"', lambda n: n.kind == "talk" and text.casefold() in n.data.get("text", "").casefold())


@snippet("I am told {string}", 'I am told "declined"')
async def told(bot: SwarmBot, text: str) -> None:
    """Waits for a notice from the hall that contains this."""
    await bot.expect(f'"{text}"', lambda notice: notice.kind != "talk" and text.casefold() in notice.text.casefold())


@snippet("I am refused")
async def refused(bot: SwarmBot) -> Refusal:
    """The step before this one must have been refused. Anywhere else, a refusal fails the bot."""
    if bot.refusal is None:
        raise Failure("The step before this one was not refused.")
    return bot.refusal


@snippet("I am refused as {condition}", 'I am refused as "illegal"')
async def refused_as(bot: SwarmBot, condition: str) -> None:
    """The step before this one must have been refused, with this one of the protocol's conditions."""
    if (refusal := await refused(bot)).condition != condition:
        raise Failure(f'The refusal was "{refusal.condition}": {refusal.text}')


REFUSALS = (refused, refused_as)
