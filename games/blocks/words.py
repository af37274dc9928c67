"""Reads what players type: the options of a table, and placements."""

import re
import unicodedata
from collections.abc import Sequence

from tablehall import Format, Refusal, Text, TimeControl

WIDTH, HEIGHT, PIECES = 10, 20, 50
CLOCK = TimeControl(base=180, increment=10)
WIDTHS, HEIGHTS, LENGTHS = range(4, 21), range(4, 41), range(1, 100_001)
TALLEST_ENDLESS = 10  # On a taller grid a good agent would never finish.

_SIZE = re.compile(r"([0-9]{1,3})[x×]([0-9]{1,3})")
_PLACEMENT = re.compile(r"(?P<column>[a-t]) ?(?P<turn>[0-9])|(?P<first>[1-4]) ?(?P<then>[a-t])")
OPTIONS = (
    # Translators: The name of the game with falling pieces.
    Text.in_context("typed", "blocks"),
    # Translators: A game of blocks between two players.
    Text.in_context("typed", "race"),
    # Translators: A game of blocks for one player.
    Text.in_context("typed", "alone"),
    # Translators: A game of blocks with no last piece.
    Text.in_context("typed", "endless"),
)
_SEATS = {"alone": 1, "solo": 1, "race": 2}
_USAGE = Text(
    'Blocks takes a grid, a number of pieces or "endless", and "race", each once if you like: blocks 10x20 50.'
)


def read_format(words: Sequence[str], seats: int | None) -> Format:
    named: dict[str, str] = {}
    for word in re.sub(r"(?<=\d) ?[x×] ?(?=\d)", "x", " ".join(words).casefold()).split():
        if word != "pieces" and named.setdefault(_kind(word), word) != word:
            raise Refusal("malformed", _USAGE)
    width, height = read_size(named["size"]) if "size" in named else (WIDTH, HEIGHT)
    length = named.get("length", str(PIECES))
    pieces = None if length == "endless" else int(length)
    if pieces is None and height > TALLEST_ENDLESS:
        why = Text("An endless game has at most {most} rows: blocks 10x10 endless.", most=TALLEST_ENDLESS)
        raise Refusal("malformed", why)
    if pieces is not None and pieces not in LENGTHS:
        why = Text("A game has from 1 to {most} pieces: blocks {usual}.", most=LENGTHS[-1], usual=PIECES)
        raise Refusal("malformed", why)
    asked = _SEATS[named["seats"]] if "seats" in named else seats or 1
    if asked > 2 or seats not in (None, asked):
        advice = Text('Type "play blocks" to play alone, or "seek blocks" for a race between two.')
        raise Refusal("malformed", Text("Blocks is not played by that many.").with_advice(advice))
    title = _title(f"{width}x{height}", pieces, race=asked == 2)
    usual = (width, height) == (WIDTH, HEIGHT) and (pieces or 0) >= PIECES
    return Format(title, asked, {"width": width, "height": height, "pieces": pieces}, CLOCK, rateable=usual)


def read_size(word: str) -> tuple[int, int]:
    if (size := _SIZE.fullmatch(word.casefold())) and int(size[1]) in WIDTHS and int(size[2]) in HEIGHTS:
        return int(size[1]), int(size[2])
    why = Text(
        "A grid has {narrowest} to {widest} columns and {lowest} to {tallest} rows. Write it like {usual}.",
        narrowest=WIDTHS[0],
        widest=WIDTHS[-1],
        lowest=HEIGHTS[0],
        tallest=HEIGHTS[-1],
        usual=f"{WIDTH}x{HEIGHT}",
    )
    raise Refusal("malformed", why)


def read_placement(words: str) -> str | None:
    """The action that the words spell, legal or not, such as `b2` for "2B". None if they are no placement."""
    found = _PLACEMENT.fullmatch(unicodedata.normalize("NFKC", words).casefold().strip().rstrip(".!"))
    return found and (found["column"] or found["then"]) + (found["turn"] or found["first"])


def _title(size: str, pieces: int | None, *, race: bool) -> Text:
    # Programs read a title's English, so it says "pieces" even of one.
    length = (
        Text.plural("{count} pieces", "{count} pieces", pieces)
        if pieces
        else Text.in_context("length of a game", "endless")
    )
    if race:
        return Text("blocks race {size}, {length}", size=size, length=length)
    return Text("blocks {size}, {length}", size=size, length=length)


def _kind(word: str) -> str:
    """Which option a word sets. Raises `Refusal` if it sets none."""
    if _SIZE.fullmatch(word):
        return "size"
    if word in _SEATS:
        return "seats"
    if re.fullmatch("endless|[0-9]{1,9}", word):
        return "length"
    raise Refusal("malformed", _USAGE)
