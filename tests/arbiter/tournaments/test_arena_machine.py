"""Seeded walks through an arena, with crashes. Its standings must be those of the games that its players saw."""

from collections import Counter
from itertools import pairwise
from random import Random

import chess
import pytest

from arbiter.store.ownership import RETURN_SECONDS
from tests.arbiter.cluster.troupe import SHARDS, Troupe, troupe
from tests.arbiter.stage import ARBITER, staged
from tests.arbiter.tournaments.evening import started

MOVES = [f"{file}{rank}" for ranks in ("36", "45") for file in "abcdefgh" for rank in ranks][:20]
STEPS = 40
STAYERS = 3  # They never pause, so that no two are left alone.


def plies(state):
    return chess.Board(state.view["fen"]).ply()


class Walk:
    def __init__(self, hall, arena, random):
        self.hall, self.arena, self.random = hall, arena, random

    def games(self, player):
        """The last state of each of a player's games, in order."""
        return list({state.table: state for state in player.states}.values())

    async def play(self):
        """Some go berserk, and then the game is played to its end, or for a while."""
        if not self.arena.boards:
            return
        board = self.random.choice(self.arena.boards)
        for player in board:
            if self.random.random() < 0.4:
                await player.says("berserk")
        for ply in range(plies(board[0].state), self.random.choice([2, 2, 14, 20])):
            await board[ply % 2].says(MOVES[ply])
        ending = self.random.choice(["resign"] * 4 + ["draw"] * 2 + [None])
        for player in {"resign": [self.random.choices(board, [1, 2])[0]], "draw": board, None: []}[ending]:
            with_crash = player is board[1] and self.random.random() < 0.3
            await (self.crash_after(player, ending) if with_crash else player.says(ending))

    async def crash_after(self, player, words):
        """The result is stored, and the arbiter dies before the arena has been told of it."""
        self.hall.hall.director.score = lambda *_: None
        await player.says(words)
        await self.crash(ARBITER)

    async def crash(self, jid=None):
        if isinstance(self.hall, Troupe):
            await self.hall.freeze(jid := jid or self.random.choice((ARBITER, *SHARDS)))
            await self.hall.launch(jid)
            await self.hall.wait(RETURN_SECONDS)
        else:
            await self.hall.crash(down=self.random.randrange(9000))
        await self.return_all()

    async def return_all(self):
        for player in self.arena.players:
            await player.log("login")
        await self.hall.wait(1)

    async def come_or_go(self):
        player = self.random.choice(self.arena.players[STAYERS:])
        await player.says(f"{self.random.choice(['join', 'withdraw'])} {self.arena.id}")

    async def wait(self):
        await self.hall.wait(3)

    def points_of(self, player):
        points, results = 0, []
        for game in (game for game in self.games(player) if game.status == "finished"):
            score, length = game.view["outcome"]["scores"][game.seat], plies(game)
            factor = 2 if results[-2:] == [1, 1] else 1
            points += factor * {1: 2, 0.5: int(length >= 19), 0: 0}[score]
            points += score == 1 and length >= 13 and game.seat in game.view.get("berserk", ())
            results.append(score)
        return points

    async def check(self):
        seen = {player.bare.partition("@")[0]: self.points_of(player) for player in self.arena.players}
        assert await self.arena.points() == seen
        assert list((await self.arena.points()).values()) == sorted(seen.values(), reverse=True)
        for player in self.arena.players:
            assert Counter(game.status for game in self.games(player))["playing"] <= 1


@pytest.mark.parametrize(("stage", "seed"), [(staged, 1), (staged, 2), (troupe, 3)])
async def test_every_game_is_paired_and_scored_once(tmp_path, stage, seed):
    async with stage(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        arena = await started(hall, "arena 60 chess 20+0", "ana ben cat dan eve fay")
        walk = Walk(hall, arena, random := Random(seed))
        for step in random.choices([walk.play, walk.wait, walk.come_or_go, walk.crash], [10, 8, 2, 1], k=STEPS):
            await step()
            await walk.check()
        for player in arena.players:
            assert all({*a.view["players"]} != {*b.view["players"]} for a, b in pairwise(walk.games(player)))
            await player.says(f"withdraw {arena.id}")
        await arena.play_round()
        await hall.wait(3600)
        await walk.check()
        assert (await arena.standings())["status"] == "finished"
        assert len(arena.tournament.pairings) == sum(len(walk.games(one)) for one in arena.players) / 2 >= 10
