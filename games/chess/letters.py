"""Piece letters in other languages: shows notation in the reader's, and reads a move that is typed in them.

A letter that is read becomes a figurine, which means the same in every language. Where it has two meanings, both are
kept, as in ♖e2|♔e2 for Re2 in French, and `moves` decides by the board.
"""

import re
from functools import lru_cache
from gettext import NullTranslations

from games.chess import notation
from tablehall import Text

# Translators: The letters of king, queen, rook, bishop, knight and pawn, in that order, as capitals with spaces
# between: "K D T L S B". Moves and the board are shown in them, and people can type them.
LETTERS = Text.in_context("piece letters", "K Q R B N P")

_FIGURINES = dict(zip(LETTERS.split(), "♔♕♖♗♘♙", strict=True))
_UCI = re.compile(r"(?:[a-h][1-8]){2}[qrbnk]?")
_UCI_DROP = re.compile(r"[PNBRQ]@[a-h][1-8]")
_START = rf"(?P<start>(?:claim +(?:(?:a )?draw +)?)?{notation.NUMBER})"
_PIECE = re.compile(
    rf"{_START}(?P<letter>[^\W\d]{{1,2}}?)(?P<rest>[a-h]?[1-8]?[-x×:]?[a-h][1-8]{notation.MARKS})", re.IGNORECASE
)
_PROMOTION = re.compile(
    rf"{_START}(?P<move>[^\s|]*[a-h][18] ?[=/(]? ?)(?P<letter>[^\W\d]{{1,2}})(?P<rest>\)?{notation.MARKS})",
    re.IGNORECASE,
)
_DROP = re.compile(rf"{_START}(?P<letter>[^\W\d]{{1,2}})(?P<rest> ?@ ?[a-h][1-8]{notation.MARKS})", re.IGNORECASE)


def shown(san: str) -> Text:
    """Moves in SAN, which each reader sees in their own letters."""
    return Text.spelled(san, LETTERS)


def read(words: str, language: NullTranslations, *, trust_capitals: bool) -> str:
    """The words with a figurine for each letter of this language. Any other words are returned as they are."""
    if _UCI.fullmatch(words) or (trust_capitals and _UCI_DROP.fullmatch(words)):  # B@e4 is no German program's pawn.
        return words
    pieces = _pieces(LETTERS.in_language(language))
    if (match := _PROMOTION.fullmatch(words)) and (piece := pieces.get(match["letter"].upper(), "P")) != "P":
        move = read(match["move"].rstrip("=/( "), language, trust_capitals=trust_capitals)
        meant = dict.fromkeys(one for one in (match["letter"].upper(), piece) if one in ("K", "Q", "R", "B", "N"))
        return match["start"] + "|".join(f"{one}={_FIGURINES[new]}" for one in move.split("|") for new in meant)
    if (match := _PIECE.fullmatch(words)) and (piece := pieces.get(match["letter"].upper(), "")):
        return match["start"] + "|".join(_meanings(match["letter"], piece, match["rest"], trust_capitals))
    if (match := _DROP.fullmatch(words)) and (piece := pieces.get(match["letter"].upper(), "K")) != "K":
        meant = dict.fromkeys(one for one in (match["letter"].upper(), piece) if one in _FIGURINES)
        return match["start"] + "|".join(_FIGURINES[one] + match["rest"] for one in meant)
    return words


def _meanings(letter: str, piece: str, rest: str, trust_capitals: bool) -> list[str]:
    """What a move may be whose first letter stands for `piece` in the player's language. The likeliest is last."""
    own, typed = _FIGURINES[piece] + rest, letter + rest
    if letter.upper() == piece:
        return [typed]
    if not (english := notation.readings(typed)):
        return [own]
    if letter.upper() in ("K", "Q", "R", "N"):
        return [_FIGURINES[letter.upper()] + rest, own]
    is_squares = isinstance(english[0], notation.PieceMove) and english[0].piece is None
    if letter.islower():  # It is a file, unless it was typed in haste.
        return [typed] if is_squares or trust_capitals or piece == "P" else [own, typed]
    return [own] if trust_capitals and not is_squares and letter not in _FIGURINES else [typed, own]


@lru_cache(16)
def _pieces(letters: str) -> dict[str, str]:
    """The English letter for each of a language's. None at all, if its catalogue does not give six."""
    own = letters.upper().split()
    return dict(zip(own, _FIGURINES, strict=True)) if len(own) == len(_FIGURINES) else {}
