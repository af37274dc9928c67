"""How many bots one machine carries: a swarm plays busy_hall.feature against a whole hall, all on loopback.

Run it with the project's Python: python benchmarks/swarm.py [BOTS [SWARM OPTIONS]]
It fails if a bot does, or if the swarm takes more than 800 MB for each 4,000 bots.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import psutil

SCRIPT = Path(__file__).parents[1] / "examples" / "scripts" / "busy_hall.feature"
TABLEHALL = (sys.executable, "-m", "tablehall")
BOTS = 4000
MEGABYTES = 800


@contextlib.contextmanager
def hall(folder: Path) -> Iterator[subprocess.Popen[str]]:
    """Runs `tablehall up` in this folder for the length of the block."""
    command = [*TABLEHALL, "up", "--data", folder, "--any-port"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as up:
        try:
            if not any(line.startswith("Ready:") for line in up.stdout):
                sys.exit("The hall did not start.")
            yield up
        finally:
            up.terminate()


def part(process: psutil.Process) -> str:
    """The name of the service that a child of `up` runs, or "prosody"."""
    words = process.cmdline()
    if "deploy.together" in words:
        return "web, login, review and house"
    return words[words.index("serve") + 1] if "serve" in words else "prosody"


def watch(swarm: subprocess.Popen[bytes], up: subprocess.Popen[str]) -> tuple[Counter[str], Counter[str], float]:
    """Samples until the swarm exits. Returns each part's processor seconds and peak megabytes, and the peak load."""
    seconds, megabytes, load = {}, Counter[str](), 0.0
    parts = {child: part(child) for child in psutil.Process(up.pid).children()}
    while swarm.poll() is None:
        now = Counter[str]()
        with contextlib.suppress(psutil.NoSuchProcess):
            own = psutil.Process(swarm.pid)
            for process, name in (parts | dict.fromkeys([own, *own.children()], "swarm")).items():
                seconds[process.pid] = name, sum(process.cpu_times()[:2])
                now[name] += process.memory_info().rss / 2**20
        megabytes, load = megabytes | now, max(load, os.getloadavg()[0])
        time.sleep(0.5)
    return sum((Counter({name: spent}) for name, spent in seconds.values()), Counter()), megabytes, load


def main(bots: str = str(BOTS), *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder, hall(Path(folder)) as up, tempfile.TemporaryFile() as out:
        server = tomllib.loads(Path(folder, "generated", "hall.toml").read_text())["house"]["server"]
        where = ("--hall", "localhost", "--guests", "guest.localhost", "--server", server)
        with subprocess.Popen(
            [*TABLEHALL, "swarm", SCRIPT, "--bots", bots, "--json", *where, *options], stdout=out
        ) as swarm:
            seconds, megabytes, load = watch(swarm, up)
        out.seek(0)
        report = json.load(out)
    print(json.dumps(report, indent=2))
    for name, spent in seconds.most_common():
        print(f"{name:>8}: {spent:6.1f} processor seconds, {megabytes[name]:4.0f} MB")
    print(f"Cores: {os.cpu_count()}. Highest load average: {load:.1f}")
    if report["passed"] < int(bots) or megabytes["swarm"] > MEGABYTES * max(1, int(bots) / BOTS):
        sys.exit("The target was missed.")


if __name__ == "__main__":
    main(*sys.argv[1:])
