"""Trains `adaptive`, by counting how win rates move from street to street and how `cfr` plays against itself."""

import numpy as np

from games.poker.limit.betting import holdem
from games.poker.limit.deals import FULL_TABLE, deal
from games.poker.limit.opponent import SITUATIONS, situations
from games.poker.limit.registry import new_player
from games.poker.limit.response import BANDS, band_of
from games.poker.limit.tables import Arrays
from games.poker.limit.training.league import play_deals
from games.poker.limit.training.trainer import Trainer

_BOARDS = 2000
_DEALS = 50_000


class AdaptiveTrainer(Trainer):
    def __init__(self) -> None:
        self.state = {
            "drift": np.zeros((3, BANDS, BANDS)),
            "showdowns": np.zeros((BANDS, BANDS)),
            "wins": np.zeros((BANDS, BANDS)),
            "chances": np.zeros((SITUATIONS, 3)),
            "taken": np.zeros((SITUATIONS, 3)),
        }

    def train(self, number: int, random: np.random.Generator) -> None:
        deals, state = deal(_BOARDS, random, FULL_TABLE).pairs(_DEALS, random), self.state
        bands = band_of(deals.rate)
        np.add.at(state["drift"], (np.arange(3), bands[..., :-1], bands[..., 1:]), 1)
        rivers = bands[..., -1], bands[:, ::-1, -1]
        np.add.at(state["showdowns"], rivers, 1)
        np.add.at(state["wins"], rivers, np.sign(deals.strength - deals.strength[:, ::-1]))
        played = play_deals(new_player("cfr"), new_player("cfr"), deals, random)
        np.add.at(state["chances"], situations()[played.node], holdem().children[played.node] > 0)
        np.add.at(state["taken"], (situations()[played.node], played.action), 1)

    def table(self) -> Arrays:
        state, held = self.state, self.state["drift"].sum(axis=2, keepdims=True)
        return {
            "dealt": held[0, :, 0] / held[0].sum(),
            "drift": state["drift"] / np.maximum(held, 1),
            "edge": state["wins"] / np.maximum(state["showdowns"], 1),
            "habits": state["taken"] / np.maximum(state["chances"], 1),
        }
