"""Lets a Hypothesis state machine hold a tournament on a stage, with crashes and failed commits.

Tables' ids and shards fall by lot, so no draw may depend on the hall: a rule draws numbers, and picks by them.
Hypothesis leaves out some rules from each example, so every rule also plays on.
"""

import asyncio
import functools
import itertools
import sys
from collections import Counter
from contextlib import AsyncExitStack

import pytest
from hypothesis import HealthCheck, Phase, assume, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, run_state_machine_as_test

from arbiter.hall import lifecycle
from arbiter.tournaments import results
from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.mishaps import Mishaps
from tests.arbiter.stage import staged

STAGES = pytest.mark.parametrize(
    "stage", [staged, pytest.param(troupe, marks=pytest.mark.slow)], ids=["one arbiter", "shards"]
)
ANY = st.integers(0, 59)


def pick(things, which):
    return things[which % len(things)]


def stores_a_result(row):
    """After this commit, all that follows from a result has yet to be done."""
    return row.get("work") is results._take and bool(row["result"][0])


def awaited(method):
    """Makes a coroutine fit to be a rule or an invariant."""

    @functools.wraps(method)
    def run(self, **arguments):
        self.runner.run(method(self, **arguments))

    return run


class HallMachine(RuleBasedStateMachine):
    def __init__(self, stage, happened):
        super().__init__()
        self.runner, self.stack, self.happened = asyncio.Runner(), AsyncExitStack(), happened
        monkeypatch = self.stack.enter_context(pytest.MonkeyPatch.context())
        monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
        self.hall = self.runner.run(self.stack.enter_async_context(stage))
        self.mishaps, self.evening = Mishaps(self.hall, monkeypatch), None

    @initialize(lot=st.integers(0, 2**16))
    @awaited
    async def begin(self, lot):
        assume(lot)  # Hypothesis first tries all zeros, which would only repeat one rule.
        await self.start(lot)

    async def start(self, lot):
        """Makes and starts the `evening`, and picks by `lot` what is open to choice."""
        raise NotImplementedError

    async def play_to_the_end(self):
        """Whatever has happened, the tournament must be able to end, and end rightly."""
        raise NotImplementedError

    def teardown(self):
        with self.runner:
            try:
                if self.evening and sys.exception() is None:
                    self.runner.run(self.play_to_the_end())
                    self.happened["mishap"] += self.mishaps.count
            finally:
                self.runner.run(self.stack.aclose())


def run_machine(machine, stage, folder, *, name, examples, steps):
    """Runs the examples that `name` seeds, and counts what happened in them."""
    happened, urls = Counter(), (f"sqlite:///{folder / f'{number}.db'}" for number in itertools.count())
    chosen = settings(
        max_examples=examples,
        stateful_step_count=steps,
        deadline=None,
        derandomize=True,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    make = seed(f"{name} {stage.__name__} {examples}")(lambda: machine(stage(next(urls)), happened))
    run_state_machine_as_test(make, settings=chosen)
    print(happened)
    return happened
