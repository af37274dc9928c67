"""A worker: one process with one event loop, which runs its share of a swarm's bots and answers the swarm's orders."""

import asyncio
import gc
import time
from collections import defaultdict
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

import uvloop

from tablehall._kit.client import Login
from tablehall._kit.coordination import Crowd, Orders
from tablehall._kit.script import parse_script
from tablehall._kit.stack import Trace
from tablehall._kit.step_loader import load_steps
from tablehall._kit.swarm.scenario_run import Performance
from tablehall._kit.swarm_bot import Actor
from tablehall._plugins import game_names, load_game

_PULSE_SECONDS = 0.05
_GARBAGE = (50_000, 20, 100)  # At Python's thresholds, full collections stall thousands of bots for seconds.


@dataclass(frozen=True, slots=True)
class Share:
    path: Path
    source: str
    step_files: tuple[Path, ...]
    logins: dict[int, Login]
    """By the bot's number in the swarm, from 0. Parties are whole."""
    ramp: float
    trace: Trace


def work(share: Share, swarm: Connection) -> None:
    gc.set_threshold(*_GARBAGE)
    uvloop.run(_serve(share, swarm))


def cast(share: Share, crowd: Crowd) -> list[Performance]:
    """Deals the scenarios round the bots. Each round is a party, whose members know each other by scenario."""
    steps = load_steps(share.step_files)
    scenarios = parse_script(share.source, share.path, steps).scenarios
    parties: defaultdict[int, dict[str, Actor]] = defaultdict(dict)
    performances = []
    for number, login in share.logins.items():
        party, scenario = parties[number // len(scenarios)], scenarios[number % len(scenarios)]
        party[scenario.name] = bot = Actor(f"bot {number + 1}", login, steps, crowd, party)
        bot.stack.trace = share.trace
        performances.append(Performance(number, bot, scenario, number / share.ramp))
    return performances


async def _serve(share: Share, swarm: Connection) -> None:
    loop, crowd, dismissed = asyncio.get_running_loop(), Crowd(len(share.logins)), asyncio.Event()
    performances = cast(share, crowd)
    for name in game_names():  # Now, or the import would count as lag.
        load_game(name)

    def answer() -> None:
        try:
            orders = swarm.recv()
            swarm.send(crowd.obey(orders))
        except (EOFError, OSError):  # The swarm has all the endings, or has died.
            loop.remove_reader(swarm.fileno())
            dismissed.set()
            orders = Orders(stop=True)
        for performance in performances if orders.stop else ():
            performance.interrupt()

    loop.add_reader(swarm.fileno(), answer)
    pulse = asyncio.create_task(_take_pulse(crowd))
    await asyncio.gather(*(performance.run() for performance in performances), dismissed.wait())
    pulse.cancel()


async def _take_pulse(crowd: Crowd) -> None:
    """How late a timer fires is how long any stanza may have lain unread."""
    while True:
        due = time.perf_counter() + _PULSE_SECONDS
        await asyncio.sleep(_PULSE_SECONDS)
        crowd.tally.timings["lag"].add(time.perf_counter() - due)
