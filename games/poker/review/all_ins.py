"""A player's all-ins that were called: each hand's equity when the chips went in, and what the player could expect."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from games.poker.news import STREET_HEADINGS
from games.poker.review.figures import reaches_showdown
from games.poker.review.runouts import Runouts
from games.poker.review.seen import SeenHand
from games.poker.variants import VARIANTS
from tablehall import Json, Text

MOST_EFFORT = 160_000
"""The most `Runouts.effort` for one request: 40 all-ins of two players before the flop in hold'em."""

_NO_EQUITY = {
    "over": Text("No cards were left to come."),
    "draw": Text("No equity is given before a draw, since it depends on what each player discards."),
    "unseen": Text("No equity is given, since you never saw an opponent's cards."),
    "skipped": Text("Its equity is worked out when you look at this hand."),
}


def all_ins(hands: Iterable[SeenHand]) -> dict[int, Json]:
    """The all-ins by their hands' numbers. Equities are worked out in this order, until `MOST_EFFORT` is spent."""
    found, effort = {}, 0
    for hand in hands:
        if (street := _all_in_street(hand)) is None:
            continue
        seats = _players(hand, street)
        runouts = _runouts(hand, seats, street)
        if isinstance(runouts, str):
            odds = _without_equity(runouts)
        elif effort >= MOST_EFFORT:
            odds = _without_equity("skipped")
        else:
            odds, effort = _with_equity(hand, seats, runouts), effort + runouts.effort
        name = VARIANTS[hand.view["variant"]].streets[street].name
        facts = {"number": hand.number, "net": hand.net, "street": name, "heading": STREET_HEADINGS[name]}
        found[hand.number] = facts | odds
    return found


def _all_in_street(hand: SeenHand) -> int | None:
    """The index of the street on which the player, or else the last of their opponents, went all in and was called."""
    if not reaches_showdown(hand):
        return None
    view = hand.view
    with_chips = [s for s in view["order"] if s not in view["folded"] and view["stacks"][s] > view["winnings"][s]]
    if hand.seat in with_chips and len(with_chips) > 1:
        return None
    bettors = view["order"] if hand.seat in with_chips else [hand.seat]
    bets = (entry for entry in view["history"] if entry["seat"] in bettors and entry["verb"] not in ("pat", "discard"))
    return max((_street_of(view, entry) for entry in bets), default=0)


def _street_of(view: Json, entry: Json) -> int:
    return VARIANTS[view["variant"]].street_names.index(entry["street"])


def _players(hand: SeenHand, street: int) -> list[int]:
    """The seats that were still in when this street's betting ended."""
    view = hand.view
    out = {entry["seat"] for entry in view["history"] if entry["verb"] == "fold" and _street_of(view, entry) <= street}
    return [seat for seat in view["order"] if seat not in out]


def _runouts(hand: SeenHand, seats: Sequence[int], street: int) -> Runouts | str:
    """How the hand could have gone on after this street, or the key in `_NO_EQUITY` of why that cannot be said."""
    view, variant = hand.view, VARIANTS[hand.view["variant"]]
    known = {shown["seat"]: shown["cards"] for shown in view["shown"]} | {hand.seat: view["hole"]}
    if street == len(variant.streets) - 1:
        return "over"
    if variant.draws:
        return "draw"
    if not known.keys() >= set(seats):
        return "unseen"
    dealt = variant.streets[: street + 1]
    own, up, shared = sum(s.down + s.up for s in dealt), sum(s.up for s in dealt), sum(s.board for s in dealt)
    dead = [card for seat in view["order"] if seat not in seats for card in view["up"][seat][:up]]
    hands = [known[seat][:own] for seat in seats]
    return Runouts(variant, hands, view["board"][:shared], dead, len(view["hole"]) - own, len(view["board"]) - shared)


def _with_equity(hand: SeenHand, seats: Sequence[int], runouts: Runouts) -> Json:
    """The equities are shares of the main pot. What the reader could expect counts each pot that they were in."""
    stakes, own = hand.stakes, seats.index(hand.seat)
    levels = sorted({0, *(min(stakes[seat], stakes[hand.seat]) for seat in seats)})
    sizes = [sum(min(stake, high) - min(stake, low) for stake in stakes) for low, high in pairwise(levels)]
    shares = runouts.shares([[n for n, seat in enumerate(seats) if stakes[seat] >= level] for level in levels[1:]])
    expected = sum(size * pot[own] for size, pot in zip(sizes, shares, strict=True)) - stakes[hand.seat]
    if runouts.exact:
        note = Text("Exact, over all {deals:,} ways to deal the rest.", deals=runouts.count)
    else:
        note = Text("Estimated from a sample of {deals:,} deals.", deals=runouts.count)
    hands = [
        {"seat": seat, "cards": list(cards), "equity": round(share, 5)}
        for seat, cards, share in zip(seats, runouts.hands, shares[0], strict=True)
    ]
    return {
        "method": "exact" if runouts.exact else "sample",
        "note": note,
        "board": list(runouts.board),
        "hands": [hands.pop(own), *hands],
        "expected": round(expected),
    }


def _without_equity(method: str) -> Json:
    return {"method": method, "note": _NO_EQUITY[method], "board": [], "hands": [], "expected": None}
