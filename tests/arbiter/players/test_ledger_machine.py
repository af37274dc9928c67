"""Random evenings at cash tables and sit-and-gos, with crashes and failed commits, make and lose no chip."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError

from arbiter.hall import lifecycle
from arbiter.store import journal
from arbiter.table import Table
from components.runtime.db.schema import metadata, profiles, transfers
from tests.arbiter.card_room import audit, house
from tests.arbiter.stage import staged

GAMES = ["poker 3max", "poker 25/50 3max", "poker omaha 2/4 4max", "poker sng 333 heads-up", "poker sng 101 4max"]
PEOPLE = st.integers(0, 3)
ARRIVALS = st.builds("{} {}".format, st.sampled_from(["seek", "seek", "play"]), st.sampled_from(GAMES))
COMMANDS = st.sampled_from(["stand", "stand", "sit out", "back", "rebuy", "add bot", "remove bot"])
HOME_GAMES = ["poker ante 1 4max private", "poker sng 101 hyper private", "poker own chips", "poker sng own chips"]
HOSTING = ["start now", "pause table", "resume table", "stakes 2/4", "stakes slow", "kick ben", "kick ana", "end night"]
ACTIONS = st.lists(st.sampled_from(["most", "most", "call", "fold"]), min_size=1, max_size=6)


class Evening(RuleBasedStateMachine):
    def __init__(self, url, monkeypatch, reasons):
        super().__init__()
        self.runner, self.stack, self.reasons, self.doomed = asyncio.Runner(), AsyncExitStack(), reasons, False
        self.run = self.runner.run
        self.hall = self.run(self.stack.enter_async_context(staged(url)))
        self.people = [self.run(self.hall.person(name)) for name in ("ana", "ben", "cat", "dan")]
        self.bots = self.run(house(self.hall))
        store = journal._Batch.store

        def store_or_fail(batch, fence, connection):
            store(batch, fence, connection)
            if self.doomed and any("amount" in row for _, row in batch.writes):
                self.doomed = False
                reasons.add("failed commit")
                raise OperationalError("COMMIT", None, OSError("the disk is full"))

        self.stack.enter_context(monkeypatch.context()).setattr(journal._Batch, "store", store_or_fail)

    @property
    def open_tables(self):
        return [table for table in self.hall.hall.tables if table.status != "finished"]

    def query(self, statement):
        async def rows():
            return await self.hall.database.run(lambda db: db.execute(statement).all())

        return self.run(rows())

    @initialize(seed=st.integers(0, 1000), game=st.sampled_from(GAMES))
    def begin(self, seed, game):
        Table.random.seed(seed)
        for person in self.people:
            self.run(person.says(f"seek {game}"))

    @rule(who=PEOPLE, words=ARRIVALS)
    def join(self, who, words):
        self.run(self.people[who].says(words))

    @rule(who=PEOPLE, which=st.integers(0, 5), words=COMMANDS)
    def command(self, who, which, words):
        person = self.people[who]
        if tables := self.hall.hall.tables.open_of(person.bare):
            self.run(person.says(f"{tables[which % len(tables)].id} {words}"))

    @rule(who=PEOPLE, game=st.sampled_from(HOME_GAMES))
    def host(self, who, game):
        host, friends = self.people[who], self.people[:who] + self.people[who + 1 :]
        self.run(host.says(f"open {game}"))
        self.run(host.says(f"invite {' '.join(friend.bare for friend in friends)}"))
        for friend in friends:
            self.run(friend.says(f"accept {host.bare}"))
        self.run(host.says("start now"))

    @rule(which=st.integers(0, 5), words=st.sampled_from(HOSTING))
    def give_an_order(self, which, words):
        if tables := [table for table in self.open_tables if table.state.night]:
            table = tables[which % len(tables)]
            self.run(next(one for one in self.people if one.bare == table.state.host).says(f"{table.id} {words}"))

    @rule(action=st.sampled_from(["most", "call"]))
    def end_a_night(self, action):
        self.give_an_order(0, "end night")
        self.act([action, "fold", "fold"])

    @rule(actions=ACTIONS)
    def act(self, actions):
        for action in actions:
            for table in [table for table in self.open_tables if table.live][:2]:
                [seat] = table.live.turns
                view = table.live.position.view(seat)
                passive = view["legal"][1]
                most = f"raise {view['max_raise']}" if view["max_raise"] else passive
                player = next(one for one in self.people + self.bots if one.bare == table.player(seat).jid)
                self.run(player.says(f"{table.id} " + {"most": most, "call": passive, "fold": "fold"}[action]))

    @rule(seconds=st.sampled_from([3, 3, 3, 60, 600, 1800]))
    def wait(self, seconds):
        self.run(self.hall.wait(seconds))

    @rule()
    def restart(self):
        self.run(self.hall.crash())
        for bot in self.bots:
            self.run(bot.log("login"))

    @rule()
    def fail_the_next_commit_that_moves_chips(self):
        self.doomed = True

    @invariant()
    def the_ledger_agrees_with_every_wallet_and_table(self):
        assert self.run(audit(self.hall)) == []

    @invariant()
    def the_chips_in_play_are_those_that_were_issued(self):
        issuers = ("mint", "house")
        moves = self.query(select(transfers.c.source, transfers.c.target, transfers.c.amount))
        issued = sum(amount * ((source in issuers) - (target in issuers)) for source, target, amount in moves)
        [[wallets]] = self.query(select(func.coalesce(func.sum(profiles.c.chips), 0)))
        assert all(amount > 0 for *_, amount in moves)
        assert wallets + sum(map(chips_at, self.open_tables)) == issued

    @invariant()
    def what_some_have_won_in_a_night_the_others_have_lost(self):
        for table in self.hall.hall.tables:
            if (night := table.state.night) and night.hands and table.status == "finished":
                self.reasons.add("night")
                assert sum(tally.net for tally in night.results) == 0

    def teardown(self):
        async def empty():
            await self.hall.database.run(lambda db: [db.execute(t.delete()) for t in metadata.sorted_tables[::-1]])
            await self.stack.aclose()

        self.reasons.update(reason.split()[0] for [reason] in self.query(select(transfers.c.reason)))
        with self.runner:
            self.run(empty())


def chips_at(table):
    """By the table in memory, where the audit goes by what is stored."""
    if table.terms.own_chips:
        return 0
    if not (prizes := table.terms.format.prizes):
        return sum(player.stack for player in table.players)
    return sum(prizes[: len(table.players)]) if table.play else table.terms.price * len(table.players)


@pytest.mark.parametrize("examples", [12, pytest.param(30, marks=[pytest.mark.slow, pytest.mark.timeout(600)])])
def test_no_chip_is_made_or_lost(database_url, monkeypatch, caplog, examples):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    monkeypatch.setattr(Table, "random", Random())
    reasons = set()
    run_state_machine_as_test(
        lambda: Evening(database_url, monkeypatch, reasons),
        settings=settings(
            max_examples=examples,
            stateful_step_count=30,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert reasons >= {"buy-in", "game", "cash-out", "entry", "prize", "failed commit", "night"}
    assert "Traceback" not in caplog.text
