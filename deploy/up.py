"""`tablehall up`: configures and runs a whole hall on this machine."""

import asyncio
import resource
import secrets
import shlex
import sys
from contextlib import suppress
from datetime import UTC, datetime
from os import umask
from typing import Annotated

import typer

from deploy import certificate, own_settings
from deploy.folder import LOOPBACK, Folder, write_private
from deploy.logs import log_to_file
from deploy.options import Data
from deploy.ports import USUAL, Ports, choose
from deploy.prosody import accounts, config, program
from deploy.signals import until_stopped
from deploy.supervisor import Supervisor

MOST_OPEN_FILES = 65536


def up(
    data: Data = None,
    any_port: Annotated[bool, typer.Option("--any-port", help="Take free ports, not 5222, 5280 and 8080.")] = False,
) -> None:
    """Run a whole hall on this machine: an XMPP server, the components and the house's players."""
    umask(0o077)
    folder = Folder(data)
    with folder.in_use(), folder.locked():
        own_settings.prepare(folder)
        prosody = program.find()
        ports = choose(Ports() if any_port else USUAL)
        _write_configuration(folder, ports)
        log_to_file(folder.log)
        _allow_many_connections()
        # Not uvloop, which cannot put a child into a process group.
        asyncio.run(until_stopped(Supervisor(folder, ports, prosody).run(lambda: _welcome(folder, ports, bool(data)))))


def _write_configuration(folder: Folder, ports: Ports) -> None:
    """Writes the certificate, the house's accounts, Prosody's configuration and the hall's settings.

    Only the child processes need the secret and the house's password, so each run makes new ones.
    """
    secret, password = secrets.token_urlsafe(32), secrets.token_urlsafe(32)
    certificate.ensure(folder, datetime.now(UTC))
    for name in accounts.HOUSE:
        accounts.store(folder, name, password, replace=True)
    write_private(folder.prosody_config, config.render(folder, ports, secret))
    house = ", ".join(f'"{name}@{folder.domain}"' for name in accounts.HOUSE)
    settings = f"""\
# Written afresh by each `tablehall up`.
domain = "{folder.domain}"
database = "sqlite:///../hall.db"

[xmpp]
host = "{LOOPBACK}"
port = {ports.components}
secret = "{secret}"

[web]
listen = "{LOOPBACK}:{ports.web}"
url = "http://{LOOPBACK}:{ports.web}"
websocket = "ws://{LOOPBACK}:{ports.websocket}/xmpp-websocket"

[house]
accounts = [{house}]
password = "{password}"
server = "{LOOPBACK}:{ports.clients}"
"""
    write_private(folder.settings, settings + own_settings.SECTIONS)


def _allow_many_connections() -> None:
    """Raises the limit on open files. The usual 1,024 would stall Prosody at about as many clients."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
    with suppress(ValueError, OSError):  # macOS has a ceiling below the hard limit that it reports.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _welcome(folder: Folder, ports: Ports, named_folder: bool) -> None:
    """Prints how to connect, and last the line that begins "Ready:"."""
    command = [sys.argv[0]] if sys.argv[0].endswith("tablehall") else [sys.executable, "-m", "tablehall"]
    add_account = shlex.join([*command, "account", "add", "NAME", *(["--data", str(folder.root)] * named_folder)])
    print(
        f"""\
To play from a chat client:
  1. Make an account:  {add_account}
  2. Sign in as NAME@{folder.domain}, on server {LOOPBACK} and port {ports.clients}.
     Trust its certificate:  {folder.certificate}
  3. Write "play chess" or "play poker" to play@arbiter.{folder.domain}.
The hall's name, rules, administrators and guests are set in {folder.own_settings}
Bots can sign in anonymously to {folder.guests}. Ctrl-C stops the hall. Its log is {folder.log}
Ready: http://{LOOPBACK}:{ports.web}""",
        flush=True,
    )
