"""Quick proofs, for a side that is not in check, of what holds in most positions. False means only "look properly"."""

import chess

_SQUARES = {name: square for square, name in enumerate(chess.SQUARE_NAMES)}
# By the king's square, where a pin could keep a pawn from stepping forward.
_PINNABLE = [chess.BB_RANK_ATTACKS[king][0] | chess.BB_DIAG_ATTACKS[king][0] for king in chess.SQUARES]


def is_plain_move(board: chess.Board, words: str) -> bool:
    """Whether the words are the UCI of a legal move, by a piece other than the king that nothing can be pinning."""
    start, end = _SQUARES.get(words[:2]), _SQUARES.get(words[2:])
    king = chess.msb(board.kings & board.occupied_co[board.turn])
    if start is None or end is None or start == king or end == board.ep_square:
        return False
    pinners = (board.bishops | board.rooks | board.queens) & board.occupied_co[not board.turn]
    return not chess.BB_RAYS[king][start] & pinners and board.is_pseudo_legal(chess.Move(start, end))


def has_pawn_step(board: chess.Board) -> bool:
    """Whether a pawn that nothing can be pinning has a free square before it."""
    own = board.occupied_co[board.turn]
    pawns = own & board.pawns & ~_PINNABLE[chess.msb(own & board.kings)]
    return bool((pawns << 8 if board.turn else pawns >> 8) & ~board.occupied)
