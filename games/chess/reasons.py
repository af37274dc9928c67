"""The values of `Outcome.reason` in chess. Programs read their English, so it never changes."""

from tablehall import Text

# Translators: Why a game ended. It follows "won by" or "a draw by".
CHECKMATE = Text("checkmate")
# Translators: Why a game ended. It follows "won by" or "a draw by".
STALEMATE = Text("stalemate")
# Translators: Why a game ended. It follows "won by" or "a draw by".
INSUFFICIENT_MATERIAL = Text("insufficient material")
# Translators: Why a game ended. It follows "won by" or "a draw by".
THREEFOLD_REPETITION = Text("threefold repetition")
# Translators: Why a game ended. It follows "won by" or "a draw by".
FIVEFOLD_REPETITION = Text("fivefold repetition")
# Translators: Why a game ended. It follows "won by" or "a draw by".
FIFTY_MOVES = Text("the fifty-move rule")
# Translators: Why a game ended. It follows "won by" or "a draw by".
SEVENTY_FIVE_MOVES = Text("the 75-move rule")
# Translators: Why a game ended. It follows "won by" or "a draw by".
TIMEOUT = Text("timeout")
# Translators: Why a game ended. It follows "won by" or "a draw by".
TIMEOUT_BUT_WHITE_CANNOT_MATE = Text("timeout, as White has too little material to checkmate")
# Translators: Why a game ended. It follows "won by" or "a draw by".
TIMEOUT_BUT_BLACK_CANNOT_MATE = Text("timeout, as Black has too little material to checkmate")
# Translators: Why a game ended. It follows "won by" or "a draw by".
RESIGNATION_BUT_WHITE_CANNOT_MATE = Text("resignation, as White has too little material to checkmate")
# Translators: Why a game ended. It follows "won by" or "a draw by".
RESIGNATION_BUT_BLACK_CANNOT_MATE = Text("resignation, as Black has too little material to checkmate")

# Translators: Why a game ended. It follows "won by" or "a draw by".
TIMEOUT_BUT_NO_WIN = Text("timeout, as the opponent could never win")
# Translators: Why a game ended. It follows "won by" or "a draw by".
RESIGNATION_BUT_NO_WIN = Text("resignation, as the opponent could never win")
# Translators: Why a game ended. It follows "won by" or "a draw by".
NO_PIECES_LEFT = Text("losing every piece")
# Translators: Why a game ended. It follows "won by" or "a draw by".
EXPLOSION = Text("exploding the king")
# Translators: Why a game ended. It follows "won by" or "a draw by".
HORDE_CAPTURED = Text("capturing the whole horde")
# Translators: Why a game ended. It follows "won by" or "a draw by".
KING_IN_THE_CENTRE = Text("reaching the hill")
# Translators: Why a game ended. It follows "won by" or "a draw by".
RACE_WON = Text("reaching the eighth rank")
# Translators: Why a game ended. It follows "won by" or "a draw by".
RACE_TIED = Text("both kings reaching the eighth rank")
# Translators: Why a game ended. It follows "won by" or "a draw by".
THREE_CHECKS = Text("three checks")

# Translators: Why a game ended. It follows "won by" or "a draw by".
ABANDONMENT = Text("abandonment")
"""The hall, and not the rules, ends a game for this reason."""
