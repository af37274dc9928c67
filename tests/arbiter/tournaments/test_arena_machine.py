"""Random arenas, with crashes. Their standings must be those of the games that their players saw."""

from collections import Counter
from itertools import pairwise

import chess
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from arbiter.store.lease import LEASE_SECONDS
from tests.arbiter.cluster.troupe import Troupe
from tests.arbiter.tournaments.evening import started
from tests.arbiter.tournaments.machines import ANY, STAGES, HallMachine, awaited, pick, run_machine, stores_a_result

MOVES = [f"{file}{rank}" for ranks in ("36", "45") for file in "abcdefgh" for rank in ranks][:20]
STAYERS = 3  # They never pause, so that no two are left alone.
GAMES = st.fixed_dictionaries(
    {
        "which": ANY,
        "berserk": st.sampled_from([(), (0,), (1,), (0, 1)]),
        "length": st.sampled_from([2, 2, 14, 20]),
        "ending": st.sampled_from(["0 resigns", "1 resigns", "1 resigns", "draw", "goes on"]),
    }
)


def plies(state):
    return chess.Board(state.view["fen"]).ply()


async def move(board, length):
    for ply in range(plies(board[0].state), length):
        await board[ply % 2].says(MOVES[ply])


class Machine(HallMachine):
    def games(self, player):
        """The last state of each of a player's games, in order."""
        return list({state.table: state for state in player.states}.values())

    async def recover(self):
        await self.mishaps.recover()
        for player in self.evening.players:
            await player.log("login")
        await self.hall.wait(1)

    async def play(self, which, berserk, length, ending):
        """After a rest the new games begin, in which some go berserk. One is played to its end, or for a while."""
        await self.hall.wait(3)
        if not self.evening.boards:
            return
        for board in (one for one in self.evening.boards if not plies(one[0].state)):
            for seat in berserk:
                await board[seat].says("berserk")
            await move(board, 2)
        await move(board := pick(self.evening.boards, which), length)
        for player in {"0 resigns": board[:1], "1 resigns": board[1:], "draw": board, "goes on": []}[ending]:
            await player.says("draw" if ending == "draw" else "resign")

    async def play_and_crash(self, game):
        """The result is stored, and the arbiter dies before the arena has been told of it."""
        mishaps = self.mishaps.count
        self.mishaps.doom(0, is_stored=True, is_fatal=True, among=stores_a_result)
        await self.play(**game)
        self.mishaps.call_off()
        if self.mishaps.count > mishaps:
            await self.recover()

    async def start(self, lot):
        if isinstance(self.hall, Troupe):  # Shards play on while the lobby is away, and games would be lost on time.
            self.mishaps.down_seconds = LEASE_SECONDS
        names = pick(["ana ben cat dan eve", "ana ben cat dan eve fay"], lot)
        self.evening = await started(self.hall, "arena 60 chess 20+0", names)

    # Rules

    @rule(games=st.lists(GAMES, min_size=1, max_size=2))
    @awaited
    async def play_games(self, games):
        for game in games:
            await self.play(**game)

    @rule(game=GAMES)
    @awaited
    async def crash_after_a_game(self, game):
        await self.play_and_crash(game)

    @rule(which=ANY, game=GAMES)
    @awaited
    async def crash(self, which, game):
        """A lone arbiter is down for as long as the whole arena, which gets that time back."""
        await self.mishaps.crash(which)
        await self.recover()
        assert self.evening.tournament.status == "playing"
        await self.play(**game)

    @rule(who=ANY, command=st.sampled_from(["withdraw", "join"]), game=GAMES)
    @awaited
    async def come_or_go(self, who, command, game):
        await pick(self.evening.players[STAYERS:], who).says(f"{command} {self.evening.id}")
        await self.play(**game)

    # Properties

    def points_of(self, player):
        points, results = 0, []
        for game in (game for game in self.games(player) if game.status == "finished"):
            score, length = game.view["outcome"]["scores"][game.seat], plies(game)
            factor = 2 if results[-2:] == [1, 1] else 1
            points += factor * {1: 2, 0.5: int(length >= 19), 0: 0}[score]
            points += score == 1 and length >= 13 and game.seat in game.view.get("berserk", ())
            results.append(score)
        return points

    async def check_points(self):
        seen = {player.bare.partition("@")[0]: self.points_of(player) for player in self.evening.players}
        points = await self.evening.points()
        assert points == seen
        assert list(points.values()) == sorted(seen.values(), reverse=True)

    @invariant()
    @awaited
    async def the_promises_hold(self):
        await self.check_points()
        for games in map(self.games, self.evening.players):
            assert Counter(game.status for game in games)["playing"] <= 1
            assert all({*a.view["players"]} != {*b.view["players"]} for a, b in pairwise(games))

    async def play_to_the_end(self):
        arena = self.evening
        for player in arena.players:
            await player.says(f"withdraw {arena.id}")
        for _ in arena.boards:
            await self.play_and_crash({"which": 0, "berserk": (), "length": 2, "ending": "0 resigns"})
        await self.hall.wait(3600)
        await self.check_points()
        assert (await arena.standings())["status"] == "finished"
        assert len(arena.tournament.pairings) == sum(len(self.games(one)) for one in arena.players) / 2
        self.happened["game"] += len(arena.tournament.pairings)


@STAGES
def test_every_game_is_paired_and_scored_once(stage, tmp_path):
    happened = run_machine(Machine, stage, tmp_path, name="arena", examples=2, steps=7)
    assert happened["game"] >= 10
    assert happened["mishap"]
