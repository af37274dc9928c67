"""Replays each game of a PGN file by the rules of a live table, and reports its result or its first fault."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TextIO

import chess

from games.chess import reasons, variants
from games.chess.fen import legal_board
from games.chess.position import ChessPosition, result
from games.chess.scoresheet import LOST_SIGN, Scoresheet, scoresheets
from games.chess.variant_position import position_on
from tablehall import Json, Refusal, Text, Verdict

_STANDARD = ("", "?", "standard", "chess", "normal", "classical", "fromposition")
_SHUFFLED = ("chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess", "frc", "freestyle")
_NO_MOVE_LEFT = (
    reasons.CHECKMATE,
    reasons.STALEMATE,
    reasons.RACE_TIED,
    *(one.win for one in variants.VARIANTS.values()),
)
_LONGEST_QUOTE = 40


def verdicts(file: TextIO) -> Iterator[Verdict]:
    for number, sheet in enumerate(scoresheets(file), 1):
        summary, data = _judge(sheet)
        yield Verdict(f"{heading(number, sheet)}: {summary}.", {"game": number} | data)


def heading(number: int, sheet: Scoresheet) -> str:
    players = [_quote(sheet.tags.get(side) or "?") for side in ("White", "Black")]
    return f"Game {number}" if players == ["?", "?"] else f"Game {number}, {' - '.join(players)}"


def main_line(sheet: Scoresheet) -> tuple[chess.Board, list[chess.Move], int]:
    """A game's first position, its moves, and how many more are written after the rules have ended it.

    Raises `Refusal` with the game's first fault, as a clause.
    """
    try:
        start = _start(sheet.tags)
    except Refusal as refusal:
        raise Refusal("illegal", sheet.fault or _reason(refusal)) from refusal
    actions, unplayed, illegal = _play(position_on(start.copy()), sheet.moves)
    if fault := illegal or sheet.fault:
        raise Refusal("illegal", fault)
    return start, [chess.Move.from_uci(action) for action in actions], unplayed


def _judge(sheet: Scoresheet) -> tuple[str, Json]:
    """Replays one game, and returns a summary for a person and the verdict's data."""
    try:
        position = position_on(_start(sheet.tags))
    except Refusal as refusal:
        error = sheet.fault or _reason(refusal)
        return error, {"error": error}
    actions, unplayed, illegal = _play(position, sheet.moves)
    plies = len(actions)
    data: Json = {"result": result(position.outcome), "fen": position.view(None)["fen"], "plies": plies}
    if fault := illegal or sheet.fault:
        return fault, data | {"error": fault}
    summary = f"{data['result']} by {position.outcome.reason}" if position.outcome else "not over on the board"
    summary += f" after {plies} {'ply' if plies == 1 else 'plies'}"
    if unplayed:
        summary += f", with {unplayed} more written and not played"
        data["unplayed"] = unplayed
    if (recorded := sheet.tags.get("Result") or "*") not in ("*", data["result"]):
        summary += f"; recorded as {_quote(recorded)}"
    return summary, data


def _start(tags: dict[str, str]) -> chess.Board:
    """The starting board that a game's tags describe. Raises `Refusal` for an unknown variant or a faulty FEN."""
    tags = {name.lower(): value for name, value in tags.items()}
    if known := variants.named(tags.get("variant", "")):
        return legal_board(
            tags.get("fen") or known.board.starting_fen, chess960=False, variant=known, drop_stale_rights=True
        )
    variant = re.sub(r"[ _-]", "", tags.get("variant", "").lower())
    if variant not in _STANDARD + _SHUFFLED:
        raise Refusal("illegal", f'The variant "{_quote(tags["variant"])}" is not one that is played here.')
    if not (fen := tags.get("fen")):
        return chess.Board(chess960=variant in _SHUFFLED)
    if not variant and _is_shuffled_start(fen):
        return legal_board(fen, chess960=True)
    return legal_board(fen, chess960=variant in _SHUFFLED, drop_stale_rights=True)


def _is_shuffled_start(fen: str) -> bool:
    """Whether a FEN is a first position that only Chess960 has. Some programs write one with no Variant tag."""
    try:
        return legal_board(fen, chess960=True).chess960_pos() is not None and not chess.Board(fen).is_valid()
    except Refusal:
        return False


def _play(position: ChessPosition, written: list[str]) -> tuple[list[str], int, str | None]:
    """Plays the moves until one is refused, or the game is drawn.

    Returns the actions that were played, how many are left, and what is wrong with the next, if anything.
    """
    actions: list[str] = []
    moves = deque(written)
    while moves and not (position.outcome and position.outcome.reason not in _NO_MOVE_LEFT):
        words = _next_move(position, moves)
        try:
            if position.outcome:
                raise Refusal("illegal", f"The game has ended by {position.outcome.reason}.")
            position.apply(position.turn[0], action := position.read_move(words))
        except Refusal as refusal:
            return actions, len(moves), f"move {position.move_number} {_quote(words)}: {_reason(refusal)}"
        actions.append(action)
    return actions, len(moves), None


def _next_move(position: ChessPosition, moves: deque[str]) -> str:
    """Takes the words of the next move. A lost sign before a square marks a capture if one is legal, else a space."""
    words = moves.popleft()
    if words.endswith(LOST_SIGN):
        words = words.removesuffix(LOST_SIGN)
        with suppress(Refusal, IndexError):
            position.read_move(capture := f"{words}x{moves[0].removesuffix(LOST_SIGN)}")
            moves.popleft()
            return capture
    return words


def _reason(refusal: Refusal) -> str:
    """A refusal's first sentence, as a clause. The rest, which tells a player what to type, is left out."""
    if refusal.condition == "ambiguous":
        return "more than one legal move fits"
    parts = refusal.text.parameters.get("parts") if isinstance(refusal.text, Text) else None
    sentence = (parts[0] if parts else refusal.text).removesuffix(".")
    return sentence[0].lower() + sentence[1:]


def _quote(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
