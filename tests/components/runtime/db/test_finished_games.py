"""A reader of finished games gets each exactly once."""

from functools import partial

from components.runtime.db import finished_games
from tests.arbiter.stage import FOOLS_MATE, play, staged


async def take(database, reader="test", limit=100):
    return await database.run(partial(finished_games.take, reader=reader, limit=limit))


async def test_each_reader_gets_each_game_once_in_batches_of_its_limit(database_url):
    async with staged(database_url) as hall:
        played = []
        for _ in range(3):
            ana, ben = await hall.pair()
            await play(ana, ben, FOOLS_MATE)
            played.append(ana.state.jid.partition("@")[0])
        for reader in ("first", "second"):
            batches = [await take(hall.database, reader, limit=2) for _ in range(3)]
            assert [[game.table for game in batch] for batch in batches] == [played[:2], played[2:], []]
