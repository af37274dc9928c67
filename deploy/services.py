"""Loads the hall's services and runs them, for `serve` and for the process that several share under `up`."""

import asyncio
import gc
from collections.abc import Awaitable, Callable
from importlib import import_module
from pathlib import Path

import uvloop

from components.runtime.config.settings import Settings
from components.runtime.config.watching import keep_current
from deploy.signals import until_stopped

_MODULES = {
    "login": "login.service",
    "arbiter": "arbiter.service",
    "rooms": "components.rooms.service",
    "web": "components.web.service",
    "review": "components.review.service",
    "house": "components.house.service",
}

Service = Callable[[Settings], Awaitable[None]]
"""Serves until it is cancelled."""


def load_services(*names: str) -> list[Service]:
    """Imports the services, and tunes the garbage collector for them."""
    # What imports create lives for ever, so the collector need not look at it, now or during play.
    gc.disable()
    services = [import_module(_MODULES[name]).serve for name in names]
    gc.freeze()
    # Reference counts free nearly all that a stanza makes. Old objects are still searched about as often as usual.
    gc.set_threshold(10_000, 2, 2)
    gc.enable()
    return services


def run(services: list[Service], settings: Settings, config: Path | None) -> None:
    """Runs the services until a signal comes or one of them ends."""
    uvloop.run(until_stopped(serve_all(services, settings, config)))


async def serve_all(services: list[Service], settings: Settings, config: Path | None) -> None:
    """Keeps the settings current while the services run. When one ends, it waits for the others to stop."""
    tasks = [asyncio.ensure_future(service(settings)) for service in services]
    watch = asyncio.create_task(keep_current(settings, config))
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        tasks.sort(key=lambda task: not task.done())  # The fault that came first is the one to tell.
        for task in (watch, *tasks):
            task.cancel()
        await asyncio.wait(tasks)
        for task in tasks:  # Each is asked once, since a second `result` raises without the traceback.
            if not task.cancelled():
                task.result()
