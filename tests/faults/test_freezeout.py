"""kill -9 of the arbiter in the middle of a freezeout."""

import asyncio
from contextlib import suppress

import pytest

from components.runtime.db import ledger
from components.runtime.db.database import connect
from migrations import upgrade
from tablehall import Refusal
from tests.faults.evening import laboratory
from tests.lab.hall import COMPONENTS
from tests.lab.person import FAR, HALL

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]


async def goes_all_in(person, id):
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


async def test_a_freezeout_outlives_its_arbiter_and_pays_out_every_fee(tmp_path, database_url):
    upgrade(database_url)
    async with laboratory(tmp_path, database_url) as lab:
        await lab.open(*COMPONENTS)
        people = [await lab.person(f"p{number}", FAR if number % 2 else HALL) for number in range(5)]
        id = (await people[0].commands("tournament freezeout 100 poker 3max fast")).data["id"]
        for person in people:
            await person.commands(f"join {id}")
        await people[0].commands(f"start {id}")
        async with asyncio.TaskGroup() as group:
            for person in people:
                group.create_task(goes_all_in(person, id))
            await people[0].sees(lambda state: state.view["outcome"])
            lab.kill("arbiter")
            await lab.start("arbiter")

        prizes = {one["jid"]: one["prize"] for one in (await people[0].commands(f"standings {id}")).data["players"]}
        wallets = {person.bare: (await person.commands("chips")).data["wallet"] for person in people}
        assert sum(prizes.values()) == 500
        assert wallets == {jid: 9900 + prize for jid, prize in prizes.items()}
    engine = connect(database_url)
    with engine.connect() as connection:
        assert ledger.audit(connection) == []
    engine.dispose()
