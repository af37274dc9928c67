"""What a variant keeps beside the board, for views and for readers: crazyhouse's pockets, and three-check's counts."""

import chess
from chess.variant import CrazyhouseBoard, ThreeCheckBoard

from games.chess import letters
from games.chess.diagram import FIGURINES
from games.chess.speech import PIECE_NAMES
from tablehall import Json, Style, Text

CHECKS_TO_WIN = 3


def view_keys(board: chess.Board) -> Json:
    """`pockets` or `checks`, each with White's first. Nothing for a variant that has neither."""
    if isinstance(board, CrazyhouseBoard):
        return {"pockets": [str(board.pockets[colour]).upper() for colour in chess.COLORS]}
    if isinstance(board, ThreeCheckBoard):
        return {"checks": [CHECKS_TO_WIN - board.remaining_checks[colour] for colour in chess.COLORS]}
    return {}


def lines(view: Json, style: Style) -> list[Text]:
    """The lines that go under the board."""
    if "pockets" in view:
        white, black = view["pockets"]
        return [
            Text("White's pocket: {pieces}", pieces=_pocket(white, style)),
            Text("Black's pocket: {pieces}", pieces=_pocket(black.lower(), style)),
        ]
    if "checks" in view:
        white, black = view["checks"]
        return [Text("Checks given: White {white} of 3, Black {black} of 3.", white=white, black=black)]
    return []


def _pocket(symbols: str, style: Style) -> str:
    if not symbols:
        return Text.in_context("pocket", "empty")
    if style == "words":
        counts = {PIECE_NAMES[chess.Piece.from_symbol(one).piece_type]: symbols.count(one) for one in symbols}
        return Text.joined(", ", (Text.joined(" × ", [name, str(n) if n > 1 else None]) for name, n in counts.items()))
    spaced = " ".join(symbols)
    return Text.spelled(spaced, letters.LETTERS, small_too=True) if style == "letters" else spaced.translate(FIGURINES)
