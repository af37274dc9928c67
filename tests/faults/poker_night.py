"""A freezeout that goes on through faults, and the check afterwards that every fee was paid out once."""

import asyncio
from contextlib import asynccontextmanager, suppress

from sqlalchemy import select

from components.runtime.db.schema import freezeouts
from tablehall import Refusal
from tests.lab.person import FAR, HALL
from tests.lab.shards import audit

PLAYERS, FEE = 5, 100


@asynccontextmanager
async def poker_night(lab):
    """Five players on two servers go all in. Yields the service that owns their tables, once a hand has ended."""
    people = [await lab.person("ana", FAR if number % 2 else HALL) for number in range(PLAYERS)]
    id = (await people[0].commands(f"tournament freezeout {FEE} poker 3max fast")).data["id"]
    for person in people:
        await person.commands(f"join {id}")
    await people[0].commands(f"start {id}")
    async with asyncio.TaskGroup() as group:
        for person in people:
            group.create_task(_goes_all_in(person, id))
        await people[0].sees(lambda state: state.view["outcome"])
        with lab.reading() as connection:
            owner = connection.scalar(select(freezeouts.c.owner).where(freezeouts.c.tournament == id))
        yield owner.partition(".")[0]

    prizes = {one["jid"]: one["prize"] for one in (await people[0].commands(f"standings {id}")).data["players"]}
    wallets = {person.bare: (await person.commands("chips")).data["wallet"] for person in people}
    assert sum(prizes.values()) == PLAYERS * FEE
    assert wallets == {jid: 10_000 - FEE + prize for jid, prize in prizes.items()}
    assert audit(lab) == []


async def _goes_all_in(person, id):
    """On every turn, until the tournament is over. A request that meets the outage is made again."""
    while True:
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(2):
                if (await person.commands(f"standings {id}")).data["status"] == "finished":
                    return
                for table in (await person.commands("games")).data["tables"]:
                    if (state := await person.looks(table["jid"])).my_turn:
                        await person.acts("all in", state)
        await asyncio.sleep(0.1)
