"""Finds the address, table or tournament of another bot in the same party, for the steps that name a scenario."""

from collections.abc import Callable
from typing import TypeVar

from tablehall._failure import Failure, UsageError
from tablehall._kit.stack import Event
from tablehall._kit.swarm_bot import SwarmBot
from tablehall.wire.protocol import State

T = TypeVar("T")


async def address_of(bot: SwarmBot, who: str) -> str:
    """The address that `who` stands for: itself if it is one, else that of the party's bot for that scenario."""
    return who if "@" in who else await _ask(bot, who, "log in", lambda other: other.jid)


async def table_of(bot: SwarmBot, who: str) -> State:
    """The state of the table of the party's bot for that scenario, as soon as it has one."""
    if "@" in who:
        raise UsageError(f'Name the scenario whose table is meant, not the address "{who}".')
    return await _ask(bot, who, "get a table", lambda other: other.table)


async def tournament_of(bot: SwarmBot, who: str) -> str:
    """The id of the tournament of the party's bot for that scenario, as soon as it is another than this bot's."""
    if "@" in who:
        raise UsageError(f'Name the scenario whose tournament is meant, not the address "{who}".')
    return await _ask(bot, who, "get a tournament", lambda other: _other_than(other.tournament, bot.tournament))


def _other_than(id: str | None, last: str | None) -> str | None:
    return None if id == last else id


async def _ask(bot: SwarmBot, who: str, act: str, look: Callable[[SwarmBot], T | None]) -> T:
    """Waits until `look` finds something on another bot of the party. `act` says what is awaited, for a failure."""
    if (other := bot.party.get(who)) is None:  # The last party is short when the bots do not divide evenly.
        bot.stack.post(Event("alone", f'Its party had no "{who}". Make --bots a multiple of the number of scenarios.'))
        raise Failure(f'There is no "{who}" in this party.')
    await bot.stack.until(f'"{who}" to {act}', lambda: look(other) or other.ended, bot.patience)
    if (found := look(other)) is None:
        raise Failure(f'"{who}" ended, and did not {act}.')
    return found
