"""The arithmetic on whole stacks agrees with counting cell by cell."""

from itertools import pairwise
from random import Random

import pytest

from games.blocks.evaluation import Weights, score_placements
from games.blocks.grid import grid_of
from games.blocks.pieces import NAMES, TURNS


def dropped(cells, piece, action, width, height):
    """The piece's cells at rest, the full rows, and the cells that remain; None if it sticks out."""
    shape = {(x + ord(action[0]) - ord("a"), y + height) for x, y in TURNS[piece][int(action[1]) - 1]}
    while all(y > 0 and (x, y - 1) not in cells for x, y in shape):
        shape = {(x, y - 1) for x, y in shape}
    if any(y >= height for _, y in shape):
        return None
    full = {y for _, y in shape if all((x, y) in cells | shape for x in range(width))}
    return shape, full, {(x, y - sum(row < y for row in full)) for x, y in cells | shape if y not in full}


def features(shape, full, cells, width, height):
    def solid(x, y):
        return (x, y) in cells or x in (-1, width) or y < 0

    def well_depth(x, y):
        return 1 + well_depth(x, y + 1) if y < height and not solid(x, y) and solid(x - 1, y) and solid(x + 1, y) else 0

    everywhere = [(x, y) for x in range(width) for y in range(height)]
    holes = [(x, y) for x, y in everywhere if not solid(x, y) and any(solid(x, up) for up in range(y, height))]
    return [
        (min(y for _, y in shape) + max(y for _, y in shape)) / 2,
        len(full) * sum(y in full for _, y in shape),
        sum(solid(a, y) != solid(b, y) for y in range(height) for a, b in pairwise(range(-1, width + 1))),
        sum(solid(x, a) != solid(x, b) for x in range(width) for a, b in pairwise(range(-1, height + 1))),
        len(holes),
        sum(well_depth(x, y) for x, y in everywhere),
        sum(any((x, below) in holes for below in range(y)) for x, y in cells),
        len({y for _, y in holes}),
    ]


@pytest.mark.parametrize(("width", "height"), [(4, 4), (4, 17), (5, 9), (10, 10)])
def test_drops_clearing_and_features_match_a_plain_count(width, height):
    grid, random, stack, cells = grid_of(width, height), Random(1), 0, set()
    for _ in range(60):
        piece, weights = random.choice(NAMES), Weights(*(random.random() for _ in Weights._fields))
        plain = {it: drop for it in grid.placements[piece] if (drop := dropped(cells, piece, it, width, height))}
        found = score_placements(grid, stack, piece, weights)
        assert [action for _, _, action, _ in found] == grid.fitting(stack, piece) == list(plain)
        for value, _, action, after in found:
            counts = features(*plain[action], width, height)
            assert value == pytest.approx(sum(weight * count for weight, count in zip(weights, counts, strict=True)))
            assert set(map(tuple, grid.coordinates(after))) == plain[action][2]
            assert grid.read(grid.write(after)) == after
        stack = min(random.choices(found, k=5), key=lambda scored: scored[3])[3] if found else 0
        cells = set(map(tuple, grid.coordinates(stack)))


def test_the_pieces_have_nineteen_turns_between_them():
    assert [len(TURNS[name]) for name in "IJLOSTZ"] == [2, 4, 4, 1, 2, 4, 2]


def test_holes_are_covered_cells_and_crevasses_are_gaps_three_deep():
    grid = grid_of(7, 8)
    stack = grid.read([".#.#.#.", ".###.##", ".#.#..#", ".#.#..."])
    assert (grid.holes(stack), grid.crevasses(stack)) == (2, 1)
    assert grid.crevasses(grid.read([".#.#.##"] * 3)) == 3
