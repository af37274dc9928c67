"""Trains `linear` by policy gradient: each deal is played twice, and the better play's actions become likelier."""

import numpy as np

from games.poker.limit.betting import FOLD, holdem
from games.poker.limit.buckets import plain
from games.poker.limit.deals import FULL_TABLE, deal
from games.poker.limit.engine import Played
from games.poker.limit.features import FEATURES
from games.poker.limit.linear import LinearPlayer
from games.poker.limit.player import Floats
from games.poker.limit.tables import Arrays
from games.poker.limit.training.adam import descend
from games.poker.limit.training.league import league_opponents, play_deals
from games.poker.limit.training.trainer import Trainer, cut_buckets

_BOARDS = 500
_STEPS = 10
_DEALS = 600
_ENTROPY_BONUS = 0.005  # The reward for entropy, without which an action that looks bad at first is never tried again.


class LinearTrainer(Trainer):
    def __init__(self, random: np.random.Generator) -> None:
        self._cuts = cut_buckets(plain(), random).arrays()
        weights = np.zeros((4, len(FEATURES), 3))
        # From all zeros it learns to fold at once, and then sees no flop to learn better from.
        weights[:, FEATURES.index("facing a bet"), FOLD] = -3
        weights[:, FEATURES.index("win rate")] = 1, 0, -2
        self.state = {"weights": weights, "moments": np.zeros((2, *weights.shape))}

    def train(self, number: int, random: np.random.Generator) -> None:
        hands, learner, rate = deal(_BOARDS, random, FULL_TABLE), LinearPlayer(self.table()), 0.05 / (1 + number / 15)
        for step in range(1, _STEPS + 1):
            gradient = np.zeros_like(self.state["weights"])
            for rival in league_opponents(learner, hands, random):
                twice = hands.pairs(_DEALS, random).part(np.tile(np.arange(_DEALS), 2))
                gradient -= _ascent(learner, play_deals(learner, rival, twice, random))
            descend(self.state["weights"], self.state["moments"], gradient, (number - 1) * _STEPS + step, rate)

    def table(self) -> Arrays:
        return {"weights": self.state["weights"], **self._cuts}


def _ascent(learner: LinearPlayer, played: Played) -> Floats:
    """The policy gradient from one batch, in which each deal was played twice.

    Gains are divided by the spread of the winnings, or a wild opponent would count for more than all the rest.
    """
    gains = (played.won - np.roll(played.won, _DEALS)) / played.won.std()
    mine, spots = played.side == 0, played.spots(0)
    chances = learner.probabilities(spots)
    pulls = (np.eye(3)[played.action[mine]] - chances) * gains[played.hand[mine], None]
    surprises = -np.log(np.maximum(chances, 1e-12))
    pulls += _ENTROPY_BONUS * chances * (surprises - (chances * surprises).sum(axis=1, keepdims=True))
    features, streets = learner.features(spots), holdem().street[spots.node]
    return np.array([features[streets == street].T @ pulls[streets == street] for street in range(4)])
