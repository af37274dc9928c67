"""A game of a variant in play. python-chess's board makes every move, since our fast paths know only standard chess."""

from collections.abc import Sequence

import chess
from chess.variant import AtomicBoard, CrazyhouseBoard, RacingKingsBoard, ThreeCheckBoard

from games.chess import claims, reasons, tallies
from games.chess.position import DRAW, LOSS_FOR_SEAT, ChessPosition
from games.chess.variants import Variant, variant_of
from tablehall import Json, Outcome, Style, Text


def position_on(board: chess.Board, level: int | None = None) -> ChessPosition:
    """A game that starts from this board, by the rules of the board's own kind."""
    variant = variant_of(board)
    return VariantPosition(variant, board, level) if variant else ChessPosition(board, level)


class PlainMover:
    """Does the work of `Mover` by python-chess's own methods."""

    def __init__(self, board: chess.Board) -> None:
        self._board = board

    def play(self, move: chess.Move) -> None:
        self._board.push(move)
        self._board.clear_stack()

    def position(self) -> str:
        return self._board.epd()


class VariantPosition(ChessPosition):
    _mover_of = PlainMover

    def __init__(self, variant: Variant, board: chess.Board, level: int | None = None) -> None:
        self._variant = variant
        super().__init__(board, level)

    def read(self, seat: int, words: str, *, typed: bool = False) -> str:
        return self._read_words(words, typed)

    def resignation(self, seat: int) -> Outcome | None:
        return Outcome(DRAW, reasons.RESIGNATION_BUT_NO_WIN) if self._cannot_lose(seat) else None

    def view(self, seat: int | None) -> Json:
        return super().view(seat) | {"variant": self._variant.word} | tallies.view_keys(self._board)

    def news(self, names: Sequence[str], style: Style = "pieces") -> list[str]:
        news = super().news(names, style)
        if self._flagged is not None or self._claimant is not None:
            return news
        remark = self._variant.rules if self._last is None else self._consequence()
        return [*news, remark] if remark else news

    def _consequence(self) -> Text | None:
        """What the last move has brought about that its notation does not tell."""
        board = self._board
        if isinstance(board, AtomicBoard):
            before, move = AtomicBoard(self._before), chess.Move.from_uci(self._last or "")
            if before.is_capture(move):
                cleared = chess.SquareSet(before.occupied & ~board.occupied) - chess.BB_SQUARES[move.from_square]
                squares = Text.listed(sorted(map(chess.square_name, cleared)))
                return Text("The explosion clears {squares}.", squares=squares)
        if isinstance(board, RacingKingsBoard) and board.kings & chess.BB_RANK_8 and not self.outcome:
            return Text("Black must reach the eighth rank now to draw.")
        if isinstance(board, ThreeCheckBoard) and self._check:
            given = tallies.CHECKS_TO_WIN - board.remaining_checks[not board.turn]
            return Text("That is check number {count} of 3.", count=given)
        return None

    def _quiet_plies(self, board: chess.Board) -> int | None:
        """Crazyhouse has no fifty-move rule, since nothing in it is lost for good."""
        return None if isinstance(board, CrazyhouseBoard) else board.halfmove_clock

    def _examine(self) -> None:
        board, position = self._board, self._mover.position()
        if (quiet_plies := self._quiet_plies(board)) == 0:
            self._occurrences.clear()
        self._repeats = self._occurrences[position] = self._occurrences.get(position, 0) + 1
        self._grounds = claims.grounds(self._repeats, quiet_plies)
        self._fen, self._check = board.fen(), board.is_check()
        self.outcome = self._ending()

    def _ending(self) -> Outcome | None:
        board = self._board
        if board.is_variant_draw():  # Only a race can end so.
            return Outcome(DRAW, reasons.RACE_TIED)
        if board.is_variant_loss():
            return Outcome(LOSS_FOR_SEAT[self._seat], self._variant.win)
        if board.is_variant_win():  # In antichess, stalemate wins too.
            reason = self._variant.win if board.is_variant_end() else reasons.STALEMATE
            return Outcome(LOSS_FOR_SEAT[1 - self._seat], reason)
        if not any(board.generate_legal_moves()):
            return self._without_a_move()
        if board.is_insufficient_material():
            return Outcome(DRAW, reasons.INSUFFICIENT_MATERIAL)
        if self._repeats >= 5:
            return Outcome(DRAW, reasons.FIVEFOLD_REPETITION)
        if (self._quiet_plies(board) or 0) >= 150:
            return Outcome(DRAW, reasons.SEVENTY_FIVE_MOVES)
        return None

    def _flag_fall(self, seat: int) -> Outcome:
        if self._cannot_lose(seat):
            return Outcome(DRAW, reasons.TIMEOUT_BUT_NO_WIN)
        return Outcome(LOSS_FOR_SEAT[seat], reasons.TIMEOUT)

    def _cannot_lose(self, seat: int) -> bool:
        """Whether the material leaves the opponent no way to win. A lone king can still win a race, or the hill."""
        return self._board.has_insufficient_material(chess.BLACK if seat == 0 else chess.WHITE)
