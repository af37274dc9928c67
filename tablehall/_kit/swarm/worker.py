"""A worker process: runs some of a swarm's bots on one event loop, and answers the coordinator's orders."""

import asyncio
import gc
import time
from collections import defaultdict
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

import uvloop

from tablehall._kit.client import Login
from tablehall._kit.coordination import Orders, WorkerBots
from tablehall._kit.script import parse_script
from tablehall._kit.stack import Trace
from tablehall._kit.step_loader import load_steps
from tablehall._kit.swarm.scenario_run import ScenarioRun
from tablehall._kit.swarm_bot import SwarmBot
from tablehall._plugins import game_names, load_game

_LAG_TIMER_SECONDS = 0.05
_GC_THRESHOLDS = (50_000, 20, 100)  # At Python's thresholds, full collections stall thousands of bots for seconds.


@dataclass(frozen=True, slots=True)
class Assignment:
    """All that one worker needs: the script, and the logins of the bots that it runs."""

    path: Path
    source: str
    step_files: tuple[Path, ...]
    logins: dict[int, Login]
    """By the bot's number in the swarm, from 0. A party is never split between workers."""
    ramp: float
    trace: Trace


def run_worker(assignment: Assignment, coordinator: Connection) -> None:
    """The worker process's entry point. Returns when its bots have ended and the coordinator has closed the pipe."""
    gc.set_threshold(*_GC_THRESHOLDS)
    uvloop.run(_serve(assignment, coordinator))


def _make_runs(assignment: Assignment, worker: WorkerBots) -> list[ScenarioRun]:
    """Gives the scenarios to the bots in rotation. The bots of one rotation are a party."""
    matcher = load_steps(assignment.step_files)
    scenarios = parse_script(assignment.source, assignment.path, matcher).scenarios
    parties: defaultdict[int, dict[str, SwarmBot]] = defaultdict(dict)
    runs = []
    for number, login in assignment.logins.items():
        party, scenario = parties[number // len(scenarios)], scenarios[number % len(scenarios)]
        party[scenario.name] = bot = SwarmBot(f"bot {number + 1}", login, matcher, worker, party)
        bot.stack.trace = assignment.trace
        bot.client.share_heartbeats(len(assignment.logins))
        runs.append(ScenarioRun(number, bot, scenario, number / assignment.ramp))
    return runs


async def _serve(assignment: Assignment, coordinator: Connection) -> None:
    loop, worker, pipe_closed = asyncio.get_running_loop(), WorkerBots(len(assignment.logins)), asyncio.Event()
    runs = _make_runs(assignment, worker)
    for name in game_names():  # Imported before the bots start, or the import would count as lag.
        load_game(name)
    gc.freeze()  # The code and the bots stay to the end, so no collection need look at them.

    def answer() -> None:
        try:
            orders = coordinator.recv()
            coordinator.send(worker.follow_orders(orders))
        except (EOFError, OSError):  # The coordinator has all the endings, or has died.
            loop.remove_reader(coordinator.fileno())
            pipe_closed.set()
            orders = Orders(stop=True)
        for run in runs if orders.stop else ():
            run.interrupt()

    loop.add_reader(coordinator.fileno(), answer)
    measuring = asyncio.create_task(_measure_lag(worker))
    await asyncio.gather(*(run.run() for run in runs), pipe_closed.wait())
    measuring.cancel()


async def _measure_lag(worker: WorkerBots) -> None:
    """Records how late a timer fires, again and again. That is how long any stanza may have lain unread."""
    while True:
        due = time.perf_counter() + _LAG_TIMER_SECONDS
        await asyncio.sleep(_LAG_TIMER_SECONDS)
        worker.results.timings["lag"].add(time.perf_counter() - due)
