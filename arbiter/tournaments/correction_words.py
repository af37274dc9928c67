"""Reads the words of `correct result`: which game is meant, and what its result is to be."""

import re
from typing import NamedTuple

from arbiter.tournaments.model import Result
from arbiter.tournaments.text import WRITTEN_RESULTS
from tablehall import Refusal, Text

EXAMPLE = "round 2 board 1 1-0"
LONGEST = 700
RESULTS: dict[str, Result] = {
    spelling: result for result, score in WRITTEN_RESULTS.items() for spelling in (result, score)
}
RESULTS |= dict.fromkeys(("1/2-1/2", "0.5-0.5", "1/2", "drawn", "drew"), "draw")
WON, _LOST = ("won", "wins"), ("lost", "loses")
_CORRECTION = re.compile(
    r"(?:round ?(?P<round>[0-9]{1,6}) ?)?(?:board ?(?P<board>[0-9]{1,6}) ?)?(?:game ?(?P<leg>[0-9]{1,2}) ?)?"
    r"(?:(?P<which>\S.*?) )??(?P<result>\S+)(?P<forfeit> by forfeit)?"
)
_BEAT = re.compile(r" (?:beat|beats|won against) (.+?)((?: by forfeit)?)$")
_LOST_TO = re.compile(r" (lost|drew) (?:to|with|against) (.+?)((?: by forfeit)?)$")
_VERSUS = re.compile(r" (?:v|vs|versus) ")


class Correction(NamedTuple):
    round: int | None
    board: int | None
    leg: int | None
    which: str | None
    """A table's id, or one of the players."""
    verdict: str
    """A key of `RESULTS`, or that the player has won or lost."""
    by_forfeit: bool
    opponent: str | None = None
    """The other player, if both are named. A score is then from the side of the one named first."""


def read_correction(text: str) -> Correction:
    """Reads "round 2 board 1 1-0", "round 2 ana won", "ana beat ben", "ana v ben 0-1" or "TABLE draw".

    Raises a `Refusal`.
    """
    text = " ".join(text.lower().replace(",", " ").replace("–", "-").rstrip(".!").split())
    found = len(text) <= LONGEST and _CORRECTION.fullmatch(_LOST_TO.sub(r" v \2 \1\3", _BEAT.sub(r" v \1 won\2", text)))
    if found and (found["which"] or found["board"]):
        verdict, forfeit = found["result"].replace(":", "-"), bool(found["forfeit"])
        if (verdict in RESULTS and not forfeit) or (verdict in (*WON, *_LOST) and found["which"]):
            round, board, leg = (int(found[key]) if found[key] else None for key in ("round", "board", "leg"))
            which, *opponent = _VERSUS.split(found["which"] or "", maxsplit=1)
            return Correction(round, board, leg, which or None, verdict, forfeit, *opponent)
    advice = Text('Write it like "{example}", or "round 2 ana won".', example=EXAMPLE)
    raise Refusal("malformed", Text("Name the game, and then its result.").with_advice(advice))
