"""Plays through random faults, and audits the hall. Exits with 1, and keeps the logs, if a promise was broken."""

import argparse
import asyncio
import functools
import shutil
import tempfile
from pathlib import Path

from tests.faults.search.run import search
from tests.faults.search.summary import summarise
from tests.lab.ejabberd import Ejabberd
from tests.lab.prosody import Prosody

SERVERS = {"prosody": Prosody, "ejabberd": Ejabberd}
MOST_SHOWN = 40


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.search", description=__doc__)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--server", choices=SERVERS, default="prosody")
    parser.add_argument("--shards", type=int, default=0)
    parser.add_argument("--sqlite", action="store_true", help="in place of PostgreSQL, and without shards")
    parser.add_argument("--keep", action="store_true", help="keeps the logs even if nothing is found")
    asked = parser.parse_args()
    if asked.sqlite and asked.shards:
        parser.error("shards need PostgreSQL. Leave out --sqlite or --shards.")
    folder, say = Path(tempfile.mkdtemp(prefix="tablehall-faults-")), functools.partial(print, flush=True)
    say(f"The logs are in {folder}")
    hall = {"server": SERVERS[asked.server], "shards": asked.shards, "on_postgres": not asked.sqlite}
    found = asyncio.run(search(folder, count=asked.faults, seed=asked.seed, say=say, **hall))
    say(*summarise(found), *found.findings[:MOST_SHOWN], sep="\n")
    say(f"{len(found.faults)} faults, {len(found.findings)} findings")
    if found.findings:
        raise SystemExit(1)
    if not asked.keep:
        shutil.rmtree(folder)


if __name__ == "__main__":
    main()
