"""Snippets for what a player does at a table: moves, offers, talk and leaving."""

from functools import partial

from tablehall._failure import Failure
from tablehall._kit.snippet import Snippet, assertion, snippet
from tablehall._kit.swarm_bot import SwarmBot, is_out, is_seated
from tablehall._refusal import Refusal
from tablehall.wire.protocol import Notice, State

# One in chess's notation and one in poker's, so that either game finds an action that it can read and must refuse.
_ILLEGAL_ACTIONS = ("a1a1", "raise 0")


async def change(bot: SwarmBot, words: str) -> None:
    """Sends a command that updates the table, and waits for the update, so that the next step starts from it."""
    state = await bot.sees("a table")
    await bot.command(words, state.jid)
    await updated(bot, state)


async def updated(bot: SwarmBot, state: State) -> None:
    """Waits until the bot has a later state of the table than this one, or has forgotten the table."""

    def moved_on() -> bool:
        return (latest := bot.tables.get(state.table)) is None or latest.seq > state.seq

    await bot.stack.until("the table's update", moved_on, bot.patience)


@snippet("I move {string}", 'I move "e4"', posts="moved")
async def move(bot: SwarmBot, words: str) -> None:
    """Waits for the bot's turn, and plays a move or a poker action."""
    state = await bot.sees_turn()
    await bot.retrying(partial(bot.act, state, words), ("unavailable",))
    await updated(bot, state)


@assertion("I send an illegal action", posts="was_refused")
async def send_illegal(bot: SwarmBot) -> None:
    """Waits for the bot's turn, breaks the rules, and fails unless it is refused and still has the turn."""
    state = await bot.sees_turn()
    for words in _ILLEGAL_ACTIONS:
        try:
            await bot.act(state, words)
        except Refusal as refusal:
            if refusal.condition not in ("illegal", "malformed", "unknown"):
                raise
            bot.refusal = refusal
            if refusal.condition == "illegal":
                break
        else:
            raise Failure(f'The hall accepted "{words}".')
    if not (await bot.refresh(state)).my_turn:
        raise Failure("The refused action cost the bot its turn.")


@snippet("I say {string}", 'I say "good luck"', posts="said")
async def say(bot: SwarmBot, text: str) -> None:
    """Talks to the table."""
    await bot.command(f"say {text}", (await bot.sees("a table")).jid)


@snippet("I set the stakes to {string}", 'I set the stakes to "5/10 ante 1"', posts="set_stakes")
async def set_stakes(bot: SwarmBot, stakes: str) -> None:
    """Changes those of the home game that this bot hosts."""
    await change(bot, f"stakes {stakes}")


@snippet("I ask for the board", posts="saw_board")
async def board(bot: SwarmBot) -> None:
    """Has the table's state sent again."""
    state = await bot.sees("a table")
    await bot.command("board", state.jid)
    await bot.stack.until("the board", lambda: bot.table is not state, bot.patience)


@snippet("I ask for my view of game {count}", "I ask for my view of game 1", posts="answered")
async def my_view(bot: SwarmBot, number: int) -> Notice | None:
    """Asks how a finished game at the bot's table looked from its own seat."""
    return await bot.command(f"my view {(await bot.sees('a table')).table} {number}")


@snippet("I ask for a review", posts="answered")
async def review(bot: SwarmBot) -> Notice | None:
    """Asks for the review of the bot's last game. The answer is the review, or says that it is on its way."""
    return await bot.command("review")


@snippet("I accept the offer", posts="answered_offer")
async def accept_offer(bot: SwarmBot) -> None:
    """Waits for an offer of a draw, a takeback or a rematch, and agrees."""
    await _answer_offer(bot, "accept")


@snippet("I decline the offer", posts="answered_offer")
async def decline_offer(bot: SwarmBot) -> None:
    """Waits for an offer, and refuses it."""
    await _answer_offer(bot, "decline")


async def _answer_offer(bot: SwarmBot, verb: str) -> None:
    await bot.sees("an offer", lambda state: (offer := state.view.get("offer")) and offer["seat"] != state.seat)
    await change(bot, verb)


@snippet("I offer a rematch", posts="offered")
async def rematch(bot: SwarmBot) -> None:
    """Offers a rematch at the bot's table. After heads-up poker, this sends a new challenge."""
    state = await bot.sees("a table")
    bot.result = None
    if not await bot.command("rematch", state.jid):
        await updated(bot, state)


@snippet("I leave the table", posts="left_table")
async def leave(bot: SwarmBot) -> None:
    """Resigns a game that is going on, or else stands up. Every bot does so when its script ends."""
    for state in list(filter(is_seated, bot.tables.values())):
        resigns = state.status == "playing" and "seats" not in state.view and not is_out(state, state.seat)
        try:
            await bot.retrying(partial(bot.command, "resign" if resigns else "stand", state.jid), ("unavailable",))
            await updated(bot, state)
        except Refusal as refusal:
            if refusal.condition not in ("illegal", "forbidden"):  # It has ended meanwhile, or we have left already.
                raise


def _change(pattern: str, words: str, posts: str, summary: str) -> Snippet:
    async def work(bot: SwarmBot) -> None:
        await change(bot, words)

    return Snippet(pattern, pattern, summary, posts, work)


CHANGES = [
    _change("I offer a draw", "draw", "offered", "Offers a draw, or agrees to the opponent's offer of one."),
    _change("I ask for a takeback", "takeback", "offered", "Asks to take back the bot's last move."),
    _change("I claim the game", "claim", "claimed", "Claims a draw by the rules, or a win if the opponent has left."),
    _change("I go berserk", "berserk", "went berserk", "Halves the clock in an arena, before the first move."),
    _change("I abort the game", "abort", "aborted", "Ends the game with no result, before everyone has moved."),
    _change("I resign", "resign", "resigned", "Gives up the game."),
    _change("I stand up", "stand", "left_table", "Gives up the seat, after the hand if one is being played."),
    _change("I sit out", "sit out", "sat_out", "Keeps the seat, and is dealt out."),
    _change("I sit back in", "back", "sat_in", "Has the bot dealt in again."),
    _change("I rebuy", "rebuy", "rebought", "Tops the stack up to the buy-in."),
    _change("I add a house bot", "add bot", "added_bot", "Seats one at a table that this bot hosts."),
    _change("I remove a house bot", "remove bot", "removed_bot", "Unseats one at a table that this bot hosts."),
    _change("I start the sit-and-go now", "start now", "started", "Starts the one that this bot hosts, short-handed."),
    _change("I pause the table", "pause table", "paused", "Pauses the home game that this bot hosts."),
    _change("I resume the table", "resume table", "resumed", "Ends that pause."),
    _change("I end the night", "end night", "ended_night", "Closes that home game after the hand in play."),
]
