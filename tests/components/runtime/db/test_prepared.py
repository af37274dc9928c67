"""A prepared statement stores what SQLAlchemy would, on both databases."""

from contextlib import closing

import pytest
from sqlalchemy import JSON, Boolean, Column, Integer, MetaData, Table, Text, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from components.runtime.db.database import connect
from components.runtime.db.prepared import Prepared

things = Table(
    "things",
    MetaData(),
    Column("name", Text, primary_key=True),
    Column("count", Integer),
    Column("flag", Boolean),
    Column("data", JSON),
)
ADD = Prepared(insert(things))
ODD = "'); %s ? :name %(name)s"


@pytest.fixture
def connection(database_url):
    engine = connect(database_url)
    with closing(engine.connect()) as opened:
        things.create(opened)
        yield opened
    engine.dispose()


def stored(connection):
    return sorted(map(tuple, connection.execute(select(things))))


def test_values_are_encoded_by_their_column_whichever_keys_the_rows_have(connection):
    row = {"data": {"a": [1, None]}, "flag": True, "name": ODD}
    ADD(connection, [row])
    ADD(connection, [{"name": "b", "count": 2}, {"count": 3, "name": "c"}])
    assert stored(connection) == [(ODD, None, True, {"a": [1, None]}), ("b", 2, None, None), ("c", 3, None, None)]
    assert row["data"] == {"a": [1, None]}


def test_constants_are_kept_and_changed_rows_are_counted(connection):
    ADD(connection, [{"name": name, "count": 0} for name in "ab"])
    count = Prepared(update(things).where(things.c.name == bindparam("of")).values(count=things.c.count + 5))
    assert [count(connection, [{"of": name, "flag": False}]) for name in "az"] == [1, 0]
    Prepared(delete(things).where(things.c.name == bindparam("of")))(connection, [{"of": "b"}])
    assert stored(connection) == [("a", 5, False, None)]


def test_a_failure_is_sqlalchemys_and_quotes_no_other_value(connection):
    with pytest.raises(IntegrityError) as failure:
        ADD(connection, [{"name": "a", "data": "the deck"}] * 2)
    assert "deck" not in str(failure.value)
