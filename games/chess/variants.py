"""The variants of chess: for each, python-chess's board, its names, and its rules in words."""

import re
from dataclasses import dataclass

import chess
import chess.variant

from games.chess import reasons
from tablehall import Text


@dataclass(frozen=True, slots=True)
class Variant:
    word: str
    """The option that asks for it, and its name in views, setups and ratings."""
    title: Text
    board: type[chess.Board]
    other_names: tuple[str, ...]
    """What people and PGN files also call it, in lower case with no spaces or hyphens."""
    win: Text
    """The reason of an outcome when its own rule decides the game."""
    rules: Text


_ALL = (
    Variant(
        "crazyhouse",
        Text.in_context("chess variant", "crazyhouse"),
        chess.variant.CrazyhouseBoard,
        ("zh",),
        reasons.CHECKMATE,
        # Translators: Write the drops with your language's letter, and in the words that can be typed in it.
        Text(
            "A piece that you capture goes into your pocket, and a promoted one as a pawn. In place of a move you may "
            "drop one on an empty square: N@f3, @e4 for a pawn, or drop knight on f3. No pawn is dropped on the first "
            "or last rank."
        ),
    ),
    Variant(
        "antichess",
        Text.in_context("chess variant", "antichess"),
        chess.variant.AntichessBoard,
        ("anti", "losingchess"),
        reasons.NO_PIECES_LEFT,
        Text(
            "You win by losing all your pieces, or by having no move. You must capture when you can. The king is an "
            "ordinary piece: there is no check or castling, and a pawn may become a king."
        ),
    ),
    Variant(
        "atomic",
        Text.in_context("chess variant", "atomic"),
        chess.variant.AtomicBoard,
        ("atom",),
        reasons.EXPLOSION,
        Text(
            "A capture explodes both pieces, and all but pawns on the squares around. You win by exploding the other "
            "king, or by checkmate, and may never explode your own. Kings that touch cannot be in check."
        ),
    ),
    Variant(
        "horde",
        Text.in_context("chess variant", "horde"),
        chess.variant.HordeBoard,
        (),
        reasons.HORDE_CAPTURED,
        Text(
            "White has 36 pawns and no king, and wins by checkmate. Black wins by capturing all that White has. "
            "A pawn on the first rank may also step two squares."
        ),
    ),
    Variant(
        "king-of-the-hill",
        Text.in_context("chess variant", "king of the hill"),
        chess.variant.KingOfTheHillBoard,
        ("koth", "kingthehill"),  # The hall drops "of" from spoken terms.
        reasons.KING_IN_THE_CENTRE,
        Text("You win by bringing your king to d4, e4, d5 or e5, or by checkmate."),
    ),
    Variant(
        "racing-kings",
        Text.in_context("chess variant", "racing kings"),
        chess.variant.RacingKingsBoard,
        ("racingking", "racing"),
        reasons.RACE_WON,
        Text(
            "The first king to reach the eighth rank wins. No move may give check. If Black's king arrives straight "
            "after White's, the game is drawn."
        ),
    ),
    Variant(
        "three-check",
        Text.in_context("chess variant", "three-check"),
        chess.variant.ThreeCheckBoard,
        ("3check", "threechecks", "3checks"),
        reasons.THREE_CHECKS,
        Text("You win by giving check for the third time, or by checkmate."),
    ),
)
VARIANTS = {variant.word: variant for variant in _ALL}

_BY_BOARD = {variant.board: variant for variant in _ALL}
_BY_NAME = {name: variant for variant in _ALL for name in (variant.word.replace("-", ""), *variant.other_names)}


def named(name: str) -> Variant | None:
    """The variant that a person or a PGN tag names, in any case and spacing: "King of the Hill", "atomic chess"."""
    plain = re.sub(r"[\s_‐‑–-]", "", name.lower())
    return _BY_NAME.get(plain) or _BY_NAME.get(plain.removesuffix("chess"))


def asked_for(name: str) -> Variant | None:
    """As `named`, and also antichess by two looser names. In a PGN tag those stand for rules that differ from ours."""
    return named("antichess" if re.fullmatch(r"(?i)(?:give-?away|suicide)(?:-?chess)?", name) else name)


def variant_of(board: chess.Board) -> Variant | None:
    """The variant that is played on a board. None for standard chess and Chess960."""
    return _BY_BOARD.get(type(board))
