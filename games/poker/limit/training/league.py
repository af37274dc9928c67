"""The opponents that `linear` and `dqn` train against."""

from collections.abc import Iterator

import numpy as np

from games.poker.limit.deals import Deals
from games.poker.limit.engine import MOST_ACTIONS, Played, play
from games.poker.limit.features import FeaturePlayer
from games.poker.limit.opponent import Opponent
from games.poker.limit.player import Player
from games.poker.limit.registry import new_player

LEAGUE = ("cfr5", "call", "cfr5", "equity", "cfr5", "raise")


def league_opponents(learner: FeaturePlayer, hands: Deals, random: np.random.Generator) -> Iterator[Player]:
    """Yields each opponent in the league, once the learner has watched them for 1 to 500 hands.

    The number varies so that it learns how far to trust its model of an opponent.
    """
    for name in LEAGUE:
        rival, learner.opponent = new_player(name), Opponent()
        learner.learn(play_deals(learner, rival, hands.pairs(round(500 ** random.random()), random), random).seen_by(0))
        yield rival


def play_deals(learner: Player, rival: Player, deals: Deals, random: np.random.Generator) -> Played:
    """Plays the deals between two players, who change positions each hand."""
    count = len(deals.start)
    return play((learner, rival), deals, np.arange(count) % 2, random.random((count, MOST_ACTIONS)))
