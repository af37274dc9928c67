"""Random hands of no-limit hold'em, played at a live table and written down for another engine to repeat."""

from dataclasses import dataclass
from random import Random

from games.poker import Poker
from tablehall import Json, Seat, Step

POKER = Poker()
BLINDS = (1, 2)
_WEIGHTS = {"fold": 2, "check": 8, "call": 8, "bet": 3, "raise": 2}


@dataclass(frozen=True)
class PlayedHand:
    """A finished hand, with all that another engine needs to repeat it and to compare the payouts."""

    setup: Json
    steps: list[Step]
    order: list[int]
    """The seats, from the left of the button."""
    holes: list[list[str]]
    """Each seat's hole cards, in the order of `order`."""
    last_view: Json
    payouts: list[float]
    """What each seat won, less what it put in."""


def random_hand(random: Random, seats: int) -> PlayedHand:
    """Plays a hand at random. Stacks cover the big blind, but are uneven and often short, to make side pots common."""
    stacks = [random.randint(BLINDS[1] + 1, random.choice((20, 100, 400))) for _ in range(seats)]
    format = POKER.configure(["holdem", "/".join(map(str, BLINDS))], seats=seats)
    deal = POKER.deal(format, [Seat(f"player{seat}", stack) for seat, stack in enumerate(stacks)], None, random)
    assert deal
    hand, steps = POKER.start(deal.setup), []
    order = [(deal.setup["button"] + 1 + place) % seats for place in range(seats)]
    holes = [hand.view(seat)["hole"] for seat in order]
    while not hand.outcome:
        seat = hand.turn[0]
        steps.append(Step(seat, _choose(hand.view(seat), random)))
        hand.apply(seat, steps[-1].action)
    return PlayedHand(deal.setup, steps, order, holes, hand.view(None), list(hand.outcome.scores))


def _choose(view: Json, random: Random) -> str:
    verbs = [verb for verb in view["legal"] if verb != "fold" or view["to_call"]]
    [verb] = random.choices(verbs, [_WEIGHTS[verb] for verb in verbs])
    if verb not in ("bet", "raise"):
        return str(verb)
    least, most = view["min_raise"], view["max_raise"]
    return f"{verb} {random.choice((least, min(most, least + random.randint(0, view['pot'])), most))}"
