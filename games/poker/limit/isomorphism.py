"""Sorts the 1,326 starting hands into 169 classes, which is possible because no suit outranks another.

A class is a cell of a 13 by 13 grid of ranks: pairs on the diagonal, suited hands below it and the rest above.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

CLASSES = 169


def starting_class(holes: ArrayLike) -> NDArray[np.int64]:
    """The class of each pair of cards along the last axis."""
    ranks, suits = np.divmod(np.asarray(holes, np.int64), 4)
    high, low = ranks.max(axis=-1), ranks.min(axis=-1)
    classes: NDArray[np.int64] = np.where(suits[..., 0] == suits[..., 1], 13 * high + low, 13 * low + high)
    return classes


def representative(number: int) -> tuple[int, int]:
    """One pair of cards from the class with this number."""
    row, column = divmod(number, 13)
    return 4 * row, 4 * column + (row <= column)
