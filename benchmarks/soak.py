"""Whether the hall's memory stays level while waves of bots come and go, and whether it is empty when they have gone.

Run it from the project's root: python -m benchmarks.soak
"""

import asyncio
import json
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from prometheus_client.parser import text_string_to_metric_families

from arbiter.hall.profile_sweep import SWEEP_SECONDS
from arbiter.live.changes import FINISHED_SECONDS
from benchmarks.rig.crowd import TIMEOUT_SECONDS
from benchmarks.rig.domains import DOMAIN, GUESTS
from benchmarks.rig.hall import SERVICES, LocalHall, running
from benchmarks.rig.report import Target, judge
from deploy.folder import LOOPBACK

SCRIPT = Path(__file__).with_suffix(".feature")
FULL_SECONDS = max(2 * SWEEP_SECONDS, FINISHED_SECONDS)  # Memory rightly grows until the first things expire.
GROWTH_PERCENT = 3
DRAIN_SECONDS = FINISHED_SECONDS + 600  # A deserted table has to close first.
LEVELS = (
    "tablehall_rooms",
    "tablehall_alarms",
    "tablehall_tasks",
    "tablehall_tables_in_memory",
    "tablehall_open_tables",
    "tablehall_members_online",
    "tablehall_devices_online",
    "tablehall_waiting_rows",
    "tablehall_waiting_calls",
)


async def levels(hall: LocalHall) -> Counter[str]:
    """The gauges in `LEVELS`, summed over the components. Waits for any component whose heartbeat is late."""
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while True:
            families = text_string_to_metric_families(await hall.get("/metrics"))
            samples = [sample for family in families for sample in family.samples]
            if all(sample.value for sample in samples if sample.name == "tablehall_up"):
                break
            await asyncio.sleep(1)
    found = Counter[str]()
    for sample in samples:
        found[sample.name] += round(sample.value)
    if missing := [name for name in LEVELS if name not in found]:
        sys.exit(f"/metrics lacks {', '.join(missing)}.")
    return Counter({name: found[name] for name in LEVELS})


async def wave(hall: LocalHall, bots: int) -> dict[str, int]:
    """Runs the script once, with new guests, and returns the swarm's report."""
    where = ("--hall", DOMAIN, "--guests", GUESTS, "--server", f"{LOOPBACK}:{hall.ports.clients}")
    command = (sys.executable, "-m", "tablehall", "swarm", SCRIPT, "--bots", str(bots), "--json", *where)
    pipe = asyncio.subprocess.PIPE
    swarm = await asyncio.create_subprocess_exec(*command, stdout=pipe, stderr=pipe)
    out, errors = await swarm.communicate()
    if not out:
        sys.exit(errors.decode())
    report = json.loads(out)
    if report["failed"]:
        print(json.dumps(report["failures"], indent=2), file=sys.stderr)
    return report


async def drain(hall: LocalHall, at_rest: Counter[str]) -> Counter[str]:
    """Waits up to `DRAIN_SECONDS` for the gauges to fall back to `at_rest`, and returns what is left above that."""
    deadline = time.monotonic() + DRAIN_SECONDS
    while (left := await levels(hall) - at_rest) and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(5)
    return left


def growth(sizes: list[Counter[str]]) -> list[Target]:
    """For each part, how much higher its peak is in the second half of the readings than in the first."""
    if len(sizes) < 4:
        print(f"Memory is not judged: that takes a run of well over {FULL_SECONDS // 60} minutes.")
        return []
    halves = sizes[: len(sizes) // 2], sizes[len(sizes) // 2 :]
    peaks = {part: [max(size[part] for size in half) for half in halves] for part in sizes[0]}
    return [Target(f"{part}'s growth, %", 100 * (b - a) / a, GROWTH_PERCENT) for part, (a, b) in peaks.items()]


async def run(seconds: float, bots: int) -> list[Target]:
    async with running(*SERVICES, limits=True) as hall:
        at_rest, began, sizes, totals = await levels(hall), time.monotonic(), [], Counter[str]()
        while time.monotonic() - began < seconds:
            report = await wave(hall, bots)
            totals.update({key: report[key] for key in ("bots", "failed", "actions")})
            passed, size = time.monotonic() - began, hall.resident_bytes()
            print(f"{passed:4.0f} s:", ", ".join(f"{part} {size[part] / 2**20:.1f} MB" for part in size), flush=True)
            if passed > FULL_SECONDS:
                sizes.append(size)
        print(f"{totals['bots']:,} bots made {totals['actions']:,} moves. Waiting for the hall to empty.", flush=True)
        left = await drain(hall, at_rest)
    return [
        Target("bots that failed", totals["failed"], 0),
        *growth(sizes),
        *(Target(f"{name} left behind", left[name], 0) for name in LEVELS),
    ]


def main(
    minutes: Annotated[float, typer.Option(min=0.1)] = 20,
    bots: Annotated[int, typer.Option(min=20, help="In each wave.")] = 200,
) -> None:
    judge(run(60 * minutes, bots))


if __name__ == "__main__":
    typer.run(main)
