"""Works out amounts from a view's `history`, which has an entry for each blind and each action."""

from collections import Counter
from collections.abc import Iterable

from tablehall import Json

WAGERS = ("bet", "raise", "complete")
"""The verbs that raise the price. Their `amount` is the seat's total for the street, and not the chips that it adds."""


def chips_put_in(history: Iterable[Json]) -> Counter[tuple[int, str]]:
    """The chips that each seat has put in on each street, without antes. The keys are in the order of play."""
    paid = Counter[tuple[int, str]]()
    for entry in history:
        if entry["amount"] and entry["verb"] != "discard":
            key = entry["seat"], entry["street"]
            paid[key] = entry["amount"] + (0 if entry["verb"] in WAGERS else paid[key])
    return paid


def uncalled_bet(history: Iterable[Json]) -> Json | None:
    """The part of a finished hand's last bet that nobody matched, as a view's `returned`. None if all was matched."""
    if not (paid := chips_put_in(history)):
        return None
    _, last = next(reversed(paid))  # No betting can follow such a bet, so it is on the last street that had any.
    totals = Counter({seat: chips for (seat, street), chips in paid.items() if street == last})
    (seat, most), (_, called), *_ = *totals.most_common(2), (0, 0)
    return {"seat": seat, "street": last, "amount": most - called} if most > called else None
