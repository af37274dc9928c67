"""Snippets that check a place: in a tournament, in a sit-and-go, or in one game."""

import itertools

from tablehall._failure import Failure
from tablehall._kit.snippet import assertion
from tablehall._kit.snippets import tournaments
from tablehall._kit.snippets.party import address_of
from tablehall._kit.swarm_bot import SwarmBot, read_outcome
from tablehall._kit.vetting import from_one
from tablehall.wire.protocol import State


@assertion("I finish in place {count}", "I finish in place 1", vet=from_one)
async def finishes(bot: SwarmBot, place: int) -> None:
    """Waits for the end of the bot's tournament, or else for its place in its sit-and-go or game, and checks it."""
    if tournaments.is_meant(bot):
        await tournaments.ends.work(bot)
        if (facts := await tournaments.facts_of(bot))["cancelled"] or not facts["me"]:
            raise Failure("The tournament was called off." if facts["cancelled"] else "The bot was not in it.")
        actual = facts["me"]["rank"]
    else:
        actual = await _place_at_table(bot, bot.jid, "The bot")
    if actual != place:
        raise Failure(f"The bot finished in place {actual}.")


@assertion("{who} is in place {count}", '"Black" is in place 2', vet=from_one)
async def is_in_place(bot: SwarmBot, who: str, place: int) -> None:
    """For an address, or the bot of a scenario: looks in the standings now, or waits for their place at the table."""
    look = _place_in_standings if tournaments.is_meant(bot) else _place_at_table
    if (actual := await look(bot, await address_of(bot, who), f'"{who}"')) != place:
        raise Failure(f'"{who}" is in place {actual}.')


async def _place_in_standings(bot: SwarmBot, jid: str | None, name: str) -> int:
    for page in itertools.count(1):
        standings = await tournaments.facts_of(bot, "standings", str(page))
        if standings["status"] == "waiting" or standings["cancelled"]:
            why = "was called off" if standings["cancelled"] else "has not started"
            raise Failure(f"The tournament {why}, so nobody has a place.")
        if rank := next((one["rank"] for one in standings["players"] if one["jid"] == jid), None):
            return int(rank)
        if not standings["more"]:
            break
    raise Failure(f"{name} is not in the tournament.")


async def _place_at_table(bot: SwarmBot, jid: str | None, name: str) -> int:
    state = await bot.sees("a table")
    if "prizes" in state.view:
        return await _place_in_sit_and_go(bot, state, jid, name)
    if "seats" in state.view:
        raise Failure('A cash table has no places. Write "I win", or count the chips at the table.')
    view = (await bot.sees("the game to end", lambda state: bot.result and state.view["outcome"])).view
    if jid not in view["players"] or not view["outcome"]["scores"]:
        raise Failure(f"{name} has no place in this game, which ended by {view['outcome']['reason']}.")
    return read_outcome(view["outcome"]).ranking[view["players"].index(jid)]


async def _place_in_sit_and_go(bot: SwarmBot, state: State, jid: str | None, name: str) -> int:
    """Asks the table until the place is decided, since whoever is out is sent no more of its states."""

    async def look() -> int | None:
        latest = await bot.retrying(lambda: bot.request(None, "state", lambda: bot.client.details(state.jid)))
        place = next((one["place"] for one in latest.view["hall"]["places"] if one["player"] == jid), None)
        if place is None and latest.status == "finished":
            raise Failure(f"The sit-and-go has closed. {name} has no place in it.")
        return place

    return await bot.poll("a place in the sit-and-go", look)
