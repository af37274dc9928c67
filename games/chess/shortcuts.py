"""Fast checks that settle the common cases without generating moves, for a side that is not in check.

True is certain. False means only that python-chess must be asked.
"""

import chess

_SQUARES = {name: square for square, name in enumerate(chess.SQUARE_NAMES)}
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
