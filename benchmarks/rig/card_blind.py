"""Strategies that never look at their cards, and a search for the one that wins most from the house."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.rig.light_poker import LightHand, deal, draw
from games.poker.history import WAGERS
from games.poker.no_limit.holdings import Cards
from games.poker.variants import BOARD_CARDS, HOLDEM_STREETS
from tablehall import Agent, Json

FOLD, CALL, MIN, ALL_IN = -1.0, 0.0, 0.01, 1000.0
SIZES = (MIN, 0.33, 0.66, 1, 1.5, 3, 8, ALL_IN)
"""An action is a fold (a check if that is free), a check or call, or a bet or raise of so many pots."""


class Situation(NamedTuple):
    street: int
    late: bool
    """Whether it is in the last two seats before the flop, or acts last after it. Heads-up, the button."""
    raises: int
    """The bets and raises of this street, up to 2."""
    leading: bool
    """Whether the last bet of the earlier streets was its own. Before the flop, whether it has acted."""


SITUATIONS = [Situation(*parts) for parts in product(range(4), (False, True), range(3), (False, True))]
Line = Mapping[Situation, float]


class Trick(NamedTuple):
    name: str
    lines: tuple[Line, Line]
    period: int = 0
    """It changes lines after so many hands. With 0 it draws one for each hand."""
    share: float = 0
    """How often it draws the second."""
    stay: int = 1000
    """After so many hands it finds a house that does not know it."""


class Trickster(Agent):
    def __init__(self, trick: Trick, random: Random) -> None:
        super().__init__(random)
        self._trick, self._second = trick, False

    def act(self, view: Json) -> str:
        action = self._trick.lines[self._second][situation(view)]
        if action > CALL and view["min_raise"] is not None:
            total = max(view["bets"]) + int(action * (view["pot"] + view["to_call"]))
            return f"{view['legal'][-1]} {min(max(total, view['min_raise']), view['max_raise'])}"
        return "check" if not view["to_call"] else "fold" if action == FOLD else "call"

    def observe(self, view: Json) -> None:
        period = self._trick.period
        self._second = (view["hand"] + 1) // period % 2 == 1 if period else self.random.random() < self._trick.share


def situation(view: Json) -> Situation:
    seat, street, history = view["seat"], HOLDEM_STREETS.index(view["street"]), view["history"][2:]
    wagers = [step for step in history if step["verb"] in WAGERS]
    earlier = [step["seat"] for step in wagers if step["street"] != view["street"]]
    live = [one for one in view["order"] if one not in view["folded"]]
    late = seat == live[-1] or (not street and len(view["order"]) > 2 and seat == view["order"][-2])
    leading = earlier[-1:] == [seat] if street else any(step["seat"] == seat for step in history)
    return Situation(street, late, min(2, len(wagers) - len(earlier)), leading)


def line(rule: Callable[[Situation], float]) -> Line:
    return {spot: rule(spot) for spot in SITUATIONS}


_FAMILIES: dict[str, Callable[[float, Situation], float]] = {
    "barrel": lambda size, at: FOLD if at.raises else size,
    "maniac": lambda size, at: size,
    "steal": lambda size, at: size if at.late and not at.street and not at.raises else FOLD,
    "steal and barrel": lambda size, at: FOLD if at.raises else size if at.street else MIN if at.late else FOLD,
    "continuation bet": lambda size, at: FOLD if at.raises or at.street > 1 else size if at.street else 0.66,
    "three-bet": lambda size, at: size if at.raises == (not at.street) else FOLD,
    "limp-reraise": lambda size, at: FOLD if at.street or at.raises > 1 else size if at.raises else CALL,
    "limp and stab": lambda size, at: FOLD if at.raises else size if at.street else CALL,
    "check-raise": lambda size, at: FOLD if at.raises > 1 else size if at.street and at.raises else CALL,
    "float": lambda size, at: CALL if at.street < 2 and at.raises < 2 else FOLD if at.raises else size,
    "river stab": lambda size, at: FOLD if at.raises and at.street else size if at.street == 3 else CALL,
    "river raise": lambda size, at: size if at.street == 3 and at.raises == 1 else CALL,
}
FOLDER, CALLER = line(lambda at: FOLD), line(lambda at: CALL)


def known_tricks() -> list[Trick]:
    """Each family at several sizes, and some that bet only after a spell of folding or calling."""
    lines = {"fold": FOLDER, "call": CALLER}
    for (name, family), size in product(_FAMILIES.items(), (MIN, 0.66, 3, ALL_IN)):
        lines[f"{name} {size:g}"] = line(partial(family, size))
    tricks = [Trick(name, (one, one)) for name, one in lines.items()]
    for first, second in product(("fold", "call"), ("barrel 0.66", "barrel 3", "three-bet 0.66", "check-raise 0.66")):
        tricks.append(Trick(f"{first}, then {second}", (lines[first], lines[second]), period=48))
    return tricks


def varied(trick: Trick, other: Trick, random: Random) -> Trick:
    """A trick with a few new actions, another's street, another's line as its second, or a short stay."""
    first, second = trick.lines
    name, kind = trick.name.rstrip("*") + "*", random.random()
    if kind < 0.1:
        return trick._replace(name=name, stay=random.choice((12, 48)))
    if kind < 0.25:
        return Trick(name, (first, other.lines[1]), random.choice((0, 0, 12, 48)), random.choice((0.1, 0.3, 0.5)))
    if kind < 0.5:
        street = random.randrange(4)
        changes = {spot: action for spot, action in other.lines[0].items() if spot.street == street}
    else:
        spots = random.choices(SITUATIONS, [1 / (1 + spot.street + spot.raises) for spot in SITUATIONS], k=5)
        changes = {spot: random.choice((FOLD, CALL, random.choice(SIZES))) for spot in spots}
    return trick._replace(name=name, lines=({**first, **changes}, {**second, **changes}))


class Contest(NamedTuple):
    """One trick in seat 0 against the house in all the others."""

    house: Callable[[Random], Agent]
    seats: int
    depth: int = 100

    def play(self, tricks: Sequence[Trick], hands: int, seed: str) -> list[list[float]]:
        """Each trick's chips from each hand, on the same deals. A showdown is averaged over the trick's own cards."""
        cards, random = Random(f"{seed} cards"), Random(seed)
        tables: list[list[Agent]] = [[Trickster(trick, random)] for trick in tricks]
        chips: list[list[float]] = [[] for _ in tricks]
        for number in range(hands):
            dealt = deal(self.seats, cards)
            for trick, agents, won in zip(tricks, tables, chips, strict=True):
                if number % trick.stay == 0:
                    agents[1:] = [self.house(Random(f"{seed} {number} {seat}")) for seat in range(1, self.seats)]
                (hand := LightHand(dealt, number, self.depth)).finish(agents)
                won.append(hand.won(0, random, partial(_any_cards, hand, random)))
        return chips

    def search(self, hands: int, generations: int, seed: int) -> tuple[list[Trick], int]:
        """The best tricks found, best first, and how many were tried.

        Each generation plays so many hands. Its best third play three times as many, and the best of those breed.
        """
        random, pool = Random(seed), known_tricks()
        tried, donors = len(pool), list(pool)
        for generation in range(generations):
            if generation:
                pool += [varied(random.choice(pool[:6]), random.choice(donors), random) for _ in range(30)]
                tried += 30
            for count in (hands, 3 * hands):
                means = map(fmean, self.play(pool, count, f"{seed} {generation} {count}"))
                ranked = [trick for _, trick in sorted(zip(means, pool, strict=True), key=lambda pair: -pair[0])]
                pool = ranked[: len(pool) // 3 if count == hands else 6]
        return pool, tried


def _any_cards(hand: LightHand, random: Random) -> dict[int, Cards]:
    seen = hand.board[: BOARD_CARDS[hand.betting.street]]
    return {0: draw(2, [*seen, *(card for hole in hand.holes[1:] for card in hole)], random)}
