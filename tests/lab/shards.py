"""A hall with shards: where a table is, how to get one on a given shard, and what the database holds of it."""

import contextlib

from sqlalchemy import select

from components.runtime.db import ledger
from components.runtime.db.schema import actions
from tablehall.wire import address
from tests.lab.hall import rooms_of, running
from tests.lab.person import FAR, HALL
from tests.lab.tables import start

MOST_TRIES = 60


@contextlib.contextmanager
def sharded(postgres, folder, **options):
    """A lab with two shards and a migrated database. Each test opens the services that it needs."""
    with postgres.database() as url, running(folder, database=url, shards=2, **options) as lab:
        lab.migrate()
        yield lab


def shard_of(state):
    return address.domain(state.jid).removesuffix(f".{HALL}")


def other_than(lab, shard):
    [other] = set(lab.shards) - {shard}
    return other


def addresses(table, shard):
    return {"jid": f"{table}@{shard}.{HALL}", "room": f"{table}@{rooms_of(shard)}.{HALL}"}


async def on_each_shard(lab, open_table):
    """Opens tables until every shard has one. `open_table` returns someone at it, and those people are returned."""
    people = []
    while {shard_of(person.state) for person in people} != set(lab.shards):
        assert len(people) < MOST_TRIES, f"every table went to {shard_of(people[0].state)}"
        people.append(await open_table())
    return people


async def pair_on(lab, shard, game):
    """Two new people on the federated server, whose game that shard holds."""
    for _ in range(MOST_TRIES):
        pair = await lab.person("ana", FAR), await lab.person("ben", FAR)
        if shard_of(await start(*pair, game)) == shard:
            return pair
    raise AssertionError(f"no table went to {shard}")


async def is_invited(person, room):
    """XEP-0249."""
    invitation = f"{{jabber:x:conference}}x[@jid='{room}']"
    await person.until(
        lambda: next((stanza for stanza in person.stanzas if stanza.find(invitation) is not None), None),
        f"an invitation to {room}",
    )


def logged(lab, table):
    with lab.reading() as connection:
        return [
            *connection.scalars(select(actions.c.action).where(actions.c.table_id == table).order_by(actions.c.seq))
        ]


def audit(lab):
    with lab.reading() as connection:
        return ledger.audit(connection)
