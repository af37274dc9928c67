"""Checks for the optional `agents` extra (NumPy and Numba), which the hall runs without."""

from importlib.util import find_spec

from tablehall import Refusal


def has_extra(module: str = "numpy") -> bool:
    return find_spec(module) is not None


def need_extra(purpose: str, module: str = "numpy") -> None:
    if not has_extra(module):
        raise Refusal("not-found", f"{purpose} needs the agents extra. Install it: pip install 'tablehall[agents]'")
