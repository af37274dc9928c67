"""Trains `dqn` by double deep Q-learning, from a replay memory and towards a slowly moving target network."""

import numpy as np

from games.poker.limit.betting import CALL, FOLD, RAISE, holdem, only_legal
from games.poker.limit.buckets import plain
from games.poker.limit.deals import FULL_TABLE, deal
from games.poker.limit.dqn import UNIT, DqnPlayer
from games.poker.limit.engine import Played
from games.poker.limit.features import FEATURES
from games.poker.limit.network import Singles, backward, forward, new_weights
from games.poker.limit.player import Floats, Ints, Spots
from games.poker.limit.tables import Arrays
from games.poker.limit.training.adam import descend
from games.poker.limit.training.league import league_opponents, play_deals
from games.poker.limit.training.trainer import Trainer, cut_buckets

_BOARDS = 1000
_LEAGUE_PASSES = 8  # How often the learner meets the whole league in a round.
_DEALS = 400
_STEPS = 100  # Gradient steps after each pass.
_BATCH = 256
_MEMORY = 200_000
_TARGET_RATE = 0.005  # The share of the way to the learning network that the target moves at each step.
_EXPLORATION = np.zeros(3)
_EXPLORATION[[RAISE, CALL, FOLD]] = 0.1, 0.1, 0.005  # A fold teaches little.


class _Explorer(DqnPlayer):
    """The learner during training, which sometimes takes a random action."""

    def probabilities(self, spots: Spots) -> Floats:
        return only_legal(spots.node, (1 - _EXPLORATION.sum()) * super().probabilities(spots) + _EXPLORATION)


class DqnTrainer(Trainer):
    """Keeps decisions in a ring buffer. One that did not end its hand is followed there by the hand's next one."""

    def __init__(self, random: np.random.Generator) -> None:
        self._cuts = cut_buckets(plain(), random).arrays()
        weights = new_weights(random)
        self.state = {
            "weights": weights,
            "target": weights.copy(),
            "moments": np.zeros((2, len(weights)), np.float32),
            "stored": np.zeros((), np.int64),
            "features": np.zeros((_MEMORY, len(FEATURES)), np.float32),
            "nodes": np.zeros(_MEMORY, np.int32),
            "actions": np.zeros(_MEMORY, np.int8),
            "rewards": np.zeros(_MEMORY, np.float32),
            "ended": np.zeros(_MEMORY, np.bool_),
        }

    def train(self, number: int, random: np.random.Generator) -> None:
        hands, learner, state = deal(_BOARDS, random, FULL_TABLE), _Explorer(self.table()), self.state
        step, rate = (number - 1) * _LEAGUE_PASSES * _STEPS, 0.002 / (1 + number / 10)
        for _ in range(_LEAGUE_PASSES):
            for rival in league_opponents(learner, hands, random):
                self._remember(learner, play_deals(learner, rival, hands.pairs(_DEALS, random), random))
            for rows in random.integers(min(int(state["stored"]), _MEMORY), size=(_STEPS, _BATCH)):
                step += 1
                descend(state["weights"], state["moments"], self._gradient(rows), step, rate)
                state["target"] += _TARGET_RATE * (state["weights"] - state["target"])

    def table(self) -> Arrays:
        """The table holds the target network, which is an average of the learning one and so plays more steadily."""
        return {"weights": self.state["target"], **self._cuts}

    def _remember(self, learner: DqnPlayer, played: Played) -> None:
        """Adds the learner's decisions in these hands, with their rewards, to the replay memory."""
        mine, tree = played.side == 0, holdem()
        order = played.hand[mine].argsort(kind="stable")
        hands, nodes = played.hand[mine][order], played.node[mine][order]
        ended, spent = np.append(hands[1:] != hands[:-1], True), tree.spent[nodes, tree.actor[nodes]]
        rewards = (spent + np.where(ended, played.won[hands], -np.roll(spent, -1))) / UNIT
        features, actions = learner.features(played.spots(0))[order], played.action[mine][order]
        rows = (self.state["stored"] + np.arange(len(nodes))) % _MEMORY
        fields = {"features": features, "nodes": nodes, "actions": actions, "rewards": rewards, "ended": ended}
        for name, values in fields.items():
            self.state[name][rows] = values
        self.state["stored"] += len(nodes)

    def _gradient(self, rows: Ints) -> Singles:
        state, each, after = self.state, np.arange(len(rows)), (rows + 1) % _MEMORY
        later, legal = state["features"][after], holdem().children[state["nodes"][after]] > 0
        best = np.where(legal, forward(state["weights"], later)[-1], -np.inf).argmax(axis=1)
        targets = state["rewards"][rows] + ~state["ended"][rows] * forward(state["target"], later)[-1][each, best]
        values, actions = forward(state["weights"], state["features"][rows]), state["actions"][rows]
        errors = np.zeros_like(values[-1])
        errors[each, actions] = (values[-1][each, actions] - targets) / len(rows)
        return backward(state["weights"], values, errors)
