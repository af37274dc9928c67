"""Starts one unseen game of each kind in a thread, so that no table waits while a game imports its libraries."""

import asyncio
import logging
import time
from random import Random

from tablehall import Seat, game_names, load_game

log = logging.getLogger(__name__)

DELAY_SECONDS = 2  # The other components are starting too, and being ready comes first.
LULL_SECONDS = 1
MOST_BUSY_SECONDS = 60
_IDLE_SHARE = 0.05


async def warm_up() -> None:
    """Starts each game once the hall is ready and quiet."""
    await asyncio.sleep(DELAY_SECONDS)
    await _lull()
    await start_each_game()


async def start_each_game() -> None:
    for name in game_names():
        try:
            await asyncio.to_thread(_start_one, name)
        except Exception:
            log.exception("The game %r cannot be started with its default options.", name)


async def _lull() -> None:
    """Waits for a quiet second. An import slows every move, and after a restart all players return at once."""
    for _ in range(MOST_BUSY_SECONDS):
        before = time.process_time()
        await asyncio.sleep(LULL_SECONDS)
        if time.process_time() - before < _IDLE_SHARE * LULL_SECONDS:
            return


def _start_one(name: str) -> None:
    game = load_game(name)
    format = game.configure([])
    seats = [Seat(str(seat), format.stack or 0) for seat in range(format.seats)]
    if deal := game.deal(format, seats, None, Random()):
        game.start(deal.setup)
