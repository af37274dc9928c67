"""`python -m deploy.front SETTINGS`, which `up` runs as a child."""

import sys
from pathlib import Path

import uvloop

from deploy.front.service import serve
from deploy.front.settings import FrontSettings
from deploy.logs import log_to_stderr
from deploy.signals import until_stopped

if __name__ == "__main__":
    log_to_stderr("front", (), as_json=False)
    uvloop.run(until_stopped(serve(FrontSettings.load(Path(sys.argv[1])))))
