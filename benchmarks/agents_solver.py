"""Checks the solver's strategies for Kuhn and Leduc poker with OpenSpiel, and times it against OpenSpiel's CFR+.

Run it from the project's root: python -m benchmarks.agents_solver
"""

import sys
from collections.abc import Iterator
from itertools import count
from time import process_time

import pyspiel

from benchmarks.rig.small_games import SmallGame, kuhn, leduc
from games.poker.limit.betting import CALL, FOLD, RAISE
from games.poker.limit.solver import Solver

GAMES = {"kuhn_poker": (kuhn, 300_000), "leduc_poker": (leduc, 100_000)}
SOLVED, RACE = 1e-6, 1e-3
LEAST_RATIO = {"leduc_poker": 100}  # Kuhn is so small that calls from Python take most of its time.


class Judge:
    """Has OpenSpiel measure the exploitability of our solver's strategy.

    It walks OpenSpiel's game tree beside ours, to find our row and actions for each of its information states.
    """

    def __init__(self, name: str, ours: SmallGame) -> None:
        self.game, self._tree = pyspiel.load_game(name), ours.tree
        self._suits = 1 if name == "kuhn_poker" else 2
        self._states = dict(self._walk(self.game.new_initial_state(), 0, []))

    def exploitability(self, solver: Solver) -> float:
        average, policy = solver.average(), {}
        for state, (node, bucket, actions) in self._states.items():
            row = average[solver.first[node] + bucket * solver.stride[node]]
            policy[state] = [(theirs, row[ours]) for theirs, ours in actions.items()]
        return pyspiel.exploitability(self.game, policy)

    def _walk(self, state: pyspiel.State, node: int, ranks: list[int]) -> Iterator[tuple[str, tuple]]:
        if state.is_chance_node():
            for card in state.legal_actions():
                yield from self._walk(state.child(card), node, [*ranks, card // self._suits])
        elif not state.is_terminal():
            held, children = ranks[state.current_player()], self._tree.children[node]
            meanings = (FOLD, CALL, RAISE) if self._suits == 2 else (FOLD, CALL) if children[FOLD] else (CALL, RAISE)
            actions = {action: meanings[action] for action in state.legal_actions()}
            yield state.information_state_string(), (node, 3 * held + ranks[2] if ranks[2:] else held, actions)
            for theirs, ours in actions.items():
                yield from self._walk(state.child(theirs), children[ours], ranks)


def our_time(game: SmallGame, judge: Judge) -> tuple[int, float]:
    """The iterations and CPU-seconds that our solver needs to bring exploitability below `RACE`.

    Both solvers are measured every ten iterations, and that time is not counted.
    """
    solver = game.solve(1)
    while solver.iterations % 10 or judge.exploitability(solver) >= RACE:
        solver.iterate(game.buckets, game.winners, game.chances)
    began = process_time()
    for _ in range(20):
        game.solve(solver.iterations)
    return solver.iterations, (process_time() - began) / 20


def their_time(judge: Judge) -> tuple[int, float]:
    """The iterations and CPU-seconds that OpenSpiel's CFR+ needs to bring exploitability below `RACE`."""
    solver, seconds = pyspiel.CFRPlusSolver(judge.game), 0.0
    for iterations in count(1):
        began = process_time()
        solver.evaluate_and_update_policy()
        seconds += process_time() - began
        if iterations % 10 == 0 and pyspiel.exploitability(judge.game, solver.average_policy()) < RACE:
            break
    return iterations, seconds


def main() -> int:
    missed = False
    for name, (rules, iterations) in GAMES.items():
        game = rules()
        judge, solver = Judge(name, game), game.solve(iterations)
        error = judge.exploitability(solver)
        print(f"{name}: after {iterations:,} iterations, value {game.value(solver):.6f}, exploitability {error:.1e}")
        (our_steps, ours), (their_steps, theirs) = our_time(game, judge), their_time(judge)
        print(f"  To {RACE}: {1000 * ours:.3f} ms for {our_steps} iterations")
        print(f"  OpenSpiel's CFR+ in C++: {1000 * theirs:.1f} ms for {their_steps}, {theirs / ours:.0f} times as long")
        missed |= error >= SOLVED or theirs / ours < LEAST_RATIO.get(name, 0)
    return missed


if __name__ == "__main__":
    sys.exit(main())
