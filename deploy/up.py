"""`tablehall up`: configures and runs a whole hall on this machine."""

import asyncio
import resource
from contextlib import suppress
from functools import partial
from os import umask
from pathlib import Path
from typing import Annotated

import typer

from deploy import own_settings, start_command, stockfish
from deploy.backups import schedule
from deploy.domain import read as read_domain
from deploy.folder import LOCALHOST, Folder
from deploy.logs import log_to_file
from deploy.options import Data
from deploy.prosody import program
from deploy.public import PublicFlags
from deploy.reach import Reach
from deploy.signals import until_stopped
from deploy.supervisor import Job, Supervisor
from deploy.systemd import notify
from deploy.welcome import welcome
from tablehall import UsageError

MOST_OPEN_FILES = 65536


def up(
    data: Data = None,
    any_port: Annotated[bool, typer.Option("--any-port", help="Take free ports, and not the usual ones.")] = False,
    domain: Annotated[
        str | None, typer.Option("--domain", metavar="NAME", help="Run a public hall with HTTPS, such as club.example.")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Run a hall for the local network, with no internet.")] = False,
    listen: Annotated[
        str | None, typer.Option("--listen", metavar="ADDRESS", help="Listen on this IP address, and not on all.")
    ] = None,
    certificate: Annotated[
        Path | None, typer.Option("--certificate", metavar="FILE", help="Your own certificate, with its chain.")
    ] = None,
    key: Annotated[Path | None, typer.Option("--key", metavar="FILE", help="The key of your own certificate.")] = None,
    acme_directory: Annotated[
        str | None,
        typer.Option(
            "--acme-directory",
            metavar="URL",
            help="The authority from which to order certificates. You thereby agree to its terms of service.",
            show_default="Let's Encrypt",
        ),
    ] = None,
    systemd_unit: Annotated[
        Path | None,
        typer.Option("--systemd-unit", metavar="FILE", help="Only write a unit that runs this command as a service."),
    ] = None,
) -> None:
    """Run a whole hall: an XMPP server, the components and the house's players. By default, on loopback."""
    public = PublicFlags(listen, certificate, key, acme_directory)
    if lan and domain is not None:
        raise UsageError("--lan is for a room with no internet, and --domain for a public hall. Choose one.")
    if domain is None and any(flag is not None for flag in (certificate, key, acme_directory, systemd_unit)):
        raise UsageError(
            "--certificate, --key, --acme-directory and --systemd-unit are for a public hall. Add --domain NAME."
        )
    if domain is None and not lan and listen is not None:
        raise UsageError("--listen is for a hall that other machines reach. Add --domain NAME or --lan.")
    if systemd_unit:
        print(public.write_unit(systemd_unit, read_domain(domain or ""), data, any_port))
        return
    umask(0o077)
    folder = Folder(data, LOCALHOST if domain is None else read_domain(domain))
    with folder.in_use(), folder.locked():
        folder.check_user()
        folder.check_domain()
        own_settings.prepare(folder)
        prosody = program.find(federating=domain is not None)
        if domain is None:
            reach, certificates = Reach.lan(listen, any_port) if lan else Reach.loopback(any_port), None
        else:
            reach, certificates = public.prepare(folder, any_port)
        jobs: list[Job] = [partial(own_settings.follow, folder), partial(schedule.keep, folder)]
        stockfish.put_copy_on_path()
        jobs.append(stockfish.fetch_if_missing)
        log_to_file(folder.log)
        _allow_many_connections()
        supervisor = Supervisor(folder, reach, prosody, certificates, jobs)
        flags = [*["--lan"] * lan, *["--any-port"] * any_port, *map(str, public.arguments())]
        # Not uvloop, which cannot put a child into a process group.
        asyncio.run(until_stopped(supervisor.run(partial(_announce, folder, reach, flags))))


def _announce(folder: Folder, reach: Reach, flags: list[str], invitation: str) -> None:
    start_command.remember(folder, flags)
    welcome(folder, reach, invitation)
    notify.ready()


def _allow_many_connections() -> None:
    """Raises the limit on open files. The usual 1,024 would stall Prosody at about as many clients."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
    with suppress(ValueError, OSError):  # macOS has a ceiling below the hard limit that it reports.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
