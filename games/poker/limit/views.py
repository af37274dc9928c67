"""Converts a seat's view of a live hand into the `Spots` and `Seen` that a `Player` takes."""

import numpy as np

from games.poker.cards import CARD_NUMBERS
from games.poker.limit.betting import CALL, FOLD, OVER, RAISE, holdem
from games.poker.limit.isomorphism import starting_class
from games.poker.limit.player import Seen, Spots
from games.poker.limit.winrate import WinRate, win_rate
from games.poker.variants import BOARD_CARDS
from tablehall import Json

_ACTIONS = {"bet": RAISE, "raise": RAISE, "check": CALL, "call": CALL, "fold": FOLD}


def spot_in(view: Json) -> Spots | None:
    """The decision of the seat to act, or None if an all-in for less has led the betting out of the tree."""
    tree, (_, node) = holdem(), _follow(view)
    if node is None or tree.actor[node] != _position(view, view["seat"]):
        return None
    if BOARD_CARDS[tree.street[node]] != len(view["board"]):
        return None
    rate, spread = _rate(view["hole"], view["board"])
    start = starting_class([[CARD_NUMBERS[card] for card in view["hole"]]])
    return Spots(np.array([node]), start, np.array([rate]), np.array([spread]))


def seen_in(view: Json) -> Seen:
    """What the view of a finished hand shows of the opponent's play."""
    tree, me, winnings = holdem(), view["seat"], view["winnings"]
    theirs = [step for step in _follow(view)[0] if tree.actor[step[0]] != _position(view, me)]
    nodes, actions = np.array(theirs, np.int64).reshape(-1, 2).T
    rates = np.full(len(nodes), np.nan)
    for shown in view["shown"]:
        if shown["seat"] != me:
            for street in set(tree.street[nodes].tolist()):
                rates[tree.street[nodes] == street] = _rate(shown["cards"], view["board"][: BOARD_CARDS[street]]).rate
    # Each put in half of the pot, since an uncalled bet is no part of it.
    return Seen(np.array([(winnings[me] - sum(winnings) / 2) / view["blinds"][1]]), nodes, actions, rates)


def _follow(view: Json) -> tuple[list[tuple[int, int]], int | None]:
    """Follows a hand's history down the tree. Returns each node with the action taken there, and the node reached.

    The node reached is None if the betting has left the tree.
    """
    tree, node, steps = holdem(), 0, list[tuple[int, int]]()
    for entry in view["history"]:
        if (action := _ACTIONS.get(entry["verb"])) is not None:
            if tree.actor[node] in (OVER, 1 - _position(view, entry["seat"])) or not tree.children[node, action]:
                return steps, None
            steps.append((node, action))
            node = int(tree.children[node, action])
    return steps, node


def _position(view: Json, seat: int) -> int:
    return int(seat == view["button"])


def _rate(hole: list[str], board: list[str]) -> WinRate:
    return win_rate([CARD_NUMBERS[card] for card in hole], [CARD_NUMBERS[card] for card in board])
