"""Snippets that check a place: in a tournament, in a sit-and-go, or in one game."""

import itertools

from tablehall._failure import Failure
from tablehall._kit.snippet import assertion
from tablehall._kit.snippets import tournaments
from tablehall._kit.snippets.party import address_of
from tablehall._kit.swarm_bot import SwarmBot
from tablehall._kit.vetting import from_one
from tablehall.wire.outcomes import read_outcome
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
    if "prizes" not in state.view:
        if "seats" in state.view:
            raise Failure('A cash table has no places. Write "I win", or count the chips at the table.')

        def is_of_use(state: State) -> object:
            if state.status == "finished":
                return bot.result or not state.view.get("outcome")
            return _place_in(state, jid) or (state.seat is None and state.table == bot.sat_at)

        state = await bot.sees("a place to be decided", is_of_use)
        if place := _place_in(state, jid):
            return place

    async def look() -> int | None:
        latest = await bot.retrying(lambda: bot.request(None, "state", lambda: bot.client.details(state.jid)))
        if (place := _place_in(latest, jid)) is None and latest.status == "finished":
            how = f" by {outcome['reason']}" if (outcome := latest.view.get("outcome")) else ""
            raise Failure(f"{name} has no place at this table, where play has ended{how}.")
        return place

    return await bot.poll("a place to be decided", look)  # Whoever has left the table is sent no more of its states.


def _place_in(state: State, jid: str | None) -> int | None:
    """A player's place, if this state has it. That of a sit-and-go must be detailed."""
    view = state.view
    if "prizes" in view:
        return next((one["place"] for one in view["hall"]["places"] if one["player"] == jid), None)
    if jid not in view.get("players", ()):
        return None
    seat = view["players"].index(jid)
    if view.get("outcome"):
        return ranking[seat] if (ranking := read_outcome(view["outcome"]).ranking) else None
    return next((one["place"] for one in view.get("seats_out", ()) if one["seat"] == seat), None)
