"""Fills a hall's database with finished games, for the benchmarks that need a past."""

from pathlib import Path

from sqlalchemy import update

from benchmarks.rig import copies
from benchmarks.rig.domains import DOMAIN
from components.runtime.db.schema import results
from tests.arbiter import stage

OLD_TABLES = 300
VETERAN = f"veteran@{DOMAIN}"


async def store_old_games(database: Path, moves: list[str]) -> None:
    """Stores `OLD_TABLES` copies of a game, which an arbiter without limits has played.

    Its table is private, so that its id is not one that the hall will give out, but its results are made public.
    """
    async with stage.staged(f"sqlite:///{database}") as past:
        white, black = await past.pair("chess 180+0 white private", names=(VETERAN, "rival"))
        await stage.play(white, black, " ".join([*moves, "resign"]))
        table = white.state.table
        await past.wait(3600)
        await past.database.run(lambda db: db.execute(update(results).values(private=False)))
    copies.multiply(database, table, [white.bare, black.bare], OLD_TABLES + 1)
