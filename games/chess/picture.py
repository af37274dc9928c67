"""Draws a position as a PNG picture. In crazyhouse and three-check each side has a strip for its pocket or checks."""

from collections import Counter
from importlib.resources import files

import chess
import chess.svg
from resvg_py import svg_to_bytes

from games.chess.fen import board_of
from games.chess.tallies import CHECKS_TO_WIN
from tablehall import Json

_PIXELS = 600
_STRIP = 64
_INSET = 24
_FONT = files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf"
_COLOURS = {
    "square light": "#efe3c4",
    "square dark": "#a9835c",
    "square light lastmove": "#e9e27a",
    "square dark lastmove": "#b9ae45",
    "margin": "#2b2622",
    "coord": "#efe3c4",
}
_STRIP_COLOUR, _CHECK_COLOUR = "#cbb390", "#c62828"


def paint(view: Json, *, flipped: bool) -> bytes:
    board = board_of(view)
    drawing: str = chess.svg.board(
        board,
        orientation=chess.BLACK if flipped else chess.WHITE,
        lastmove=chess.Move.from_uci(view["last"]) if view["last"] else None,
        check=board.king(board.turn) if view.get("check") else None,
        size=_PIXELS,
        colors=_COLOURS,
    )
    fonts = []  # python-chess's pieces and coordinates are outlines.
    if "pockets" in view or "checks" in view:
        drawing, fonts = _with_strips(drawing, view, near=int(flipped)), [str(_FONT)]
    return svg_to_bytes(str(drawing), background=_COLOURS["margin"], font_files=fonts, skip_system_fonts=True)


def _with_strips(board: str, view: Json, near: int) -> str:
    """The board between the two seats' strips. The seat `near` has the lower one."""
    height = _PIXELS + 2 * _STRIP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_PIXELS}" height="{height}" font-family="Source Sans Pro">'
        f'<rect width="{_PIXELS}" height="{height}" fill="{_STRIP_COLOUR}"/>'
        + _at(_INSET, 0, _strip(view, 1 - near))
        + _at(0, _STRIP, board)
        + _at(_INSET, _STRIP + _PIXELS, _strip(view, near))
        + "</svg>"
    )


def _strip(view: Json, seat: int) -> str:
    return _pocket(view["pockets"][seat], seat) if "pockets" in view else _checks(view["checks"][seat])


def _pocket(symbols: str, seat: int) -> str:
    """Each kind of piece once, and its number beside it if there are several."""
    kinds = Counter(symbols.lower() if seat else symbols)
    pieces = (
        chess.svg.piece(chess.Piece.from_symbol(symbol), size=_STRIP) + (_label(f"×{count}", 58) if count > 1 else "")
        for symbol, count in kinds.items()
    )
    return "".join(_at(110 * place, 0, piece) for place, piece in enumerate(pieces))


def _checks(given: int) -> str:
    """A disc with the sign of check for each that is needed. Those that the side has given are filled."""
    discs = (
        f'<circle cx="24" cy="32" r="22" fill="{_CHECK_COLOUR}"/><path d="M11 32h26M24 19v26" stroke="#fff" '
        'stroke-width="6"/>'
        if place < given
        else f'<circle cx="24" cy="32" r="21" fill="none" stroke="{_COLOURS["margin"]}" stroke-width="2"/>'
        for place in range(CHECKS_TO_WIN)
    )
    return "".join(_at(56 * place, 0, disc) for place, disc in enumerate(discs)) + _label(
        f"{given}/{CHECKS_TO_WIN}", 176
    )


def _label(figures: str, x: int) -> str:
    return f'<text x="{x}" y="43" font-size="32" fill="{_COLOURS["margin"]}">{figures}</text>'


def _at(x: int, y: int, drawing: str) -> str:
    return f'<g transform="translate({x} {y})">{drawing}</g>'
