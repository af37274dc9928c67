"""`tablehall serve`: runs one service in this process."""

import logging
import re
from typing import Annotated

import typer

from components.runtime.config.settings import load
from deploy.logs import log_to_stderr
from deploy.options import Config
from deploy.services import load_services, run
from tablehall import Failure, UsageError

log = logging.getLogger(__name__)


_SERVICE = re.compile(r"(login|web|house|review)|(arbiter|rooms)([1-9]\d{0,5})?", re.ASCII)
_CHOICES = "login, arbiter, rooms, web, house or review; with shards also arbiter1, rooms1 and so on"


def serve(
    service: Annotated[str, typer.Argument(help=f"What to run: {_CHOICES}.")],
    config: Config = None,
    json_logs: Annotated[bool, typer.Option("--json-logs", help="Log each event as one line of JSON.")] = False,
) -> None:
    """Run one part of the hall, beside your own XMPP server."""
    if (named := _SERVICE.fullmatch(service)) is None:
        raise UsageError(f"there is no service {service!r}. Choose {_CHOICES}.")
    settings = load(config)
    if named[3]:
        if (shard := int(named[3])) > settings.shards:
            raise UsageError(f"the hall has no shard {shard}. Set 'shards' to {shard} or more, for every component.")
        settings = settings.for_shard(shard)
    log_to_stderr(service, settings.secrets, json_logs)
    if settings.xmpp.warning:
        log.warning("%s", settings.xmpp.warning)
    if service == "web" and settings.web.warning:
        log.warning("%s", settings.web.warning)
    try:
        run(load_services(named[1] or named[2]), settings, config)
    except Failure as failure:
        if not json_logs:
            raise
        log.critical("%s", failure)
        raise typer.Exit(failure.status) from None
    except Exception:
        log.critical("Stopped by a fault.", exc_info=True)
        raise typer.Exit(1) from None
