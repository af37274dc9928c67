"""The geometry of a grid, and operations on its filled cells, the stack, which is an integer with a bit for each cell.

Rows follow each other from the floor up, and each has a spare bit at its end. That bit stands for the walls, and
catches the carry when 1 is added to a full row, so one addition finds all the full rows.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from string import ascii_lowercase
from typing import NamedTuple

from games.blocks.pieces import TURNS, Cells

_MARKS, _BITS = str.maketrans("01", ".#"), str.maketrans(".#", "01")
_TALLEST_PIECE = 4
_CREVASSE = 3  # Only an I fills a gap this deep without leaving a hole.


class Placement(NamedTuple):
    """One way to drop a piece."""

    action: str
    """The piece's leftmost column and its turn: `c2`."""
    column: int
    bits: int
    """The piece's cells, as they would lie on the floor of an empty grid."""
    foot: int
    """The lowest row of the piece's leftmost column."""
    height: int


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.stride = width, height, width + 1
        self.floor = (1 << width) - 1
        self.left = sum(1 << row * self.stride for row in range(height))
        self.cells, self.walls = self.left * self.floor, self.left << width
        self.spans = [self.stride << step for step in range((height - 1).bit_length())]
        """Shifts that together carry a cell along the whole of its column."""
        self.placements = {name: {it.action: it for it in self._placements(turns)} for name, turns in TURNS.items()}
        self._columns = [self.left << column for column in range(width)]

    def shadow(self, stack: int) -> int:
        """The filled cells, and every cell below one."""
        for span in self.spans:
            stack |= stack >> span
        return stack

    def heights(self, stack: int) -> list[int]:
        return [((stack & column).bit_length() + self.width) // self.stride for column in self._columns]

    def drops(self, stack: int, placements: Sequence[Placement]) -> Iterator[tuple[Placement, int, int]]:
        """Yields each placement that comes to rest inside the grid, with its bottom row and its cells."""
        shadow, heights, stride = self.shadow(stack), self.heights(stack), self.stride
        for placement in placements:
            _, column, bits, foot, height = placement
            row = heights[column] - foot if heights[column] > foot else 0
            bits <<= row * stride
            while bits & shadow:
                bits <<= stride
                row += 1
            if row + height <= self.height:
                yield placement, row, bits

    def fitting(self, stack: int, piece: str) -> list[str]:
        """The actions that would leave the piece inside the grid."""
        if not stack >> (self.height - _TALLEST_PIECE) * self.stride:
            return list(self.placements[piece])
        return [placement.action for placement, _, _ in self.drops(stack, [*self.placements[piece].values()])]

    def full_rows(self, stack: int) -> int:
        """The cells of all the rows that are full."""
        return (((stack + self.left) & self.walls) >> self.width) * self.floor

    def clear(self, stack: int) -> int:
        """The stack with its full rows removed, and the rows above them moved down."""
        while full := self.full_rows(stack):
            start = full.bit_length() - self.width
            stack = stack & (1 << start) - 1 | stack >> start + self.stride << start
        return stack

    def holes(self, stack: int) -> int:
        """How many empty cells have a filled one somewhere above."""
        return (self.shadow(stack) ^ stack).bit_count()

    def crevasses(self, stack: int) -> int:
        """How many columns lie at least three rows below both their neighbours. A wall is as high as the grid."""
        tops = [self.height, *self.heights(stack), self.height]
        return sum(min(tops[x - 1], tops[x + 1]) - tops[x] >= _CREVASSE for x in range(1, self.width + 1))

    def coordinates(self, bits: int) -> list[list[int]]:
        """The column and row of each of these cells."""
        cells = []
        while bits:
            row, column = divmod((bits & -bits).bit_length() - 1, self.stride)
            cells.append([column, row])
            bits &= bits - 1
        return cells

    def write(self, stack: int) -> list[str]:
        """The rows that hold anything, from the floor up, in `#` and `.`."""
        marks = f"{stack:b}"[::-1].translate(_MARKS) + "." * self.width
        return [marks[start : start + self.width] for start in range(0, stack.bit_length(), self.stride)]

    def read(self, rows: Sequence[str]) -> int:
        """The stack that `write` wrote as these rows."""
        return int("0" + ".".join(rows)[::-1].translate(_BITS), 2)

    def _placements(self, turns: Sequence[Cells]) -> Iterator[Placement]:
        for turn, cells in zip(count(1), turns):
            bits = sum(1 << y * self.stride + x for x, y in cells)
            right, top = map(max, zip(*cells, strict=True))
            for column in range(self.width - right):
                yield Placement(f"{ascii_lowercase[column]}{turn}", column, bits << column, cells[0][1], top + 1)


@cache
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)
