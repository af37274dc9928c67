"""Rows that are inserted together are stored as SQLAlchemy would store each, on both databases."""

from contextlib import closing

import pytest
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, MetaData, Table, Text, cast, delete, insert, select
from sqlalchemy.exc import IntegrityError

from components.runtime.db.bulk_insert import insert_all
from components.runtime.db.database import connect, describe, upsert

things = Table(
    "things",
    MetaData(),
    Column("name", Text, primary_key=True),
    Column("count", BigInteger),
    Column("time", Double),
    Column("flag", Boolean),
    Column("data", JSON),
    Column("extra", JSON(none_as_null=True)),
)
ODD = "'); %s ? :rows %(rows)s \\u0000 \" \n ♞ 🂡"


@pytest.fixture
def connection(database_url):
    engine = connect(database_url)
    with closing(engine.connect()) as opened:
        things.create(opened)
        yield opened
    engine.dispose()


def stored(connection):
    as_text = [cast(one, Text) if isinstance(one.type, JSON) else one for one in things.c]
    return sorted(map(tuple, connection.execute(select(*as_text))))


def test_every_value_is_stored_as_by_a_plain_insert(connection):
    values = [
        (ODD, 2**62 + 1, 1798719123.1234567, True, {"b": [1.0, None, ODD], "a": "\0 \ud800"}, []),
        ("null", None, None, None, None, None),
        ("", -1, 1e-300, False, "text", 0),
    ]
    rows = [dict(zip(things.c.keys(), row, strict=True)) for row in values]
    insert_all(insert(things), connection, rows)
    together = stored(connection)
    connection.execute(delete(things))
    connection.execute(insert(things), rows)
    assert together == stored(connection)
    assert len(together) == 3


def test_an_upsert_changes_only_its_columns_or_leaves_the_row_alone(connection):
    insert_all(insert(things), connection, [{"name": name, "count": 1, "flag": True} for name in "ab"])
    insert_all(upsert(connection, things, "count"), connection, [{"name": name, "count": 2} for name in "bc"])
    insert_all(upsert(connection, things), connection, [{"name": name, "count": 3} for name in "add"])
    found = connection.execute(select(things.c["name", "count", "flag"]))
    assert sorted(found) == [("a", 1, True), ("b", 2, True), ("c", 2, None), ("d", 3, None)]


def test_a_failure_quotes_no_other_value(connection):
    with pytest.raises(IntegrityError) as failure:
        insert_all(insert(things), connection, [{"name": "a", "data": "the deck"}] * 2)
    assert "deck" not in f"{failure.value} {describe(failure.value)}"
