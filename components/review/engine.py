"""Whether chess's review would find its engine, so that an operator can be told before a player is."""

import shutil

_DEBIAN_GAMES = "/usr/games"


def has_stockfish() -> bool:
    return bool(shutil.which("stockfish") or shutil.which("stockfish", path=_DEBIAN_GAMES))
