"""Parses a player's words as a move in SAN, UCI or spoken English, without looking at the board."""

import re
from dataclasses import dataclass
from functools import lru_cache

import chess

from tablehall import Text

# Translators: Write the knight's move with your language's letter.
ADVICE = Text("Type a move, such as e4, Nf3 or g1f3.")

_LONGEST = 80
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2, strict=True))
    | {"×": "x", "…": "...", "\ufe0e": "", "\ufe0f": ""}
)
NUMBER = r"(?:\d+ ?\.+ ?(?:\.+ ?)?|\.+ ?)?"
_ANNOUNCEMENT = r"(?:check ?mate|check|mate)"
MARKS = rf"(?: ?e\.?p\b)?[ +#!?.,]*(?:(?<=[ ,]){_ANNOUNCEMENT}[ !.]*)?"
_TARGET = r"(?P<target>[a-h][1-8])(?:[=/(]?(?P<promotion>[qrbnk])\)?)?"
_CASTLING, _SQUARES, _PAWN, _PIECE = (
    re.compile(f"{NUMBER}{move}{MARKS}", re.IGNORECASE | re.ASCII)
    for move in (
        r"[o0]-[o0](?P<long>-[o0])?",  # Without its dashes, "ooo" is talk.
        rf"(?P<file>[a-h])(?P<rank>[1-8]) ?[-x:]? ?{_TARGET}",
        rf"p?(?:(?P<file>[a-h])[x:]?)?{_TARGET}",
        rf"(?P<piece>[kqrbnp])(?P<file>[a-h])?(?P<rank>[1-8])?[-x:]?{_TARGET}",
    )
)
_BISHOP_FIRST = re.compile(rf"\s*{NUMBER}[♗♝]")
_NAME = "(?:pawn|knight|bishop|rook|queen|king)"
_WING = r"(?P<wing>(?:king|queen)(?:['’]?s)?[ -]?side|short|long)"
_CASTLE = "castl(?:es?|ing)"
_MOVER = (
    rf"(?=[a-z])(?:(?P<file_first>[a-h])(?:[ -]|(?= )))?(?P<piece>{_NAME})?"
    r"(?: ?(?:on |from )?(?P<file>[a-h])(?P<rank>[1-8])?)?"
)
_TAKES = r"(?P<takes>takes?|captures?|x)"
_PROMOTING = r"(?:,? (?:(?:and )?promot(?:e|es|ing) (?:to )?(?:a )?|= ?)?(?P<promotion>queen|rook|bishop|knight|king))?"
_CASTLING_THEN_WING, _WING_THEN_CASTLING, _SAID, _SAID_CAPTURE = (
    re.compile(rf"{move}(?:,? {_ANNOUNCEMENT})?[ !.]*", re.IGNORECASE | re.ASCII)
    for move in (
        rf"{_CASTLE}(?: (?:on |to )?(?:the )?{_WING})?",
        rf"{_WING} {_CASTLE}",
        rf"{_MOVER}(?:(?: goes| moves| back)? to| ?\b{_TAKES}(?: (?:the )?{_NAME})?(?: on| at| to)?)? "
        rf"(?P<target>[a-h][1-8])(?: en passant)?{_PROMOTING}",
        rf"{_MOVER} ?\b{_TAKES} (?:the )?(?P<victim>{_NAME})(?: en passant)?{_PROMOTING}",
    )
)
_ONTO = r"(?: (?:on|at|to|onto))? (?P<target>[a-h][1-8])"
_DROPS = [
    re.compile(f"{NUMBER}{drop}{MARKS}", re.IGNORECASE | re.ASCII)
    for drop in (
        rf"(?P<piece>[kqrbnp]|{_NAME})? ?@ ?(?P<target>[a-h][1-8])",
        rf"(?:drop|put|place) (?:an? |the |my )?(?P<piece>{_NAME}){_ONTO}",
        rf"(?P<piece>{_NAME}) drop(?:s|ped)?{_ONTO}",
    )
]
_DROP_WITHOUT_SQUARE, _DROP_WITHOUT_VERB = (
    re.compile(rf"{drop}[ !.]*", re.IGNORECASE | re.ASCII)
    for drop in (
        rf"drop (?:an? |the |my )?(?P<piece>{_NAME})",
        rf"(?P<piece>{_NAME}) (?:on|at|onto) (?P<target>[a-h][1-8])",
    )
)


@dataclass(frozen=True, slots=True)
class Castling:
    kingside: bool | None
    """None if the words do not say."""


@dataclass(frozen=True, slots=True)
class PieceMove:
    """A move as words describe it: a piece goes from one of the squares in `origins` to `target`."""

    piece: chess.PieceType | None
    """None when the words name two squares, and so mean whatever stands on the first."""
    origins: chess.Bitboard
    target: chess.Square
    promotion: chess.PieceType | None


@dataclass(frozen=True, slots=True)
class Capture:
    """A capture that leaves out its square or its piece: "bishop takes knight", "takes on d5"."""

    piece: chess.PieceType | None
    origins: chess.Bitboard
    victim: chess.PieceType | None
    targets: chess.Bitboard
    promotion: chess.PieceType | None


@dataclass(frozen=True, slots=True)
class Drop:
    """A piece from the pocket, in crazyhouse."""

    piece: chess.PieceType
    target: chess.Square


@dataclass(frozen=True, slots=True)
class VagueDrop:
    """A drop that leaves out its square or its verb: "drop pawn", "pawn on e6"."""

    piece: chess.PieceType
    target: chess.Square | None


Reading = Castling | PieceMove | Capture | Drop | VagueDrop


