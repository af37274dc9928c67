"""The search for leaks at one table: which twins of each game are compared, and what that has covered."""

from collections.abc import Iterator
from itertools import count
from random import Random

from tablehall._conformance.comparison import Comparison, Echoes
from tablehall._conformance.observation import Lens, Moment
from tablehall._conformance.playthrough import Playthrough
from tablehall._conformance.rules import Broken, Rule
from tablehall._conformance.twins import Twin, with_other_action, with_other_draw
from tablehall._game import Position

_MOMENTS_A_STEP = 6  # Twins in the deal may cost this many times the game itself.
_MOST_DEALS = 40
_ACTIONS = 4


class LeakSearch:
    """Takes a table's games one by one, and is then concluded."""

    def __init__(self) -> None:
        self.twins = 0
        self.hidden = 0
        """The twins whose change mattered, and was kept from somebody."""
        self.has_only_seeds = False
        """Whether a deal draws nothing but a seed or two, so that no secret can be changed alone."""
        self.has_blanked = False
        self.declares = False
        """Whether the game has its own `Position.secrets`."""
        self._echoes = Echoes()
        self._telling: list[int] = []
        """The draws whose change has been kept from somebody. Most of a deck is never dealt, so these are favoured."""

    def check(self, played: Playthrough, random: Random) -> None:
        """Compares a game with some of its twins. Raises `Broken` at a leak."""
        start, lens = played.position(0), Lens(played, random)
        self.declares = type(start).secrets is not Position.secrets
        if played.game.open_information and (owners := [seat for seat in lens.seats if start.secrets(seat)]):
            raise Broken(Rule.OPEN, f"Seat {owners[0]} has `secrets`.")
        seen: list[Moment] = []
        unseen = lens.moments(played)

        def moments(first: int) -> Iterator[Moment]:
            for number in count(first):
                while len(seen) <= number:
                    if (moment := next(unseen, None)) is None:
                        return
                    seen.append(moment)
                yield seen[number]

        def compare(twin: Twin) -> Comparison:
            comparison = Comparison(played, twin, lens, self._echoes, declares=self.declares)
            comparison.run(moments(twin.start))
            self.twins += 1
            self.hidden += comparison.has_mattered and bool(comparison.hidden_from)
            self.has_blanked |= lens.has_blanked
            return comparison

        draws = [number for number, draw in enumerate(played.dealing.draws) if draw.bound > 1]
        self.has_only_seeds |= 0 < len(draws) <= 2 and all(played.dealing.draws[n].is_seed for n in draws)
        budget, tried = _MOMENTS_A_STEP * len(played.views), []
        for attempt in range(_MOST_DEALS if draws else 0):
            telling = [number for number in self._telling if number in draws] if attempt % 2 else []
            number = random.choice(telling or draws)
            if (twin := with_other_draw(played, number, random)) and twin.played.setup not in tried:
                tried.append(twin.played.setup)
                comparison = compare(twin)
                if comparison.has_mattered and comparison.hidden_from:
                    self._telling.append(number)
                if (budget := budget - comparison.moments) <= 0:
                    break
        if not played.game.open_information:
            for step in sorted(random.sample(range(len(played.steps)), min(_ACTIONS, len(played.steps)))):
                if twin := with_other_action(played, step, random):
                    compare(twin)

    def conclude(self) -> None:
        """Raises `Broken` for a leak that only all the games together show."""
        if leak := self._echoes.proved():
            raise leak.broken()
