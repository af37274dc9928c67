"""A player's usual figures, each as a count of the chances that they had and took."""

from collections.abc import Iterable, Sequence

from games.poker.habits import Habit, Habits
from games.poker.history import WAGERS
from games.poker.review.seen import Decision, SeenHand
from games.poker.variants import VARIANTS
from tablehall import Json, Text

_RAISES = frozenset(WAGERS)


def habits(decisions: Sequence[Decision]) -> Habits:
    """The reader's aggressiveness and tightness, counted as the agents count an opponent's."""
    return Habits(
        aggressiveness=_count(one.verb in _RAISES for one in decisions if _RAISES.intersection(one.legal)),
        tightness=_count(one.verb == "fold" for one in decisions if "call" in one.legal),
    )


def figures(hands: Sequence[SeenHand]) -> list[Json]:
    """Each figure with its `key`, its `name` for people, and its counts `taken` and `chances`."""
    openings = [verbs for hand in hands if (verbs := _first_round(hand))]
    played = _count(bool(verbs & {"call", *_RAISES}) for verbs in openings)
    raised = _count(bool(verbs & _RAISES) for verbs in openings)
    model = habits([decision for hand in hands for decision in hand.decisions])
    won = _count(hand.view["winnings"][hand.seat] > 0 for hand in hands if reaches_showdown(hand))
    named = (
        # Translators: The share of hands in which the reader chose to put in chips in the first round (VPIP).
        ("played", Text("Hands played"), played),
        ("raised", Text("Raised in the first round"), raised),
        # Translators: How often the reader bet or raised when they could.
        ("aggression", Text("Aggression"), model.aggressiveness),
        ("folded", Text("Folded to a bet"), model.tightness),
        ("showdowns", Text("Showdowns won"), won),
    )
    return [{"key": key, "name": name, **habit._asdict()} for key, name, habit in named]


def reaches_showdown(hand: SeenHand) -> bool:
    folded = hand.view["folded"]
    return hand.is_dealt_in and hand.seat not in folded and len(hand.view["order"]) - len(folded) > 1


def _first_round(hand: SeenHand) -> set[str]:
    """What the player chose to do in the first round. Nothing, if the hand ended before their turn."""
    first = VARIANTS[hand.view["variant"]].streets[0].name
    return {decision.verb for decision in hand.decisions if decision.street == first}


def _count(chances: Iterable[bool]) -> Habit:
    taken = list(chances)
    return Habit(sum(taken), len(taken))
