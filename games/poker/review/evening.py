"""The review of all a player's hands at a table, as data and as lines for chat."""

from collections.abc import Iterator, Sequence

from games.poker.review.all_ins import all_ins
from games.poker.review.figures import figures
from games.poker.review.retelling import percent, signed, write_all_in
from games.poker.review.seen import SeenHand
from tablehall import Json, Refusal, Style, Text, Verdict

MOST_ALL_INS = 20
_ALL_INS_IN_CHAT = 3
_BARS, _MOST_BARS = "▁▂▃▄▅▆▇█", 20


def review_evening(hands: Sequence[SeenHand], style: Style) -> Verdict:
    """Reviews the hands that the player was dealt, or raises a `Refusal`. docs/review.md has the keys of the data."""
    if not (hands := [hand for hand in hands if hand.is_dealt_in]):
        raise Refusal("not-found", Text("You have finished no hand there, and only your own can be reviewed."))
    found = all_ins(reversed(hands))
    rows, total, expected = [], 0, 0
    for hand in hands:
        due = found.get(hand.number, {}).get("expected")
        total, expected = total + hand.net, expected + (hand.net if due is None else due)
        rows.append([hand.number, hand.net, total, expected, " ".join(hand.view["hole"])])
    data = {
        "net": total,
        "expected": expected,
        "hands": rows,
        "figures": figures(hands),
        "all_ins": list(found.values())[:MOST_ALL_INS],
        "all_in_count": len(found),
        "luck": _luck(list(found.values()), expected),
    }
    return Verdict(Text.joined("\n", _lines(hands, data, style)), data)


def _luck(found: Sequence[Json], expected: int) -> Text | None:
    if not (known := sum(one["expected"] is not None for one in found)):
        return None
    return Text(
        "With average luck at the all-ins that have an equity ({known} of {all}), your result would be {net}.",
        known=known,
        all=len(found),
        net=signed(expected),
    )


def _lines(hands: Sequence[SeenHand], data: Json, style: Style) -> Iterator[str]:
    net = signed(data["net"])
    # Translators: {net} is the chips won or lost, such as "+120".
    yield Text.plural(
        "Your evening: {net} in {count} hand.", "Your evening: {net} in {count} hands.", len(hands), net=net
    )
    if style == "pieces" and len(hands) > 1:
        yield _graph([0, *(total for _, _, total, *_ in data["hands"])])
    best, worst = max(hands, key=lambda hand: hand.net), min(hands, key=lambda hand: hand.net)
    if best.net > 0:
        yield Text("Biggest win: {chips:,} in hand {number}.", chips=best.net, number=best.number)
    if worst.net < 0:
        yield Text("Biggest loss: {chips:,} in hand {number}.", chips=-worst.net, number=worst.number)
    for figure in data["figures"]:
        name, taken, chances = figure["name"], figure["taken"], figure["chances"]
        if chances:
            counts = {"percent": percent(taken / chances), "taken": taken, "chances": chances}
            yield Text("{name}: {percent}% ({taken} of {chances})", name=name, **counts)
    if data["luck"]:
        yield data["luck"]
    for all_in in data["all_ins"][:_ALL_INS_IN_CHAT]:
        yield Text.joined(" ", [Text("Hand {number}.", number=all_in["number"]), write_all_in(all_in, style)])


def _graph(totals: Sequence[int]) -> str:
    """The running total as one line of bars, from its first value to its last."""
    count = min(len(totals), _MOST_BARS)
    shown = [totals[round(n * (len(totals) - 1) / (count - 1))] for n in range(count)]
    low, span = min(shown), max(shown) - min(shown) or 1
    return "".join(_BARS[round((len(_BARS) - 1) * (total - low) / span)] for total in shown)
