"""The kinds of poker on offer, one row each."""

from dataclasses import dataclass
from typing import Literal

from games.poker.ranking import ACE_TO_FIVE, DEUCE_TO_SEVEN, EIGHT_OR_BETTER, HIGH, OMAHA_HIGH, OMAHA_LOW, Ranking
from tablehall import Text

LIMIT_CAP = 4
"""The most bets and raises in a round of a fixed-limit game. The big blind counts as the first."""


@dataclass(frozen=True, slots=True)
class Street:
    """What is dealt before a round of betting."""

    name: str
    down: int = 0
    up: int = 0
    board: int = 0
    draw: bool = False
    big: bool = False
    """Whether bets on this street are the big bet, in a fixed-limit game."""


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    """The word that players type, and that setups and views hold."""
    title: Text
    code: str
    """The variant's code in PHH."""
    limit: Literal["No-limit", "Pot-limit", "Fixed-limit"]
    streets: tuple[Street, ...]
    rankings: tuple[Ranking, ...]
    """The ways in which hands are compared. Each takes an equal part of a pot, if any hand qualifies for it."""
    seats: int
    """The most players that one deck can serve."""
    aliases: str
    """Other names that players may type, separated by spaces. Each is written without punctuation."""

    @property
    def stud(self) -> bool:
        """Whether antes and a bring-in take the place of blinds, and up-cards decide who acts first."""
        return self.streets[0].up > 0

    @property
    def draws(self) -> bool:
        return self.streets[-1].draw

    @property
    def street_names(self) -> list[str]:
        return [street.name for street in self.streets]

    @property
    def bets(self) -> dict[str, int]:
        """PHH's fields for the sizes of its bets, in big blinds."""
        return {"small_bet": 1, "big_bet": 2} if self.limit == "Fixed-limit" else {"min_bet": 1}


_BOARD = (Street("flop", board=3), Street("turn", board=1, big=True), Street("river", board=1, big=True))
_HOLDEM = (Street("preflop", down=2), *_BOARD)
_OMAHA = (Street("preflop", down=4), *_BOARD)
_STUD = (
    Street("third street", down=2, up=1),
    Street("fourth street", up=1),
    Street("fifth street", up=1, big=True),
    Street("sixth street", up=1, big=True),
    Street("seventh street", down=1, big=True),
)
_SINGLE_DRAW = (Street("predraw", down=5), Street("draw", draw=True))
_TRIPLE_DRAW = (
    Street("predraw", down=5),
    Street("first draw", draw=True),
    Street("second draw", draw=True, big=True),
    Street("third draw", draw=True, big=True),
)

# fmt: off
_ROWS = (
    # Translators: A variant's name, in a title such as "no-limit hold'em 1/2". Players mostly keep these English.
    Variant("holdem", Text("no-limit hold'em"), "NT", "No-limit", _HOLDEM, (HIGH,), 10,
            "nl nlh nlhe nolimit texasholdem"),
    Variant("limit", Text("fixed-limit hold'em"), "FT", "Fixed-limit", _HOLDEM, (HIGH,), 10,
            "fl lhe flhe fixedlimit holdem texasholdem"),
    Variant("omaha", Text("pot-limit Omaha"), "PO", "Pot-limit", _OMAHA, (OMAHA_HIGH,), 10,
            "plo potlimit omahahi omahahigh"),
    Variant("omaha8", Text("fixed-limit Omaha hi-lo"), "FO/8", "Fixed-limit", _OMAHA, (OMAHA_HIGH, OMAHA_LOW), 10,
            "o8 flo8 omahahilo omahahighlow omaha8orbetter omahaeightorbetter"),
    Variant("stud", Text("seven-card stud"), "F7S", "Fixed-limit", _STUD, (HIGH,), 8,
            "7stud studhi studhigh"),
    Variant("stud8", Text("seven-card stud hi-lo"), "F7S/8", "Fixed-limit", _STUD, (HIGH, EIGHT_OR_BETTER), 8,
            "studhilo studhighlow stud8orbetter studeightorbetter"),
    Variant("razz", Text("razz"), "FR", "Fixed-limit", _STUD, (ACE_TO_FIVE,), 8,
            "studlow"),
    Variant("single-draw", Text("no-limit 2-7 single draw"), "N2L1D", "No-limit", _SINGLE_DRAW,
            (DEUCE_TO_SEVEN,), 7, "singledraw 27sd"),
    Variant("triple-draw", Text("fixed-limit 2-7 triple draw"), "F2L3D", "Fixed-limit", _TRIPLE_DRAW,
            (DEUCE_TO_SEVEN,), 6, "tripledraw 27td"),
)
# fmt: on

VARIANTS = {variant.name: variant for variant in _ROWS}
BY_CODE = {variant.code: variant for variant in _ROWS}

HOLDEM_STREETS = tuple(street.name for street in _HOLDEM)
BOARD_CARDS = (0, 3, 4, 5)
"""How many cards the board has on each of `HOLDEM_STREETS`."""
