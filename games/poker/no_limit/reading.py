"""One seat's reading of a hand so far: the betting, and everyone's range, its own included."""

from collections.abc import Mapping

from games.poker.history import WAGERS
from games.poker.house_choice import Temper
from games.poker.no_limit.betting import BLINDS, Betting
from games.poker.no_limit.holdings import holdings_on, numbered
from games.poker.no_limit.opponent import Opponent
from games.poker.no_limit.prizes import caution
from games.poker.no_limit.ranges import Range
from games.poker.no_limit.strategy import Plan, Spot
from games.poker.variants import BOARD_CARDS, HOLDEM_STREETS
from tablehall import Json

_MOST_RAISES = 6  # Further raises in one street narrow no range, which bounds the work of catching up.


class Reading:
    def __init__(self, view: Json, opponents: Mapping[int, Opponent], temper: Temper) -> None:
        self.seat: int = view["seat"]
        self.betting = Betting(view)
        holdings = holdings_on(())
        self.ranges = dict.fromkeys(self.betting.live, Range(holdings, holdings.even))
        self._opponents, self._temper = opponents, temper
        self._entries_read = 0
        self._plan: Plan | None = None

    def follow(self, view: Json) -> None:
        """Catches up with a later view of the same hand."""
        for entry in view["history"][self._entries_read :]:
            self._reach(HOLDEM_STREETS.index(entry["street"]), view)
            self._take(entry["seat"], entry["verb"], entry["amount"], view)
            self._entries_read, self._plan = self._entries_read + 1, None
        self._reach(HOLDEM_STREETS.index(view["street"]), view)

    def plan(self, view: Json) -> Plan:
        """What the seat's range does, if it is the seat's turn."""
        if self._plan is None:
            wariness = caution(view, self.betting, self.seat)
            self._plan = Spot(self.betting, self.seat, self.ranges, self._opponents, self._temper, wariness).plan()
        return self._plan

    def _reach(self, street: int, view: Json) -> None:
        if street > self.betting.street:
            holdings = holdings_on(numbered(view["board"][: BOARD_CARDS[street]]))
            self.ranges = {seat: held.on(holdings) for seat, held in self.ranges.items()}
            self.betting.begin(street)

    def _take(self, seat: int, verb: str, amount: int, view: Json) -> None:
        if verb == "fold":
            del self.ranges[seat]
        elif verb not in BLINDS and self.betting.raises < _MOST_RAISES:
            if seat == self.seat:
                chances = self.plan(view).raising if verb in WAGERS else self.plan(view).calling
            else:
                chances = self._opponents[seat].chances(self.betting, seat, self.ranges[seat], verb, amount)
            self.ranges[seat] = self.ranges[seat].given(chances)
        self.betting.apply(seat, verb, amount)
