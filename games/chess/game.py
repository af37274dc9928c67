"""The chess plug-in: what a table plays, and how each game at it starts."""

from collections.abc import Iterator, Sequence
from gettext import NullTranslations
from random import Random
from types import MappingProxyType
from typing import TextIO

import chess

from games.chess import (
    claims,
    diagram,
    letters,
    notation,
    options,
    own_words,
    pgn,
    reasons,
    referee,
    shortcuts,
    speech,
    tallies,
)
from games.chess.fen import board_of
from games.chess.position import ChessPosition, move_of
from games.chess.review import files, likeness, records, summary
from games.chess.variant_position import position_on
from games.chess.variants import VARIANTS
from tablehall import (
    Assessment,
    Deal,
    Encoding,
    Format,
    Game,
    Json,
    Outcome,
    Record,
    Refusal,
    Seat,
    Style,
    Text,
    Verdict,
)

_CHESS960_PAWNS = "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1"
"""What a Chess960 table shows until its starting position has been chosen."""
_FAMILIAR = [chess.Move.from_uci(move) for move in ("e2e4", "e7e5", "g1f3", "g8f6")]


class Chess(Game):
    name = "chess"
    example = "chess 5+3"
    sides = ("white", "black")
    open_information = True
    pictured = True
    suffix = "pgn"
    refereed = ("pgn",)
    action_words = own_words.ACTIONS
    option_words = own_words.OPTIONS
    endings = tuple(reason for reason in vars(reasons).values() if isinstance(reason, Text))
    view_keys = ("fen", "result", "last", "check", "chess960", "level", "claim", "variant", "pockets", "checks")
    yardsticks = likeness.YARDSTICKS
    variants = MappingProxyType({word: variant.title for word, variant in VARIANTS.items()})

    def configure(self, words: Sequence[str], *, seats: int | None = None) -> Format:
        if seats not in (None, 2):
            raise Refusal("malformed", Text('Chess is for two players. Try "{example}".', example=self.example))
        return options.read_format(words)

    def deal(
        self, format: Format, seats: Sequence[Seat | None], last: tuple[Json, Outcome] | None, random: Random
    ) -> Deal | None:
        if not all(seats):
            return None
        if last:
            return Deal(dict(last[0]), seating=(1, 0))
        fen = format.options.get("fen") or chess.Board.from_chess960_pos(random.randrange(960)).fen()
        return Deal(format.options | {"fen": fen})

    def start(self, setup: Json) -> ChessPosition:
        return position_on(board_of(setup), setup.get("level"))

    def empty_view(self, format: Format) -> Json:
        return self.start({"fen": _CHESS960_PAWNS} | format.options).view(None)

    def legal(self, view: Json) -> Sequence[str]:
        if view["result"] != "*":
            return []
        moves = [move.uci() for move in board_of(view).legal_moves]
        return [*moves, claims.CLAIM] if view.get("claim") else moves

    def recognises(self, words: str) -> bool:
        return self.understands(words) and not any(map(notation.could_be_advice, notation.readings(words)))

    def understands(self, words: str) -> bool:
        if shortcuts.names_two_squares(words):
            return True
        announced = claims.announced(words)
        return announced == "" or bool(notation.readings(announced or words))

    def in_english(self, words: str, language: NullTranslations, *, typed: bool, in_room: bool) -> str:
        """The player's letters are read even in words that are English too, since "Re2" may be their king's move."""
        readings = (words, *self.action_words.readings(words, language, in_room=in_room))
        moves = (letters.read(reading, language, trust_capitals=not typed) for reading in readings)
        return next(filter(self.understands, moves), words)

    def text(self, view: Json, seat: int | None, names: Sequence[str], style: Style = "pieces") -> str:
        if style == "words":
            board: str = speech.describe(board_of(view))
        else:
            board = diagram.draw(view["fen"], flipped=seat == 1, letters=style == "letters")
        return Text.joined("\n", [board, *tallies.lines(view, style)]) if "variant" in view else board

    def prompt(self, view: Json) -> str:
        if not ("check" in view or "claim" in view):
            return _advice(view)
        check = Text("You are in check.") if view.get("check") else None
        claim = Text('Or type "claim" for a draw.') if view.get("claim") else None
        return Text.joined(" ", [check, _advice(view), claim])

    def how_to_play(self) -> str:
        lines = (
            # Translators: Write the moves with your language's letters, and in the words that can be typed in it.
            Text("Type a move as e4, Nf3, exd5, O-O or e8=Q, as its squares (g1f3), or in words (knight to f3)."),
            # Translators: Give each command as the first form of its "typed" message, or else in English.
            Text("In a game you can also type: draw, takeback, resign, claim, board, moves, fen, pgn."),
            # Translators: Give each option as the first form of its "typed" message, or else in English.
            Text('Options: a clock (5+3, blitz, 3 days), white or black, rated, 960, "level 3" and "from FEN".'),
            Text.joined(" ", [options.VARIANTS_ON_OFFER, Text('Type "help crazyhouse" for the rules of one.')]),
        )
        return Text.joined("\n", lines)

    def variant_rules(self, variant: str) -> str:
        return VARIANTS[variant].rules

    def write_position(self, view: Json) -> str:
        return str(view["fen"])

    def write_moves(self, record: Record, names: Sequence[str], style: Style = "pieces") -> list[str]:
        if style == "words":
            return super().write_moves(record, names, style)
        moves = [move for step in record.steps if (move := move_of(step.action))]
        return [letters.shown(board_of(record.setup).variation_san(moves))] if moves else []

    def picture(self, view: Json, seat: int | None, names: Sequence[str]) -> bytes:
        from games.chess.picture import paint  # Only the web component needs the renderer.

        return paint(view, flipped=seat == 1)

    def export(self, record: Record, seat: int | None = None) -> str:
        return pgn.write(record)

    def export_so_far(self, record: Record) -> str:
        return pgn.write(record, in_play=True)

    def encoding(self, format: Format) -> Encoding:
        from games.chess.encoding import ChessEncoding  # Only a learner needs its table of moves.

        return ChessEncoding(format)

    def referee(self, file: TextIO) -> Iterator[Verdict]:
        return referee.verdicts(file)

    def reviewable(self, format: Format) -> bool:
        return "variant" not in format.options

    def review(self, record: Record) -> Json:
        return records.review(record) if self.reviewable(record.format) else super().review(record)

    def write_review(self, review: Json, names: Sequence[str], style: Style = "pieces") -> list[str]:
        return summary.lines(review, names, style)

    def export_review(self, record: Record, review: Json) -> str:
        return records.export(record, review)

    def assess(self, reviewed: Sequence[tuple[Json, int]]) -> Assessment | None:
        return likeness.assess(reviewed)

    def review_file(self, file: TextIO) -> Iterator[Verdict]:
        return files.verdicts(file)


def _advice(view: Json) -> str:
    """What the side to move can type. In a variant its examples are legal, since the usual ones often are not."""
    if "variant" not in view or not (moves := list((board := board_of(view)).legal_moves)):
        return notation.ADVICE
    if view["variant"] == "antichess" and board.is_capture(moves[0]):
        captures = Text.listed(map(letters.shown, sorted(map(board.san, moves))), "or")
        return Text("You must capture: {moves}.", moves=captures)
    first = next((move for move in _FAMILIAR if move in moves), moves[0])
    examples = [first, *[move for move in moves if move.drop and move != first][-1:]]
    unmarked = (board.san(move).rstrip("+#") for move in examples)  # A mark would give away a check or a win.
    return Text("Type a move, such as {moves}.", moves=Text.listed(map(letters.shown, unmarked), "or"))
