"""`python -m deploy.together CONFIG SERVICE...`: the process of `up` for the services that no move passes through.

Each would cost some 60 MB as a process of its own, nearly all of it the same libraries.
"""

import asyncio
import logging
import sys
import time
from functools import partial
from pathlib import Path

from components.runtime.config.settings import Settings, load
from deploy.child import next_pause
from deploy.logs import log_to_stderr
from deploy.services import Service, load_services, run
from tablehall import Failure

log = logging.getLogger(__name__)

OPTIONAL = ("house", "review")


async def restarting(service: Service, settings: Settings) -> None:
    """Runs a service that the hall can do without. If it fails, it starts again alone, and the others stay up."""
    pause = 0.0
    while True:
        born = time.monotonic()
        try:
            await service(settings)
        except Failure as failure:
            log.error("%s Trying again.", failure)
        except Exception:
            log.exception("A service has failed. Trying again.")
        await asyncio.sleep(pause := next_pause(pause, time.monotonic() - born))


def _main(config: Path, names: list[str]) -> None:
    settings = load(config)
    log_to_stderr("+".join(names), settings.secrets, as_json=False)
    if settings.web.warning:
        log.warning("%s", settings.web.warning)
    loaded = zip(names, load_services(*names), strict=True)
    run([partial(restarting, service) if name in OPTIONAL else service for name, service in loaded], settings, config)


if __name__ == "__main__":
    try:
        _main(Path(sys.argv[1]), sys.argv[2:])
    except Failure as failure:
        sys.exit(str(failure))
    except Exception:
        log.critical("Stopped by a fault.", exc_info=True)
        sys.exit(1)
