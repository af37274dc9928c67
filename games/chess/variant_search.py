"""A small alpha-beta search that plays the variants, none of which Stockfish knows."""

from contextlib import suppress
from math import inf
from random import Random
from typing import NamedTuple

import chess

from games.chess.variant_mistakes import must_capture
from games.chess.variant_scores import VALUES, score

_WIN = 1000.0
_MOST_CAPTURES = 4
"""How many plies of captures are followed beyond the search's depth."""
_POSITIONS_A_SECOND = 10_000


class Strength(NamedTuple):
    plies: int
    seconds: float
    """About how long it may think. That is counted in positions, so that a seeded game can be repeated."""
    noise: float
    """The most by which a move's score is misjudged, in pawns."""


class _OutOfTime(Exception):
    pass


def best_move(board: chess.Board, strength: Strength, random: Random) -> chess.Move:
    """Searches one ply deeper at a time, the best moves first, until the depth or the time is used up."""
    if len(moves := list(board.legal_moves)) == 1:
        return moves[0]
    errors = {move: random.uniform(0, strength.noise) for move in moves}
    moves.sort(key=lambda move: _at_a_glance(board, move) + errors[move], reverse=True)
    search = _Search(board.copy(stack=False), round(strength.seconds * _POSITIONS_A_SECOND))
    with suppress(_OutOfTime):
        for depth in range(strength.plies):
            best = -inf
            for move in list(moves):
                if (value := search.after(move, depth, best - errors[move], inf) + errors[move]) > best + 1e-9:
                    best = value
                    moves.remove(move)
                    moves.insert(0, move)
            if best > _WIN / 2:
                break
    return moves[0]


def _at_a_glance(board: chess.Board, move: chess.Move) -> float:
    board.push(move)
    ended = _ended(board)
    value = -(score(board) if ended is None else ended)
    board.pop()
    return value


def _ended(board: chess.Board) -> float | None:
    """The value of a game that is over, for the side to move, if it is."""
    if not board.is_variant_end() and any(board.generate_legal_moves()):
        return None
    win = _WIN - len(board.move_stack)  # The sooner the better.
    if board.is_variant_win():
        return win
    return -win if board.is_variant_loss() or board.is_check() else 0


class _Search:
    def __init__(self, board: chess.Board, positions: int) -> None:
        self._board = board
        self._positions_left = positions

    def after(self, move: chess.Move, depth: int, alpha: float, beta: float) -> float:
        """A move's value for its player. It is exact only between `alpha` and `beta`."""
        if self._positions_left <= 0:
            raise _OutOfTime
        self._positions_left -= 1
        self._board.push(move)
        value = -self._value(depth, -beta, -alpha)
        self._board.pop()
        return value

    def _value(self, depth: int, alpha: float, beta: float) -> float:
        board = self._board
        if (ended := _ended(board)) is not None:
            return ended
        if depth <= -_MOST_CAPTURES:
            return score(board)
        best = -inf
        if depth > 0 or board.is_check() or must_capture(board):
            moves = list(board.legal_moves)
        else:  # The player may leave things as they are, or capture.
            if (best := score(board)) >= beta:
                return best
            moves = list(board.generate_legal_captures())
        for move in sorted(moves, key=self._promise, reverse=True):
            if (best := max(best, self.after(move, depth - 1, max(alpha, best), beta))) >= beta:
                break
        return best

    def _promise(self, move: chess.Move) -> float:
        """Orders moves for the search: the greatest victim first, by the least attacker."""
        victim, attacker = self._board.piece_type_at(move.to_square), self._board.piece_type_at(move.from_square)
        return 10 * VALUES[victim] - VALUES[attacker or chess.PAWN] if victim else 0
