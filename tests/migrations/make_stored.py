"""Plays an evening at a hall and stores its database as SQL: `python -m tests.migrations.make_stored`.

It writes the folder of the current revision. Run it when a release brings a new one, and add the release to
`test_released`, which keeps it from changing.
"""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.schema import CreateIndex, CreateTable

from components.review.service import Reviewer
from components.runtime.accounts import links
from components.runtime.db import finished_games, reviews
from components.runtime.db.schema import REVISION, metadata, transfers
from tablehall.seconds import DAY
from tests.arbiter.card_room import PAUSE, play_hand, seated, to_act
from tests.arbiter.encrypting import encrypting
from tests.arbiter.stage import ADMIN, FOOLS_MATE, play, staged

FOLDER = Path(__file__).with_name("stored") / REVISION
VERSION = "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"


async def evening(hall):
    """Leaves games, a seek, a `stop`, a report, a ban, a link, a league, a language and keys. Returns what is seen."""
    ana, ben = await hall.pair("chess 5+3 white rated")
    await play(ana, ben, FOOLS_MATE)
    await hall.pair("chess 5+3 white rated")
    await ana.answers_ping(after=0.25)
    await play(ana, ben, "e4 e5 Qh5 Nc6")
    cash, tournament = await seated(hall, "poker 2max", "cat dan"), await seated(hall, "poker sng 3max", "eve fay gus")
    for people in (cash, tournament):
        await play_hand(people)
    await hall.wait(PAUSE)
    for people in (cash, tournament):
        await to_act(people).says("call")
    await (hal := await hall.person("hal")).says("seek chess 3 days")
    await hal.says("stop")
    await cash[0].says("say you are slow")
    await cash[1].says(f"report {cash[0].bare} rude")
    await (await hall.person(ADMIN)).says("ban spam.example spamming")
    ivy, jon = await hall.person("ivy"), await hall.person("jon")
    await ivy.commands("club new kings")
    await jon.commands("club join kings")
    league = (await ivy.commands("tournament round-robin chess 3 days club kings")).data["id"]
    for person in (ivy, jon):
        await person.commands(f"join {league}")
    await ivy.commands(f"start {league}")
    await hall.wait(1)
    await ivy.says("f3")
    await (kim := await encrypting(hall, "kim")).says("language de")
    assert kim.in_the_clear == []
    await review_and_refund(hall)
    invitation, _ = links.new(hall.settings, "member", DAY, most_uses=2, uses=1, made_by=ADMIN, note="a class")
    await hall.database.run(lambda connection: links.store(connection, invitation))
    await hall.database.run(lambda connection: links.record_sign_up(connection, "ida@hall.example", invitation))
    await hall.database.run(lambda connection: finished_games.take(connection, "statistics", limit=1))
    return {one.bare: essentials(await one.looks_at(one.state.jid)) for one in (ana, ben, *cash, *tournament)}


async def review_and_refund(hall):
    """Leaves a rated game that is reviewed and refunded, and a game of crazyhouse with full pockets."""
    lea, moe = await hall.pair("chess 5+3 white rated", ("lea", "moe"))
    await play(lea, moe, FOOLS_MATE)
    await hall.database.run(lambda connection: reviews.enqueue(connection, reviews.Key(lea.state.table, 1), "chat"))
    assert await Reviewer(hall.database, hall.settings).review_next()
    await (await hall.person(ADMIN)).commands(f"refund {moe.bare} confirm")
    await play(*await hall.pair("chess crazyhouse 3 days white", ("lea", "moe")), "e4 d5 exd5 Qxd5")


def essentials(state):
    view = {key: state.view[key] for key in ("fen", "hole", "stacks", "pot", "commitment") if key in state.view}
    return {"table": state.jid, "seq": state.seq, **view}


def schema(dialect):
    for table in metadata.sorted_tables:
        for statement in (CreateTable(table), *map(CreateIndex, table.indexes)):
            yield " ".join(str(statement.compile(dialect=dialect)).split())
    yield VERSION


def rows(connection):
    """Yields an INSERT for each row, in SQL that both databases read.

    A transfer's id is left out, so that the database assigns it and its own counter stays right.
    """
    for table in metadata.sorted_tables:
        columns = [column for column in table.columns if column is not transfers.c.id]
        names = ", ".join(f'"{column.name}"' for column in columns)
        for row in connection.execute(select(*columns).order_by(*table.primary_key)):
            yield f"INSERT INTO {table.name} ({names}) VALUES ({', '.join(map(literal, row))})"
    yield f"INSERT INTO alembic_version VALUES ({literal(REVISION)})"


def literal(value):
    if isinstance(value, dict | list):
        value = json.dumps(value)
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return "NULL" if value is None else repr(value)


async def main():
    with TemporaryDirectory() as scratch:
        async with staged(f"sqlite:///{scratch}/hall.db") as hall:
            seen = await evening(hall)
            stored = await hall.database.run(lambda connection: list(rows(connection)))
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / "seen.json").write_text(json.dumps(seen) + "\n")
    files = {"sqlite": schema(sqlite.dialect()), "postgresql": schema(postgresql.dialect()), "rows": stored}
    for name, statements in files.items():
        (FOLDER / f"{name}.sql").write_text("".join(f"{statement};\n" for statement in statements))


if __name__ == "__main__":
    asyncio.run(main())
