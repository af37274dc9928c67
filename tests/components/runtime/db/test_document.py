"""A query can look up a key of a JSON column, whatever else the value holds and whatever the database's encoding."""

import pytest
from sqlalchemy import Column, MetaData, Table, insert, select

from components.runtime.db.database import connected
from components.runtime.db.document import Document

things = Table("things", MetaData(), Column("thing", Document))
AWKWARD = ["zoë", "李 ♞ 🂡", "\\u", "\\ë", "\\\\u00eb", '"\n']


@pytest.mark.parametrize("encoding", ["UTF8", "SQL_ASCII", "LATIN1"])
def test_keys_are_found_beside_text_that_the_encoding_lacks(postgres, encoding):
    thing = {"names": AWKWARD, "seq": 7, "offer": {"kind": "draw", "path": "a\\unit"}}
    column = things.c.thing
    with postgres.database(encoding) as url, connected(url) as engine, engine.begin() as connection:
        things.create(connection)
        connection.execute(insert(things), {"thing": thing})
        query = select(column, column["seq"].as_integer(), column["offer"], column["idle", "until"].as_float())
        assert connection.execute(query).one() == (thing, 7, thing["offer"], None)
        if encoding == "UTF8":
            assert connection.scalar(select(column["names"])) == AWKWARD
