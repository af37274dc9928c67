"""A chess game's review, by the real service and Stockfish."""

import asyncio
import json

import psutil
import pytest

from tests.deploy.running import alive, eventually
from tests.lab.programs import require
from tests.lab.tables import types

pytestmark = pytest.mark.slow


async def test_a_review_that_a_kill_cuts_short_is_still_sent_and_leaves_no_process(lab, ana, ben):
    require("stockfish", "/usr/games")
    await ana.commands(f"challenge {ben.bare} chess 5+3 white")
    await ben.commands("accept")
    state = await ana.sees(my_turn=True)
    for player, move in zip((ana, ben) * 2, ["f3", "e5", "g4", "Qh4"], strict=True):
        await player.sees(my_turn=True)
        await types(player, move, ana, ben)
    await ana.hears("checkmate")
    await lab.start("review")
    try:
        await lab.reports("/metrics", lambda _, text: 'tablehall_up{component="review"} 1' in text)
        ana.says("review")
        [analysis] = await asyncio.to_thread(eventually, psutil.Process(lab.pid("review")).children)
        await lab.restart("review")
        await ana.hears("accuracy", "mate in 1", f"/games/{state.table}/1")
        stored = json.loads(await lab.get(f"/archive/reviews/{state.table}/1"))["review"]
        assert stored["plies"][2]["judgement"] == "blunder"
        assert "@" not in json.dumps(stored)  # So an erasure has nothing to find in it.
        assert "$4" in await lab.get(f"/archive/reviews/{state.table}/1.pgn")
        await asyncio.to_thread(eventually, lambda: not alive(analysis))
        assert psutil.Process(lab.pid("review")).children() == []
    finally:
        lab.kill("review")
