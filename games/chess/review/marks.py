"""Writes a game as PGN with its review: marks, evaluations and better lines. Like all records, it is English."""

import chess
import chess.pgn

from games.chess.review.method import BLUNDER, CHANCES, INACCURACY, MATE_ALLOWED, MATE_MISSED, MISTAKE
from tablehall import Json

_GLYPHS = {INACCURACY: chess.pgn.NAG_DUBIOUS_MOVE, MISTAKE: chess.pgn.NAG_MISTAKE, BLUNDER: chess.pgn.NAG_BLUNDER}
_CAUSES = {CHANCES: "", MATE_ALLOWED: ", which allows mate", MATE_MISSED: ", which misses mate"}


def write(game: chess.pgn.Game, review: Json) -> str:
    """Adds the review to a game that has only its main line, and returns the PGN."""
    game.headers["Annotator"] = f"Tablehall with {review['engine']}"
    for tag, accuracy in zip(("WhiteAccuracy", "BlackAccuracy"), review["accuracy"], strict=True):
        if accuracy is not None:
            game.headers[tag] = str(accuracy)
    for node, ply in zip(list(game.mainline()), review["plies"], strict=False):
        remarks = [_evaluation(ply["eval"])]
        if ply["judgement"]:
            node.nags.add(_GLYPHS[ply["judgement"]])
            node.parent.add_line(map(chess.Move.from_uci, ply["better"]["moves"]))
            remarks.append(f"{ply['judgement'].title()}{_CAUSES[ply['cause']]}. {ply['better']['san'][0]} was best.")
        if comment := " ".join(filter(None, [*remarks, *node.comments])):
            node.comments = [comment]
    return game.accept(chess.pgn.StringExporter()) + "\n\n"


def _evaluation(evaluation: Json) -> str:
    """The command that chess programs draw their graph from. A checkmate has none."""
    if "cp" in evaluation:
        return f"[%eval {evaluation['cp'] / 100:.2f}]"
    return f"[%eval #{evaluation['mate']}]" if evaluation["mate"] else ""
