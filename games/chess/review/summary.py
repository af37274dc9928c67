"""Says a review in a few lines: each side's figures, and the moments that decided the game."""

from collections import Counter
from collections.abc import Sequence

import chess

from games.chess import letters, speech
from games.chess.fen import board_of
from games.chess.review import moments
from games.chess.review.method import BLUNDER, INACCURACY, MATE_ALLOWED, MATE_MISSED, MISTAKE
from games.chess.review.moments import BETTER, LEVEL, WINNING
from tablehall import Json, Style, Text

_MARKS = {MISTAKE: "?", BLUNDER: "??"}
_PLIES_SHOWN = 3


def lines(review: Json, names: Sequence[str], style: Style = "pieces") -> list[str]:
    if not review["plies"]:
        return [Text("This game has no moves to review.")]
    said: list[str] = [_figures(review, seat, names[seat]) for seat in (0, 1) if review["accuracy"][seat] is not None]
    said += [_moment(review, index, names, style) for index in review["moments"]]
    if not review["moments"]:
        said.append(Text("The engine found no mistake or blunder."))
    if review["unreviewed"]:
        said.append(Text("The review stops at move {number}.", number=review["plies"][-1]["number"]))
    return said


def _figures(review: Json, seat: int, name: str) -> Text:
    counts = Counter(ply["judgement"] for ply in review["plies"] if ply["seat"] == seat)
    faults = [
        # Translators: This and the next two count a chess player's moves that are marked ?!, ? and ??.
        Text.plural("{count} inaccuracy", "{count} inaccuracies", counts[INACCURACY]),
        Text.plural("{count} mistake", "{count} mistakes", counts[MISTAKE]),
        Text.plural("{count} blunder", "{count} blunders", counts[BLUNDER]),
    ]
    accuracy = round(review["accuracy"][seat])
    return Text(
        "{name}: {accuracy}% accuracy, with {faults}.", name=name, accuracy=accuracy, faults=Text.listed(faults)
    )


def _moment(review: Json, index: int, names: Sequence[str], style: Style) -> Text:
    ply, board = review["plies"][index], board_of(review)
    for earlier in review["plies"][:index]:
        board.push(chess.Move.from_uci(earlier["move"]))
    played = chess.Move.from_uci(ply["move"])
    line = [chess.Move.from_uci(move) for move in ply["better"]["moves"][:_PLIES_SHOWN]]
    if style == "words":
        # Translators: {move} is in words, as in "knight to f3 on move 12".
        move = Text("{move} on move {number}", move=speech.say(board, played), number=ply["number"])
        better = speech.say(board, line[0])
    else:
        move = letters.shown(board.variation_san([played]) + _MARKS[ply["judgement"]])
        better = letters.shown(board.variation_san(line))
    advice = Text("Better was {line}.", line=better)
    return Text.joined(" ", [_what_happened(review, index, names[ply["seat"]], move), advice])


def _what_happened(review: Json, index: int, name: str, move: Text) -> Text:
    start, plies = review["start"], review["plies"]
    if plies[index]["cause"] == MATE_MISSED:
        moves = abs(moments.evaluation_before(start, plies, index)["mate"])
        # Translators: In this and those like it, {move} is a chess move such as "12. Nf3??".
        return Text("With {move}, {name} missed mate in {moves}.", move=move, name=name, moves=moves)
    if plies[index]["cause"] == MATE_ALLOWED:
        moves = abs(plies[index]["eval"]["mate"])
        return Text("With {move}, {name} allowed mate in {moves}.", move=move, name=name, moves=moves)
    before, after = moments.swing(start, plies, index)
    if before >= WINNING and after <= -WINNING:
        return Text("With {move}, {name} turned a winning position into a losing one.", move=move, name=name)
    if before > -WINNING >= after:
        return Text("With {move}, {name} fell into a losing position.", move=move, name=name)
    if before >= WINNING > after:
        return Text("With {move}, {name} let a winning position slip.", move=move, name=name)
    if before > -LEVEL and after <= -BETTER:
        return Text("With {move}, {name} handed the advantage to the other side.", move=move, name=name)
    if before >= BETTER > after:
        return Text("With {move}, {name} gave up the advantage.", move=move, name=name)
    return Text("With {move}, {name} lost ground.", move=move, name=name)
