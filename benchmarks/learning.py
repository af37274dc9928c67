"""The steps that a PettingZoo environment makes in a CPU-second, beside a loop over `Position` in the same run.

Both play at random, and neither folds when a check is free. A step is a player's decision, with its observation and
mask or with its view. Dealing, and the environment's last step for each agent, are timed but not counted.
"""

import argparse
import gc
import statistics
import time
from collections.abc import Callable
from random import Random

from benchmarks.rig.report import Target, judge
from tablehall import Seat, load_game
from tablehall.pettingzoo import env

LEAST_STEPS = 20_000
Episodes = Callable[[], int]
"""Plays an episode, and returns its number of steps."""


def in_environment(words: str) -> Episodes:
    table = env(words)
    table.reset(seed=1)
    for number, agent in enumerate(table.possible_agents):
        table.action_space(agent).seed(number)

    def play() -> int:
        table.reset()
        steps = 0
        for agent in table.agent_iter():
            observation, _, over, _, _ = table.last()
            table.step(None if over else table.action_space(agent).sample(observation["action_mask"]))
            steps += not over
        return steps

    return play


def over_position() -> Episodes:
    game, random = load_game("poker"), Random(1)
    format = game.configure(["limit"], seats=2)
    seats = [Seat(name, format.stack or 0) for name in "ab"]

    def play() -> int:
        deal = game.deal(format, seats, None, random)
        assert deal
        hand, steps = game.start(deal.setup), 0
        while hand.turn:
            view = hand.view(seat := hand.turn[0])
            hand.apply(seat, random.choice(game.legal(view)[0 if view["to_call"] else 1 :]))
            steps += 1
        return steps

    return play


def rate(play: Episodes, seconds: float) -> float:
    began, steps = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        steps += play()
    return steps / spent


def measure(rounds: int, seconds: float) -> dict[str, float]:
    """The median rate of each loop. They take turns, so that other work on the machine slows all alike."""
    loops = {words: in_environment(words) for words in ("poker limit", "poker holdem", "poker holdem 6max", "chess")}
    loops["Position"] = over_position()
    rates = [{name: rate(play, seconds) for name, play in loops.items()} for _ in range(rounds)]
    return {name: statistics.median(one[name] for one in rates) for name in loops}


async def compare(rounds: int, seconds: float) -> list[Target]:
    gc.enable()  # A learner runs with the collector on.
    rates = measure(rounds, seconds)
    for name, steps in rates.items():
        print(f"{name}: {steps:,.0f} steps a CPU-second")
    print(f"Heads-up limit makes {rates['poker limit'] / rates['Position']:.1f} times the steps of the Position loop.")
    return [Target("µs of CPU for a step of heads-up limit", 1e6 / rates["poker limit"], 1e6 / LEAST_STEPS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.5, help="of CPU for each loop in a round")
    options = parser.parse_args()
    judge(compare(options.rounds, options.seconds))


if __name__ == "__main__":
    main()
