"""Snippets for holding a tournament, entering one, playing it out, and checking how it stands."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tablehall._failure import Failure
from tablehall._game import Json
from tablehall._kit.snippet import Snippet, assertion, snippet
from tablehall._kit.snippets.agent_play import play_at_table, play_sit_and_go
from tablehall._kit.snippets.connection import log_in_once
from tablehall._kit.snippets.party import address_of, tournament_of
from tablehall._kit.stack import TimeUp
from tablehall._kit.swarm_bot import SwarmBot, is_seated
from tablehall._kit.vetting import from_one
from tablehall._refusal import Refusal
from tablehall.wire.protocol import Notice, State

LONGEST_WAIT_SECONDS = 3600
"""For the next game or the end, which wait for other people's games."""
QUIET_SECONDS = 15  # A notice can be lost, so after this long the hall is asked.


async def _send(bot: SwarmBot, command: str, *words: str) -> Notice | None:
    """Sends a command for the bot's tournament. If it has none, the hall finds the only one that can be meant."""
    await log_in_once(bot)
    return await bot.command(" ".join((command, bot.tournament or "tournament", *words)))


async def _ask(bot: SwarmBot, command: str = "tournament", *words: str) -> Notice:
    await log_in_once(bot)
    return await bot.query(" ".join((command, bot.tournament or "tournament", *words)))


async def facts_of(bot: SwarmBot, command: str = "tournament", *words: str) -> Json:
    return (await _ask(bot, command, *words)).data


def is_meant(bot: SwarmBot) -> bool:
    """Whether a place is one in a tournament, and not at the bot's table.

    A sit-and-go or a game for three and more takes over from a tournament that has ended.
    """
    if (state := bot.table) is None or "tournament" in state.view:
        return bool(state or bot.tournament)
    if bot.tournament is None:
        return False
    has_places = "prizes" in state.view or ("seats" not in state.view and len(state.view["players"]) > 2)
    return not (has_places and bot.tournament in bot.ended_tournaments and bot.seatings > bot.seatings_at_entry)


async def _adopt(bot: SwarmBot, words: str) -> Notice | None:
    """Sends a command whose answer describes a tournament, and makes that the bot's."""
    await log_in_once(bot)
    if notice := await bot.command(words):
        bot.tournament, bot.seatings_at_entry = notice.data["id"], bot.seatings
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


@assertion("I am paired", posts="joined_table")
async def paired(bot: SwarmBot) -> State:
    """Waits until the bot has a seat in its tournament."""
    state: State = await bot.stack.until("a seat in the tournament", partial(_seat, bot), bot.patience)
    bot.switch_table(state.table)
    return state


@snippet("I play the tournament to its end as {agent}", 'I play the tournament to its end as "random"', posts="played")
async def play_out(bot: SwarmBot, agent: str) -> None:
    """Plays at every table at which the tournament seats the bot, and waits for its end."""
    if bot.table and "prizes" in bot.table.view and not is_meant(bot):
        await play_sit_and_go(bot, agent)
        return
    before = bot.moves
    while state := await _next_seat(bot):
        bot.switch_table(state.table)
        await play_at_table(bot, agent)
    _require_no_surprise(bot)
    if bot.moves == before and not (await facts_of(bot))["me"] and not bot.ended_tournaments[bot.tournament or ""]:
        raise Failure('The bot was not in the tournament. Put "I join the tournament" before this step.')


@assertion("the tournament ends", posts="tournament_ended")
async def ends(bot: SwarmBot) -> None:
    """Waits for its end, without playing. It fails if the tournament is called off, unless the script did that."""
    await _until_over(bot, lambda: None)
    _require_no_surprise(bot)


@assertion("the tournament is called off", posts="tournament_ended")
async def is_called_off(bot: SwarmBot) -> None:
    """Waits for its end, which must be that it is cancelled."""
    await _until_over(bot, lambda: None)
    if not bot.ended_tournaments[bot.tournament or ""]:
        raise Failure("The tournament was played to its end.")


@assertion("the tournament has {count} player(s)", "the tournament has 4 players")
async def has_players(bot: SwarmBot, count: int) -> None:
    """Waits until so many have entered."""
    await _eventually(bot, f"{count} players", lambda facts: facts["entrants"] == count)


@assertion("round {count} is over", "round 1 is over", vet=from_one)
async def round_is_over(bot: SwarmBot, round: int) -> None:
    """For the organiser: waits until that round has been scored, and the next can be started."""

    def is_over(facts: Json) -> bool:
        if facts["status"] != "finished":
            return bool((facts["round"], "start" in facts["can"]) > (round, False))
        if facts["round"] - facts["cancelled"] < round:
            how = "was called off in" if facts["cancelled"] else "ended after"
            raise Failure(f"The tournament {how} round {facts['round']}.")
        return True

    await _eventually(bot, f"the end of round {round}", is_over)


@assertion("I have {float} point(s) in the tournament", "I have 1.5 points in the tournament")
async def has_points(bot: SwarmBot, points: float) -> None:
    """Waits until it has started, and the standings give the bot so many."""
    await _eventually(
        bot,
        f"{points:g} points",
        lambda facts: facts["status"] != "waiting" and facts["me"] and facts["me"]["points"] == points,
    )


def _require_no_surprise(bot: SwarmBot) -> None:
    """Fails if the bot's tournament, which has ended, was called off by someone outside its party, or by the hall."""
    id = bot.tournament or ""
    if bot.ended_tournaments[id] and all(one.called_off != id for one in (bot, *bot.party.values())):
        raise Failure('The tournament was called off. If you expect that, write "the tournament is called off".')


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
        if (facts := await facts_of(bot))["status"] == "finished":
            bot.ended_tournaments[id] = facts["cancelled"]
        else:
            await bot.client.catch_up()
    raise Failure("Waited an hour for the tournament.")


async def _eventually(bot: SwarmBot, what: str, holds: Callable[[Json], object]) -> None:
    """Asks about the bot's tournament until something holds. Nobody is sent word of such changes."""
    said = ""

    async def look() -> object:
        nonlocal said
        said = (notice := await _ask(bot)).text
        return holds(notice.data)

    with bot.explaining(lambda: f"The hall says: {said}"):
        await bot.poll(what, look)
