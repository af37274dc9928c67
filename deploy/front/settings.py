"""What `up` tells the front, in a file of JSON."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class FrontSettings:
    """Where the front listens, what it shows, and where it passes requests."""

    addresses: list[str]
    http_port: int
    https_port: int | None
    """Without it, the hall itself is served on `http_port`."""
    url: str
    websocket: str
    """The WebSocket's address, as browsers are given it."""
    inner_web: str
    inner_websocket: str
    certificate: str
    key: str
    challenges: str
    """The folder whose files answer ACME's challenges."""

    @classmethod
    def load(cls, file: Path) -> Self:
        return cls(**json.loads(file.read_bytes()))

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2)
