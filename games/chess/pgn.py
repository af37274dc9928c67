"""Writes a game as PGN. Section numbers are those of the PGN standard."""

from datetime import UTC

import chess
import chess.pgn

from games.chess import reasons
from games.chess.fen import board_of
from games.chess.position import FLAG, move_of, result
from tablehall import Outcome, Record, TimeControl


def write(record: Record, *, in_play: bool = False) -> str:
    game = chess.pgn.Game()
    game.setup(board := board_of(record.setup))
    if _is_set_up(board):
        game.headers.update(SetUp="1", FEN=board.fen())
    else:
        game.headers.pop("FEN", None)
    for name, value in _tags(record, in_play).items():
        game.headers[name] = tag_value(value)
    node: chess.pgn.GameNode = game
    for step in record.steps:
        if move := move_of(step.action):
            node = node.add_variation(move)
            if step.clock is not None and record.format.clock and record.format.clock.base:  # Else there is no bank.
                node.set_clock(round(step.clock, 1))
    if record.corrected:  # Most programs show no tag that they do not know.
        node.comments.append(f"The organiser has corrected the result to {_score(record.corrected)}.")
    return game.accept(chess.pgn.StringExporter()) + "\n\n"


def tag_value(text: str) -> str:
    """The text with a space for each character that a tag cannot hold (§7). The exporter escapes what else it must."""
    return "".join(character if character.isprintable() else " " for character in text)


def _is_set_up(board: chess.Board) -> bool:
    """Whether the start needs its FEN (§9.7). Chess960's does even if the shuffle gave the ordinary position."""
    return board.chess960 or board.fen() != board.starting_fen or board.board_fen() != chess.STARTING_BOARD_FEN


def _tags(record: Record, in_play: bool) -> dict[str, str]:
    started, clock = record.started.astimezone(UTC), record.format.clock
    white, black = record.players
    tags = {
        "Event": record.event or f"{str(record.format.title).capitalize()} at table {record.table}",
        "Site": record.site,
        "Date": f"{started:%Y.%m.%d}",
        "Round": (record.round or "-") if record.event else str(record.number),  # A hyphen if it has none (§8.1.1.4).
        "White": white or "?",
        "Black": black or "?",
        "Result": result(record.outcome),
        "UTCDate": f"{started:%Y.%m.%d}",
        "UTCTime": f"{started:%H:%M:%S}",
        "TimeControl": _time_control(clock),
        "Termination": "unterminated" if in_play else _termination(record),
    }
    if clock and clock.base and clock.delay:  # The TimeControl tag cannot state a delay.
        tags["Delay"] = str(round(clock.delay))
    for seat in sorted(record.berserk):
        tags[("WhiteBerserk", "BlackBerserk")[seat]] = "true"
    if record.corrected:  # `Result` stays as the game was played, so that it agrees with the moves.
        tags["CorrectedResult"] = _score(record.corrected)
    return tags


def _score(corrected: Outcome) -> str:
    """A corrected result, in which a forfeit is written as in a cross-table."""
    if corrected.reason != "forfeit":
        return result(corrected)
    return "/".join("+" if score else "-" for score in corrected.scores) if any(corrected.scores) else "0-0"


def _time_control(clock: TimeControl | None) -> str:
    """The TimeControl tag (§9.6.1). A delay with no bank is written as so many seconds for one move."""
    if clock is None:
        return "-"
    if clock.delay and not clock.base:
        return f"1/{round(clock.delay)}"
    first = f"{round(clock.base)}+{round(clock.increment)}"
    if (second := clock.second) is None:
        return first
    periods = f"{second.after}/{first}", f"{round(second.base)}+{round(second.increment)}"
    return ":".join(period.removesuffix("+0") for period in periods)


def _termination(record: Record) -> str:
    """The Termination tag (§9.8.1)."""
    if not record.outcome.scores or record.outcome.reason == reasons.ABANDONMENT:
        return "abandoned"
    return "time forfeit" if record.steps and record.steps[-1].action == FLAG else "normal"
