"""Judges a variant's position without looking ahead. All scores are in pawns."""

from collections.abc import Callable

import chess
from chess import BB_KING_ATTACKS, popcount
from chess.variant import CrazyhouseBoard, ThreeCheckBoard

from games.chess.variants import VARIANTS

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}

_MIDDLE = (chess.BB_RANK_3 | chess.BB_RANK_4 | chess.BB_RANK_5 | chess.BB_RANK_6) & sum(chess.BB_FILES[2:6])
_STEPS_TO_HILL = [min(chess.square_distance(one, top) for top in chess.SquareSet(chess.BB_CENTER)) for one in range(64)]
_FOR_STEPS_TO_HILL = (0, 2.5, 0.8, 0)
_FOR_CHECKS_TO_GIVE = (0, 7, 2.5, 0)


def score(board: chess.Board) -> float:
    """How much better the side to move stands."""
    standing = _STANDINGS[type(board)]
    return standing(board, board.turn) - standing(board, not board.turn)


def _material(board: chess.Board, colour: chess.Color) -> float:
    return sum(value * popcount(board.pieces_mask(kind, colour)) for kind, value in VALUES.items())


def _ordinary(board: chess.Board, colour: chess.Color) -> float:
    """Material, development, and pawns on their way to promotion."""
    own = board.occupied_co[colour]
    ranks = chess.BB_RANKS if colour else chess.BB_RANKS[::-1]
    pawns, at_home = own & board.pawns, own & (board.knights | board.bishops) & ranks[0]
    advance = sum(bonus * popcount(pawns & rank) for bonus, rank in zip((0.1, 0.3, 0.8), ranks[4:7], strict=True))
    return _material(board, colour) + advance + 0.12 * popcount(own & ~board.kings & _MIDDLE) - 0.15 * popcount(at_home)


def _siege(board: chess.Board, colour: chess.Color) -> int:
    """How many squares around the other king this side attacks."""
    king = board.king(not colour)
    around = () if king is None else chess.scan_forward(BB_KING_ATTACKS[king])
    return sum(board.is_attacked_by(colour, square) for square in around)


def _attacking(board: chess.Board, colour: chess.Color) -> float:
    return _ordinary(board, colour) + 0.2 * _siege(board, colour)


def _crazyhouse(board: chess.Board, colour: chess.Color) -> float:
    assert isinstance(board, CrazyhouseBoard)
    in_pocket = sum((value + 0.2) * board.pockets[colour].count(kind) for kind, value in VALUES.items())
    return _attacking(board, colour) + in_pocket


def _antichess(board: chess.Board, colour: chess.Color) -> float:
    return -popcount(board.occupied_co[colour])


def _king_of_the_hill(board: chess.Board, colour: chess.Color) -> float:
    return _ordinary(board, colour) + _FOR_STEPS_TO_HILL[_STEPS_TO_HILL[board.king(colour) or 0]]


def _racing_kings(board: chess.Board, colour: chess.Color) -> float:
    rank = chess.square_rank(board.king(colour) or 0)
    return 0.5 * _material(board, colour) + rank * (1 + rank / 4)


def _three_check(board: chess.Board, colour: chess.Color) -> float:
    assert isinstance(board, ThreeCheckBoard)
    return _attacking(board, colour) + _FOR_CHECKS_TO_GIVE[board.remaining_checks[colour]]


_STANDINGS: dict[type[chess.Board], Callable[[chess.Board, chess.Color], float]] = {
    VARIANTS["crazyhouse"].board: _crazyhouse,
    VARIANTS["antichess"].board: _antichess,
    VARIANTS["atomic"].board: _attacking,
    VARIANTS["horde"].board: _attacking,
    VARIANTS["king-of-the-hill"].board: _king_of_the_hill,
    VARIANTS["racing-kings"].board: _racing_kings,
    VARIANTS["three-check"].board: _three_check,
}
