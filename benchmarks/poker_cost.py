"""What a stored poker action at six seats costs in processor time, beside a bare relay of the same stanzas.

Run it from the project's root: python -m benchmarks.poker_cost
"""

import asyncio
import json
from statistics import median
from typing import Annotated

import typer

from benchmarks.rig import hall
from benchmarks.rig.crowd import Person, many
from benchmarks.rig.report import Target, cost, judge, shares

TIMES_THE_RELAY = 2.5
SEATS = 6
ACTIONS = 72  # At each table. A hand that all six see to its end has 24.

Table = list[Person]


async def play(table: Table, actions: int) -> None:
    """Checks or calls for whoever is to act, each time that everyone has the latest state."""
    while actions:
        seq = max(person.seq for person in table)
        for person in table:
            await person.sees(seq)
        if mover := next((one for one in table if one.state.get("turn") == one.state["seat"]), None):
            await mover.act("check" if "check" in json.loads(mover.view)["legal"] else "call")
            actions -= 1
        await table[0].sees(seq + 1)


async def seat_in_hall(table: Table) -> None:
    """Opens a table, and plays out its first hand, which is dealt as soon as two have sat down."""
    await table[0].command("open poker holdem 6max fast")
    await table[0].sees(0)
    for person in table[1:]:
        await person.command(f"sit {table[0].state['table']}")
    while json.loads(table[0].view)["hand"] < 2:
        await play(table, 1)


async def seat_in_relay(table: Table, view: str) -> None:
    await table[0].command("\n".join(["show", view, *(person.stream.jid for person in table)]))


async def crowd(server: hall.LocalHall, tables: int) -> list[Table]:
    people = await many(SEATS * tables, server.person)
    return [people[first : first + SEATS] for first in range(0, len(people), SEATS)]


async def measure(server: hall.LocalHall, tables: list[Table]) -> dict[str, float]:
    """Plays at all tables at once, and returns each process's milliseconds of processor time for an action."""
    before = server.seconds()
    await asyncio.gather(*(play(table, ACTIONS) for table in tables))
    return cost(before, server.seconds(), ACTIONS * len(tables))


async def run(tables: int, rounds: int) -> list[Target]:
    """Measures the hall and the relay in turn. The relay repeats a view that the hall has sent in mid-hand."""
    ratios = []
    async with hall.running(hall.RELAY) as relay, hall.running(*hall.SERVICES) as ours:
        relayed, real = await crowd(relay, tables), await crowd(ours, tables)
        await asyncio.gather(*map(seat_in_hall, real))
        await asyncio.gather(*(play(table, 2 * SEATS - 1) for table in real))
        await asyncio.gather(*(seat_in_relay(one, its[0].view) for one, its in zip(relayed, real, strict=True)))
        for _ in range(rounds):
            halls, relays = await measure(ours, real), await measure(relay, relayed)
            print(f"the relay: {shares(relays)}\n the hall: {shares(halls)}")
            ratios.append(sum(halls.values()) / sum(relays.values()))
    return [Target("times the relay", median(ratios), TIMES_THE_RELAY)]


def main(tables: Annotated[int, typer.Option(min=5)] = 30, rounds: Annotated[int, typer.Option(min=1)] = 7) -> None:
    judge(run(tables, rounds))


if __name__ == "__main__":
    typer.run(main)
