"""A Swiss that goes on through faults, and the check afterwards that each game was paired and scored once."""

import asyncio
from contextlib import suppress

from sqlalchemy import select

from components.runtime.db import tournaments
from components.runtime.db.schema import tables
from components.runtime.trf import write_trf
from tablehall import Refusal
from tablehall.wire.protocol import NS
from tablehall.wire.xml import element
from tests.arbiter.tournaments.formats.on_paper import fide_accepts
from tests.faults.evening import ASKING_SECONDS, THINKING_SECONDS
from tests.lab.person import FAR, HALL, PLAY
from tests.lab.process import PATIENCE

PLAYERS, ROUNDS = 5, 3


class SwissNight:
    """Five players on two servers, of whom the later entrant resigns each game."""

    def __init__(self, lab, id, players):
        self.lab, self.id, self.players = lab, id, players

    @classmethod
    async def start(cls, lab):
        players = [await lab.person("ana", FAR if number % 2 else HALL) for number in range(PLAYERS)]
        id = (await players[0].commands(f"tournament swiss {ROUNDS} chess 10+0 break 0")).data["id"]
        for player in players:
            await player.commands(f"join {id}")
        await players[0].commands(f"start {id}")
        return cls(lab, id, players)

    async def games_of(self, round):
        """Waits until the round's tables are open."""

        def opened(connection):
            games = [one for one in tournaments.games(connection, self.id) if one["round"] == round and one["second"]]
            return all(game["table"] for game in games) and games

        return await self._until(opened)

    def owner_of(self, game):
        with self.lab.reading() as connection:
            return connection.scalar(select(tables.c.owner).where(tables.c.id == game["table"])).partition(".")[0]

    async def finish(self, *games):
        for game in games:
            loser = self.players[max(game["first"], game["second"]) - 1]
            async with asyncio.timeout(3 * PATIENCE):
                while not await _is_taken(loser, f"{game['table']} resign"):  # noqa: ASYNC110
                    await asyncio.sleep(THINKING_SECONDS)

    async def check(self, folder):
        await self._until(lambda connection: tournaments.summary(connection, self.id)["status"] == "finished")
        with self.lab.reading() as connection:
            standings, pairings = tournaments.standings(connection, self.id), tournaments.games(connection, self.id)
            opened = connection.scalars(select(tables.c.id).where(tables.c.parent == self.id)).all()
        games = [pairing for pairing in pairings if pairing["second"]]
        assert sorted(opened) == sorted(game["table"] for game in games)
        assert len(games) == ROUNDS * (PLAYERS // 2)
        assert all(game["result"] == ("first" if game["first"] < game["second"] else "second") for game in games)
        winners = [min(one["first"], one["second"] or one["first"]) for one in pairings]
        assert all(player["points"] == winners.count(player["number"]) for player in standings["players"])
        assert fide_accepts(write_trf(standings, pairings), folder)

    async def _until(self, read):
        async with asyncio.timeout(3 * PATIENCE):
            while True:
                with self.lab.reading() as connection:
                    if found := read(connection):
                        return found
                await asyncio.sleep(THINKING_SECONDS)


async def _is_taken(player, words):
    """False if the hall was away, or did not answer."""
    with suppress(AssertionError):
        try:
            await player.asks(PLAY, element("act", words, xmlns=NS), "set", ASKING_SECONDS)
        except Refusal as refusal:
            return refusal.condition != "unavailable"
        return True
    return False
