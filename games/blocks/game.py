"""The blocks plug-in."""

from collections.abc import Sequence
from random import Random

from games.blocks.pieces import read_script
from games.blocks.position import ENDINGS, BlocksPosition
from games.blocks.text import ADVICE, write_view
from games.blocks.words import OPTIONS, read_format, read_placement
from tablehall import Deal, Format, Game, Json, Outcome, Seat, Style


class Blocks(Game):
    name = "blocks"
    example = "blocks 10x20 30"
    unit = "lines"
    endings = ENDINGS
    view_keys = ("width", "height", "seat", "grids", "lines", "placed", "pieces", "piece", "next", "legal", "over")
    option_words = OPTIONS

    def configure(self, words: Sequence[str], *, seats: int | None = None) -> Format:
        return read_format(words, seats)

    def deal(
        self, format: Format, seats: Sequence[Seat | None], last: tuple[Json, Outcome] | None, random: Random
    ) -> Deal | None:
        if not all(seats):
            return None
        return Deal(format.options | {"seats": format.seats, "seed": random.randbytes(16).hex()})

    def start(self, setup: Json) -> BlocksPosition:
        return BlocksPosition(setup)

    def empty_view(self, format: Format) -> Json:
        view = self.start(format.options | {"seats": format.seats, "seed": ""}).view(None)
        return view | {"piece": None, "next": None}

    def recognises(self, words: str) -> bool:
        return read_placement(words) is not None

    def text(self, view: Json, seat: int | None, names: Sequence[str], style: Style = "pieces") -> str:
        return write_view(view, names, style)

    def prompt(self, view: Json) -> str:
        return ADVICE

    def measure(self, view: Json, seat: int) -> float:
        return float(view["lines"][seat])

    def presets(self, format: Format, script: str) -> list[Json]:
        return [read_script(script)]
