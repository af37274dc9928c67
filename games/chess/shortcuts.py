"""Fast answers for the common cases of standard chess, without generating moves.

The two checks are for a side that is not in check. False or None means only that python-chess must be asked.
"""

import chess

_SQUARES = {name: square for square, name in enumerate(chess.SQUARE_NAMES)}
_LETTERS = {piece: chess.piece_symbol(piece).upper() for piece in chess.PIECE_TYPES}
# For each square of the king, the squares on which a pin could keep a pawn from stepping forward.
_PINNABLE = [chess.BB_RANK_ATTACKS[king][0] | chess.BB_DIAG_ATTACKS[king][0] for king in chess.SQUARES]


def is_plain_move(board: chess.Board, words: str) -> bool:
    """Whether the words are the UCI of a legal move that is no castling, promotion or en passant, and has no pin."""
    start, end = _SQUARES.get(words[:2]), _SQUARES.get(words[2:])
    if start is None or end is None:
        return False
    own, theirs = board.occupied_co[board.turn], board.occupied_co[not board.turn]
    origin, target = chess.BB_SQUARES[start], chess.BB_SQUARES[end]
    if not own & origin or own & target:
        return False
    if board.kings & origin:
        return bool(chess.BB_KING_ATTACKS[start] & target) and not board.attackers_mask(not board.turn, end)
    king = (board.kings & own).bit_length() - 1
    if chess.BB_RAYS[king][start] & theirs & (board.bishops | board.rooks | board.queens):
        return False
    if not board.pawns & origin:
        return bool(board.attacks_mask(start) & target)
    if target & chess.BB_BACKRANKS:
        return False
    if theirs & target:
        return bool(chess.BB_PAWN_ATTACKS[board.turn][start] & target)
    step, home = (8, chess.BB_RANK_2) if board.turn else (-8, chess.BB_RANK_7)
    if end == start + 2 * step and origin & home:
        return not board.occupied & chess.BB_SQUARES[start + step]
    return end == start + step


def has_pawn_step(board: chess.Board) -> bool:
    """Whether some pawn that cannot be pinned has a free square in front of it, which rules out stalemate."""
    own = board.occupied_co[board.turn]
    pawns = own & board.pawns & ~_PINNABLE[(own & board.kings).bit_length() - 1]
    return bool((pawns << 8 if board.turn else pawns >> 8) & ~board.occupied)


def names_two_squares(words: str) -> bool:
    return words[:2] in _SQUARES and words[2:] in _SQUARES


def san_of_last(after: chess.Board, move: chess.Move, *, check: bool) -> str | None:
    """The SAN of the move that has just been played. None in Chess960, or if that would depend on a pin."""
    start, end, piece = move.from_square, move.to_square, after.piece_type_at(move.to_square)
    if piece is None or after.chess960:
        return None
    origin, target = chess.SQUARE_NAMES[start], chess.SQUARE_NAMES[end]
    if piece == chess.PAWN or move.promotion:
        san = target if origin[0] == target[0] else f"{origin[0]}x{target}"
        san += f"={_LETTERS[piece]}" if move.promotion else ""
    elif piece == chess.KING and abs(start - end) == 2:
        san = "O-O" if end > start else "O-O-O"
    elif (which := _which_one(after, piece, start, end)) is None:
        return None
    else:  # Of a piece's moves, only a capture resets the count for the fifty-move rule.
        san = f"{_LETTERS[piece]}{which}{'' if after.halfmove_clock else 'x'}{target}"
    return f"{san}{'#' if after.is_checkmate() else '+'}" if check else san


def _which_one(after: chess.Board, piece: chess.PieceType, start: chess.Square, end: chess.Square) -> str | None:
    """As much of a piece's origin as tells it from others that could have made its move. None if one may be pinned."""
    own = after.occupied_co[not after.turn]
    if not (others := after.attacks_mask(end) & after.pieces_mask(piece, not after.turn)):
        return ""
    rivals = [square for square in chess.scan_forward(others) if not chess.between(square, end) & 1 << start]
    king = (after.kings & own).bit_length() - 1
    enemies = (after.occupied & ~own & (after.bishops | after.rooks | after.queens)) | 1 << end  # Or the one taken.
    if any(chess.BB_RAYS[king][square] & enemies for square in rivals):
        return None
    origin = chess.SQUARE_NAMES[start]
    file, rank = origin[0], origin[1]
    names = "".join(chess.SQUARE_NAMES[square] for square in rivals)
    return "" if not rivals else file if file not in names else rank if rank not in names else origin
