"""Boards to and from FEN."""

from functools import lru_cache

import chess

from tablehall import Json, Refusal

_LONGEST = 120
_LAST_MOVE_NUMBER = 9999
_EXAMPLE = 'A FEN reads like "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1".'
_PIECES = [chess.Piece(kind, colour) for kind in chess.PIECE_TYPES for colour in chess.COLORS]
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


class FenWriter:
    """Follows a board from move to move, and rewrites only the parts of its FEN that a move can change.

    `Board.fen` walks all 64 squares, which costs more than checking and playing the move.
    """

    def __init__(self, board: chess.Board) -> None:
        self._board = board
        self._squares = ["1"] * 64
        for piece in _PIECES:
            letter = piece.symbol()
            for square in chess.scan_forward(board.pieces_mask(piece.piece_type, piece.color)):
                self._squares[square] = letter
        self._ranks = [_write_rank("".join(self._squares[first : first + 8])) for first in range(56, -1, -8)]
        self._occupied = board.occupied
        self._rights, self._castling = board.castling_rights, board.castling_xfen()

    def follow(self, move: chess.Move) -> None:
        """Takes in a move that the board has just played."""
        board = self._board
        start, end = move.from_square, move.to_square
        # In Chess960, castling can empty and fill the same squares as a move of the king alone.
        if board.occupied == (self._occupied ^ 1 << start) | 1 << end and not (move.promotion or board.chess960):
            self._squares[start], self._squares[end] = "1", self._squares[start]
        else:  # A castling rook, and a pawn taken en passant, stand on the rank that the move starts from.
            for square in (end, *range(start - start % 8, start - start % 8 + 8)):
                self._squares[square] = self._letter(square)
        self._occupied = board.occupied
        for rank in (start // 8, end // 8):
            self._ranks[7 - rank] = _write_rank("".join(self._squares[8 * rank : 8 * rank + 8]))
        # In Chess960 the letter for a right also depends on where the other rook stands.
        if board.castling_rights != self._rights or board.chess960:
            self._rights, self._castling = board.castling_rights, board.castling_xfen()

    def position(self) -> str:
        """The first four fields, which are equal exactly when positions are the same (FIDE 9.2)."""
        board, passed = self._board, self._board.ep_square
        en_passant = chess.SQUARE_NAMES[passed] if passed is not None and board.has_legal_en_passant() else "-"
        return f"{'/'.join(self._ranks)} {'w' if board.turn else 'b'} {self._castling} {en_passant}"

    def _letter(self, square: chess.Square) -> str:
        return piece.symbol() if (piece := self._board.piece_at(square)) else "1"


@lru_cache(8192)
def _write_rank(squares: str) -> str:
    """Adds up each run of empty squares."""
    for gap in range(8, 1, -1):
        squares = squares.replace("1" * gap, str(gap))
    return squares
