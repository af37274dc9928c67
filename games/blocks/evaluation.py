"""Scores each placement of a piece by a weighted sum of features, which are counted by bit operations on the stack."""

from typing import NamedTuple

from games.blocks.grid import Grid


class Weights(NamedTuple):
    landing_height: float
    eroded_cells: float
    """For the number of lines cleared, times the number of the piece's own cells in them."""
    row_transitions: float
    column_transitions: float
    holes: float
    wells: float
    """For the cells of wells, each counted by its depth: a well three deep counts 1 + 2 + 3."""
    hole_depth: float = 0
    """For the number of filled cells above holes."""
    rows_with_holes: float = 0


DELLACHERIE = Weights(-1, 1, -1, -1, -4, -1)
"""Pierre Dellacherie's weights, as open-source players quote them."""
BCTS = Weights(-12.63, 6.60, -9.22, -19.77, -13.08, -10.49, -1.61, -24.04)
"""The weights of Thiery and Scherrer's "Building Controllers for Tetris" (2009), as open-source players quote them."""


Scored = tuple[float, float, str, int]
"""A scored placement.

It holds the value, the part of that from landing height and eroded cells, the action, and the stack that is left.
"""


def score_placements(grid: Grid, stack: int, piece: str, weights: Weights) -> list[Scored]:
    """Scores each placement of the piece that fits. Nearly all of an agent's time is spent in this loop."""
    landing, eroded, across, upward, hole, well, depth, holed_rows = weights
    stride, left, floor, cells, walls, spans = grid.stride, grid.left, grid.floor, grid.cells, grid.walls, grid.spans
    inside, found = cells | walls, []
    for placement, row, bits in grid.drops(stack, [*grid.placements[piece].values()]):
        after = stack | bits
        move_value = landing * (row + (placement.height - 1) / 2)
        if (after + left) & walls:
            full = grid.full_rows(after)
            move_value += eroded * (full.bit_count() // grid.width) * (full & bits).bit_count()
            after = grid.clear(after)
        walled = after | walls
        on_the_left = walled << 1 | 1
        value = move_value + across * ((walled ^ on_the_left) & inside).bit_count()
        value += upward * (after ^ (after << stride | floor)).bit_count()
        wells = on_the_left & walled >> 1 & (cells ^ after)
        while wells:
            value += well * wells.bit_count()
            wells &= wells >> stride
        if after >> stride & ~after:
            above = holes = grid.shadow(after) ^ after
            for span in spans:
                above |= above << span
            value += hole * holes.bit_count() + depth * (above & after).bit_count()
            value += holed_rows * ((holes + cells) & walls).bit_count()
        found.append((value, move_value, placement.action, after))
    return found
