"""Runs a trainer round by round, with checkpoints and a learning curve.

A round draws its random numbers from the seed and its own number alone, so a training that was stopped and resumed
makes the same table as one that was not.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from time import process_time

import numpy as np

from games.poker.limit.buckets import FINE, plain
from games.poker.limit.deals import Deals, deal
from games.poker.limit.match import match
from games.poker.limit.registry import TRAINED, new_player
from games.poker.limit.tables import TrainedTable, read_table, write_table
from games.poker.limit.training.adaptive import AdaptiveTrainer
from games.poker.limit.training.cfr import CfrTrainer
from games.poker.limit.training.dqn import DqnTrainer
from games.poker.limit.training.linear import LinearTrainer
from games.poker.limit.training.trainer import Trainer
from tablehall import Json, Refusal

ROUNDS = {"adaptive": 1, "cfr": 64, "cfr5": 16, "dqn": 32, "linear": 8}
"""The number of rounds for which each shipped table was trained."""
_TRAINERS: dict[str, Callable[[np.random.Generator], Trainer]] = {
    "adaptive": lambda _: AdaptiveTrainer(),
    "cfr": partial(CfrTrainer, FINE),
    "cfr5": partial(CfrTrainer, plain()),
    "dqn": DqnTrainer,
    "linear": LinearTrainer,
}
_CHECKPOINT_SECONDS = 15
_TEST_DEALS = 50_000  # The deals behind each point of a curve.


class TrainingRun:
    def __init__(self, agent: str, folder: Path, seed: int = 0, buckets: int | None = None) -> None:
        """Resumes from the folder's checkpoint if there is one."""
        self.path, self._checkpoint = folder / f"{agent}.npz", folder / f"{agent}.checkpoint"
        self._agent, self._seed = agent, seed
        self.header: Json = {"agent": agent, "seed": seed, "buckets": buckets, "rounds": 0, "seconds": 0, "curve": []}
        saved = read_table(self._checkpoint, agent) if self._checkpoint.exists() else None
        if saved and (saved.header["seed"], saved.header["buckets"]) != (seed, buckets):
            raise Refusal(
                "illegal",
                f"{self._checkpoint} was begun with seed {saved.header['seed']} and "
                f"{saved.header['buckets'] or 'the default'} buckets. Give the same, or another folder.",
            )
        folder.mkdir(parents=True, exist_ok=True)
        self._trainer = (partial(CfrTrainer, plain(buckets)) if buckets else _TRAINERS[agent])(self._random(0))
        if saved:
            self.header = saved.header
            self._trainer.resume(saved.arrays, saved.header["rounds"])

    def run(self, rounds: int) -> Iterator[Json | None]:
        """Trains until `rounds` are done, and then writes the table.

        It yields after each round: a new point of the learning curve at a power of two and at the last, and otherwise
        None.
        """
        header, saved_at = self.header, self.header["seconds"]
        for number in range(header["rounds"] + 1, rounds + 1):
            started = process_time()
            self._trainer.train(number, self._random(number))
            header.update(rounds=number, seconds=header["seconds"] + process_time() - started)
            if point := self._point() if number == rounds or number.bit_count() == 1 else None:
                header["curve"].append(point)
            if point or header["seconds"] > saved_at + _CHECKPOINT_SECONDS:
                write_table(self._checkpoint, TrainedTable(header, self._trainer.state), compress=False)
                saved_at = header["seconds"]
            yield point
        write_table(self.path, TrainedTable(header, self._trainer.table()))

    def _point(self) -> Json:
        """Measures the table so far against fixed opponents, for the learning curve."""
        learner = partial(TRAINED[self._agent], self._trainer.table())
        rivals = ("call", "equity") if self._agent == "cfr5" else ("call", "equity", "cfr5")
        results = {name: match(learner, partial(new_player, name), self._test_deals) for name in rivals}
        return {"round": self.header["rounds"], "seconds": self.header["seconds"], "against": results}

    @cached_property
    def _test_deals(self) -> Deals:
        return deal(_TEST_DEALS, np.random.default_rng([self._seed, 0, 1]))

    def _random(self, number: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, number])
