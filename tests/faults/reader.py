"""A reader of finished games in a process of its own: `python -m tests.faults.reader URL [FATAL]`.

It copies each game into the database table `seen`, and exits when none is left. Given FATAL, it is killed with
SIGKILL once it has written that many copies, in the middle of their transaction.
"""

import asyncio
import itertools
import os
import signal
import sys
from contextlib import closing

from sqlalchemy import Column, MetaData, Table, Text, insert

from components.runtime.db import finished_games
from components.runtime.db.database import Database

BATCH = 2
seen = Table("seen", MetaData(), Column("table_id", Text))  # With no key, so that a game that is read twice shows.


async def main(url, fatal=0):
    copies = itertools.count(1)

    def copy_a_batch(connection):
        batch = finished_games.take(connection, "copier", limit=BATCH)
        for game in batch:
            connection.execute(insert(seen).values(table_id=game.table))
            if next(copies) == int(fatal):
                os.kill(os.getpid(), signal.SIGKILL)
        return batch

    with closing(Database(url)) as database:
        while await database.run(copy_a_batch):
            pass


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
