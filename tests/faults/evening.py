"""Games that go on through a fault, and the check afterwards that each player got what they were promised."""

import asyncio
import random
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import replace

import chess
from sqlalchemy import select

from components.runtime.db import ledger
from components.runtime.db.database import connect
from components.runtime.db.schema import actions
from tablehall import Refusal
from tests.lab.hall import COMPONENTS, Lab
from tests.lab.person import FAR, HALL
from tests.lab.process import PATIENCE
from tests.lab.tables import passive, start

QUICK = "chess 0.25d2"  # Fifteen seconds, which is less than any outage.
THINKING_SECONDS = 0.2
ASKING_SECONDS = 3


class Table:
    """Two people who repeat an action until it is acknowledged, at the address that they were last given."""

    def __init__(self, players, seed):
        self.players, self.id, self._random = players, players[0].state.table, random.Random(seed)
        self.acknowledged, self.refused, self.ending = [], 0, False

    async def play(self):
        while not self.ending:
            await asyncio.sleep(THINKING_SECONDS)
            for player in self.players:
                state = await self._insist(player.looks)
                assert state.status == "playing", state.view["outcome"]
                if state.my_turn:
                    words = passive(state) if state.game == "poker" else self._choose(state)
                    await self._insist(self._act, player, words, state)
                    self.acknowledged.append((state.seq + 1, state.seat, words))

    def _choose(self, state):
        """Keeps the game going: a capture or a pawn move only now and then, and no move that ends it."""
        board = chess.Board(state.view["fen"])
        moves = self._random.sample(list(board.legal_moves), board.legal_moves.count())
        for move in sorted(moves, key=lambda move: board.is_zeroing(move) != (board.halfmove_clock > 40)):
            board.push(move)
            if not board.is_game_over():
                return move.uci()
            board.pop()
        raise AssertionError(f"every move ends the game at {board.fen()}")

    async def _act(self, player, words, state):
        await player.acts(words, replace(state, jid=player.state.jid))

    async def _insist(self, ask, *arguments):
        while True:
            with suppress(TimeoutError):
                try:
                    return await asyncio.wait_for(ask(*arguments), ASKING_SECONDS)
                except Refusal as refusal:
                    if refusal.condition != "unavailable":
                        raise
                    self.refused += 1
            await asyncio.sleep(THINKING_SECONDS)


class Evening:
    def __init__(self, tables):
        self.tables = tables

    @property
    def people(self):
        return [player for table in self.tables for player in table.players]

    async def goes_on(self, tables=None):
        """Waits until each player has acted again."""
        goals = {table: len(table.acknowledged) + 3 for table in tables or self.tables}
        async with asyncio.timeout(3 * PATIENCE):
            while any(len(table.acknowledged) < goal for table, goal in goals.items()):  # noqa: ASYNC110
                await asyncio.sleep(THINKING_SECONDS)


@asynccontextmanager
async def evening(lab, database, game=QUICK):
    """Three games of chess and a cash table. At the first, both players are on the hall's own server."""
    await lab.open(*COMPONENTS)
    tables = []
    for seed, words in enumerate(("poker", game, game, game)):
        players = await lab.person("ana"), await lab.person("ben", HALL if seed == 3 else FAR)
        await start(*players, words)
        tables.insert(0, Table(players, seed))
    async with asyncio.TaskGroup() as group:
        for table in tables:
            group.create_task(table.play())
        await (running := Evening(tables)).goes_on()
        yield running
        await running.goes_on()
        for table in tables:
            table.ending = True
    _check(database, tables)


def _check(database, tables):
    """The log holds what was acknowledged, once, and nothing else. A timeout would be something else."""
    engine = connect(database)
    with engine.connect() as connection:
        assert ledger.audit(connection) == []
        for table in tables:
            log = select(actions.c.seq, actions.c.seat, actions.c.action).where(actions.c.table_id == table.id)
            assert [*map(tuple, connection.execute(log.order_by(actions.c.seq)))] == table.acknowledged
    engine.dispose()


@asynccontextmanager
async def laboratory(folder, database):
    with closing(Lab(folder, database)) as lab, lab.visit():
        yield lab
