"""Tells a player which rule of their variant forbids a move."""

from collections.abc import Iterable

import chess
from chess.variant import AntichessBoard, AtomicBoard, CrazyhouseBoard, RacingKingsBoard

from games.chess.speech import PIECE_NAMES
from tablehall import Text


def must_capture(board: chess.Board) -> bool:
    return isinstance(board, AntichessBoard) and any(board.generate_legal_captures())


def why_forbidden(board: chess.Board, tried: Iterable[chess.Move]) -> Text | None:
    """The variant's own rule against one of these moves, which the pieces could make. None if it has none."""
    for move in tried:
        if must_capture(board) and not board.is_capture(move):
            return Text("In antichess you must capture when you can.")
        if isinstance(board, AtomicBoard) and board.is_capture(move):
            blast = chess.BB_KING_ATTACKS[move.to_square]
            if blast & board.kings & board.occupied_co[board.turn]:
                return Text("That capture would explode your own king.")
        if isinstance(board, RacingKingsBoard) and not board.is_into_check(move) and board.gives_check(move):
            return Text("In racing kings no move may give check.")
    return None


def why_no_castling(board: chess.Board) -> Text | None:
    if isinstance(board, AntichessBoard | RacingKingsBoard) or board.king(board.turn) is None:
        return Text("You cannot castle in this variant.")
    return None


def why_no_drop(board: chess.Board, meant: list[chess.Move]) -> Text:
    """Says why none of these drops, which are all on one square, is legal."""
    if not isinstance(board, CrazyhouseBoard):
        return Text("Pieces are dropped only in crazyhouse.")
    held = [move for move in meant if move.drop and board.pockets[board.turn].count(move.drop)]
    if not held:
        # Translators: {piece} has no article.
        return Text("That piece is not in your pocket: {piece}.", piece=PIECE_NAMES[meant[-1].drop or chess.PAWN])
    if board.piece_at(held[0].to_square):
        return Text("A piece can be dropped only on an empty square.")
    if not any(map(board.is_pseudo_legal, held)):
        return Text("A pawn cannot be dropped on the first or last rank.")
    return Text("That leaves your king in check.")
