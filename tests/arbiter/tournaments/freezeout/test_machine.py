"""Random freezeouts, with crashes, failed commits and failovers, make and lose no chip, and always end."""

import asyncio
import itertools
import logging
from collections import Counter
from contextlib import AsyncExitStack
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from arbiter.hall import lifecycle
from arbiter.store import journal
from arbiter.table import Table
from components.runtime.db.schema import entrants, freezeouts, tournaments
from tests.arbiter.card_room import audit
from tests.arbiter.cluster.troupe import SHARDS, Troupe, troupe
from tests.arbiter.stage import ADMIN, ARBITER, staged
from tests.arbiter.tournaments.freezeout.night import PAUSE, night_of

FEE = 101
ANYONE = st.integers(0, 20)
ACTIONS = st.lists(st.sampled_from(["all in", "all in", "check/fold", "call any"]), min_size=1, max_size=4)
ROWS = {"chips": "amount", "stacks": "state"}  # What a commit moves, and a column that shows it.


class Night(RuleBasedStateMachine):
    def __init__(self, stage, monkeypatch, happened):
        super().__init__()
        self.runner, self.stack, self.happened, self.doomed = asyncio.Runner(), AsyncExitStack(), happened, None
        self.run = self.runner.run
        self.hall, self.night = self.run(self.stack.enter_async_context(stage)), None
        store = journal._Batch.store

        def store_or_fail(batch, fence, connection):
            store(batch, fence, connection)
            if self.doomed and any(ROWS[self.doomed] in row for _, row in batch.writes):
                self.doomed = None
                happened["failed commit"] += 1
                raise OperationalError("COMMIT", None, OSError("the disk is full"))

        self.stack.enter_context(monkeypatch.context()).setattr(journal._Batch, "store", store_or_fail)

    @initialize(seed=st.integers(0, 1000), count=st.integers(5, 9), seats=st.integers(2, 4))
    def begin(self, seed, count, seats):
        Table.random.seed(seed)
        self.night = self.run(night_of(self.hall, count, f"{FEE} poker {seats}max levels 30 seconds"))
        self.run(self.night.begin())

    @rule(actions=ACTIONS)
    def act(self, actions):
        for action in actions:
            for id in [table.id for table in self.night.tables]:
                if table := next((one for one in self.night.tables if one.id == id and one.live), None):
                    self.run(self.night.act(table, action))
        self.wait(PAUSE)

    @rule(seconds=st.sampled_from([0, PAUSE, 70]))
    def wait(self, seconds):
        self.run(self.night.pass_time(seconds))

    @rule(who=ANYONE, words=st.sampled_from(["stand", "withdraw {id}", "sit out", "back"]))
    def command(self, who, words):
        person = self.night.players[who % len(self.night.players)]
        self.run(person.says(words.format(id=self.night.id)))
        self.run(person.says("yes"))
        self.wait(0)

    @rule()
    def enter_late(self):
        self.night.players.append(person := self.run(self.hall.person(f"p{len(self.night.players)}")))
        self.run(person.says("chips"))
        self.run(person.says(f"join {self.night.id}"))

    @rule(which=ANYONE)
    def abort_a_table(self, which):
        if tables := self.night.tables:
            self.run(self.run(self.hall.person(ADMIN)).says(f"abort table {tables[which % len(tables)].id}"))

    @rule(which=st.sampled_from([ARBITER, *SHARDS]))
    def crash(self, which):
        if not isinstance(self.hall, Troupe):
            self.happened["crash"] += 1
            self.run(self.hall.crash())
            return
        self.happened["crash"] += any(table.owner == which for table in self.night.tables)
        self.run(self.hall.freeze(which))
        self.run(self.hall.launch(which))

    @rule(moving=st.sampled_from([*ROWS]))
    def fail_the_next_commit(self, moving):
        self.doomed = moving

    @invariant()
    def no_chip_is_made_or_lost(self):
        assert self.run(audit(self.hall)) == []
        self.run(self.night.check_stacks())

    def play_to_the_end(self):
        for _ in range(100):
            if not self.run(self.night.rows(select(freezeouts))):
                break
            self.act(["all in"] * 4)
            self.no_chip_is_made_or_lost()
        assert self.run(self.night.rows(select(tournaments.c.status))) == [("finished",)]
        assert self.night.tables == []
        placed = self.run(self.night.rows(select(entrants).order_by(entrants.c.rank, entrants.c.prize.desc())))
        assert [one.rank for one in placed] == [1 + sum(other.rank < one.rank for other in placed) for one in placed]
        assert [one.prize for one in placed] == sorted((one.prize for one in placed), reverse=True)
        assert sum(one.prize for one in placed) == FEE * len(placed)
        won = {one.jid: one.prize - FEE for one in placed}
        wallets = [chips or 10_000 for chips in self.run(self.night.wallets())]
        assert wallets == [10_000 + won.get(one.bare, 0) for one in self.night.players]
        self.happened["ended"] += 1

    def teardown(self):
        with self.runner:
            try:
                if self.night:
                    self.play_to_the_end()
            finally:
                self.run(self.stack.aclose())


@pytest.mark.parametrize("stage", [staged, pytest.param(troupe, marks=pytest.mark.slow)], ids=["one arbiter", "shards"])
def test_random_freezeouts_keep_every_chip_and_end(stage, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    monkeypatch.setattr(Table, "random", Random())
    happened, urls = Counter(), (f"sqlite:///{tmp_path / f'{number}.db'}" for number in itertools.count())
    quick = settings(
        max_examples=3,
        stateful_step_count=20,
        deadline=None,
        derandomize=True,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Night(stage(next(urls)), monkeypatch, happened), settings=quick)
    assert {"ended", "crash", "failed commit"} <= {*+happened}
    errors = [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]
    assert [error for error in errors if "the disk is full" not in error] == []
