"""The solver on games whose answers are known, with OpenSpiel as the judge."""

import numpy as np
import pytest

from benchmarks.agents_solver import GAMES, Judge
from benchmarks.rig.small_games import kuhn, leduc
from games.poker.limit.solver import Solver


@pytest.mark.parametrize(("name", "rules", "value"), [("kuhn_poker", kuhn, -1 / 18), ("leduc_poker", leduc, -0.0856)])
def test_the_solver_finds_the_value_of_the_game(name, rules, value):
    game = rules()
    judge, solver = Judge(name, game), game.solve(3000)
    assert game.value(solver) == pytest.approx(value, abs=5e-5)
    assert judge.exploitability(solver) < 1e-4 < 0.1 < judge.exploitability(game.solve(1))


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_given_time_it_is_exploitable_by_under_a_millionth(name):
    rules, iterations = GAMES[name]
    assert Judge(name, rules()).exploitability(rules().solve(iterations)) < 1e-6


def test_sampling_as_in_holdem_nears_an_equilibrium_too():
    game, random = leduc(), np.random.default_rng(1)
    solver = Solver(game.tree, game.counts)
    for _ in range(1000):
        drawn = random.choice(len(game.chances), 500, p=game.chances)
        solver.iterate(game.buckets[drawn], game.winners[drawn], np.ones(500), random)
    assert Judge("leduc_poker", game).exploitability(solver) < 0.06  # Random play is exploitable by 2.4.
