"""What `up` prints once a game can be played."""

import shlex
import sys

from deploy import account_links
from deploy.folder import Folder
from deploy.ports import PUBLIC
from deploy.reach import Reach, Scope


def welcome(folder: Folder, reach: Reach) -> None:
    """Prints how to connect, and last the line that begins "Ready:"."""
    how = {Scope.LOOPBACK: _on_loopback, Scope.PUBLIC: _in_public}[reach.scope](folder, reach)
    print(
        f"""\
{how}
The hall's name, rules, administrators and guests are set in {folder.own_settings}
Bots can sign in anonymously to {folder.guests}. Ctrl-C stops the hall. Its log is {folder.log}
{account_links.for_first_administrator(folder)}\
Ready: {reach.url}""",
        flush=True,
    )


def _on_loopback(folder: Folder, reach: Reach) -> str:
    return f"""\
To play from a chat client:
  1. Make an account:  {_command(folder, "account", "add", "NAME")}
  2. Sign in as NAME@{folder.domain}, on server {reach.inside} and port {reach.ports.clients}.
     Trust its certificate:  {folder.certificate}
  3. Write "play chess" or "play poker" to play@arbiter.{folder.domain}."""


def _in_public(folder: Folder, reach: Reach) -> str:
    ports = reach.ports
    unusual = f"\nChat clients connect to port {ports.clients}, other servers to {ports.servers}, HTTP to {ports.http}."
    return f"""\
To invite a member:  {_command(folder, "account", "invite")}
From any XMPP account, anywhere:  write "play chess" or "play poker" to play@arbiter.{folder.domain}\
{"" if ports.clients == PUBLIC.clients else unusual}"""


def _command(folder: Folder, *words: str) -> str:
    """A command about this hall, as the operator must type it."""
    program = [sys.argv[0]] if sys.argv[0].endswith("tablehall") else [sys.executable, "-m", "tablehall"]
    data = [] if folder.root == Folder(None).root else ["--data", str(folder.root)]
    return shlex.join([*program, *words, *data])
