"""Checks clubs' names. A name is used in commands, in a URL and in a room's address, so it is one plain word."""

import re
import unicodedata

from tablehall import Refusal, Text

LONGEST_NAME = 30
RESERVED = frozenset(
    {
        *("new", "join", "leave", "tournaments", "season", "describe", "admission", "link", "requests"),
        *("approve", "decline", "remove", "promote", "demote", "close"),
        *("called", "private", "rated"),
    }
)
"""The words that follow `club` in a command, and the likeliest to follow it among a tournament's options."""
_NAME = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")


def is_name(word: str) -> bool:
    return 2 <= len(word) <= LONGEST_NAME and _NAME.fullmatch(word) is not None and word not in RESERVED


def read_new_name(words: str) -> str:
    """The name for a new club. Raises a `Refusal` that offers the nearest one that would do."""
    if is_name(name := words.lower()):
        return name
    if name in RESERVED:
        fault = Text('"{name}" is a word of the commands, and cannot be the name of a club.', name=name)
    else:
        fault = Text(
            "A club's name is one word of 2 to {most} letters (a to z), digits and hyphens. It starts with a letter.",
            most=LONGEST_NAME,
        )
    example = _nearest(name)
    text = Text.joined(" ", (fault, Text('"{name}" would do.', name=example)))
    raise Refusal("malformed", text.with_advice(Text('Type "club new {name}".', name=example)))


def _nearest(words: str) -> str:
    plain = unicodedata.normalize("NFKD", words.casefold().replace("'", "")).encode("ascii", "ignore").decode()
    joined = "-".join(re.findall(r"[a-z0-9]+", plain))[:LONGEST_NAME].strip("-")
    return next(filter(is_name, (joined, f"{joined}-club", f"club-{joined}")), "kings")
