"""Hold'em and Omaha as numbers for a learner.

Chips are counted in big blinds, and players clockwise from the viewer, so neither the stakes nor the seats matter.
"""

from array import array
from collections.abc import Sequence

from games.poker.cards import CARD_NUMBERS, DECK
from games.poker.quick_hand import QuickHand, can_be_quick
from games.poker.variants import HOLDEM_STREETS, VARIANTS
from tablehall import Encoding, Episode, Format, Json, Refusal

_ENCODED = [name for name, variant in VARIANTS.items() if not (variant.stud or variant.draws)]
_STREETS = {street: number for number, street in enumerate(HOLDEM_STREETS)}
_HALF_IN_BIG_BLINDS = 10
"""An amount is given as `b / (b + 10)`, which stays below 1 however deep the stacks are."""

# Where each part of an observation starts. The hole cards are first.
_BOARD = tuple(len(DECK) * plane for plane in (1, 1, 1, 2, 3))
_STREET = 4 * len(DECK)
_POT = _STREET + len(_STREETS)
_PLAYERS = _POT + 1
# The same within a player's part, and within each street of that.
_IN_HAND, _LAST, _STACK, _BET, _ROUNDS = range(5)
_CHIPS, _CHECKS, _CALLS, _RAISES, _ROUND_SIZE = range(5)
_PLAYER_SIZE = _ROUNDS + len(_STREETS) * _ROUND_SIZE
_COUNTED = {"check": _CHECKS, "call": _CALLS, "bet": _RAISES, "raise": _RAISES}

_FOLD, _CALL, _LEAST, _HALF_POT, _ONE_POT, _TWO_POTS, _MOST = range(7)
_HALVES_OF_THE_POT = {_HALF_POT: 1, _ONE_POT: 2, _TWO_POTS: 4}


class PokerEncoding(Encoding):
    def __init__(self, format: Format) -> None:
        self._variant, self._seats, self._big = format.options["variant"], format.seats, format.options["blinds"][1]
        if self._variant not in _ENCODED:
            why = f"There is no environment for {self._variant}. Choose from: {', '.join(_ENCODED)}."
            raise Refusal("illegal", why)
        self.shape = (_PLAYERS + format.seats * _PLAYER_SIZE,)
        self.actions = ("fold", "call", "raise")
        if VARIANTS[self._variant].limit != "Fixed-limit":
            self.actions = ("fold", "call", "min raise", "half pot", "pot", "2x pot", "max raise")
        self._zeros = array("f", [0]) * self.shape[0]

    def observe(self, view: Json, seat: int | None) -> Sequence[float]:
        order = view["order"]
        if view["variant"] != self._variant or len(order) > self._seats:
            table = f"poker {self._variant} {self._seats}max"
            raise Refusal("illegal", f'These observations are of "{table}". Seat the agent at such a table.')
        numbers, half = self._zeros[:], _HALF_IN_BIG_BLINDS * view["blinds"][1]
        for card in view["hole"]:
            numbers[CARD_NUMBERS[card]] = 1
        for start, card in zip(_BOARD, view["board"], strict=False):
            numbers[start + CARD_NUMBERS[card]] = 1
        numbers[_STREET + _STREETS[view["street"]]] = 1
        numbers[_POT] = view["pot"] / (view["pot"] + half)

        starts, own = {}, order.index(view["seat"])
        for place, player in enumerate(order):
            starts[player] = start = _PLAYERS + (place - own) % len(order) * _PLAYER_SIZE
            stack, bet = view["stacks"][player], view["bets"][player]
            numbers[start + _IN_HAND] = player not in view["folded"]
            numbers[start + _STACK] = stack / (stack + half)
            numbers[start + _BET] = bet / (bet + half)
        numbers[starts[order[-1]] + _LAST] = 1

        chips: dict[int, int] = {}
        for entry in view["history"]:
            start = starts[entry["seat"]] + _ROUNDS + _STREETS[entry["street"]] * _ROUND_SIZE
            if kind := _COUNTED.get(entry["verb"]):
                numbers[start + kind] = (numbers[start + kind] + 1) / 2  # ½, ¾, ⅞: a count that stays below 1.
            if amount := entry["amount"]:
                chips[start] = total = amount if kind == _RAISES else amount + chips.get(start, 0)
                numbers[start + _CHIPS] = total / (total + half)
        return numbers

    def legal(self, view: Json) -> dict[int, str]:
        """Leaves out a fold when a check is free, and a size that another action already has."""
        owed, least, most = view["to_call"], view["min_raise"], view["max_raise"]
        legal = {_FOLD: "fold", _CALL: "call"} if owed else {_CALL: "check"}
        if least is None:
            return legal
        verb = view["legal"][-1]
        legal[_LEAST] = f"{verb} {least}"
        if least < most and len(self.actions) > _MOST:
            called, pot = view["bets"][view["seat"]] + owed, view["pot"] + owed
            totals = {action: called + (halves * pot + 1) // 2 for action, halves in _HALVES_OF_THE_POT.items()}
            legal |= {action: f"{verb} {total}" for action, total in totals.items() if least < total < most}
            legal[_MOST] = f"{verb} {most}"
        return legal

    def reward(self, score: float) -> float:
        return float(score / self._big)

    def quick_start(self, setup: Json) -> Episode | None:
        return QuickHand(setup) if can_be_quick(setup) else None
