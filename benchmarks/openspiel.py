"""Compares a live table's payouts with those of OpenSpiel's `universal_poker`: `python -m benchmarks.openspiel`."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist
from random import Random

import pyspiel

from benchmarks.rig.holdem_hands import BLINDS, PlayedHand, random_hand
from games.poker.cards import DECK

SAME = "same payouts"
ODD_CHIP = "odd chip: OpenSpiel pays fractions of a chip"
UNEXPLAINED = "unexplained"
_FOLD, _CALL = 0, 1
_TOLERANCE = 1e-3


def random_hands(count: int, seed: int) -> Iterator[PlayedHand]:
    random = Random(seed)
    return (random_hand(random, random.randint(2, 10)) for _ in range(count))


@dataclass(frozen=True)
class Result:
    """How a hand ended in OpenSpiel. Players count from the left of the button."""

    payouts: list[float]
    spent: list[int]
    unfolded: list[int]

    def in_whole_chips(self) -> list[int]:
        """The payouts if each pot's odd chips go one each to its first winners.

        OpenSpiel does not say who won each pot, so that is worked out from the last side pot backwards. Its winners are
        those of its players who took most. With that pot taken off, the same holds for the one before.
        """
        taken = [payout + spent for payout, spent in zip(self.payouts, self.spent, strict=True)]
        payouts = [-spent for spent in self.spent]
        for top, bottom in pairwise(sorted({0, *(self.spent[player] for player in self.unfolded)}, reverse=True)):
            pot = sum(min(spent, top) - min(spent, bottom) for spent in self.spent)
            players = [player for player in self.unfolded if self.spent[player] >= top]
            most = max(taken[player] for player in players)
            winners = [player for player in players if taken[player] > most - _TOLERANCE]
            for place, player in enumerate(winners):
                taken[player] -= pot / len(winners)
                payouts[player] += pot // len(winners) + (place < pot % len(winners))
        assert max(map(abs, taken)) < _TOLERANCE, "The pots do not add up to what OpenSpiel paid."
        return payouts


def compare(hand: PlayedHand) -> str:
    """Repeats a hand in OpenSpiel. Returns `SAME`, `ODD_CHIP` if only that rule differs, or `UNEXPLAINED`."""
    ours, theirs = [hand.payouts[seat] for seat in hand.order], _repeat(hand)
    if theirs is None or ours != theirs.in_whole_chips():
        return UNEXPLAINED
    return SAME if dist(ours, theirs.payouts) < _TOLERANCE else ODD_CHIP


def _has_side_pot(hand: PlayedHand) -> bool:
    view = hand.last_view
    return len({view["winnings"][seat] - hand.payouts[seat] for seat in hand.order if seat not in view["folded"]}) > 1


def _repeat(hand: PlayedHand) -> Result | None:
    """Plays the hand in OpenSpiel. Returns None if it disagrees about a turn, a bet or the end of the hand."""
    count = len(hand.order)
    spent = list(BLINDS[::-1]) if count == 2 else [*BLINDS, *[0] * (count - 2)]
    stacks = [hand.setup["stacks"][seat] for seat in hand.order]
    state = _their_game(spent, stacks).new_initial_state()
    cards = [card for hole in hand.holes for card in hole] + hand.last_view["board"]
    steps, earlier_streets = list(hand.steps), 0
    while not state.is_terminal():
        if state.is_chance_node():
            if not cards:
                return None
            earlier_streets = max(spent) if len(hand.steps) > len(steps) else 0
            state.apply_action(DECK.index(cards.pop(0)))
            continue
        player = state.current_player()
        if steps and steps[0].seat == hand.order[player]:
            verb, _, total = steps.pop(0).action.partition(" ")
        elif not steps and spent[player] == max(spent):
            verb, total = "check", ""  # A live table does not ask a player whose opponents are all in for less.
        else:
            return None
        # OpenSpiel names a bet by all that the player has put in since the hand began.
        action = earlier_streets + int(total) if total else _FOLD if verb == "fold" else _CALL
        if action not in state.legal_actions():
            return None
        if verb != "fold":
            spent[player] = action if total else min(max(spent), stacks[player])
        state.apply_action(action)
    folded = {step.seat for step in hand.steps if step.action == "fold"}
    unfolded = [player for player, seat in enumerate(hand.order) if seat not in folded]
    return None if steps else Result(state.returns(), spent, unfolded)


def _their_game(blinds: Sequence[int], stacks: Sequence[int]) -> pyspiel.Game:
    return pyspiel.load_game(
        "universal_poker",
        {
            "betting": "nolimit",
            "bettingAbstraction": "fullgame",
            "numPlayers": len(stacks),
            "stack": " ".join(map(str, stacks)),
            "blind": " ".join(map(str, blinds)),
            "firstPlayer": f"{min(3, len(stacks))} 1 1 1",
            "numRounds": 4,
            "numSuits": 4,
            "numRanks": 13,
            "numHoleCards": 2,
            "numBoardCards": "0 3 1 1",
        },
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    findings: Counter[str] = Counter()
    side_pots = 0
    for number, hand in enumerate(random_hands(options.hands, options.seed), 1):
        findings[finding := compare(hand)] += 1
        side_pots += _has_side_pot(hand)
        if finding == UNEXPLAINED:
            print(f"Hand {number}: {hand}\nOpenSpiel: {_repeat(hand)}")
    print(f"{options.hands} hands, {side_pots} with a side pot")
    for finding in (SAME, ODD_CHIP, UNEXPLAINED):
        print(f"{findings[finding]:7} {finding}")
    return bool(findings[UNEXPLAINED])


if __name__ == "__main__":
    sys.exit(main())
