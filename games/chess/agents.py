"""The built-in opponent, for beginners."""

import chess

from games.chess.fen import board_of
from games.chess.variant_search import Strength, best_move
from tablehall import Agent, Json

# All scores are in pawns.
_VALUES = {None: 0, chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}
_MATE = 1000
_NOISE = 0.25
_ENDGAME_MATERIAL = 13
_IN_VARIANTS = Strength(plies=1, seconds=0.1, noise=0.5)


class Beginner(Agent):
    """Mates in one, takes undefended pieces, moves attacked ones away, and develops.

    It looks no further than the next capture, so a fork, a pin or a threat of mate beats it.
    """

    def act(self, view: Json) -> str:
        board = board_of(view)
        if "variant" in view:
            return best_move(board, _IN_VARIANTS, self.random).uci()
        return max(board.legal_moves, key=lambda move: _score(board, move) + self.random.uniform(0, _NOISE)).uci()


def _score(board: chess.Board, move: chess.Move) -> float:
    """A move's value: the lead in material after it, less the best capture in reply, plus a positional bonus."""
    after = board.copy(stack=False)
    after.push(move)
    replies = list(after.legal_moves)
    if not replies and after.is_check():
        return _MATE
    if not replies or after.is_insufficient_material():
        return 0
    lead = _material(after, board.turn) - _material(after, after.turn)
    threat = max(_gain(after, reply) for reply in replies)
    endgame = _material(after, after.turn) <= _ENDGAME_MATERIAL
    return lead - threat + (_pressure(board, move, len(replies)) if endgame else _development(board, move))


def _material(board: chess.Board, colour: chess.Color) -> int:
    return sum(_VALUES[piece] * chess.popcount(board.pieces_mask(piece, colour)) for piece in chess.PIECE_TYPES)


def _gain(board: chess.Board, move: chess.Move) -> int:
    """The material that a move wins at once, assuming that the piece is recaptured if it can be."""
    taken = _VALUES[board.piece_type_at(move.to_square)] if board.is_capture(move) else 0
    won = taken + _VALUES[move.promotion]
    if won and board.is_attacked_by(not board.turn, move.to_square):
        won -= _VALUES[move.promotion or board.piece_type_at(move.from_square)]
    return max(won, 0)


def _development(board: chess.Board, move: chess.Move) -> float:
    """A bonus before the endgame for castling and for moving towards the centre."""
    if board.is_castling(move):
        return 0.6
    piece = board.piece_type_at(move.from_square)
    inwards = _from_centre(move.from_square) - _from_centre(move.to_square)
    if piece == chess.KING:
        return -0.4
    if piece == chess.PAWN:
        return 0.15 * inwards
    if piece in (chess.KNIGHT, chess.BISHOP):
        at_home = chess.BB_SQUARES[move.from_square] & chess.BB_BACKRANKS
        return 0.08 * inwards + (0.15 if at_home else 0)
    return -0.2 if board.fullmove_number < 10 else 0.03 * inwards


def _pressure(board: chess.Board, move: chess.Move, replies: int) -> float:
    """A bonus in an endgame for pushing pawns, bringing up the king, and leaving the opponent few moves."""
    score = -0.06 * min(replies, 8)
    piece, enemy = board.piece_type_at(move.from_square), board.king(not board.turn)
    if piece == chess.PAWN:
        score += 0.3
    elif piece == chess.KING and enemy is not None:
        score += 0.2 * (chess.square_distance(move.from_square, enemy) - chess.square_distance(move.to_square, enemy))
    return score


def _from_centre(square: chess.Square) -> float:
    return max(abs(chess.square_file(square) - 3.5), abs(chess.square_rank(square) - 3.5))
