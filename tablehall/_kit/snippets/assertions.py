"""Snippets that fail unless something is so, or becomes so before the bot gives up."""

import json
import re
import unicodedata
from collections.abc import Callable

from tablehall._failure import Failure
from tablehall._kit.hints import STRAIGHT_QUOTES
from tablehall._kit.snippet import assertion
from tablehall._kit.snippets.connection import require_online
from tablehall._kit.stack import TimeUp
from tablehall._kit.swarm_bot import Result, SwarmBot, extend, is_out
from tablehall._kit.vetting import above_zero, known_ending, known_key, some_words
from tablehall._refusal import Refusal
from tablehall.wire.protocol import Notice, State

_NUMBER = re.compile(r"(?<![\d.])\d+(?:,\d{3})*(?:\.\d+)?(?!\.?\d)|\d+")
"""Such as 1,200 or 1.5. A date such as 2026.12.31 is three numbers."""


def _plain(text: str) -> str:
    return re.sub(r"\s+", " ", unicodedata.normalize("NFC", text).casefold().translate(STRAIGHT_QUOTES))


def contains(whole: str, part: str) -> bool:
    """Whether a text has these words, however they are typed. Part of a number is no match for it."""
    whole, part = _plain(whole), _plain(part)
    if part not in whole:
        return False
    inside = {place for number in _NUMBER.finditer(whole) for place in range(number.start() + 1, number.end())}
    starts = (found.start() for found in re.finditer(f"(?={re.escape(part)})", whole))
    return any(inside.isdisjoint((start, start + len(part))) for start in starts)


def is_talk(text: str) -> Callable[[Notice], bool]:
    return lambda notice: notice.kind == "talk" and contains(notice.data.get("text", ""), text)


def is_news(text: str) -> Callable[[Notice], bool]:
    return lambda notice: notice.kind != "talk" and contains(notice.text, text)


@assertion("a game starts", posts="game_started")
async def game_starts(bot: SwarmBot) -> None:
    """Waits until a game is going on at the bot's table."""
    require_online(bot)
    await bot.sees("a game to start", lambda state: state.status == "playing" and not state.view.get("outcome"))
    bot.result = None


@assertion("it is my turn")
async def my_turn(bot: SwarmBot) -> None:
    """Waits for the bot's turn."""
    require_online(bot)
    await bot.sees_turn()
    bot.result = None


@assertion("the table shows {string} as {string}", 'the table shows "result" as "1-0"', vet=known_key)
async def shows(bot: SwarmBot, key: str, value: str) -> None:
    """Waits until a key of the view has this value, written as text or as JSON."""

    def fits(state: State) -> bool:
        return key in state.view and value in (state.view[key], json.dumps(state.view[key]))

    require_online(bot)
    try:
        await bot.sees(f'"{key}" to be "{value}"', fits)
    except TimeUp as error:
        if (state := bot.table) and key in state.view:
            extend(error, f'The table shows "{key}" as {json.dumps(state.view[key], ensure_ascii=False)}.')
        elif state:
            extend(error, f'The table does not show "{key}". It shows: {", ".join(sorted(state.view))}.')
        raise


async def _result(bot: SwarmBot) -> Result:
    with bot.explaining():
        return await bot.stack.until("the game to end", lambda: bot.result, bot.patience)


@assertion("the game/hand ends", "the game ends", posts="game_ended")
async def game_ends(bot: SwarmBot) -> None:
    """Waits for the end of the game or the hand, in any way."""
    await _result(bot)


@assertion("the game/hand ends by {string}", 'the game ends by "checkmate"', posts="game_ended", vet=known_ending)
async def ends_by(bot: SwarmBot, reason: str) -> None:
    """Waits for the end of the game or the hand. Other reasons are "resignation", "agreement", "a fold"."""
    if (actual := (await _result(bot)).outcome.reason) != reason:
        raise Failure(f"The game ended by {actual}.")


async def _expect_result(bot: SwarmBot, wanted: str) -> None:
    def has_dropped_out() -> bool:
        return (state := bot.table) is not None and is_out(state, bot.seat_in_game(state))

    with bot.explaining():
        result = await bot.stack.until("the game to end", lambda: bot.result or has_dropped_out(), bot.patience)
    if not isinstance(result, Result):
        if wanted != "lost":
            raise Failure("The bot lost: it is out of the game, and the others play on.")
        return
    seat, outcome, for_chips = result
    scores, reason = outcome.scores, outcome.reason
    if seat is None or not scores:
        why = "The bot did not play in it" if seat is None else "Nobody has a score"
        raise Failure(f"The game ended by {reason}. {why}.")
    own = scores[seat]
    if for_chips:
        actual = "won" if own > 0 else "lost" if own < 0 else "drew"
    elif len(scores) == 1:
        actual = "won" if own else "lost"
    else:
        actual = "lost" if outcome.ranking[seat] > 1 else "won" if max(outcome.ranking) > 1 else "drew"
    if actual != wanted:
        raise Failure(f"The bot {actual}, by {reason}.")


