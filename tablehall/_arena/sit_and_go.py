"""Plays a sit-and-go to its end, and shares out the prizes."""

from collections.abc import Collection
from random import Random
from statistics import fmean

from tablehall._arena.plan import Plan
from tablehall._arena.table import Table

MOST_HANDS = 1000  # Two deep stacks that fold in turn would pass the blinds back and forth for ever.


def play_sit_and_go(plan: Plan, table: Table, number: int, forfeited: Collection[int]) -> tuple[float, ...]:
    """Returns each seat's prize less its fee. `forfeited` holds the entrants that have forfeited so far.

    Whoever lasts longer places higher. Of those who go out in one hand, any that forfeited come last, and the others
    go by the stacks with which they began it. Equals share their prizes.
    """
    stacks = {entrant: plan.format.stack or 0 for entrant in table.entrants if entrant not in forfeited}
    merits = dict.fromkeys(table.entrants, (-1, 0))
    for hand in range(MOST_HANDS):
        if len(stacks) < 2:
            break
        outcome = table.play(number, stacks, Random(f"{plan.seed} deal {number} hand {hand}")).outcome
        assert outcome, "a sit-and-go's hand is always played out"
        for entrant, score in zip(table.entrants, outcome.scores, strict=True):
            if entrant in stacks:
                merits[entrant] = hand, 0 if entrant in forfeited else stacks[entrant]
                stacks[entrant] += int(score)
        stacks = {entrant: stack for entrant, stack in stacks.items() if stack and entrant not in forfeited}
    merits |= {entrant: (MOST_HANDS, stack) for entrant, stack in stacks.items()}
    order = sorted(merits.values(), reverse=True)
    prizes = [*plan.format.prizes, *[0] * len(order)]
    return tuple(
        fmean(prizes[place] for place, merit in enumerate(order) if merit == merits[entrant]) - plan.fee
        for entrant in table.entrants
    )
