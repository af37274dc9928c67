"""Snippets for holding a tournament, entering one, playing it out, and checking how it stands."""

import asyncio
import itertools
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tablehall._failure import Failure
from tablehall._game import Json
from tablehall._kit.snippet import Snippet, snippet
from tablehall._kit.snippets.agent_play import play_at_table
from tablehall._kit.snippets.connection import log_in_once
from tablehall._kit.snippets.party import address_of, tournament_of
from tablehall._kit.stack import TimeUp
from tablehall._kit.swarm_bot import SwarmBot, is_seated
from tablehall._refusal import Refusal
from tablehall.wire.protocol import Notice, State

LONGEST_WAIT_SECONDS = 3600
"""For the next game or the end, which wait for other people's games."""
QUIET_SECONDS = 15  # A notice can be lost, so after this long the hall is asked.
POLL_SECONDS = 0.25


async def _send(bot: SwarmBot, command: str, *words: str) -> Notice | None:
    """Sends a command for the bot's tournament. If it has none, the hall finds the only one that can be meant."""
    await log_in_once(bot)
    return await bot.command(" ".join((command, bot.tournament or "tournament", *words)))


async def _facts(bot: SwarmBot, command: str = "tournament", *words: str) -> Json:
    notice = await bot.retrying(partial(_send, bot, command, *words))
    if notice is None:
        raise Failure(f'"{command}" had no answer.')
    return notice.data


async def _adopt(bot: SwarmBot, words: str) -> Notice | None:
    """Sends a command whose answer describes a tournament, and makes that the bot's."""
    await log_in_once(bot)
    if notice := await bot.command(words):
        bot.tournament = notice.data["id"]
        bot.wake_party()
    return notice


@snippet("I hold the tournament {string}", 'I hold the tournament "swiss 3 chess 5+3 break 0"', posts="held")
async def hold(bot: SwarmBot, words: str) -> Notice | None:
    """Makes one of any format, with the words that follow "tournament". Later steps are about it."""
    return await _adopt(bot, f"tournament {words}")


@snippet("I join the tournament of {who}", 'I join the tournament of "Host"', posts="entered_tournament")
async def join_theirs(bot: SwarmBot, who: str) -> Notice | None:
    """Waits until the bot of that scenario has a tournament other than this bot's last, and enters it."""
    return await _adopt(bot, f"join {await tournament_of(bot, who)}")


@snippet("I join the tournament {string}", 'I join the tournament "k3x9pq1"', posts="entered_tournament")
async def join_by_id(bot: SwarmBot, id: str) -> Notice | None:
    """Enters the one with this id or name, which someone has made outside the script."""
    return await _adopt(bot, f"join {id}")


@snippet("I join the tournament", posts="entered_tournament")
async def join(bot: SwarmBot) -> Notice | None:
    """Enters the one that the bot holds, or comes back to the one from which it has withdrawn."""
    return await _adopt(bot, f"join {bot.tournament or 'tournament'}")


def _command(pattern: str, command: str, *, value: str = "", ending: str = "") -> Snippet:
    """A step that is one command for the bot's tournament. `value` is its example's."""

    async def work(bot: SwarmBot, *values: object) -> Notice | None:
        words = [await address_of(bot, str(one)) if "{who}" in pattern else str(one) for one in values]
        return await _send(bot, command, *words, *ending.split())

    example = pattern.format(who='"Black"', string=f'"{value}"', count=value).replace("(s)", "s")
    return Snippet(pattern, example, f'Sends "{command}".', "answered", work)


COMMANDS = [
    _command("I withdraw from the tournament", "withdraw"),
    _command("I ask for the standings", "standings"),
    _command("I ask for the pairings", "pairings"),
    _command("I start the tournament", "start"),
    _command("I start the next round", "start"),
    _command("I change the tournament to {string}", "edit tournament", value="5 rounds at 19:30"),
    _command("I add {count} house bot(s) to the tournament", "add bots", value="2"),
    _command("I remove {who} from the tournament", "remove player"),
    _command("I let {who} back into the tournament", "readmit player"),
    _command("I correct the result {string}", "correct result", value="round 1 board 1 0-1"),
    _command("I pause the tournament", "pause tournament"),
    _command("I resume the tournament", "resume tournament"),
    _command("I end the tournament after this round", "end tournament", ending="confirm"),
    _command("I stop the weekly series", "stop series"),
    _command("I cancel the tournament", "cancel tournament", ending="confirm"),
]


@snippet("I am paired", posts="joined_table")
async def paired(bot: SwarmBot) -> State:
    """Waits until the bot has a seat in its tournament."""
    state: State = await bot.stack.until("a seat in the tournament", partial(_seat, bot), bot.patience)
    bot.switch_table(state.table)
    return state


