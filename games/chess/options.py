"""Reads a table's options: `960` and `from FEN` for where a game starts, and `level N` for how well the house plays."""

from collections.abc import Sequence
from dataclasses import replace

import chess

from games.chess.fen import legal_board
from games.chess.position import ChessPosition
from tablehall import Format, Refusal, Text, TimeControl

_CLOCK = TimeControl(base=600, increment=5)
_SHUFFLED = ("960", "chess960")
_FEN_FIELDS = 6
_LEVELS = [str(level) for level in range(1, 9)]
_USAGE = Text('You can give a clock, a colour, "960", "level 3" and "from FEN", as in "chess 5+3 white 960".')


def read_format(words: Sequence[str]) -> Format:
    at = next((index for index, word in enumerate(words) if word.lower() == "level"), None)
    if at is None:
        return _read_start(words)
    level, rest = "".join(words[at + 1 : at + 2]), [*words[:at], *words[at + 2 :]]
    if level not in _LEVELS or "level" in map(str.lower, rest):
        why = Text('Give one level, from 1 to {most}, as in "play chess level 3".', most=_LEVELS[-1])
        raise Refusal("malformed", why)
    start = _read_start(rest)
    # Translators: {game} is "chess", and the level is how well the house plays.
    title = Text("{game} level {level}", game=start.title, level=level)
    return replace(start, title=title, options=start.options | {"level": int(level)}, rateable=False)


def _read_start(words: Sequence[str]) -> Format:
    """The format for the words other than the level.

    A Chess960 format has no `fen` among its options unless the players gave one, since each table picks its own.
    """
    options, fen = _split(words)
    for word in options:
        if word.lower() not in _SHUFFLED:
            raise Refusal("malformed", Text.joined(" ", [Text('Chess has no option "{word}".', word=word), _USAGE]))
    chess960 = bool(options)
    # Translators: The game's name in a title, such as "chess 5+3". It also stands inside sentences.
    title = Text("chess960") if chess960 else Text("chess")
    if fen is None:
        return Format(title, 2, {"chess960": chess960} | ({} if chess960 else {"fen": chess.STARTING_FEN}), _CLOCK)
    board = legal_board(fen, chess960=chess960)
    if outcome := ChessPosition(board).outcome:
        # Translators: {reason} is such as "checkmate" or "insufficient material".
        why = Text("That position is already over, by {reason}. Give one with play left in it.", reason=outcome.reason)
        raise Refusal("illegal", why)
    title = Text("{game} from a set position", game=title)
    return Format(title, 2, {"fen": board.fen(), "chess960": chess960}, _CLOCK, rateable=False)


def _split(words: Sequence[str]) -> tuple[list[str], str | None]:
    """Splits the words into the options and the FEN, if there is one. A FEN may lack its last fields."""
    start = next((index for index, word in enumerate(words) if word.lower() == "from"), None)
    if start is None:
        return list(words), None
    fields: list[str] = []
    for word in words[start + 1 : start + 1 + _FEN_FIELDS]:
        if word.lower() in _SHUFFLED and len(fields) < _FEN_FIELDS - 1:  # Only the move number can be 960.
            break
        fields.append(word)
    return [*words[:start], *words[start + 1 + len(fields) :]], " ".join(fields).strip("\"'`“”")
