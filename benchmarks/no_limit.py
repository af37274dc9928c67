"""The poker house's strength, soundness, styles and cost in no-limit hold'em: `python -m benchmarks.no_limit --help`.

Results are in mbb a hand with 95% intervals. All-ins count at their equity.
"""

import statistics
import time
import tracemalloc
from collections import Counter
from collections.abc import Sequence
from random import Random

import typer

from benchmarks.rig.card_blind import Contest
from benchmarks.rig.light_poker import LightHand, deal, duel, summary
from benchmarks.rig.local_response import local_best_response
from games.poker.agents import House
from games.poker.agents.novice import Novice
from games.poker.agents.steady import Steady
from games.poker.history import WAGERS
from games.poker.no_limit.betting import PREFLOP, TURN
from tablehall import Agent, Json

MOST_FOR_A_TRICK = 100
LEAST_OVER_MEDIUM = 200
MOST_MILLISECONDS = 20
STYLES = ("", "tight", "loose", "passive", "aggressive")

app = typer.Typer(help=__doc__)


class Beginner(Agent):
    """Plays as someone who has just learnt the hands: sees cheap flops, calls with a pair, and bets a high one."""

    def act(self, view: Json) -> str:
        own, board = [card[0] for card in view["hole"]], [card[0] for card in view["board"]]
        pairs = [rank for rank in own if [*own, *board].count(rank) > 1]
        if board and not view["to_call"] and view["min_raise"] and set(pairs) & set("9TJQKA"):
            return f"bet {min(max(view['pot'] // 2, view['min_raise']), view['max_raise'])}"
        cheap = not board and view["to_call"] <= 3 * view["blinds"][1]
        return "check" if not view["to_call"] else "call" if pairs or cheap else "fold"


class Timed(House):
    def __init__(self, random: Random, seconds: list[float]) -> None:
        super().__init__(random)
        self._seconds = seconds

    def act(self, view: Json) -> str:
        began = time.process_time()
        action = super().act(view)
        self._seconds.append(time.process_time() - began)
        return action


def habits(choice: Sequence[str], hands: int, seats: int = 6, effort: float = 1) -> tuple[float, float]:
    """The share of hands in which house players pay to see the flop, and of their later actions that bet or raise."""
    random, counts = Random(1), Counter[str]()
    agents = [House(random) for _ in range(seats)]
    for agent in agents:
        agent.effort = effort
    for number in range(hands):
        (hand := LightHand(deal(seats, Random(number)), number, house=choice)).finish(agents)
        early = [step for step in hand.history if step["street"] == "preflop"]
        counts["played"] += len({step["seat"] for step in early if step["verb"] in ("call", "raise")})
        counts.update("bold" if step["verb"] in WAGERS else "meek" for step in hand.history[len(early) :])
    return counts["played"] / hands / seats, counts["bold"] / (counts["bold"] + counts["meek"])


@app.command()
def strength(deals: int = 5000, depth: int = 100, seed: int = 101) -> None:
    """Hard against medium, heads-up, with stacks of `depth` big blinds."""
    result = duel(House, Steady, deals, seed, depth)
    print(f"hard against medium: {result}")
    raise typer.Exit(result.mean - result.margin < LEAST_OVER_MEDIUM)


@app.command()
def levels(deals: int = 1000, seed: int = 102) -> None:
    """A scripted beginner against each level, heads-up."""
    for name, level in (("easy", Novice), ("medium", Steady), ("hard", House)):
        print(f"a beginner against {name}: {duel(Beginner, level, deals, seed)}")


@app.command()
def styles(hands: int = 300, level: str = "hard") -> None:
    """How each style plays, at a table of six of its kind."""
    for style in STYLES:
        played, bold = habits([level, style], hands)
        print(f"{style or 'balanced'}: plays {played:.0%} of hands, and bets or raises in {bold:.0%} of later actions")


@app.command()
def tricks(
    seats: int = 2, hands: int = 96, generations: int = 4, confirm: int = 1920, depth: int = 100, seed: int = 103
) -> None:
    """Searches for the best card-blind strategy, and plays the best finds again on fresh deals."""
    contest = Contest(House, seats, depth)
    best, tried = contest.search(hands, generations, seed)
    results = [summary(chips, 96) for chips in contest.play(best, confirm, f"{seed} fresh")]
    print(f"The best of {tried} strategies, where * marks a mutation:")
    for trick, result in zip(best, results, strict=True):
        print(f"{trick.name}: {result}")
    raise typer.Exit(any(result.mean + result.margin > MOST_FOR_A_TRICK for result in results))


@app.command()
def response(hands: int = 3000, seed: int = 104) -> None:
    """Local best responses, which start to choose on different streets."""
    for name, first in (("first action", PREFLOP), ("turn", TURN)):
        print(f"choosing from the {name}: {local_best_response(hands, first, seed)}")


@app.command()
def cost(hands: int = 300) -> None:
    """The processor time of a decision, against beginners who see most flops, and the memory of a player."""
    random, slowest = Random(1), 0.0
    for seats in (2, 6, 10):
        seconds: list[float] = []
        agents = [Timed(random, seconds), *(Beginner() for _ in range(seats - 1))]
        for number in range(hands):
            LightHand(deal(seats, random), number).finish(agents)
        slowest = max(slowest, *seconds)
        print(f"{seats} seats: {1000 * statistics.fmean(seconds):.1f} ms, and at most {1000 * max(seconds):.1f} ms")
    print(f"Five players at a table of six hold {_kilobytes_of_a_table():.0f} kB in the middle of a hand.")
    raise typer.Exit(1000 * slowest > MOST_MILLISECONDS)


def _kilobytes_of_a_table(tables: int = 60) -> float:
    tracemalloc.start()
    random, kept = Random(1), []
    for number in range(tables):
        hand, agents = LightHand(deal(6, random), number), [Beginner(), *(House(Random(n)) for n in range(5))]
        while (seat := hand.turn) is not None and hand.betting.street < TURN:
            hand.play(agents[seat].act(hand.view(seat)))
            agents[seat].observe(hand.view(seat))
        kept.append(agents)
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / tables / 1000


main = app

if __name__ == "__main__":
    main()
