"""A view of a hand as a PNG picture: the felt, a row for each other seat in play, and last the viewer's own.

Rows stay legible in a chat's thumbnail with ten players or seven cards each, which seats round an oval do not.
"""

import re
from collections.abc import Sequence
from gettext import NullTranslations
from html import escape
from importlib.resources import files

from resvg_py import svg_to_bytes

from games.poker.news import STREET_HEADINGS
from games.poker.text import seat_notes
from games.poker.variants import VARIANTS
from tablehall import Json, Text

_ENGLISH = NullTranslations()
_SHORT_HEADINGS = {
    # Translators: The round before the flop, in a word or two for a picture.
    "preflop": Text.in_context("poker round", "Preflop"),
    # Translators: The round before players change cards, in a word or two for a picture.
    "predraw": Text.in_context("poker round", "Predraw"),
}
_WIDTH, _MARGIN, _GAP = 640, 16, 8
_ROW, _OWN_ROW = 76, 112
_LONGEST_NAME = 14
_MARKED = re.compile(r"(.+)( \(\w{1,8}\))")
_BACKGROUND, _FELT, _RAIL, _PANEL = "#1d2226", "#1f6f4a", "#5b3d26", "#2c343a"
_CREAM, _FAINT, _GOLD, _BACK = "#fbf8ef", "#aab4ba", "#f2c85b", "#8a3038"
_FONT = files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf"

# Four colours tell suits apart at sizes where shapes do not. Each outline fills a square of side 100.
_SUITS = {
    "s": (
        "#1b1b1f",
        "M50 0C35 24 4 38 4 61C4 84 34 88 46 70Q44 90 32 100H68Q56 90 54 70C66 88 96 84 96 61C96 38 65 24 50 0",
    ),
    "h": ("#c8202f", "M50 98C36 74 2 56 2 28C2 0 42-6 50 24C58-6 98 0 98 28C98 56 64 74 50 98"),
    "d": ("#1660c4", "M50 0Q68 28 90 50Q68 72 50 100Q32 72 10 50Q32 28 50 0"),
    "c": (
        "#1b7d36",
        "M37 42A23 23 0 1 1 63 42A23 23 0 1 1 54 70Q56 90 68 100H32Q44 90 46 70A23 23 0 1 1 37 42",
    ),
}


def paint(view: Json, names: Sequence[str], language: NullTranslations) -> bytes:
    return svg_to_bytes(draw(view, names, language), font_files=[str(_FONT)], skip_system_fonts=True)


def draw(view: Json, names: Sequence[str], language: NullTranslations = _ENGLISH) -> str:
    """The picture as SVG."""
    seats, own = sorted(view["order"]), view["seat"]
    if own in seats:
        seats = seats[seats.index(own) + 1 :] + seats[: seats.index(own) + 1]
    felt, top = _felt(view, language)
    rows = []
    # Clients shrink a tall picture, so those who have folded share one line.
    if gone := [seat for seat in seats if seat != own and seat in view["folded"] and not _cards(view, seat)]:
        # Translators: In a picture of a poker table, those who have folded.
        line = Text("Folded: {names}", names=", ".join(_short(names[seat]) for seat in gone)).in_language(language)
        rows.append(_text(_WIDTH / 2, top + 18, line, _fitted(23, line, _WIDTH - 2 * _MARGIN), _FAINT, "middle"))
        top += 38
    for seat in (seat for seat in seats if seat not in gone):
        height = _OWN_ROW if seat == own else _ROW
        rows.append(f'<g transform="translate(0 {top})">{_row(view, seat, _short(names[seat]), height, language)}</g>')
        top += height + _GAP
    height = top - _GAP + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" font-family="Source Sans Pro">'
        f"{_box(0, 0, _WIDTH, height, 0, _BACKGROUND)}{felt}{''.join(rows)}</svg>"
    )


def _felt(view: Json, language: NullTranslations) -> tuple[str, int]:
    """The SVG of the felt, with the stakes, the board and the pot, and the height at which the seats' rows begin."""
    variant, middle = VARIANTS[view["variant"]], _WIDTH / 2
    # Stud has a board only when the deck runs short, and its last card is shared.
    places = sum(street.board for street in variant.streets) or len(view["board"])
    height = 236 if places else 116
    hand, pot = (caption.in_language(language) for caption in _captions(view))
    room = _WIDTH - 6 * _MARGIN
    parts = [
        _box(_MARGIN, _MARGIN, _WIDTH - 2 * _MARGIN, height, 58, _RAIL),
        _box(_MARGIN + 8, _MARGIN + 8, _WIDTH - 2 * _MARGIN - 16, height - 16, 50, _FELT),
        _text(middle, 56, hand, _fitted(21, hand, room), "#cfe6d8", "middle"),
        _text(middle, height - 10, pot, _fitted(34, pot, room), _CREAM, "middle"),
    ]
    for place in range(places):
        left = middle + 88 * (place - places / 2) + 4
        dealt = place < len(view["board"])
        parts.append(_card(view["board"][place], left, 72, 112) if dealt else _box(left, 72, 80, 112, 9, "#1a5f3f"))
    return "".join(parts), _MARGIN + height + 2 * _GAP


