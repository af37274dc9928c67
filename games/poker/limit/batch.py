"""Strengths and win rates of many hands at once, compiled by Numba."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from games.poker.limit.evaluation import BITS, lookups, strength
from games.poker.limit.winrate import sample
from games.poker.variants import BOARD_CARDS

_strength = njit(inline="always")(strength)


def strengths(hands: NDArray[np.uint8]) -> NDArray[np.int16]:
    """For each row of seven different cards, what `evaluation.strength` gives."""
    if hands.ndim != 2 or hands.shape[1] != 7 or hands.dtype != np.uint8 or hands.max(initial=0) > 51:
        raise ValueError("Give rows of seven cards, as uint8 from 0 to 51.")
    found: NDArray[np.int16] = _strengths(hands, *lookups())
    if not found.all():
        raise ValueError(f"Row {found.argmin()} holds a card twice.")
    return found


def win_rates(holes: NDArray[np.int64], boards: NDArray[np.int64]) -> NDArray[np.float64]:
    """For each row of hole cards and its row of three to five board cards, what `winrate.win_rate` gives."""
    runouts, rivals = sample(BOARD_CARDS.index(boards.shape[1]))
    found: NDArray[np.float64] = _win_rates(
        BITS[holes].sum(axis=1), BITS[boards].sum(axis=1), runouts, rivals, *lookups()
    )
    return found


@njit(cache=True)
def _strengths(hands: NDArray[np.uint8], suits: NDArray[np.int64], ranks: NDArray[np.int16]) -> NDArray[np.int16]:
    found = np.zeros(len(hands), np.int16)
    for row in range(len(hands)):
        mask = added = 0
        for column in range(7):
            mask |= BITS[hands[row, column]]
            added += BITS[hands[row, column]]
        if mask == added:
            found[row] = _strength(mask, suits, ranks)
    return found


@njit(cache=True)
def _win_rates(
    holes: NDArray[np.int64],
    boards: NDArray[np.int64],
    runouts: NDArray[np.uint8],
    rivals: NDArray[np.uint8],
    suits: NDArray[np.int64],
    ranks: NDArray[np.int16],
) -> NDArray[np.float64]:
    found = np.empty((len(holes), 2))
    unseen = np.empty(52, np.int64)
    most = 2 * rivals.shape[0] * rivals.shape[1]
    for row in range(len(holes)):
        count = total = squares = 0
        for bit in BITS:
            unseen[count] = bit
            count += bit & (holes[row] | boards[row]) == 0
        for runout in range(len(runouts)):
            board, points = boards[row], 0
            for card in range(runouts.shape[1]):
                board |= unseen[runouts[runout, card]]
            mine = _strength(board | holes[row], suits, ranks)
            for rival in range(rivals.shape[1]):
                hole = unseen[rivals[runout, rival, 0]] | unseen[rivals[runout, rival, 1]]
                theirs = _strength(board | hole, suits, ranks)
                points += int(mine > theirs) + int(mine >= theirs)
            total += points
            squares += points * points
        found[row, 0] = total / most
        found[row, 1] = np.sqrt(len(runouts) * squares - total * total) / most
    return found
