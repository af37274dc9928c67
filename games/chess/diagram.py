"""A position as a text diagram, for a chat client."""

import chess

_EMPTY = str.maketrans({str(count): "·" * count for count in range(1, 9)})
# U+FE0E keeps phones from drawing the black pawn as a wide emoji.
_PIECES = str.maketrans(chess.UNICODE_PIECE_SYMBOLS | {"p": "♟\ufe0e"})


def draw(fen: str, *, flipped: bool, letters: bool) -> str:
    """The board as rows of monospaced text, with Black at the bottom if `flipped`.

    Each row has its own backticks (XEP-0393), because clients disagree about fenced blocks.
    """
    step = -1 if flipped else 1
    ranks = fen.partition(" ")[0].translate(_EMPTY).split("/")
    rows = [f"{number} {' '.join(rank[::step])}" for number, rank in zip("87654321", ranks, strict=True)][::step]
    if not letters:
        rows = [row.translate(_PIECES) for row in rows]
    return "\n".join(f"`{row}`" for row in [*rows, f"+ {' '.join(chess.FILE_NAMES[::step])}"])
