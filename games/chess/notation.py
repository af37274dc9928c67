"""Parses a player's words as a move in SAN, UCI or spoken English, without looking at the board."""

import re
from dataclasses import dataclass, replace

import chess

from tablehall import Text

ADVICE = Text("Type a move, such as e4, Nf3 or g1f3.")

_LONGEST = 80
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2, strict=True))
    | {"×": "x", "…": "...", "\ufe0e": "", "\ufe0f": ""}
)
_NUMBER = r"(?:\d+ ?\.+ ?(?:\.+ ?)?|\.+ ?)?"
_MARKS = r"(?: ?e\.?p\b)?[ +#!?.,]*"
_TARGET = r"(?P<target>[a-h][1-8])(?:[=/(]?(?P<promotion>[qrbn])\)?)?"
_CASTLING, _SQUARES, _PAWN, _PIECE = (
    re.compile(f"{_NUMBER}{move}{_MARKS}", re.IGNORECASE | re.ASCII)
    for move in (
        r"[o0]-[o0](?P<long>-[o0])?",  # Without its dashes, "ooo" is talk.
        rf"(?P<file>[a-h])(?P<rank>[1-8]) ?[-x:]? ?{_TARGET}",
        rf"p?(?:(?P<file>[a-h])[x:]?)?{_TARGET}",
        rf"(?P<piece>[kqrbnp])(?P<file>[a-h])?(?P<rank>[1-8])?[-x:]?{_TARGET}",
    )
)
_NAME = "(?:pawn|knight|bishop|rook|queen|king)"
_SAID_CASTLING, _SAID = (
    re.compile(rf"{move}(?:,? (?:check|checkmate|mate))?[ !.]*", re.IGNORECASE | re.ASCII)
    for move in (
        r"castles? (?:king ?side|short|(?P<long>queen ?side|long))",
        rf"(?P<piece>{_NAME})(?: (?:on |from )?(?P<file>[a-h])(?P<rank>[1-8]))?"
        rf"(?: to| (?P<takes>takes)(?: {_NAME})?(?: on)?)? (?P<target>[a-h][1-8])(?: en passant)?"
        r"(?:,? (?:promot(?:e|es|ing) to )?(?P<promotion>queen|rook|bishop|knight))?",
    )
)


@dataclass(frozen=True, slots=True)
class Castling:
    kingside: bool


@dataclass(frozen=True, slots=True)
class PieceMove:
    """A move as words describe it: a piece goes from one of the squares in `origins` to `target`."""

    piece: chess.PieceType | None
    """None when the words name two squares, and so mean whatever stands on the first."""
    origins: chess.Bitboard
    target: chess.Square
    promotion: chess.PieceType | None


def readings(words: str, *, trust_capitals: bool = False) -> list[Castling | PieceMove]:
    """Every way to read the words as a move, and none if they are not one.

    There are two where a b can be a file or a bishop, as in bc4. With `trust_capitals`, the letter's case decides.
    """
    if len(words) > _LONGEST:
        return []
    trust_capitals = trust_capitals or "♗" in words or "♝" in words
    words = " ".join(words.translate(_PLAIN).split())
    if castling := _CASTLING.fullmatch(words) or _SAID_CASTLING.fullmatch(words):
        return [Castling(kingside=not castling["long"])]
    if said := _SAID.fullmatch(words):
        return [_from_speech(said)]
    by_file, by_piece = _from_squares(words) or _from_pawn(words), _PIECE.fullmatch(words)
    if by_piece is None:
        return [by_file] if by_file else []
    letter = by_piece["piece"]
    named = _piece_move(by_piece, _piece(letter))
    if by_file is None:
        return [named]
    if letter in "pP" or (letter == "b" and (trust_capitals or by_file.piece is None)):
        return [by_file]
    if letter == "B" and trust_capitals and by_file.piece:
        return [named]
    return [by_file, named]


def _from_speech(match: re.Match[str]) -> PieceMove:
    """A move as it is dictated, or as a screen reader has said one: "knight takes pawn on e5"."""
    piece_move = _piece_move(match, _piece(match["piece"]))
    if piece_move.piece == chess.PAWN and match["takes"]:  # A capture that is not there must not become a push.
        return replace(piece_move, origins=piece_move.origins & ~chess.BB_FILES[chess.square_file(piece_move.target)])
    return piece_move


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
    origins = chess.BB_ALL
    if match["file"]:
        origins &= chess.BB_FILES[chess.FILE_NAMES.index(match["file"].lower())]
    if match["rank"]:
        origins &= chess.BB_RANKS[int(match["rank"]) - 1]
    return PieceMove(piece, origins, chess.parse_square(match["target"].lower()), _piece(match["promotion"]))


def _piece(word: str | None) -> chess.PieceType | None:
    """The type of piece that a letter or a name stands for. None for no word."""
    if not word:
        return None
    return (chess.PIECE_SYMBOLS if len(word) == 1 else chess.PIECE_NAMES).index(word.lower())
