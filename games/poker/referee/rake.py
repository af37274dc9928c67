"""Compares a record's `finishing_stacks` with what the rules give.

PHH states neither the rake nor the smallest chip, so the two may differ by those.
"""

import math
from collections.abc import Mapping, Sequence

from games.poker.referee.amounts import MOST_PLACES, Amount, Unit
from games.poker.referee.entries import Fault
from games.poker.referee.recorded_rules import RecordedRules

MOST_RAKE_PERCENT = 20
"""Card rooms take up to a tenth of a pot, and some as much again for a jackpot."""
_FINEST = Unit(MOST_PLACES)


def rake(recorded: Sequence[Amount], rules: RecordedRules, unit: Unit) -> Amount:
    """What the winners of a finished hand lack by the record, in the record's own unit.

    Raises `Fault` if the stacks differ in a way that neither a rake nor an odd chip explains.
    """
    chip, awards = _FINEST.chips(unit.amount(1)), rules.awards
    lacks = {
        player: ours * chip - _FINEST.chips(theirs)
        for player, (ours, theirs) in enumerate(zip(rules.stacks, recorded, strict=True))
        if math.isfinite(ours) and math.isfinite(theirs)
    }
    # The last place is dropped because thirds, as written, do not quite add up.
    taken = round(_FINEST.amount(sum(lacks.values())), MOST_PLACES - 1) if len(lacks) == len(recorded) else 0
    if taken < 0 or not all(_may_lack(lack / chip, player, awards) for player, lack in lacks.items()):
        written = ", ".join(str(amount).removesuffix(".0") for amount in recorded)
        raise Fault(f"finishing_stacks has {written}, but the rules give {', '.join(map(unit.written, rules.stacks))}.")
    return _FINEST.number(_FINEST.chips(taken)) or 0


def _may_lack(chips: float, player: int, awards: Sequence[Mapping[int, int]]) -> bool:
    """Whether a player may end this many chips short, or ahead if it is negative.

    Only a winner pays rake. In a shared pot, an odd chip may have been cut up, or given to another winner.
    """
    pots = [pot for pot in awards if player in pot]
    odd = sum(len(pot) - 1 for pot in pots)
    return -odd <= chips <= sum(pot[player] for pot in pots) * MOST_RAKE_PERCENT / 100 + odd
