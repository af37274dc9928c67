"""Draws a position as a PNG picture. python-chess's pieces and coordinates are outlines, so no font is needed."""

import chess
import chess.svg
from resvg_py import svg_to_bytes

from games.chess.fen import board_of
from tablehall import Json

_PIXELS = 600
_COLOURS = {
    "square light": "#efe3c4",
    "square dark": "#a9835c",
    "square light lastmove": "#e9e27a",
    "square dark lastmove": "#b9ae45",
    "margin": "#2b2622",
    "coord": "#efe3c4",
}


def paint(view: Json, *, flipped: bool) -> bytes:
    board = board_of(view)
    drawing = chess.svg.board(
        board,
        orientation=chess.BLACK if flipped else chess.WHITE,
        lastmove=chess.Move.from_uci(view["last"]) if view["last"] else None,
        check=board.king(board.turn) if view.get("check") else None,
        size=_PIXELS,
        colors=_COLOURS,
    )
    return svg_to_bytes(str(drawing), background=_COLOURS["margin"], skip_system_fonts=True)
