"""A position as a text diagram, for a chat client."""

import chess

from games.chess.letters import LETTERS
from tablehall import Text

_EMPTY = str.maketrans({str(count): "·" * count for count in range(1, 9)} | {"~": ""})  # "~" marks a promoted piece.
# U+FE0E keeps phones from drawing the black pawn as a wide emoji.
FIGURINES = str.maketrans(chess.UNICODE_PIECE_SYMBOLS | {"p": "♟\ufe0e"})


def draw(fen: str, *, flipped: bool, letters: bool) -> str:
    """The board as rows of monospaced text, with Black at the bottom if `flipped`.

    Each row has its own backticks (XEP-0393), because clients disagree about fenced blocks.
    """
    step = -1 if flipped else 1
    ranks = fen.partition(" ")[0].partition("[")[0].translate(_EMPTY).split("/")
    rows = [f"{number} {' '.join(rank[::step])}" for number, rank in zip("87654321", ranks, strict=True)][::step]
    board, files = "\n".join(f"`{row}`" for row in rows), f"`+ {' '.join(chess.FILE_NAMES[::step])}`"
    if letters:
        return Text.joined("\n", [Text.spelled(board, LETTERS, small_too=True), files])
    return f"{board.translate(FIGURINES)}\n{files}"
