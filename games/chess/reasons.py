"""The values of `Outcome.reason` in chess. Programs read their English, so it never changes."""

from tablehall import Text

CHECKMATE = Text("checkmate")
STALEMATE = Text("stalemate")
INSUFFICIENT_MATERIAL = Text("insufficient material")
THREEFOLD_REPETITION = Text("threefold repetition")
FIVEFOLD_REPETITION = Text("fivefold repetition")
FIFTY_MOVES = Text("the fifty-move rule")
SEVENTY_FIVE_MOVES = Text("the 75-move rule")
TIMEOUT = Text("timeout")
TIMEOUT_BUT_WHITE_CANNOT_MATE = Text("timeout, as White has too little material to checkmate")
TIMEOUT_BUT_BLACK_CANNOT_MATE = Text("timeout, as Black has too little material to checkmate")
RESIGNATION_BUT_WHITE_CANNOT_MATE = Text("resignation, as White has too little material to checkmate")
RESIGNATION_BUT_BLACK_CANNOT_MATE = Text("resignation, as Black has too little material to checkmate")

ABANDONMENT = Text("abandonment")
"""The hall, and not the rules, ends a game for this reason."""
