"""Plays through random faults, and audits the hall. Exits with 1, and keeps the logs, if a promise was broken."""

import argparse
import asyncio
import functools
import pickle
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from tests.faults.search.run import search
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
    asked = parser.parse_args()
    if asked.sqlite and asked.shards:
        parser.error("shards need PostgreSQL. Leave out --sqlite or --shards.")
    folder, say = Path(tempfile.mkdtemp(prefix="tablehall-faults-")), functools.partial(print, flush=True)
    say(f"The logs are in {folder}")
    hall = {"server": SERVERS[asked.server], "shards": asked.shards, "on_postgres": not asked.sqlite}
    found = asyncio.run(search(folder, count=asked.faults, seed=asked.seed, say=say, **hall))
    say(", ".join(f"{count} {what}" for what, count in (found.struck | _tally(found)).items()))
    say(*found.findings[:MOST_SHOWN], f"{found.struck.total()} faults, {len(found.findings)} findings", sep="\n")
    if found.findings:
        (folder / "search.pickle").write_bytes(pickle.dumps(found))
        raise SystemExit(1)
    shutil.rmtree(folder)


def _tally(found):
    stored, witness = found.stored, found.witness
    tally = Counter(f"{table.game} games" for table in stored.tables for _ in stored.games[table.id])
    tally.update(f"{one.format} tournaments" for one in stored.tournaments)
    tally["stored actions"] = sum(map(len, stored.actions.values()))
    tally["flags"] = sum(row.action == "flag" for rows in stored.actions.values() for row in rows)
    return Counter() | witness.counts | tally


if __name__ == "__main__":
    main()
