"""Every migration is held to the databases that earlier releases stored. `make_stored` tells what is in them."""

import json
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from arbiter.encryption.key_lookups import PATIENCE_SECONDS
from arbiter.store.ownership import RETURN_SECONDS
from components.runtime.db.database import connect
from components.runtime.db.schema import metadata
from tests.arbiter.card_room import PAUSE, audit, play_hand, wallet
from tests.arbiter.stage import ADMIN, play, staged
from tests.lab.omemo import is_encrypted
from tests.matrices import slow_except
from tests.migrations.make_stored import essentials

STORED = sorted(Path(__file__).with_name("stored").iterdir())


def load(folder, url):
    engine = connect(url)
    with engine.begin() as connection:
        for name in (engine.name, "rows"):
            for statement in (folder / f"{name}.sql").read_text().splitlines():
                connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
    engine.dispose()


async def finish_the_league(hall):
    ivy, jon = await hall.person("ivy"), await hall.person("jon")
    assert {one["jid"] for one in (await jon.commands("club kings")).data["members"]} == {ivy.bare, jon.bare}
    league = jon.state.view["tournament"]
    await play(jon, ivy, "e5 g4 Qh4")
    await hall.wait(1)
    standings = (await ivy.commands(f"standings {league}")).data
    assert (standings["status"], standings["players"][0]["jid"]) == ("finished", jon.bare)


async def write_in_the_stored_session(hall, challenger):
    kim = await hall.person("kim")
    await challenger.says(f"challenge {kim.bare} chess 3 days")
    # The stored list of devices is old, so the hall asks for it again. Its patience runs once its time does.
    await hall.wait(RETURN_SECONDS + PATIENCE_SECONDS + 1)
    assert [is_encrypted(one) for one in kim.stanzas if one.findtext("body")] == [True]
    assert hall.hall.languages.code_of(kim.bare) == "de"


async def read_the_review_and_drop_a_pawn(hall):
    lea, moe = await hall.person("lea"), await hall.person("moe")
    assert "2. g4??" in await moe.says("review")
    assert (await (await hall.person(ADMIN)).commands(f"refund {moe.bare}")).data["count"] == 0
    await lea.says("@c4")
    assert moe.state.view["pockets"] == ["", "P"]
    await moe.commands("resign")


@pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)
@pytest.mark.parametrize("folder", slow_except(STORED, STORED[0], STORED[-1]), ids=lambda folder: folder.name)
async def test_a_stored_hall_is_upgraded_and_plays_on(database_url, folder):
    load(folder, database_url)
    async with staged(database_url) as hall:
        drift = await hall.database.run(lambda db: compare_metadata(MigrationContext.configure(db), metadata))
        assert drift == [], "The schema has changed without a new migration."
        assert await audit(hall) == []
        people = []
        for account, seen in json.loads((folder / "seen.json").read_text()).items():
            people.append(person := await hall.person(account))
            assert essentials(person.state) == seen
        (ana, ben), cash, tournament = people[:2], people[2:4], people[4:]

        [lost] = (await ana.commands("history")).data["games"]
        assert "Qh4#" in await ana.says(f"export {lost['table']}")
        await play(ana, ben, "Bc4 Nf6 Qxf7#")
        assert "after 2 games" in await ana.says("rating")

        if folder.name >= "0007":
            await finish_the_league(hall)
        if folder.name >= "0008":
            await write_in_the_stored_session(hall, ben)
        if folder.name >= "0009":
            await read_the_review_and_drop_a_pawn(hall)

        await play_hand(cash)
        await cash[0].says("stand")
        await cash[1].says("stand")
        for _ in range(50):
            await play_hand(tournament, eve="allin", fay="allin", gus="allin")
            await hall.wait(PAUSE)
        assert [table.id for table in hall.hall.tables.unfinished] == []
        assert sum([await wallet(person) for person in (*cash, *tournament)]) == 50_000
        assert await audit(hall) == []

        assert "takes no challenge" in await ana.says("challenge hal@example.net chess")
        assert "banned" in await (await hall.person("eve@spam.example")).says("help")
        await ana.says("seek chess 3 days")
        assert "hal@example.net" in ana.state.view["players"]
