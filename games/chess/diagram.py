"""A position as a text diagram, for a chat client."""

from functools import lru_cache

import chess

from games.chess.letters import LETTERS
from tablehall import Text

# U+FE0E keeps phones from drawing the black pawn as a wide emoji.
FIGURINES = str.maketrans(chess.UNICODE_PIECE_SYMBOLS | {"p": "♟\ufe0e"})

_EMPTY = {str(count): " ·" * count for count in range(1, 9)} | {"~": ""}  # "~" marks a promoted piece.
_AS_LETTERS = str.maketrans(_EMPTY | {piece: f" {piece}" for piece in chess.UNICODE_PIECE_SYMBOLS})
_AS_FIGURINES = {character: squares.translate(FIGURINES) for character, squares in _AS_LETTERS.items()}
_NUMBERS = {step: "87654321"[::step] for step in (1, -1)}
_FILES = {step: f"`+ {' '.join(chess.FILE_NAMES[::step])}`" for step in (1, -1)}


def draw(fen: str, *, flipped: bool, letters: bool) -> str:
    """The board as rows of monospaced text, with Black at the bottom if `flipped`.

    Each row has its own backticks (XEP-0393), because clients disagree about fenced blocks.
    """
    step = -1 if flipped else 1
    ranks = fen.partition(" ")[0].partition("[")[0][::step].split("/")
    if letters:
        board = "\n".join(map(_row_of_letters, _NUMBERS[step], ranks))
        return Text.joined("\n", [Text.spelled(board, LETTERS, small_too=True), _FILES[step]])
    return "\n".join([*map(_row_of_figurines, _NUMBERS[step], ranks), _FILES[step]])


def _row_of_letters(number: str, rank: str) -> str:
    return f"`{number}{rank.translate(_AS_LETTERS)}`"


@lru_cache(4096)  # A move changes at most two ranks.
def _row_of_figurines(number: str, rank: str) -> str:
    return f"`{number}{rank.translate(_AS_FIGURINES)}`"
