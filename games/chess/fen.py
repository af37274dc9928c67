"""Boards from FEN."""

import chess

from tablehall import Json, Refusal

_LONGEST = 120
_LAST_MOVE_NUMBER = 9999
_EXAMPLE = 'A FEN reads like "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1".'
_FAULTS = {
    chess.Status.EMPTY_BOARD: "the board is empty",
    chess.Status.MISSING_KING: "a king is missing",
    chess.Status.TOO_MANY_KINGS: "a side has more than one king",
    chess.Status.PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.Status.TOO_MUCH_MATERIAL: "a side has more pieces than promotions could give it",
    chess.Status.OPPOSITE_CHECK: "the side that has just moved is in check",
    chess.Status.IMPOSSIBLE_CHECK: "no move could have given that check",
    chess.Status.INVALID_EP_SQUARE: "no pawn has just passed the en passant square",
    chess.Status.INVALID_CASTLING_RIGHTS: "a castling right lacks its king or rook on the home square",
}


def board_of(described: Json) -> chess.Board:
    """The board of a setup or a view."""
    return chess.Board(described["fen"], chess960=described.get("chess960", False))


def legal_board(fen: str, *, chess960: bool) -> chess.Board:
    """The board of a FEN that a person gave, or a `Refusal` that says what is wrong with it."""
    if not fen or len(fen) > _LONGEST:
        raise Refusal("malformed", f"The FEN is {'too long' if fen else 'missing'}. {_EXAMPLE}")
    try:
        board = chess.Board(fen, chess960=chess960)
    except ValueError as error:
        why = str(error).partition(":")[0].removesuffix(" in fen").removesuffix(" of fen")
        raise Refusal("malformed", f"The FEN cannot be read: {why}. {_EXAMPLE}") from error
    if board.promoted:
        raise Refusal("malformed", f'The FEN cannot be read: "~" has no meaning in chess. {_EXAMPLE}')
    if board.fullmove_number > _LAST_MOVE_NUMBER:
        raise Refusal("malformed", f"The FEN's move number is over {_LAST_MOVE_NUMBER}. {_EXAMPLE}")
    if status := board.status():
        why = next(text for fault, text in _FAULTS.items() if status & fault)
        fits_960 = not chess960 and chess.Board(fen, chess960=True).is_valid()
        advice = 'Mend the FEN, or add "960" to castle as in Chess960.' if fits_960 else "Mend the FEN and try again."
        raise Refusal("illegal", f"The FEN is not a legal position: {why}. {advice}")
    return board
