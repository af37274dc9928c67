"""Reads a table's options: a variant, `960` and `from FEN` for where a game starts, and `level N` for the house."""

from collections.abc import Sequence
from dataclasses import replace

import chess

from games.chess.fen import legal_board
from games.chess.variant_position import position_on
from games.chess.variants import VARIANTS, Variant, asked_for
from tablehall import Format, Json, Refusal, Text, TimeControl

_CLOCK = TimeControl(base=600, increment=5)
_SHUFFLED = ("960", "chess960")
_FEN_FIELDS = 6
_MOST_WORDS_IN_A_NAME = 5
_LEVELS = [str(level) for level in range(1, 9)]
_USAGE = Text('You can give a clock, a colour, "960", "level 3" and "from FEN", as in "chess 5+3 white 960".')
VARIANTS_ON_OFFER = Text("The variants are {variants}.", variants=Text.listed(VARIANTS))


def read_format(words: Sequence[str]) -> Format:
    at = next((index for index, word in enumerate(words) if word.lower() == "level"), None)
    if at is None:
        return _read_start(words)
    level, rest = "".join(words[at + 1 : at + 2]), [*words[:at], *words[at + 2 :]]
    if level not in _LEVELS or "level" in map(str.lower, rest):
        why = Text('Give one level, from 1 to {most}, as in "play chess level 3".', most=_LEVELS[-1])
        raise Refusal("malformed", why)
    start = _read_start(rest)
    # Translators: {game} is "chess", and the level is how well the house plays.
    title = Text("{game} level {level}", game=start.title, level=level)
    return replace(start, title=title, options=start.options | {"level": int(level)}, rateable=False)


def _read_start(words: Sequence[str]) -> Format:
    """The format for the words other than the level.

    A Chess960 format has no `fen` among its options unless the players gave one, since each table picks its own.
    """
    options, fen = _split(words)
    variant, options = _take_variant(options)
    for word in options:
        if variant and word.lower() in _SHUFFLED:
            raise Refusal("malformed", Text("Choose one variant, and leave out 960."))
        if word.lower() not in _SHUFFLED:
            why = Text('Chess has no option "{word}".', word=word)
            raise Refusal("malformed", Text.joined(" ", [why, _USAGE, VARIANTS_ON_OFFER]))
    chess960 = bool(options)
    # Translators: The game's name in a title, such as "chess 5+3". It also stands inside sentences.
    title = Text("chess960") if chess960 else Text("chess")
    kind: Json = {"chess960": chess960}
    if variant:
        title, kind = variant.title, {"variant": variant.word}
    if fen is None:
        start = (variant.board if variant else chess.Board).starting_fen
        return Format(title, 2, kind | ({} if chess960 else {"fen": start}), _CLOCK)
    board = legal_board(fen, chess960=chess960, variant=variant)
    if outcome := position_on(board).outcome:
        # Translators: {reason} is such as "checkmate" or "insufficient material".
        why = Text("That position is already over, by {reason}. Give one with play left in it.", reason=outcome.reason)
        raise Refusal("illegal", why)
    title = Text("{game} from a set position", game=title)
    return Format(title, 2, {"fen": board.fen()} | kind, _CLOCK, rateable=False)


def _take_variant(words: list[str]) -> tuple[Variant | None, list[str]]:
    """The variant that the words name, however often, and the other words. Raises a `Refusal` if they name two."""
    variant, words = _take_first_variant(words)
    other = variant
    while variant and other:
        other, words = _take_first_variant(words)
        if other and other is not variant:
            why = Text("Choose one variant: {one} or {other}.", one=variant.word, other=other.word)
            raise Refusal("malformed", why)
    return variant, words


def _take_first_variant(words: list[str]) -> tuple[Variant | None, list[str]]:
    """The first variant that the words name, in one word or several, and the other words."""
    for start in range(len(words)):
        for end in range(min(start + _MOST_WORDS_IN_A_NAME, len(words)), start, -1):
            if variant := asked_for("".join(words[start:end])):
                return variant, [*words[:start], *words[end:]]
    return None, words


def _split(words: Sequence[str]) -> tuple[list[str], str | None]:
    """Splits the words into the options and the FEN, if there is one. A FEN may lack its last fields."""
    start = next((index for index, word in enumerate(words) if word.lower() == "from"), None)
    if start is None:
        return list(words), None
    fields: list[str] = []
    most = _FEN_FIELDS + any("+" in word for word in words[start:])  # Three-check has a field for its counts.
    for word in words[start + 1 : start + 1 + most]:
        if asked_for(word) or (
            word.lower() in _SHUFFLED and len(fields) < most - 1
        ):  # Only the move number can be 960.
            break
        fields.append(word)
    return [*words[:start], *words[start + 1 + len(fields) :]], " ".join(fields).strip("\"'`“”")