@snippet("I play the tournament to its end as {agent}", 'I play the tournament to its end as "random"', posts="played")
async def play_out(bot: SwarmBot, agent: str) -> None:
    """Plays at every table at which the tournament seats the bot, and waits for its end."""
    while state := await _next_seat(bot):
        bot.switch_table(state.table)
        await play_at_table(bot, agent)


@snippet("the tournament ends", posts="tournament_ended")
async def ends(bot: SwarmBot) -> None:
    """Waits for its end, without playing."""
    await _until_over(bot, lambda: None)


@snippet("the tournament has {count} player(s)", "the tournament has 4 players")
async def has_players(bot: SwarmBot, count: int) -> None:
    """Waits until so many have entered."""
    await _eventually(bot, f"{count} players", lambda facts: facts["entrants"] == count)


@snippet("round {count} is over", "round 1 is over")
async def round_is_over(bot: SwarmBot, round: int) -> None:
    """For the organiser: waits until that round has been scored, and the next can be started."""
    await _eventually(
        bot,
        f"the end of round {round}",
        lambda facts: facts["status"] == "finished" or (facts["round"], "start" in facts["can"]) > (round, False),
    )


@snippet("I finish in place {count}", "I finish in place 1")
async def finishes(bot: SwarmBot, place: int) -> None:
    """Waits for the end of the tournament, which must not be called off, and checks the bot's place."""
    await ends(bot)
    if (facts := await _facts(bot))["cancelled"] or not facts["me"]:
        raise Failure("The tournament was called off." if facts["cancelled"] else "The bot was not in it.")
    if (rank := facts["me"]["rank"]) != place:
        raise Failure(f"The bot finished in place {rank}.")


@snippet("{who} is in place {count}", '"Black" is in place 2')
async def is_in_place(bot: SwarmBot, who: str, place: int) -> None:
    """Looks for an address, or the bot of a scenario, in the standings as they are now."""
    jid = await address_of(bot, who)
    for page in itertools.count(1):
        standings = await _facts(bot, "standings", str(page))
        if (rank := next((one["rank"] for one in standings["players"] if one["jid"] == jid), None)) == place:
            return
        if rank or not standings["more"]:
            raise Failure(f'"{who}" is in place {rank}.' if rank else f'"{who}" is not in the tournament.')


@snippet("I have {float} point(s) in the tournament", "I have 1.5 points in the tournament")
async def has_points(bot: SwarmBot, points: float) -> None:
    """Waits until the standings give the bot so many."""
    await _eventually(bot, f"{points:g} points", lambda facts: facts["me"] and facts["me"]["points"] == points)


async def leave_tournament(bot: SwarmBot) -> None:
    """Withdraws a bot whose script has ended, so that nobody waits for its first move."""
    if bot.tournament and bot.tournament not in bot.ended_tournaments:
        with suppress(Refusal):  # It is not in it.
            await _send(bot, "withdraw")


def _seat(bot: SwarmBot) -> State | None:
    seats = (state for state in bot.tables.values() if is_seated(state))
    return next((state for state in seats if state.view.get("tournament", "") == bot.tournament), None)


async def _next_seat(bot: SwarmBot) -> State | None:
    """The next table at which the bot's tournament seats it. None once that has ended."""
    await _until_over(bot, partial(_seat, bot))
    return _seat(bot)


async def _until_over(bot: SwarmBot, sooner: Callable[[], object]) -> None:
    """Waits until the bot's tournament has ended, or `sooner` is true."""
    if (id := bot.tournament) is None:
        raise Failure('The bot has no tournament. Put "I hold the tournament" or a step that joins one before this.')
    for _ in range(LONGEST_WAIT_SECONDS // QUIET_SECONDS):
        with suppress(TimeUp):
            await bot.stack.until("the tournament", lambda: sooner() or id in bot.ended_tournaments, QUIET_SECONDS)
            return
        if (await _facts(bot))["status"] == "finished":
            bot.ended_tournaments.add(id)
        else:
            await bot.client.catch_up()
    raise Failure("Waited an hour for the tournament.")


async def _eventually(bot: SwarmBot, what: str, holds: Callable[[Json], object]) -> None:
    """Asks about the bot's tournament until something holds. Nobody is sent word of such changes."""
    now = asyncio.get_running_loop().time
    began = now()
    while not holds(await _facts(bot)):
        if (waited := now() - began) > bot.patience:
            raise Failure(f"Waited {bot.patience:g} s for {what}. The hall says: {bot.answer and bot.answer.text}")
        await asyncio.sleep(POLL_SECONDS + waited / 10)
