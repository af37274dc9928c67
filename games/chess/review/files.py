"""Reviews each game of a PGN file."""

import re
from collections.abc import Iterator
from typing import TextIO

import chess
import chess.pgn

from games.chess import referee
from games.chess.pgn import tag_value
from games.chess.review import analysis, marks, summary
from games.chess.review.engine import Analyst, stockfish
from games.chess.scoresheet import Scoresheet, scoresheets
from games.chess.variants import variant_of
from tablehall import Json, Refusal, Verdict

_TAG_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_]*")
_SETUP_TAGS = ("fen", "setup", "variant")
_RESULTS = ("1-0", "0-1", "1/2-1/2")


def verdicts(file: TextIO) -> Iterator[Verdict]:
    with stockfish() as analyst:
        for number, sheet in enumerate(scoresheets(file), 1):
            try:
                lines, data = _review(analyst, sheet)
                text = "\n  ".join([referee.heading(number, sheet), *lines])
            except Refusal as refusal:
                text, data = f"{referee.heading(number, sheet)}: {refusal}.", {"error": refusal.text}
            yield Verdict(text, {"game": number} | data)


def _review(analyst: Analyst, sheet: Scoresheet) -> tuple[list[str], Json]:
    start, moves, unplayed = referee.main_line(sheet)
    if variant := variant_of(start):
        raise Refusal("not-found", f"{variant.title} has no review, since Stockfish plays only chess and Chess960")
    review = analysis.review(analyst, start, moves)
    lines = summary.lines(review, ("White", "Black"))
    if unplayed:
        lines.append(f"The rules end the game in a draw after {len(moves)} plies, so the rest is left out.")
    return lines, {
        "accuracy": review["accuracy"],
        "judgements": [ply["judgement"] for ply in review["plies"]] + [None] * (review["unreviewed"] + unplayed),
        "review": review,
        "export": marks.write(_game(sheet, start, moves), review),
    }


def _game(sheet: Scoresheet, start: chess.Board, moves: list[chess.Move]) -> chess.pgn.Game:
    """The game with its tags and its main line, and none of the file's own remarks."""
    game = chess.pgn.Game()
    for name, value in sheet.tags.items():
        if _TAG_NAME.fullmatch(name) and name.lower() not in _SETUP_TAGS:
            game.headers[name] = tag_value(value)
    game.setup(start)
    if start.chess960:
        game.headers.update(SetUp="1", FEN=start.fen())
    end = game.add_line(moves)
    if game.headers["Result"] not in _RESULTS:  # It is also written after the moves, where it must be one of these.
        game.headers["Result"] = sheet.result if sheet.result in _RESULTS else end.board().result()
    return game
