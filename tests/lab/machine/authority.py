"""Run on a private machine: makes Pebble its authority, and has its DNS answer for the names in the arguments."""

import asyncio
import signal
import sys
from pathlib import Path

from tests.lab.dns import NameServer
from tests.lab.pebble import Pebble

FOLDER = Path("/run/pebble")
ROOTS = FOLDER / "roots.pem"


def main(names):
    NameServer(lambda name: None, names, port=53)
    pebble = Pebble(FOLDER.parent)
    pebble.ports["http"] = 80
    asyncio.run(pebble.__aenter__())
    FOLDER.chmod(0o755)
    ROOTS.write_text(pebble.root.read_text() + pebble.own_certificate.read_text())
    with Path("/etc/letsencrypt/cli.ini").open("a") as answers:
        answers.write(f"\nserver = {pebble.directory}\nagree-tos = true\nregister-unsafely-without-email = true\n")
    print("Ready.", flush=True)
    signal.pause()


if __name__ == "__main__":
    main(sys.argv[1:])
