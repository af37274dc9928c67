"""Makes a `Player` from its name."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from games.poker.limit.adaptive import AdaptivePlayer
from games.poker.limit.baselines import Always, EquityPlayer
from games.poker.limit.betting import CALL, RAISE
from games.poker.limit.cfr import CfrPlayer
from games.poker.limit.dqn import DqnPlayer
from games.poker.limit.linear import LinearPlayer
from games.poker.limit.player import Player
from games.poker.limit.tables import SHIPPED, Arrays, read_table

BASELINES: dict[str, Callable[[], Player]] = {
    "equity": EquityPlayer,
    "call": partial(Always, CALL),
    "raise": partial(Always, RAISE),
}
TRAINED: dict[str, Callable[[Arrays], Player]] = {
    "adaptive": lambda table: AdaptivePlayer(table, new_player("cfr")),
    "cfr": CfrPlayer,
    "cfr5": CfrPlayer,
    "dqn": DqnPlayer,
    "linear": LinearPlayer,
}


def new_player(name: str, folder: Path = SHIPPED) -> Player:
    """A player that knows nothing of the opponent yet. If `folder` has no table for it, the shipped one is used."""
    return BASELINES[name]() if name in BASELINES else TRAINED[name](_arrays(table_path(name, folder), name))


def table_path(name: str, folder: Path) -> Path:
    return own if (own := folder / f"{name}.npz").exists() else SHIPPED / own.name


@cache
def _arrays(path: Path, name: str) -> Arrays:
    return read_table(path, name).arrays
