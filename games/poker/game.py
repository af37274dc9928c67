"""The poker plug-in. PokerKit takes half a second to import, so only starting or exporting a hand loads it."""

from collections.abc import Iterator, Sequence
from gettext import NullTranslations
from random import Random
from typing import TextIO

from games.poker import formats, own_words, tournament
from games.poker import words as betting
from games.poker.audit import audit_view
from games.poker.commitment import Unproved
from games.poker.deal import blind_order, next_setup
from games.poker.discards import every_draw
from games.poker.house_choice import house_of
from games.poker.presets import read_presets
from games.poker.text import write_view
from games.poker.variants import VARIANTS
from tablehall import Deal, Encoding, Format, Game, Json, Outcome, Position, Record, Seat, Style, Text, Verdict


class Poker(Game):
    name = "poker"
    example = "poker holdem 1/2"
    pictured = True
    suffix = "phhs"
    refereed = ("phh", "phhs")
    reviews_evenings = True
    unit = "mbb"
    endings = ("showdown", "a fold")
    view_keys = (
        *("variant", "blinds", "ante", "level", "hand", "button", "order", "seat", "street", "hole", "up", "held"),
        *("board", "stacks", "bets", "pot", "pots", "folded", "legal", "to_call", "min_raise", "max_raise"),
        *("history", "showing", "shown", "returned", "awards", "winnings", "commitment", "proof"),
    )
    action_words = own_words.ACTIONS
    option_words = own_words.OPTIONS

    def configure(self, words: Sequence[str], *, seats: int | None = None) -> Format:
        return formats.read_format(words, seats)

    def deal(
        self, format: Format, seats: Sequence[Seat | None], last: tuple[Json, Outcome] | None, random: Random
    ) -> Deal | None:
        setup = next_setup(format.options, seats, last[0] if last else None, random)
        return Deal(setup) if setup else None

    def configure_freezeout(self, words: Sequence[str]) -> Format:
        return formats.read_freezeout(words)

    def blind_order(self, setup: Json, seats: int) -> list[int]:
        return blind_order(setup)

    def at_level(self, format: Format, level: int) -> Format:
        return formats.at_level(format, level)

    def with_stakes(self, format: Format, words: Sequence[str]) -> Format:
        return formats.with_stakes(format, words)

    def short_handed(self, format: Format, players: int) -> tuple[int, ...]:
        return tournament.prizes(players, format.options["fee"])

    def start(self, setup: Json) -> Position:
        """A hand whose blinds put its players all in has its outcome at once."""
        from games.poker.hand import Hand

        return Hand(setup)

    def empty_view(self, format: Format) -> Json:
        return {
            "variant": format.options["variant"],
            "blinds": list(format.options["blinds"]),
            "ante": format.options.get("ante", 0),
            "level": None,
            "hand": 0,
            "button": None,
            "order": [],
            "seat": None,
            "street": None,
            "hole": [],
            "up": [[] for _ in range(format.seats)],
            "held": [0] * format.seats,
            "board": [],
            "stacks": [None] * format.seats,
            "bets": [0] * format.seats,
            "pot": 0,
            "pots": [],
            "folded": [],
            "legal": [],
            "to_call": 0,
            "min_raise": None,
            "max_raise": None,
            "history": [],
            "showing": False,
            "shown": [],
            "returned": None,
            "awards": [],
            "winnings": [0] * format.seats,
            "commitment": None,
            "proof": None,
            **house_of(format.options),
        }

    def legal(self, view: Json) -> Sequence[str]:
        if "discard" in view["legal"]:
            return every_draw(view["hole"])
        if view["min_raise"] is None:
            return list(view["legal"])
        *plain, wager = view["legal"]
        return [*plain, *(f"{wager} {total}" for total in sorted({view["min_raise"], view["max_raise"]}))]

    def recognises(self, words: str) -> bool:
        return betting.recognises(words)

    def understands(self, words: str) -> bool:
        return betting.recognises(words, bare_amounts=True)

    def text(self, view: Json, seat: int | None, names: Sequence[str], style: Style = "pieces") -> str:
        return write_view(view, names, style)

    def prompt(self, view: Json) -> str:
        return betting.prompt(view)

    def how_to_play(self) -> str:
        lines = (
            # Translators: Give each word to type as the first form of its "typed" message, or else in English.
            Text("On your turn type: fold, check, call, bet 6, raise 18 (your total for the round), all in."),
            # Translators: Give each word to type as the first form of its "typed" message, or else in English.
            Text("A bet can also be: pot, half pot, 3x, min raise. Before your turn you can type: check/fold."),
            # Translators: Give each word to type as the first form of its "typed" message, or else in English.
            Text("In a draw game type: pat, or discard 1 4."),
            # Translators: Give each word to type as the first form of its "typed" message, or else in English.
            Text("At the table you can also type: board, moves, show, sit out, back, rebuy, stand."),
            Text(
                "Options: a variant ({variants}), blinds (5/10) or sng, seats (heads-up, 6max) and fast.",
                variants=", ".join(VARIANTS),
            ),
            # Translators: The options after each colon stay English.
            Text("A cash table also takes: ante 1, buy-in 500. A sit-and-go: turbo, slow, stack 3000, no antes."),
            # Translators: Give each option as the first form of its "typed" message, or else in English.
            Text("The house can be: easy, medium or hard; tight or loose; passive or aggressive; or mixed in style."),
        )
        return Text.joined("\n", lines)

    def picture(self, view: Json, seat: int | None, names: Sequence[str]) -> bytes:
        return self.picture_in(NullTranslations(), view, seat, names)

    def picture_in(self, language: NullTranslations, view: Json, seat: int | None, names: Sequence[str]) -> bytes:
        from games.poker.picture import paint  # Only the web component needs the renderer.

        return paint(view, names, language)

    def export(self, record: Record, seat: int | None = None) -> str:
        from games.poker.phh import write_hand

        return write_hand(record, seat)

    def review_evening(self, played: Sequence[tuple[Record, int]], style: Style = "pieces") -> Verdict:
        from games.poker.review.evening import review_evening
        from games.poker.review.seen import see

        return review_evening([see(record, seat) for record, seat in played], style)

    def retell(
        self, played: Sequence[tuple[Record, int]], names: Sequence[Sequence[str]], style: Style = "pieces"
    ) -> Iterator[Verdict]:
        from games.poker.review.retelling import retell
        from games.poker.review.seen import see

        return retell([see(record, seat) for record, seat in played], names, style)

    def measure(self, view: Json, seat: int) -> float:
        return float(1000 * view["outcome"]["scores"][seat] / view["blinds"][1])

    def presets(self, format: Format, script: str) -> list[Json]:
        return read_presets(VARIANTS[format.options["variant"]], script)

    def encoding(self, format: Format) -> Encoding:
        from games.poker.encoding import PokerEncoding

        return PokerEncoding(format)

    def audit(self, earlier: Json | None, view: Json) -> str | None:
        try:
            audit_view(earlier, view)
        except Unproved as complaint:
            return str(complaint)
        return None

    def referee(self, file: TextIO) -> Iterator[Verdict]:
        from games.poker.referee.verdicts import referee

        return referee(file)
