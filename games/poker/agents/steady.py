"""An agent for every variant, which decides by equity and pot odds."""

from games.poker.agents.equity import equity, worth_keeping
from games.poker.history import WAGERS
from games.poker.house_choice import Temper
from games.poker.variants import VARIANTS
from tablehall import Agent, Json

_EDGE_TO_RAISE = 0.25  # How far a hand must be along the way from an even share of the pot to all of it.
_BET_DISCOUNT = 0.5  # How much an opponent's bet of the whole pot counts against a hand.
_LOOSE_CALLS = 0.3  # The share by which a loose style lowers the equity that a call needs, and a tight one raises it.
_AGGRESSIVE_EDGE = 0.12  # What an aggressive style takes off the edge to raise, and a passive one adds.
_HOLDEM_DEALS = 200
_OTHER_DEALS = 60  # Their hands take longer to rank.
_FEWEST_DEALS = 12
_MOST_OPPONENTS = 4


class Steady(Agent):
    """Bets when well ahead, calls when the pot odds justify it, and now and then bluffs a lone opponent."""

    effort = 1.0
    """The share of the usual deals from which it estimates its equity."""
    temper = Temper()
    bluffs = 0.1
    pot_shares: tuple[float, ...] = (0.5, 0.75, 1.0)

    def act(self, view: Json) -> str:
        if "discard" in view["legal"]:
            kept = worth_keeping(view["hole"], _draws_left(view) + 1)
            thrown = [card for card in view["hole"] if card not in kept]
            return " ".join(["discard", *thrown]) if thrown else "pat"
        if "bring-in" in view["legal"]:
            return "bring-in"
        opponents, owed = _opponents(view), view["to_call"]
        share = self._equity(view, opponents) ** self._respect(view)
        even = 1 / (len(opponents) + 1)
        looseness, aggression = self.temper
        ahead = share > even + (_EDGE_TO_RAISE - _AGGRESSIVE_EDGE * aggression) * (1 - even)
        bluff = not owed and len(opponents) == 1 and self.random.random() < self.bluffs * 2**aggression
        if view["min_raise"] is not None and (ahead or bluff):
            total = max(view["bets"]) + round(self.random.choice(self.pot_shares) * (view["pot"] + owed))
            return f"{view['legal'][-1]} {min(max(total, view['min_raise']), view['max_raise'])}"
        if not owed:
            return "check"
        return "call" if share >= (1 - _LOOSE_CALLS * looseness) * owed / (view["pot"] + owed) else "fold"

    def _respect(self, view: Json) -> float:
        """How strong the opponents' bets make them look: as the best of this many random hands."""
        return 1 + _BET_DISCOUNT * _pressure(view)

    def _equity(self, view: Json, opponents: list[int]) -> float:
        variant, hole, up = VARIANTS[view["variant"]], view["hole"], view["up"]
        deals = max(_FEWEST_DEALS, round(self.effort * (_HOLDEM_DEALS if len(hole) == 2 else _OTHER_DEALS)))
        rivals, dead = [up[seat] for seat in opponents], [card for cards in up for card in cards]
        return equity(
            hole, view["board"], rivals, self.random, deals, variant=variant, dead=dead, draws=_draws_left(view)
        )


def _streets_left(view: Json) -> int:
    return VARIANTS[view["variant"]].street_names[::-1].index(view["street"])


def _draws_left(view: Json) -> int:
    return _streets_left(view) if VARIANTS[view["variant"]].draws else 0


def _opponents(view: Json) -> list[int]:
    """The seats to expect at the showdown. In the first round, most of those who have yet to pay will fold."""
    out, bets = {view["seat"], *view["folded"]}, view["bets"]
    live = sorted((seat for seat in view["order"] if seat not in out), key=lambda seat: -bets[seat])
    if view["street"] == VARIANTS[view["variant"]].streets[0].name:
        live = live[: sum(bets[seat] == max(bets) for seat in live) + 1]
    return live[:_MOST_OPPONENTS]


def _pressure(view: Json) -> float:
    """How much strength the opponents have shown: half their bets and raises, plus a call's price against the pot."""
    theirs = (entry["verb"] for entry in view["history"] if entry["seat"] != view["seat"])
    wagers = sum(verb in WAGERS for verb in theirs)
    price: float = min(2, view["to_call"] / max(1, view["pot"] - view["to_call"]))
    return wagers / 2 + price if wagers else 0
