"""What it costs to post a seek, find its partner and take it out again, with 40 and with 4,000 waiting.

Run it with the project's Python: python benchmarks/pairing.py
"""

import sys
import time
from random import Random

from arbiter.lobby.seek_pools import Seek, SeekPools

FEW, MANY = 40, 4000
SEEKS = 5000
RUNS = 7
WAITED_SECONDS = 60


def seeks(count: int, name: str) -> list[Seek]:
    random = Random(name)
    return [Seek(random.gauss(1500, 300), 0, f"{name}{n}", "blitz", None, f"{name}{n}") for n in range(count)]


def seconds_a_seek(waiting: int) -> float:
    """The processor seconds for one seek, with so many waiting. All are in one pool, which is the worst case."""
    pools, arrivals = SeekPools(), seeks(SEEKS, "new")
    for seek in seeks(waiting, "old"):
        pools.add(seek)
    start = time.process_time()
    for seek in arrivals:
        pools.add(seek)
        if pools.partner(seek, WAITED_SECONDS, lambda *_: True) is None:
            sys.exit("A seek found no partner, so this would not measure pairing.")
        pools.remove(seek)
    return (time.process_time() - start) / SEEKS


def main() -> None:
    runs = [(seconds_a_seek(FEW), seconds_a_seek(MANY)) for _ in range(RUNS)]
    few, many = map(min, zip(*runs, strict=True))
    print(f"{FEW} waiting: {few * 1e6:.1f} µs a seek. {MANY:,} waiting: {many * 1e6:.1f} µs. Ratio: {many / few:.2f}")


if __name__ == "__main__":
    main()
