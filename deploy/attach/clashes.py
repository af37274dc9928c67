"""What is looked at before anything is written. Each function raises a `Failure` that says what is in the way."""

import os
import re
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from deploy import own_certificate
from deploy.attach.plan import CERTIFICATE
from deploy.attach.survey import Survey
from deploy.domain import COMPONENTS, names
from deploy.folder import LOOPBACK, Folder
from deploy.systemd.setup import SYSTEM_DATA
from tablehall import Failure, UsageError

WEB_PORTS = range(8080, 8180)
_HIDDEN_FROM_UNITS = "/home", "/root", "/tmp"  # By ProtectHome and PrivateTmp.


def refuse_taken_names(domain: str, prosody: Survey) -> None:
    """Refuses a name that Prosody already serves, since it would silently let the hall replace that service."""
    wanted = {domain, *(f"{name}.{domain}" for name in (*COMPONENTS, "guest"))}
    if taken := sorted(wanted & {host.name for host in prosody.hosts}):
        raise Failure(
            f"Prosody already serves {', '.join(taken)}, which the hall would replace. "
            f"Give the hall a domain of its own, such as hall.{domain}."
        )


def refuse_existing(paths: Sequence[Path]) -> None:
    if existing := [str(path) for path in paths if os.path.lexists(path)]:
        raise Failure(f"nothing is overwritten, and these exist: {', '.join(existing)}. Edit them, or move them away.")


def refuse_other_hall() -> None:
    if Folder(SYSTEM_DATA).domain_file.exists():
        raise Failure(f"{SYSTEM_DATA} holds a hall that `up` runs. Stop it, and move that folder away.")


def require_certificate(domain: str) -> None:
    try:
        own_certificate.read(
            CERTIFICATE / "fullchain.pem", CERTIFICATE / "privkey.pem", names(domain), datetime.now(UTC)
        )
    except UsageError:
        command = f"certbot certonly --nginx --cert-name {CERTIFICATE.name} -d {','.join(names(domain))}"
        raise Failure(f"{CERTIFICATE} has no valid certificate for all the hall's names. Get one: {command}") from None


def program_for_units() -> Path:
    """The `tablehall` that is running, which must be where a service can start it."""
    program = Path(sys.argv[0]).resolve()
    is_plain = program.name == "tablehall" and re.fullmatch(r"[\w./+-]+", str(program), re.ASCII)
    if not is_plain or any(program.is_relative_to(folder) for folder in _HIDDEN_FROM_UNITS):
        raise Failure(f"a service cannot start {program}. Install Tablehall in /opt/tablehall, and run it from there.")
    return program


def free_web_port() -> int:
    for port in WEB_PORTS:
        with suppress(OSError), socket.create_server((LOOPBACK, port)):
            return port
    raise Failure(f"every port from {WEB_PORTS[0]} to {WEB_PORTS[-1]} is in use. Free one for the web service.")
