"""Learns heads-up limit hold'em against a caller, by the mean reward of each action in each kind of spot."""

import sys
from pathlib import Path

import numpy as np

from tablehall.pettingzoo import TrainedAgent, env

GAME, CALL, FILE = "poker limit", 1, Path("learner.npy")


def spot(observation):
    """The street, the best hole card's rank, the pairs that the hole cards make, and whether there is a bet to call."""
    ranks = observation["observation"][:208].reshape(4, 13, 4).sum(axis=2)
    hole, board = ranks[0], ranks[1:].sum(axis=0)
    pairs = min(int(hole @ board + (hole.max() == 2)), 2)
    return observation["observation"][208:212].argmax(), hole.nonzero()[0][-1], pairs, observation["action_mask"][0]


def best(values, observation):
    return np.where(observation["action_mask"], values[spot(observation)], -np.inf).argmax()


def train(hands):
    table, random = env(GAME), np.random.default_rng(0)
    values, visits = np.zeros((2, 4, 13, 3, 2, 3))
    values[..., CALL] = 0.01  # In a spot that it has never met, it calls.
    for hand in range(hands):
        table.reset(seed=hand)
        taken = []
        for agent in table.agent_iter():
            observation, reward, over, _, _ = table.last()
            if over:
                action = None
            elif random.random() < (0.2 if agent == "player_0" else 0.05):  # Both sometimes try something else.
                action = random.choice(observation["action_mask"].nonzero()[0])
            else:
                action = best(values, observation) if agent == "player_0" else CALL
            if agent == "player_0" and over:
                for entry in taken:
                    visits[entry] += 1
                    values[entry] += (reward - values[entry]) / visits[entry]
            elif agent == "player_0":
                taken.append((*spot(observation), action))
            table.step(action)
    return values


class Learner(TrainedAgent):
    game = GAME

    def __init__(self):
        self.values = np.load(FILE)

    def choose(self, observation):
        return best(self.values, observation)


if __name__ == "__main__":
    np.save(FILE, train(int(sys.argv[1]) if sys.argv[1:] else 20_000))
    print(f"Saved {FILE}.")
