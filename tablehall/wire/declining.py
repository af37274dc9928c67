"""The word with which `decline` says why: a code, and perhaps what would be accepted, as in `speed=blitz,rapid`."""

from collections.abc import Iterable
from typing import Literal, get_args

Reason = Literal["busy", "leaving", "game", "speed", "rated", "casual", "opponent", "unable"]
REASONS: tuple[Reason, ...] = get_args(Reason)


def write_reason(code: Reason, choices: Iterable[str] = ()) -> str:
    return f"{code}={','.join(choices)}".removesuffix("=")


def read_reason(word: str) -> tuple[Reason, list[str]] | None:
    """The code and the choices in a word. None if it has no known code."""
    name, _, choices = word.lower().rstrip(".!").partition("=")
    return next(((code, choices.split(",")) for code in REASONS if code == name), None)
