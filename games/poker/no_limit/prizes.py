"""How much more a tournament's lost chips cost than its won chips gain, by the independent chip model."""

from collections.abc import Mapping, Sequence

from games.poker import tournament
from games.poker.no_limit.betting import Betting
from tablehall import Json

_FREEZEOUT, _BUBBLE = 1.1, 1.5  # A freezeout's other tables are out of sight, so these are rules of thumb.
_MOST = 3.0


def caution(view: Json, betting: Betting, seat: int) -> float:
    """What a chip lost by calling is worth, in chips won. It is 1 at a cash table, and when two players are left."""
    rival = betting.raiser
    if not view["level"] or rival is None:
        return 1
    stacks = {one: chips + betting.paid[one] for one, chips in betting.stacks.items()}
    stake = min(stacks[seat], betting.paid[rival])
    if field := view.get("freezeout"):
        on_the_bubble = field["paid"] < field["left"] <= 1.2 * field["paid"] + 1
        whole = 1 if field["left"] <= 2 or field["paid"] < 2 else _BUBBLE if on_the_bubble else _FREEZEOUT
        return 1 + (whole - 1) * stake / stacks[seat]
    prizes = tournament.prizes(len(view["stacks"]), tournament.FEE)
    lost, now, won = (
        expected_prize(stacks | {seat: stacks[seat] + chips, rival: stacks[rival] - chips}, seat, prizes)
        for chips in (-stake, 0, stake)
    )
    return min(_MOST, max(1, (now - lost) / (won - now))) if won > now else 1


def expected_prize(stacks: Mapping[int, int], seat: int, prizes: Sequence[int]) -> float:
    """A seat's prize on average, if each place goes to one of those left in proportion to their chips."""
    if not stacks[seat]:
        return prizes[len(stacks) - 1] if len(stacks) <= len(prizes) else 0
    expected: float = stacks[seat] * prizes[0]
    for winner, chips in stacks.items() if len(prizes) > 1 else ():
        if winner != seat and chips:
            expected += chips * expected_prize({one: stacks[one] for one in stacks if one != winner}, seat, prizes[1:])
    return expected / sum(stacks.values())
