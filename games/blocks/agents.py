"""Agents that play blocks. They use no chance, so the same pieces always get the same placements."""

from heapq import nlargest

from games.blocks.evaluation import BCTS, DELLACHERIE, Scored, score_placements
from games.blocks.grid import Grid, grid_of
from tablehall import Agent, Json

_CANDIDATES = 4
_HEADROOM = 6
_LAST_PIECES = 20


class Bcts(Agent):
    """Takes the placement that scores best under its weights. It does not look at the next piece."""

    weights = BCTS

    def act(self, view: Json) -> str:
        grid = grid_of(view["width"], view["height"])
        stack = grid.read(view["grids"][view["seat"]])
        _, _, action, _ = self._choose(grid, score_placements(grid, stack, view["piece"], self.weights), view)
        return action

    def _choose(self, grid: Grid, found: list[Scored], view: Json) -> Scored:
        return max(found)


class Dellacherie(Bcts):
    weights = DELLACHERIE


class Foresighted(Bcts):
    """Like `Bcts`, but when the stack is high or the game nearly over, it also tries the next piece."""

    def _choose(self, grid: Grid, found: list[Scored], view: Json) -> Scored:
        high = grid.height - len(view["grids"][view["seat"]]) < _HEADROOM
        ending = view["pieces"] and view["pieces"] - view["placed"] <= _LAST_PIECES
        if not view["next"]:
            return min(found, key=lambda scored: (scored[3].bit_count(), -scored[0]))  # Only lines count now.
        if not (high or ending):
            return max(found)

        def outlook(scored: Scored) -> float:
            _, move_value, _, stack = scored
            replies = score_placements(grid, stack, view["next"], self.weights)
            return move_value + max(replies)[0] if replies else float("-inf")

        return max(nlargest(_CANDIDATES, found), key=outlook)
