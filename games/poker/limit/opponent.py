"""A model of one opponent, from the actions seen and the cards shown."""

from functools import cache

import numpy as np

from games.poker.habits import PRIOR_WEIGHT, Habit, Habits
from games.poker.limit.betting import CALL, FOLD, RAISE, holdem
from games.poker.limit.player import Floats, Ints, Seen

SITUATIONS = 16
_HALF_LIFE = 1000  # In hands. People change their style.
_PRIOR = np.array([0.4, 0.0, 0.2])  # How often an unknown opponent is assumed to take each action.
_CLEAR_GAP = 0.3  # Between the mean win rates of raises and of calls, for one who raises only their best hands.


@cache
def situations() -> Ints:
    """The number of each node's situation. Each street has four: first to act, checked to, facing a bet or a raise."""
    rounds = [line.rpartition("/")[2] for line in holdem().line.tolist()]
    pressure = [min(3, bool(betting) + betting.count("r")) for betting in rounds]
    return np.array(4 * holdem().street + pressure, np.int64)


class Opponent:
    def __init__(self) -> None:
        self.chances = np.zeros((SITUATIONS, 3))
        """How often the opponent could have taken each action, by situation and action."""
        self.visits = np.zeros(len(holdem().actor))
        """How often the opponent has acted at each node."""
        self._taken = np.zeros((SITUATIONS, 3))
        self._shown = np.zeros(3)
        self._shown_rates = np.zeros(3)

    def learn(self, seen: Seen) -> None:
        for counts in (self.chances, self.visits, self._taken, self._shown, self._shown_rates):
            counts *= 0.5 ** (len(seen.won) / _HALF_LIFE)
        where, legal = situations()[seen.node], holdem().children[seen.node] > 0
        np.add.at(self.visits, seen.node, 1)
        np.add.at(self.chances, where, legal)
        np.add.at(self._taken, (where, seen.action), 1)
        telling = legal[:, RAISE] & ~np.isnan(seen.rate)
        self._shown += np.bincount(seen.action[telling], minlength=3)
        self._shown_rates += np.bincount(seen.action[telling], seen.rate[telling], minlength=3)

    @property
    def counts(self) -> Habits:
        """The opponent's habits over all situations, as a player's review shows their own."""
        taken, chances = self._taken.sum(axis=0), self.chances.sum(axis=0)
        return Habits(Habit(taken[RAISE], chances[RAISE]), Habit(taken[FOLD], chances[FOLD]))

    @property
    def aggressiveness(self) -> float:
        """The share of their chances to bet or raise that the opponent takes."""
        return float(self.counts.aggressiveness.estimate(_PRIOR[RAISE]))

    @property
    def tightness(self) -> float:
        """The share of bets that the opponent folds to."""
        return float(self.counts.tightness.estimate(_PRIOR[FOLD]))

    @property
    def candour(self) -> float:
        """How much the opponent's raises tell of their cards, as seen at showdowns.

        It is 0 if their raises are no stronger than their calls, and 1 if they raise only their best hands.
        """
        rates = (self._shown_rates + 0.5 * PRIOR_WEIGHT) / (self._shown + PRIOR_WEIGHT)
        return float(np.clip((rates[RAISE] - rates[CALL]) / _CLEAR_GAP, 0, 1))

    def habits(self) -> Floats:
        """How often the opponent raises and folds when they may, by situation and action.

        For a situation that has seldom come up, the estimate is close to their overall rate.
        """
        return (self._taken + PRIOR_WEIGHT * self._overall()) / (self.chances + PRIOR_WEIGHT)

    def _overall(self) -> Floats:
        shares: Floats = (self._taken.sum(axis=0) + PRIOR_WEIGHT * _PRIOR) / (self.chances.sum(axis=0) + PRIOR_WEIGHT)
        return shares
