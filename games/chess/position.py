"""A game of chess in play, and the ways in which the rules end it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import ClassVar, Protocol

import chess

from games.chess import claims, letters, reasons, shortcuts, speech
from games.chess.claims import CLAIM
from games.chess.mover import Mover
from games.chess.moves import find_move
from games.chess.variants import Variant, variant_of
from tablehall import Json, Outcome, Position, Refusal, Style, Text

FLAG = "flag"
"""The action of a player whose time has run out. Nobody can type it."""

_CLAIMING = f"{CLAIM} "
DRAW = (0.5, 0.5)
LOSS_FOR_SEAT = ((0.0, 1.0), (1.0, 0.0))
_COLOUR_OF_SEAT = (chess.WHITE, chess.BLACK)


def result(outcome: Outcome | None) -> str:
    """An outcome as PGN writes it. A game that is going on, or was aborted, has no result."""
    if outcome is None or not outcome.scores:
        return "*"
    white, black = outcome.scores
    return "1/2-1/2" if white == black else "1-0" if white > black else "0-1"


@cache  # Only canonical actions come here, and there are a few thousand of them.
def move_of(action: str) -> chess.Move | None:
    """The move that an action plays, if it plays one."""
    return None if action in (FLAG, CLAIM) else chess.Move.from_uci(action.removeprefix(_CLAIMING))


def _move_number(board: chess.Board) -> str:
    return f"{board.fullmove_number}{'.' if board.turn else '...'}"


@lru_cache(4)  # Every reader of an update asks for the same move.
def _write_move(variant: Variant | None, fen: str, chess960: bool, uci: str, *, in_words: bool) -> str:
    """A move from the position `fen`, in words or in SAN with its number: "1. e4"."""
    kind = variant.board if variant else chess.Board
    before, move = kind(fen, chess960=chess960), chess.Move.from_uci(uci)
    return speech.say(before, move) if in_words else letters.shown(f"{_move_number(before)} {before.san(move)}")


class _Moving(Protocol):
    def __init__(self, board: chess.Board) -> None: ...

    def play(self, move: chess.Move) -> None: ...

    def position(self) -> str: ...


class ChessPosition(Position):
    """A game on a plain `chess.Board`, for which alone `Mover` and `shortcuts` are right."""

    _mover_of: ClassVar[type[_Moving]] = Mover

    def __init__(self, board: chess.Board, level: int | None = None) -> None:
        self._board = board
        self._level = level
        self._mover = self._mover_of(board)
        self._occurrences: dict[str, int] = {}
        self._last: str | None = None
        self._flagged: int | None = None
        self._claimant: int | None = None
        self._examine()
        self._before = self._fen

    @property
    def turn(self) -> tuple[int, ...]:
        return () if self.outcome else (self._seat,)

    @property
    def move_number(self) -> str:
        """The number that is written before the next move: "12." or "12..."."""
        return _move_number(self._board)

    def read(self, seat: int, words: str, *, typed: bool = False) -> str:
        if not self._check and shortcuts.is_plain_move(self._board, words):
            return words
        return self._read_words(words, typed)

    def _read_words(self, words: str, typed: bool) -> str:
        if (announced := claims.announced(words)) is None:
            return self.read_move(words, typed=typed)
        if announced:
            return self._read_claim_by(find_move(self._board, announced, typed=typed))
        if not self._grounds:
            why = claims.why_groundless(None, self._repeats, self._quiet_plies(self._board))
            advice = Text('Play on; if your next move will make the draw, type "claim" and that move.')
            raise Refusal("illegal", why.with_advice(advice))
        return CLAIM

    def read_move(self, words: str, *, typed: bool = False) -> str:
        return find_move(self._board, words, typed=typed).uci()

    def apply(self, seat: int, action: str) -> None:
        if (move := move_of(action)) is not None:
            self._mover.play(move)
            self._before, self._last = self._fen, action.removeprefix(_CLAIMING)
            self._examine()
        if action == FLAG:
            self._flagged, self.outcome = seat, self._flag_fall(seat)
        elif action.startswith(CLAIM) and self._grounds and not self.outcome:  # An announced mate stands (FIDE 5.1.1).
            self._claimant, self.outcome = seat, Outcome(DRAW, self._grounds)

    def timeout(self, seat: int) -> str:
        return FLAG

    def resignation(self, seat: int) -> Outcome | None:
        """A draw, if the opponent could never mate (FIDE 5.1.2)."""
        if not self._board.has_insufficient_material(opponent := _COLOUR_OF_SEAT[1 - seat]):
            return None
        reason = reasons.RESIGNATION_BUT_WHITE_CANNOT_MATE if opponent else reasons.RESIGNATION_BUT_BLACK_CANNOT_MATE
        return Outcome(DRAW, reason)

    def view(self, seat: int | None) -> Json:
        view: Json = {"fen": self._fen, "result": result(self.outcome), "last": self._last}
        if self._check:
            view["check"] = True
        if self._board.chess960:
            view["chess960"] = True
        if self._level:
            view["level"] = self._level
        if self._grounds and not self.outcome:
            view["claim"] = True
        return view

    def news(self, names: Sequence[str], style: Style = "pieces") -> list[str]:
        if self._flagged is not None:
            return [Text("{name} ran out of time.", name=names[self._flagged])]
        if self._claimant is not None:
            announced = [] if self._claimant == self._seat else [self._played(names, style)]
            return [*announced, Text("{name} claims a draw.", name=names[self._claimant])]
        if self._last is None:
            return [Text("{white} has White and {black} has Black.", white=names[0], black=names[1])]
        return [self._played(names, style)]

    @property
    def _seat(self) -> int:
        return 0 if self._board.turn else 1

    def _played(self, names: Sequence[str], style: Style) -> str:
        """The sentence that tells of the last move."""
        name, move = names[1 - self._seat], self._write_last(in_words=style == "words")
        if style == "words":
            # Translators: {move} is a move in words, such as "knight to f3" or "castles kingside".
            return Text("{name} played {move}.", name=name, move=move)
        # Translators: {notation} is such as "12. Nf3". No full stop follows it.
        return Text("{name} played {notation}", name=name, notation=move)

    def _write_last(self, *, in_words: bool) -> str:
        board, uci = self._board, self._last or ""
        is_plain = not in_words and type(board) is chess.Board
        if is_plain and (move := move_of(uci)) and (san := shortcuts.san_of_last(board, move, check=self._check)):
            number = board.fullmove_number
            return letters.shown(f"{number - 1}... {san}" if board.turn else f"{number}. {san}")
        return _write_move(variant_of(board), self._before, board.chess960, uci, in_words=in_words)

    def _read_claim_by(self, move: chess.Move) -> str:
        """The action that plays this move and claims a draw. Raises `Refusal` if the move would give no grounds."""
        after = self._board.copy(stack=False)
        after.push(move)
        repeats = self._occurrences.get(self._mover_of(after).position(), 0) + 1
        if not claims.grounds(repeats, self._quiet_plies(after)):
            why = claims.why_groundless(letters.shown(self._board.san(move)), repeats, self._quiet_plies(after))
            if self._grounds:
                raise Refusal("illegal", why.with_advice(Text('Type "claim" alone to draw as it stands.')))
            raise Refusal("illegal", Text.joined(" ", [why, Text("The move was not played.")]))
        return f"{CLAIM} {move.uci()}"

    def _quiet_plies(self, board: chess.Board) -> int | None:
        """The plies that count for the fifty-move rule. None where there is no such rule."""
        return board.halfmove_clock

    def _examine(self) -> None:
        """Works out all that views and endings need to know of a new position: repetitions, FEN, check and outcome."""
        board, position = self._board, self._mover.position()
        if not board.halfmove_clock:  # Nothing from before a capture or a pawn move can come again.
            self._occurrences.clear()
        self._repeats = self._occurrences[position] = self._occurrences.get(position, 0) + 1
        self._grounds = claims.grounds(self._repeats, board.halfmove_clock)
        self._fen = f"{position} {board.halfmove_clock} {board.fullmove_number}"
        king = (board.kings & board.occupied_co[board.turn]).bit_length() - 1
        self._check = bool(board.attackers_mask(not board.turn, king))
        self.outcome = self._ending()

    def _ending(self) -> Outcome | None:
        board = self._board
        can_move = (not self._check and shortcuts.has_pawn_step(board)) or any(board.generate_legal_moves())
        if not can_move:  # First, since mate outranks the 75th move (FIDE 9.6.2).
            return self._without_a_move()
        if not board.pawns and board.is_insufficient_material():
            return Outcome(DRAW, reasons.INSUFFICIENT_MATERIAL)
        if self._repeats >= 5:
            return Outcome(DRAW, reasons.FIVEFOLD_REPETITION)
        if board.halfmove_clock >= 150:
            return Outcome(DRAW, reasons.SEVENTY_FIVE_MOVES)
        return None

    def _without_a_move(self) -> Outcome:
        if self._check:
            return Outcome(LOSS_FOR_SEAT[self._seat], reasons.CHECKMATE)
        return Outcome(DRAW, reasons.STALEMATE)

    def _flag_fall(self, seat: int) -> Outcome:
        """The outcome when a seat's time runs out: a loss, or a draw if the opponent could never mate (FIDE 6.9)."""
        opponent = _COLOUR_OF_SEAT[1 - seat]
        if self._board.has_insufficient_material(opponent):
            reason = reasons.TIMEOUT_BUT_WHITE_CANNOT_MATE if opponent else reasons.TIMEOUT_BUT_BLACK_CANNOT_MATE
            return Outcome(DRAW, reason)
        return Outcome(LOSS_FOR_SEAT[seat], reasons.TIMEOUT)
