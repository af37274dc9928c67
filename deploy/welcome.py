"""What `up` prints once a game can be played."""

import shlex
import sys
from dataclasses import replace
from ipaddress import ip_address

from deploy.folder import LOOPBACK, Folder
from deploy.lan import exposed_addresses
from deploy.ports import PUBLIC
from deploy.qr_code import qr_code
from deploy.reach import Reach, Scope, endpoint


def welcome(folder: Folder, reach: Reach, invitation: str = "") -> None:
    """Prints how to connect, the lines that invite a first administrator, and last the line that begins "Ready:"."""
    how = {Scope.LOOPBACK: _on_loopback, Scope.LAN: _on_lan, Scope.PUBLIC: _in_public}[reach.scope](folder, reach)
    print(
        f"""\
{how}
The hall's name, rules, administrators and guests are set in {folder.own_settings}
Bots can sign in anonymously to {folder.guests}. Ctrl-C stops the hall. Its log is {folder.log}
{invitation}\
{_for_the_room(reach) if reach.scope is Scope.LAN else ""}\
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


def _on_lan(folder: Folder, reach: Reach) -> str:
    own_page = reach.url if reach.host in (LOOPBACK, "::1") else f"http://{endpoint(reach.inside, reach.ports.web)}"
    return f"""\
Members sign in only on this machine, at {own_page}, or from a chat client with TLS:
  NAME@{folder.domain}, on server {reach.host} and port {reach.ports.clients}. Trust {folder.certificate}"""


def _for_the_room(reach: Reach) -> str:
    """The QR code and the addresses. They come last, so that a terminal of 24 lines shows the whole code."""
    others = [each for each in reach.addresses if each != reach.host and not ip_address(each).is_unspecified]
    lines = [
        f"To play, join this machine's network and open {reach.url}",
        *(f"On another of its networks, open {replace(reach, host=other).url}" for other in others),
    ]
    if public := exposed_addresses(reach.addresses):
        lines.append(
            f"Warning: {public[0]} is a public address. Unless a firewall stops them, people on the internet can reach "
            "this hall, which has no HTTPS. For that, use --domain."
        )
    return qr_code(reach.url, sys.stdout.encoding) + "".join(f"{line}\n" for line in lines)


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