def _captions(view: Json) -> tuple[Text, Text]:
    """The lines above and below the board."""
    game = Text.joined(" ", [VARIANTS[view["variant"]].title, "/".join(map(str, view["blinds"]))])
    stakes = Text.joined(", ", [game, Text("ante {chips}", chips=view["ante"]) if view["ante"] else None])
    hand = Text.joined(" · ", [Text("Hand {number}", number=view["hand"]), stakes])
    if not view["pot"]:
        return hand, Text("The hand is over")
    street = (STREET_HEADINGS | _SHORT_HEADINGS)[view["street"]]
    return hand, Text.joined(" · ", [street, Text("pot {chips}", chips=view["pot"])])


def _row(view: Json, seat: int, name: str, height: int, language: NullTranslations) -> str:
    live, middle, left = seat not in view["folded"], height / 2, _MARGIN + 14
    notes = Text.joined(" · ", [str(view["stacks"][seat]), *seat_notes(view, seat)]).in_language(language)
    cards = _cards(view, seat)
    tall = min(height - 16, 420 // max(1, len(cards)))
    step = tall * 5 / 7 + 4
    room = _WIDTH - 2 * left - step * len(cards)
    staked = view["bets"][seat] or view["winnings"][seat]
    parts = [
        _box(_MARGIN, 0, _WIDTH - 2 * _MARGIN, height, 12, _PANEL),
        _text(left, middle - 5, name, _fitted(28, name, room), _CREAM),
        _text(left, middle + 24, notes, _fitted(23, notes, room), _GOLD if staked else _FAINT),
    ]
    for place, card in enumerate(cards):
        # In stud a player must see which of their own cards the others see too, so those stand higher.
        raised = 10 * (card in view["up"][seat]) - 5 if seat == view["seat"] and view["up"][seat] else 0
        parts.append(_card(card, _WIDTH - _MARGIN - 6 - step * (len(cards) - place), middle - tall / 2 - raised, tall))
    return f'<g opacity="{1 if live else 0.45}">{"".join(parts)}</g>'


def _short(name: str) -> str:
    """A name cut to length. A mark in brackets at its end, as a guest's, is kept."""
    own, mark = (found[1], found[2]) if (found := _MARKED.fullmatch(name)) else (name, "")
    return name if len(own) <= _LONGEST_NAME else f"{own[: _LONGEST_NAME - 1]}…{mark}"


def _fitted(size: int, words: str, room: float) -> int:
    """The largest font size, up to `size`, at which the words fit `room`.

    A letter is about half as wide as its size.
    """
    return min(size, int(2 * room / max(1, len(words))))


def _cards(view: Json, seat: int) -> Sequence[str | None]:
    """The cards to draw for a seat, with None for one that lies face down."""
    if seat == view["seat"]:
        return list(view["hole"])
    if shown := next((hand["cards"] for hand in view["shown"] if hand["seat"] == seat), None):
        return list(shown)
    up = view["up"][seat] if view["held"][seat] else []
    return [None] * (view["held"][seat] - len(up)) + list(up)


def _card(card: str | None, left: float, top: float, height: float) -> str:
    parts = [_box(0, 0, 100, 140, 11, _CREAM)]
    if card is None:
        parts.append(_box(7, 7, 86, 126, 6, _BACK))
    else:
        colour, outline = _SUITS[card[1]]
        parts.append(_text(50, 64, card[0].replace("T", "10"), 76, colour, "middle"))
        parts.append(f'<path d="{outline}" fill="{colour}" transform="translate(23 76) scale(.54)"/>')
    return f'<g transform="translate({left} {top}) scale({height / 140})">{"".join(parts)}</g>'


def _box(left: float, top: float, width: float, height: float, radius: float, colour: str) -> str:
    return f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{radius}" fill="{colour}"/>'


def _text(x: float, y: float, words: str, size: int, colour: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" text-anchor="{anchor}">{escape(words)}</text>'
