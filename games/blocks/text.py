"""A view as text: the grid under its column letters, and the turns of the piece to place."""

from collections.abc import Sequence
from string import ascii_lowercase

from games.blocks.grid import grid_of
from games.blocks.pieces import TURNS, Cells
from tablehall import Json, Style, Text

# Translators: A turn is one of the piece's rotations, by its number.
ADVICE = Text("Type the column of the piece's left edge, and its turn: a1.")


def count_lines(count: int) -> Text:
    # Translators: Full rows that have been cleared, in blocks.
    return Text.plural("{count} line", "{count} lines", count)


def write_view(view: Json, names: Sequence[str], style: Style) -> Text:
    """Each seat's score and grid, the viewer's first, and then the piece to place.

    An opponent's grid is left out until the end, to keep a message short.
    """
    seats = sorted(range(len(view["grids"])), key=lambda seat: seat != view["seat"])
    lines: list[str] = []
    for seat in seats:
        lines.append(_score(view, seat, names[seat]))
        if view["over"] or view["seat"] in (None, seat):
            lines += [_tell_grid(view, seat)] if style == "words" else _draw_grid(view, seat)
    if view["piece"] and not view["over"]:
        lines.append(_coming_pieces(view))
        turns = TURNS[view["piece"]]
        if view["legal"]:
            lines += _tell_turns(turns) if style == "words" else _draw_turns(turns)
    return Text.joined("\n", lines)


def _score(view: Json, seat: int, name: str) -> Text:
    """The lines that a seat has cleared, and once the game is over, the holes and crevasses that it has left."""
    lines = count_lines(view["lines"][seat])
    if not view["over"]:
        return Text("{name}: {lines}", name=name, lines=lines)
    grid = grid_of(view["width"], view["height"])
    stack = grid.read(view["grids"][seat])
    return Text(
        "{name}: {lines} from {pieces}, leaving {holes} and {crevasses}",
        name=name,
        lines=lines,
        # Translators: Falling pieces in blocks. It follows "from".
        pieces=Text.plural("{count} piece", "{count} pieces", view["placed"]),
        # Translators: An empty cell under a filled one. It follows "leaving".
        holes=Text.plural("{count} hole", "{count} holes", grid.holes(stack)),
        # Translators: A deep gap, one column wide. It follows "leaving".
        crevasses=Text.plural("{count} crevasse", "{count} crevasses", grid.crevasses(stack)),
    )


def _coming_pieces(view: Json) -> Text:
    facts = {"number": view["placed"] + 1, "piece": view["piece"]}
    if not view["pieces"]:
        # Translators: {piece} and {next} are letters, such as T.
        return Text("Piece {number}: {piece}, then {next}.", **facts, next=view["next"])
    if not view["next"]:
        return Text("Piece {number} of {total}: {piece}.", **facts, total=view["pieces"])
    return Text("Piece {number} of {total}: {piece}, then {next}.", **facts, total=view["pieces"], next=view["next"])


def _draw_grid(view: Json, seat: int) -> list[str]:
    """A seat's grid, from the top down. Only one empty row is drawn, and the others are given as a count."""
    rows, width = view["grids"][seat], view["width"]
    spare = view["height"] - len(rows)
    drawn = ["." * width] * (spare > 0) + [*reversed(rows), ascii_lowercase[:width]]
    hidden = [Text.plural("({count} more row)", "({count} more rows)", spare - 1)] if spare > 1 else []
    return [*hidden, *(_monospaced(" ".join(row)) for row in drawn)]


def _draw_turns(turns: Sequence[Cells]) -> list[str]:
    """The turns of a piece side by side, each above its number."""
    top = max(y for cells in turns for _, y in cells)
    columns = []
    for number, cells in enumerate(turns, 1):
        width = max(x for x, _ in cells) + 1
        rows = ["".join(".#"[(x, y) in cells] for x in range(width)) for y in range(top, -1, -1)]
        columns.append([*rows, str(number).ljust(len(rows[0]))])
    return [_monospaced("  ".join(parts).rstrip()) for parts in zip(*columns, strict=True)]


def _monospaced(row: str) -> str:
    """A row in its own backticks (XEP-0393), because clients disagree about fenced blocks."""
    return f"`{row}`"


def _tell_grid(view: Json, seat: int) -> Text:
    """A seat's grid for a screen reader: the height of each column, and where the holes are."""
    grid = grid_of(view["width"], view["height"])
    stack = grid.read(view["grids"][seat])
    heights = ", ".join(f"{ascii_lowercase[x]} {height}" for x, height in enumerate(grid.heights(stack)))
    # Translators: How high each column is filled, of {most} rows.
    sentences = [Text("Heights, of {most}: {heights}.", most=grid.height, heights=heights)]
    if cells := grid.coordinates(grid.shadow(stack) ^ stack):
        holes = (Text("{column} row {row}", column=ascii_lowercase[x], row=y + 1) for x, y in cells)
        sentences.append(Text("Holes: {holes}.", holes=Text.joined(", ", holes)))
    return Text.joined(" ", sentences)


def _tell_turns(turns: Sequence[Cells]) -> list[str]:
    """A piece for a screen reader: in each of its turns, the rows that each of its columns fills."""
    lines: list[str] = []
    for number, cells in enumerate(turns, 1):
        columns = [[y + 1 for x, y in cells if x == column] for column in range(cells[-1][0] + 1)]
        spans = Text.joined(", ", map(_tell_rows, columns))
        # Translators: A turn is one of the piece's rotations.
        lines.append(Text("Turn {number}, from the left: {columns}.", number=number, columns=spans))
    return lines


def _tell_rows(rows: Sequence[int]) -> Text:
    if len(rows) == 1:
        return Text("row {row}", row=rows[0])
    return Text("rows {first} to {last}", first=rows[0], last=rows[-1])
