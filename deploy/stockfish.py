"""Gets Stockfish for reviews and for the house's levels, where it is not installed, while the hall runs."""

import os
from pathlib import Path

from components.review.engine import has_stockfish
from deploy import debian, errand
from deploy.folder import user_folder
from deploy.logs import tell_operator
from tablehall import Failure

_PROGRAMS = "usr/games"
_NICENESS = 10
_WITHOUT = "Until there is one, chess games have no review and the house has no levels."


def put_copy_on_path() -> None:
    """Has the children of `up` look in the copy's folder, so they find the program as soon as it is there."""
    if not has_stockfish():
        os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), str(_copy() / _PROGRAMS)])


async def fetch_if_missing() -> None:
    """Tries once to unpack a copy, and tells the operator how that goes."""
    if has_stockfish():
        return
    if "debian" not in debian.systems():
        tell_operator(f"There is no program stockfish on PATH. {_WITHOUT} See https://stockfishchess.org/download/")
        return
    tell_operator(f"Stockfish is not installed, so a copy is being unpacked into {_copy()}. Play need not wait for it.")
    try:
        await errand.run("deploy.stockfish:unpack", _copy())
    except Failure as failure:
        advice = "Install it with: sudo apt-get update && sudo apt-get install stockfish"
        tell_operator(f"A copy of Stockfish could not be unpacked ({failure}). {_WITHOUT} {advice}")
    else:
        tell_operator("Stockfish is ready.")


def unpack(copy: Path) -> None:
    """Unpacks Stockfish's package, in a child process. It needs only libraries that apt needs, so that is enough."""
    os.nice(_NICENESS)
    try:
        debian.unpack(copy, lambda _: ["stockfish"], _require_program)
        _require_program(copy)
    except (OSError, debian.CannotUnpack) as error:
        raise Failure(str(error)) from None


def _require_program(tree: Path) -> None:
    if not os.access(tree / _PROGRAMS / "stockfish", os.X_OK):
        raise debian.CannotUnpack(f"{tree} has no stockfish that can be run there, so delete it")


def _copy() -> Path:
    return user_folder("XDG_CACHE_HOME", ".cache") / "stockfish"
