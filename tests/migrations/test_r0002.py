"""What migration 0002 makes of the rows of a hall of revision 0001."""

from functools import partial

from sqlalchemy import select, text

from arbiter.table.terms import read_terms
from components.runtime.db import finished_games
from components.runtime.db.database import connect
from components.runtime.db.schema import games, tables
from migrations import upgrade
from tests.arbiter.stage import play, staged
from tests.migrations.test_stored import STORED, load

OLD_KEY = """["poker", "no-limit hold'em 1/2", 2, {"blinds": [1, 2], "variant": "holdem"}, [30.0, 0.0, 30.0], false]"""


async def test_a_reader_gets_the_games_from_before_the_upgrade_and_then_the_new_ones(database_url):
    load(STORED[0], database_url)
    async with staged(database_url) as hall:
        await play(await hall.person("ana"), await hall.person("ben"), "Bc4 Nf6 Qxf7#")
        ended = select(games.c.table_id, games.c.number, games.c.ended_at).where(games.c.ended_at.is_not(None))
        expected = await hall.database.run(lambda db: db.execute(ended).all())
        read = await hall.database.run(partial(finished_games.take, reader="test", limit=100))
    assert len(read) == 4  # A game of chess and two hands were stored.
    assert sorted(game[:3] for game in read) == sorted(map(tuple, expected))


async def test_a_vacancy_is_rewritten_as_the_key_of_its_terms_and_a_full_table_gets_none(database_url):
    load(STORED[0], database_url)
    engine = connect(database_url)
    with engine.begin() as connection:  # The stored tables are all full, so the cash table is given a vacancy.
        connection.execute(text("UPDATE tables SET vacancy = :key WHERE id = '2het9u5'"), {"key": OLD_KEY})
    upgrade(database_url)
    with engine.connect() as connection:
        vacancies = connection.execute(select(tables.c.id, tables.c.vacancy).where(tables.c.vacancy.is_not(None))).all()
    engine.dispose()
    assert vacancies == [("2het9u5", read_terms("poker 2max").key)]
