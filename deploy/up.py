"""`tablehall up`: configures and runs a whole hall on this machine."""

import asyncio
import resource
from contextlib import suppress
from functools import partial
from os import umask
from pathlib import Path
from typing import Annotated

import typer

from deploy import own_settings
from deploy.domain import read as read_domain
from deploy.folder import LOCALHOST, Folder
from deploy.logs import log_to_file
from deploy.options import Data
from deploy.own_certificate import OwnCertificate
from deploy.prosody import program
from deploy.reach import Reach
from deploy.signals import until_stopped
from deploy.supervisor import CertificateSource, Job, Supervisor
from deploy.welcome import welcome
from tablehall import UsageError

MOST_OPEN_FILES = 65536


def up(
    data: Data = None,
    any_port: Annotated[bool, typer.Option("--any-port", help="Take free ports, and not the usual ones.")] = False,
    domain: Annotated[
        str | None, typer.Option("--domain", metavar="NAME", help="Run a public hall with HTTPS, such as club.example.")
    ] = None,
    listen: Annotated[
        str | None, typer.Option("--listen", metavar="ADDRESS", help="Listen on this IP address, and not on all.")
    ] = None,
    certificate: Annotated[
        Path | None, typer.Option("--certificate", metavar="FILE", help="Your own certificate, with its chain.")
    ] = None,
    key: Annotated[Path | None, typer.Option("--key", metavar="FILE", help="The key of your own certificate.")] = None,
) -> None:
    """Run a whole hall: an XMPP server, the components and the house's players. Without --domain, on loopback."""
    umask(0o077)
    if domain is None and (listen is not None or certificate or key):
        raise UsageError("--listen, --certificate and --key are for a public hall. Add --domain NAME.")
    folder = Folder(data, LOCALHOST if domain is None else read_domain(domain))
    with folder.in_use(), folder.locked():
        folder.check_domain()
        own_settings.prepare(folder)
        prosody = program.find()
        reach = Reach.loopback(any_port) if domain is None else Reach.public(folder.domain, listen, any_port)
        certificates = None if domain is None else _certificate_source(folder, certificate, key)
        jobs: list[Job] = [partial(own_settings.follow, folder)]
        log_to_file(folder.log)
        _allow_many_connections()
        supervisor = Supervisor(folder, reach, prosody, certificates, jobs)
        # Not uvloop, which cannot put a child into a process group.
        asyncio.run(until_stopped(supervisor.run(lambda: welcome(folder, reach))))


def _certificate_source(folder: Folder, certificate: Path | None, key: Path | None) -> CertificateSource:
    if not (certificate and key):
        raise UsageError("--certificate and --key go together. Give both.")
    return OwnCertificate(folder, certificate, key)


def _allow_many_connections() -> None:
    """Raises the limit on open files. The usual 1,024 would stall Prosody at about as many clients."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
    with suppress(ValueError, OSError):  # macOS has a ceiling below the hard limit that it reports.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
