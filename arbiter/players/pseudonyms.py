"""The pseudonyms that stand for erased members, and putting one in place of an address."""

import re
from typing import Any

from arbiter.table.ids import random_id
from tablehall.wire import address

ERASED_DOMAIN = "erased.invalid"


def new_pseudonym() -> str:
    return f"erased-{random_id(12)}@{ERASED_DOMAIN}"


def is_erased(jid: str) -> bool:
    """Whether an address is a pseudonym."""
    return address.domain(jid) == ERASED_DOMAIN


def address_pattern(jid: str) -> re.Pattern[str]:
    """Finds an address in people's text, with or without capitals, but not as a part of a longer address."""
    return re.compile(rf"(?<![\w.+-]){re.escape(jid)}(?![\w-]|\.\w)", re.IGNORECASE)


def renamed(value: Any, jid: str, pseudonym: str) -> Any:
    """A copy of some JSON, with the pseudonym in place of the account and of each of its devices."""
    if isinstance(value, dict):
        return {renamed(key, jid, pseudonym): renamed(inner, jid, pseudonym) for key, inner in value.items()}
    if isinstance(value, list):
        return [renamed(inner, jid, pseudonym) for inner in value]
    return pseudonym if isinstance(value, str) and value.partition("/")[0] == jid else value