def readings(words: str, *, trust_capitals: bool = False) -> list[Reading]:
    """Every way to read the words as a move, and none if they are not one.

    There are two where a b can be a file or a bishop, as in bc4. With `trust_capitals`, the letter's case decides.
    """
    return [] if len(words) > _LONGEST else _readings(words, trust_capitals).copy()


@lru_cache(1024)  # A typed move is read once to tell it from talk, and again to play it.
def _readings(words: str, trust_capitals: bool) -> list[Reading]:
    if has_two_meanings(words):
        return _either([readings(one, trust_capitals=trust_capitals) for one in words.split("|")])
    is_bishop = _BISHOP_FIRST.match(words) is not None
    words = " ".join(words.translate(_PLAIN).split())
    if castling := _CASTLING.fullmatch(words):
        return [Castling(kingside=not castling["long"])]
    by_file, by_piece = _from_squares(words) or _from_pawn(words), _PIECE.fullmatch(words)
    if by_piece is None:
        return [only] if (only := by_file or _from_speech(words) or _from_drop(words)) else []
    letter = by_piece["piece"]
    named = _piece_move(by_piece, _piece(letter))
    if by_file is None:
        return [named]
    if is_bishop and letter == "B":
        return [named]
    if letter in "pP" or (letter == "b" and (trust_capitals or by_file.piece is None)):
        return [by_file]
    if letter == "B" and trust_capitals and by_file.piece:
        return [named]
    return [by_file, named]


def has_two_meanings(words: str) -> bool:
    """Whether the words are what `letters` makes of a letter that means two things: ♖e2|♔e2."""
    return "|" in words and not words.isascii()


def could_be_advice(reading: Reading) -> bool:
    """Whether the words say so little that in a room they may be for the opponent: "castle", "take the queen"."""
    if isinstance(reading, Capture):
        return reading.piece is None and reading.origins == chess.BB_ALL
    return isinstance(reading, VagueDrop) or reading == Castling(kingside=None)


def _either(meanings: list[list[Reading]]) -> list[Reading]:
    """All these readings, if they are moves to one square. Otherwise none."""
    found = [reading for meaning in meanings for reading in meaning]
    targets = {reading.target if isinstance(reading, PieceMove | Drop) else None for reading in found}
    return found if all(meanings) and len(targets) == 1 and None not in targets else []


def _from_speech(words: str) -> Reading | None:
    """A move as it is dictated, or as a screen reader has said one: "knight takes pawn on e5"."""
    if castling := _CASTLING_THEN_WING.fullmatch(words) or _WING_THEN_CASTLING.fullmatch(words):
        return Castling(wing.lower().startswith(("king", "short")) if (wing := castling["wing"]) else None)
    if (match := _SAID.fullmatch(words) or _SAID_CAPTURE.fullmatch(words)) is None:
        return None
    file, rank = match["file"] or match["file_first"], match["rank"]
    if file and not (match["piece"] or rank or match["takes"]):  # "a d4" is talk.
        return None
    piece = _piece(match["piece"]) or (chess.PAWN if file and not rank else None)
    origins, promotion = _origins(file, rank), _piece(match["promotion"])
    if match.re is _SAID_CAPTURE:
        return Capture(piece, origins, _piece(match["victim"]), chess.BB_ALL, promotion)
    target = chess.parse_square(match["target"].lower())
    if not (piece or file):
        return Capture(None, origins, None, chess.BB_SQUARES[target], promotion)
    if piece == chess.PAWN and match["takes"]:  # A capture that is not there must not become a push.
        origins &= ~chess.BB_FILES[chess.square_file(target)]
    return PieceMove(piece, origins, target, promotion)


def _from_drop(words: str) -> Drop | VagueDrop | None:
    if vague := _DROP_WITHOUT_SQUARE.fullmatch(words) or _DROP_WITHOUT_VERB.fullmatch(words):
        target = chess.parse_square(vague["target"].lower()) if vague.re is _DROP_WITHOUT_VERB else None
        return VagueDrop(_piece(vague["piece"]) or chess.PAWN, target)
    match = next(filter(None, (drop.fullmatch(words) for drop in _DROPS)), None)
    return Drop(_piece(match["piece"]) or chess.PAWN, chess.parse_square(match["target"].lower())) if match else None


def _from_squares(words: str) -> PieceMove | None:
    match = _SQUARES.fullmatch(words)
    return _piece_move(match, None) if match else None


def _from_pawn(words: str) -> PieceMove | None:
    if not (match := _PAWN.fullmatch(words)):
        return None
    to_file = match["target"][0].lower()
    from_file = (match["file"] or to_file).lower()
    if match["file"] and abs(ord(from_file) - ord(to_file)) != 1:
        return None
    origins = chess.BB_FILES[chess.FILE_NAMES.index(from_file)]
    return PieceMove(chess.PAWN, origins, chess.parse_square(match["target"].lower()), _piece(match["promotion"]))


def _piece_move(match: re.Match[str], piece: chess.PieceType | None) -> PieceMove:
    origins = _origins(match["file"], match["rank"])
    return PieceMove(piece, origins, chess.parse_square(match["target"].lower()), _piece(match["promotion"]))


def _origins(file: str | None, rank: str | None) -> chess.Bitboard:
    on_file = chess.BB_FILES[chess.FILE_NAMES.index(file.lower())] if file else chess.BB_ALL
    return on_file & (chess.BB_RANKS[int(rank) - 1] if rank else chess.BB_ALL)


def _piece(word: str | None) -> chess.PieceType | None:
    """The type of piece that a letter or a name stands for. None for no word."""
    if not word:
        return None
    return (chess.PIECE_SYMBOLS if len(word) == 1 else chess.PIECE_NAMES).index(word.lower())