@assertion("I win")
async def win(bot: SwarmBot) -> None:
    """Waits for the end of the game, in which nobody must do better, or of a hand, which must bring the bot chips."""
    await _expect_result(bot, "won")


@assertion("I lose")
async def lose(bot: SwarmBot) -> None:
    """Waits for the end of the game, in which someone must do better, or of a hand, which must cost the bot chips."""
    await _expect_result(bot, "lost")


@assertion("I draw")
async def draw(bot: SwarmBot) -> None:
    """Waits for the end of the game, which must be drawn, or of a hand, in which the bot must break even."""
    await _expect_result(bot, "drew")


@assertion("I have made at least {count} move(s)", "I have made at least 3 moves", vet=above_zero)
async def has_moved(bot: SwarmBot, count: int) -> None:
    """Counts the moves and poker actions that the hall has accepted, at all tables."""
    if bot.moves < count:
        raise Failure(f"The bot has made {bot.moves}.")


@assertion("I have made {count} move(s)", "I have made 3 moves")
async def has_moved_exactly(bot: SwarmBot, count: int) -> None:
    """The same, for exactly so many."""
    if bot.moves != count:
        raise Failure(f"The bot has made {bot.moves}.")


@assertion("the answer contains {string}", 'the answer contains "online"', vet=some_words)
async def answer_contains(bot: SwarmBot, text: str) -> None:
    """Looks in the answer to the last command, ignoring case."""
    if bot.answer is None:
        raise Failure('The last command had no answer in words. After "I type", or for news, write "I am told".')
    if not contains(bot.answer.text, text):
        raise Failure(f"The answer was: {bot.answer.text}")


async def _take(bot: SwarmBot, text: str, kind: Callable[[str], Callable[[Notice], bool]]) -> None:
    """Takes a notice that contains the text. If none comes, the failure says what came in its place."""
    try:
        await bot.expect(f'"{text}"', kind(text))
    except TimeUp as error:
        if bot.answer and contains(bot.answer.text, text):
            extend(error, 'That was in the answer to the last command: write "the answer contains".')
        elif last := next(filter(kind(""), reversed(bot.unread)), None):
            extend(error, f"The last that came was: {last.text}")
        else:
            extend(error, "Nobody else has talked." if kind is is_talk else "No other news has come.")
        raise


@assertion("I hear {string}", 'I hear "good luck"', vet=some_words)
async def hear(bot: SwarmBot, text: str) -> None:
    """Waits for someone's talk that contains this, at the table or in the lobby."""
    await _take(bot, text, is_talk)


@assertion("I am told {string}", 'I am told "declined"', vet=some_words)
async def told(bot: SwarmBot, text: str) -> None:
    """Waits for a notice from the hall that contains this."""
    await _take(bot, text, is_news)


async def _refusal(bot: SwarmBot) -> Refusal:
    """The refusal of the step before. That of typed words comes later, as a notice."""
    if bot.refusal is None and bot.has_typed:
        with bot.explaining(lambda: "The words that the bot typed were not refused."):
            notice = await bot.stack.until(
                "a refusal",
                lambda: next((one for one in bot.lately_unread if one.kind == "refused"), None),
                bot.patience,
            )
        bot.take(notice)
        bot.refusal = Refusal(notice.data["condition"], notice.text)
    if bot.refusal is None:
        answer = f" The hall said: {bot.answer.text}" if bot.answer else ""
        raise Failure(f"The step before this one was not refused.{answer}")
    return bot.refusal


@assertion("I am refused")
async def refused(bot: SwarmBot) -> Refusal:
    """The step before this one must have been refused. Anywhere else, a refusal fails the bot."""
    if (refusal := await _refusal(bot)).condition == "unavailable":
        advice = 'If you expect that, write: I am refused as "unavailable"'
        raise Failure(f"The hall did not refuse the step, but was unavailable: {refusal.text} {advice}")
    return refusal


@assertion("I am refused as {condition}", 'I am refused as "illegal"')
async def refused_as(bot: SwarmBot, condition: str) -> None:
    """The step before this one must have been refused, with this one of the protocol's conditions."""
    if (refusal := await _refusal(bot)).condition != condition:
        raise Failure(f'The refusal was "{refusal.condition}": {refusal.text}')


@assertion("I am refused with {string}", 'I am refused with "too little"', vet=some_words)
async def refused_with(bot: SwarmBot, text: str) -> None:
    """The step before this one must have been refused, in words that contain this. It may follow "I am refused as"."""
    if not contains((refusal := await _refusal(bot)).text, text):
        raise Failure(f"The refusal said: {refusal.text}")


REFUSALS = (refused, refused_as, refused_with)
