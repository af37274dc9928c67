"""A view of a hand as a few lines of chat."""

from collections.abc import Iterator, Sequence

from games.poker.cards import write_cards
from games.poker.variants import VARIANTS
from tablehall import Json, Style, Text

# The first round of a game with blinds goes without saying, and the board shows which of its streets it is.
_NAMED_STREETS = {
    "third street": Text.in_context("poker round", "third street"),
    "fourth street": Text.in_context("poker round", "fourth street"),
    "fifth street": Text.in_context("poker round", "fifth street"),
    "sixth street": Text.in_context("poker round", "sixth street"),
    "seventh street": Text.in_context("poker round", "seventh street"),
    "draw": Text.in_context("poker round", "draw"),
    "first draw": Text.in_context("poker round", "first draw"),
    "second draw": Text.in_context("poker round", "second draw"),
    "third draw": Text.in_context("poker round", "third draw"),
}


def write_view(view: Json, names: Sequence[str], style: Style) -> Text:
    """A line on the hand, a line on the seats, and a line with the viewer's own cards if they have any."""
    if not view["hand"]:
        return Text("No hand has been dealt yet.")
    between = "; " if style == "words" else " · "
    seats = (_seat(view, seat, names[seat], style) for seat, stack in enumerate(view["stacks"]) if stack is not None)
    lines = [Text.joined(between, _hand_notes(view, style)), Text.joined(between, seats)]
    if view["hole"]:
        cards, folded = write_cards(view["hole"], style), view["seat"] in view["folded"]
        # Translators: The reader's own cards, which they have folded or still hold. No full stop follows.
        lines.append(Text("You folded {cards}", cards=cards) if folded else Text("You hold {cards}", cards=cards))
    return Text.joined("\n", lines)


def seat_notes(view: Json, seat: int) -> list[Text]:
    """Short notes on a seat, such as "button" and "bet 6". They leave out its stack and its cards."""
    notes = (
        [Text.in_context("note on a seat", "button")]
        if seat == view["button"] and not VARIANTS[view["variant"]].stud
        else []
    )
    if seat in view["folded"]:
        return [*notes, Text.in_context("note on a seat", "folded")]
    if view["bets"][seat]:
        # Translators: What this player has bet in this round: a noun.
        notes.append(Text.in_context("note on a seat", "bet {chips}", chips=view["bets"][seat]))
    if view["pot"] and not view["stacks"][seat]:
        notes.append(Text.in_context("note on a seat", "all in"))
    drawn = [act["amount"] for act in view["history"] if act["seat"] == seat and act["verb"] in ("pat", "discard")]
    if drawn:
        # Translators: A note on a seat in a draw game: has changed so many cards.
        drew = Text.plural("drew {count}", "drew {count}", drawn[-1])
        # Translators: Has changed no cards, in a draw game.
        notes.append(drew if drawn[-1] else Text.in_context("note on a seat", "pat"))
    if view["winnings"][seat]:
        notes.append(Text.in_context("note on a seat", "won {chips}", chips=view["winnings"][seat]))
    return notes


def _hand_notes(view: Json, style: Style) -> Iterator[Text]:
    yield Text("Hand {number}", number=view["hand"])
    if view["level"]:
        small, big = view["blinds"]
        yield Text("level {number}, {small}/{big}", number=view["level"]["number"], small=small, big=big)
    if view["ante"]:
        yield Text("ante {chips}", chips=view["ante"])
    if view["pot"] and not view["board"] and view["street"] in _NAMED_STREETS:
        yield _NAMED_STREETS[view["street"]]
    if view["pot"]:
        yield Text("pot {chips}", chips=view["pot"])
    if view["board"]:
        # Translators: The shared cards in poker.
        yield Text("board {cards}", cards=write_cards(view["board"], style))


def _seat(view: Json, seat: int, name: str, style: Style) -> str:
    notes: list[str] = [*seat_notes(view, seat)]
    live, chips = seat not in view["folded"], view["stacks"][seat]
    if cards := next((hand["cards"] for hand in view["shown"] if hand["seat"] == seat), live and view["up"][seat]):
        notes.insert(len(notes) - bool(view["winnings"][seat]), write_cards(cards, style))
    # Translators: The size of their stack.
    stack = Text("{name} has {chips}", name=name, chips=chips) if style == "words" else f"{name} {chips}"
    return Text.joined("", [stack, " (", Text.joined(", ", notes), ")"]) if notes else stack
