"""Chess as numbers for a learner. Black sees the board with its ranks flipped, so one policy plays both sides."""

from array import array
from collections.abc import Iterator, Sequence

import chess

from games.chess.claims import CLAIM
from games.chess.fen import board_of
from tablehall import Encoding, Format, Json, Refusal

# The planes after the six of the seat's own pieces and the six of the opponent's.
_CASTLING, _EN_PASSANT, _BLACK, _TO_MOVE, _CLAIM, _QUIET, _PLANES = range(12, 19)
_MOST_QUIET_PLIES = 150  # FIDE 9.6.2
_FLIP = str.maketrans("12345678", "87654321")


def _every_move() -> Iterator[str]:
    """Each move that some piece could make for White. Castling is a king's move along its rank."""
    for start, origin in enumerate(chess.SQUARE_NAMES):
        for end, target in enumerate(chess.SQUARE_NAMES):
            files, ranks = abs(start % 8 - end % 8), abs(start // 8 - end // 8)
            if start != end and (files == ranks or files * ranks in (0, 2)):
                yield origin + target
            if (origin[1], target[1]) == ("7", "8") and files <= 1:
                yield from (origin + target + piece for piece in "qrbn")


_ACTIONS = (*_every_move(), CLAIM)
_NUMBERS = {action: number for number, action in enumerate(_ACTIONS)}


class ChessEncoding(Encoding):
    shape = (8, 8, _PLANES)
    actions = _ACTIONS

    def __init__(self, format: Format) -> None:
        _refuse_variants(format.options)
        if "level" in format.options:
            raise Refusal("illegal", "In an environment your code plays both sides, so leave the level out.")

    def observe(self, view: Json, seat: int | None) -> Sequence[float]:
        _refuse_variants(view)
        board = board_of(view)
        colour = board.turn if seat is None else seat == 0
        marks = [(at, piece.piece_type - 1 + 6 * (piece.color != colour)) for at, piece in board.piece_map().items()]
        marks += [(at, _CASTLING) for at in chess.SquareSet(board.castling_rights)]
        marks += [] if board.ep_square is None else [(board.ep_square, _EN_PASSANT)]
        everywhere = array("f", [0] * _PLANES)
        everywhere[_BLACK], everywhere[_TO_MOVE] = colour == chess.BLACK, colour == board.turn
        everywhere[_CLAIM] = view.get("claim", False)
        everywhere[_QUIET] = min(board.halfmove_clock / _MOST_QUIET_PLIES, 1)
        numbers = everywhere * 64
        for square, plane in marks:
            numbers[(square if colour else chess.square_mirror(square)) * _PLANES + plane] = 1
        return numbers

    def legal(self, view: Json) -> dict[int, str]:
        _refuse_variants(view)
        board = board_of(view)
        actions = [move.uci() for move in board.legal_moves] + ([CLAIM] if view.get("claim") else [])
        return {_NUMBERS[action if board.turn else action.translate(_FLIP)]: action for action in actions}

    def reward(self, score: float) -> float:
        return 2.0 * score - 1


def _refuse_variants(described: Json) -> None:
    if "variant" in described:
        why = f"There is no environment for {described['variant']}."
        raise Refusal("illegal", f'{why} Choose "chess", "chess 960" or "chess from FEN".')
