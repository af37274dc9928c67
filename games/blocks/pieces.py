"""The seven pieces, their turns, and the order in which they come."""

from hashlib import blake2b

from tablehall import Json, Refusal

Cells = tuple[tuple[int, int], ...]
"""The column and row of each cell of a piece, counted from its bottom left."""

NAMES = "IJLOSTZ"
DIGITS = "0123456"
"""The digit that stands for each of `NAMES` in a script."""

_DRAWINGS = ("####", "#.. ###", "..# ###", "## ##", ".## ##.", ".#. ###", "##. .##")


def _turns(drawing: str) -> tuple[Cells, ...]:
    """The distinct rotations of a piece, clockwise from its drawing."""
    cells = [(x, -y) for y, row in enumerate(drawing.split()) for x, mark in enumerate(row) if mark == "#"]
    turns = []
    for _ in range(4):
        left, bottom = map(min, zip(*cells, strict=True))
        turns.append(tuple(sorted((x - left, y - bottom) for x, y in cells)))
        cells = [(y, -x) for x, y in cells]
    return tuple(dict.fromkeys(turns))


TURNS = {name: _turns(drawing) for name, drawing in zip(NAMES, _DRAWINGS, strict=True)}


def piece_at(setup: Json, number: int) -> str | None:
    """The name of a game's piece with this number, counted from 0, or None after the last.

    It comes from the setup's script, or else from a hash of its seed, which makes all seven equally likely.
    """
    if setup["pieces"] is not None and number >= setup["pieces"]:
        return None
    if "script" in setup:
        return NAMES[int(setup["script"][number])]
    return NAMES[int.from_bytes(blake2b(f"{setup['seed']} {number}".encode(), digest_size=8).digest()) % len(NAMES)]


def read_script(text: str) -> Json:
    """Returns the keys of a setup that a script of digits fixes, or raises `Refusal`. White space is ignored."""
    digits: list[str] = []
    for row, line in enumerate(text.splitlines(), 1):
        for column, sign in enumerate(line, 1):
            if sign in DIGITS:
                digits.append(sign)
            elif not sign.isspace():
                where = f"position {len(digits) + 1} (line {row}, column {column})"
                raise Refusal("malformed", f"{sign!r} at {where} is not a piece. A script holds the digits 0 to 6.")
    if not digits:
        raise Refusal("malformed", "The script is empty. Make one with: tablehall blocks generate")
    return {"script": "".join(digits), "pieces": len(digits)}
