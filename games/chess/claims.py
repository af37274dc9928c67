"""The draws that a player must claim: threefold repetition (FIDE 9.2) and the fifty-move rule (FIDE 9.3)."""

import re

from games.chess import reasons
from tablehall import Text

CLAIM = "claim"
"""The action that claims a draw. With a move after it, the claim is for the position that the move makes."""

_WORDS = re.compile(r"\s*claim(?: +(?:a )?draw)?(?:[.!]*\s*|\s+(?P<move>\S.*))", re.IGNORECASE | re.ASCII)


def announced(words: str) -> str | None:
    """The words after "claim", which may be empty; None if the words are no claim."""
    match = _WORDS.fullmatch(words)
    return (match["move"] or "") if match else None


def grounds(occurrences: int, quiet_plies: int | None) -> Text | None:
    """The rule by which a position may be claimed as drawn, as an outcome's reason. None if no rule allows it."""
    if occurrences >= 3:
        return reasons.THREEFOLD_REPETITION
    return reasons.FIFTY_MOVES if quiet_plies and quiet_plies >= 100 else None


def why_groundless(move: str | None, occurrences: int, quiet_plies: int | None) -> Text:
    """Tells a claimant how far the position, or the one after their announced `move`, is from each rule."""
    if quiet_plies is None:
        return Text("No draw can be claimed: in this variant only a position that stands for the third time is one.")
    moves = quiet_plies // 2
    if move and occurrences == 1:
        return Text(
            "No draw can be claimed: the position after {move} is here for the first time, not the third, "
            "after {moves} of the 50 moves each with no capture or pawn move.",
            move=move,
            moves=moves,
        )
    if move:
        return Text(
            "No draw can be claimed: the position after {move} is here for the second time, not the third, "
            "after {moves} of the 50 moves each with no capture or pawn move.",
            move=move,
            moves=moves,
        )
    if occurrences == 1:
        return Text(
            "No draw can be claimed: this position is here for the first time, not the third, "
            "after {moves} of the 50 moves each with no capture or pawn move.",
            moves=moves,
        )
    return Text(
        "No draw can be claimed: this position is here for the second time, not the third, "
        "after {moves} of the 50 moves each with no capture or pawn move.",
        moves=moves,
    )
