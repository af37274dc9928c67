"""A player's hands in readable form, with their own cards."""

from collections.abc import Iterator, Sequence

from games.poker import news
from games.poker.cards import write_cards
from games.poker.review.all_ins import all_ins
from games.poker.review.seen import ENDINGS, Holding, SeenHand
from games.poker.variants import VARIANTS
from tablehall import Json, Style, Text, Verdict

MOST_TOLD = 150
"""The most actions or sentences told of one hand. A longer hand loses its first ones, so that it fits in a message."""


def retell(hands: Sequence[SeenHand], names: Sequence[Sequence[str]], style: Style) -> Iterator[Verdict]:
    """Each hand, with its all-in if it had one. It stops early once the equities have cost too much."""
    found = all_ins(hands)
    for hand, players in zip(hands, names, strict=True):
        all_in, history = found.get(hand.number), hand.view["history"]
        if all_in and all_in["method"] == "skipped":
            return
        # Translators: {net} is the chips won or lost, such as "+120".
        result = Text("Your result: {net}.", net=signed(hand.net))
        lines = [*_story(hand, players, style), write_all_in(all_in, style) if all_in else None, result]
        has_draws = VARIANTS[hand.view["variant"]].draws
        data = {
            "number": hand.number,
            "net": hand.net,
            "view": hand.view | {"history": history[-MOST_TOLD:]},
            "draws": [event.cards for event in hand.story if isinstance(event, Holding) and has_draws],
            "abridged": len(history) > MOST_TOLD,
            "all_in": all_in,
        }
        yield Verdict(Text.joined("\n", lines), data)


def signed(chips: int) -> Text:
    return Text.number(chips, "+," if chips else ",")


def percent(share: float) -> int:
    """A whole number, which is 0 or 100 only for a share that is none or all."""
    return min(99, max(1, round(100 * share))) if 0 < share < 1 else round(100 * share)


def write_all_in(all_in: Json, style: Style) -> Text:
    if all_in["board"]:
        when = Text("All in with {cards} on the board.", cards=write_cards(all_in["board"], style))
    else:
        # Translators: {street} is a heading, such as "Before the flop".
        when = Text("All in ({street}).", street=all_in["heading"])
    if all_in["expected"] is None:
        return Text.joined(" ", [when, all_in["note"]])
    own, *others = (
        Text("{cards} ({percent}%)", cards=write_cards(hand["cards"], style), percent=percent(hand["equity"]))
        for hand in all_in["hands"]
    )
    odds = Text(
        "You had {own} against {others}. You could expect {expected}, and got {net}.",
        own=own,
        others=Text.listed(others),
        expected=signed(all_in["expected"]),
        net=signed(all_in["net"]),
    )
    return Text.joined(" ", [when, odds, all_in["note"]])


def _story(hand: SeenHand, names: Sequence[str], style: Style) -> list[Text]:
    """A line for each street, one for the ending, and one for the reader's cards whenever they change."""
    story, lines, is_over = hand.story, [list[str]()], False
    if len(story) > MOST_TOLD:
        story = [story[0], Holding(hand.view["hole"]), *story[-MOST_TOLD:]]
    for event in story:
        if isinstance(event, Holding):
            lines += [[Text("You hold {cards}", cards=write_cards(event.cards, style))], []]
            continue
        ends = not is_over and isinstance(event, ENDINGS)
        if ends or isinstance(event, news.StreetBegun):
            lines.append([])
        is_over |= ends
        lines[-1].append(news.tell(event, names, style))
    if len(hand.story) > MOST_TOLD:
        lines.insert(2, ["…"])
    return [Text.joined(" ", line) for line in lines if line]
