"""How many bots one machine carries: a swarm plays busy_hall.feature against a hall, all on loopback.

Run it from the project's root: python -m benchmarks.swarm --bots 15000
"""

import asyncio
import json
import os
import resource
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import psutil
import typer

from benchmarks.rig.domains import DOMAIN, GUESTS
from benchmarks.rig.hall import COMPONENTS, running
from benchmarks.rig.report import Target, judge
from deploy.folder import LOOPBACK

SCRIPT = Path(__file__).parents[1] / "examples" / "scripts" / "busy_hall.feature"
SWARM = "swarm"
BASE_MEGABYTES, MEGABYTES_A_BOT = 300, 0.1
SERVERS_OWN_FILES = 50


async def watch(swarm: asyncio.subprocess.Process) -> tuple[float, int]:
    """Samples the swarm's processes until it exits. Returns their processor seconds and their peak of bytes."""
    seconds, peak = {}, 0
    while swarm.returncode is None:
        with suppress(psutil.NoSuchProcess):
            family = [main := psutil.Process(swarm.pid), *main.children()]
            seconds |= {process.pid: sum(process.cpu_times()[:2]) for process in family}
            peak = max(peak, sum(process.memory_info().rss for process in family))
        await asyncio.sleep(0.5)
    return sum(seconds.values()), peak


async def run(bots: int) -> list[Target]:
    async with running(*COMPONENTS) as hall:
        where = ("--hall", DOMAIN, "--guests", GUESTS, "--server", f"{LOOPBACK}:{hall.ports.clients}")
        command = (sys.executable, "-m", "tablehall", "swarm", SCRIPT, "--bots", str(bots), "--json", *where)
        swarm = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
        (out, _), (spent, peak) = await asyncio.gather(swarm.communicate(), watch(swarm))
        seconds, sizes = hall.seconds() + Counter({SWARM: spent}), hall.resident_bytes() + Counter({SWARM: peak})
    if not out:
        sys.exit("The swarm made no report.")
    print(json.dumps(report := json.loads(out), indent=2))
    for part, spent in seconds.most_common():
        print(f"{part:>8}: {spent:6.1f} processor seconds, {sizes[part] / 2**20:4.0f} MB")
    print(f"Cores: {os.cpu_count()}")
    return [
        Target("bots that did not pass", bots - report["passed"], 0),
        Target("the swarm's memory, MB", peak / 2**20, BASE_MEGABYTES + MEGABYTES_A_BOT * bots),
    ]


def main(bots: Annotated[int, typer.Option(min=4)] = 4000) -> None:
    _, files = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files != resource.RLIM_INFINITY and files < (needed := bots + SERVERS_OWN_FILES):
        sys.exit(f'Prosody needs {needed} open files, and may have {files}. Use fewer --bots, or raise "ulimit -Hn".')
    judge(run(bots))


if __name__ == "__main__":
    typer.run(main)
