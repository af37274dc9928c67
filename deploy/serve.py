"""`tablehall serve`: runs one service in this process."""

import asyncio
import gc
import logging
import re
from collections.abc import Awaitable
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from components.runtime.config.settings import Settings, load
from components.runtime.config.watching import keep_current
from deploy.logs import log_to_stderr
from deploy.options import Config
from deploy.signals import until_stopped
from tablehall import Failure, UsageError

log = logging.getLogger(__name__)


_MODULES = {
    "login": "login.service",
    "arbiter": "arbiter.service",
    "rooms": "components.rooms.service",
    "web": "components.web.service",
    "house": "components.house.service",
}
_SERVICE = re.compile(r"(login|web|house)|(arbiter|rooms)([1-9]\d{0,5})?", re.ASCII)
_CHOICES = "login, arbiter, rooms, web or house; with shards also arbiter1, rooms1 and so on"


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
    # What imports create lives for ever, so the collector need not look at it, now or during play.
    gc.disable()
    module = import_module(_MODULES[named[1] or named[2]])
    gc.freeze()
    # Reference counts free nearly all that a stanza makes. Old objects are still searched about as often as usual.
    gc.set_threshold(10_000, 2, 2)
    gc.enable()
    try:
        uvloop.run(until_stopped(_with_current(settings, config, module.serve(settings))))
    except Failure as failure:
        if not json_logs:
            raise
        log.critical("%s", failure)
        raise typer.Exit(failure.status) from None
    except Exception:
        log.critical("Stopped by a fault.", exc_info=True)
        raise typer.Exit(1) from None


async def _with_current(settings: Settings, config: Path | None, service: Awaitable[None]) -> None:
    """Runs the service, and meanwhile keeps its settings current."""
    watch = asyncio.create_task(keep_current(settings, config))
    try:
        await service
    finally:
        watch.cancel()
