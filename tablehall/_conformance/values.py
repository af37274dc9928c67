"""Compares and describes the JSON that a game returns."""

import json
import math
from collections.abc import Iterator
from typing import Any

from tablehall._conformance.rules import Broken, Rule

_SHOWN = 100
_LEAD = 30


def stored(value: Any) -> Any:
    """A value as it comes back from the database or the wire."""
    return json.loads(json.dumps(value))


def require_json(value: object, path: str) -> None:
    """Raises `Broken`, naming the first part of a value that would not come back from storage as it went in."""
    if isinstance(value, dict):
        for key, part in value.items():
            if not isinstance(key, str):
                raise Broken(Rule.JSON, f"{path} has the key {key!r}, which is no string.")
            require_json(part, f"{path}[{key!r}]")
    elif isinstance(value, list):
        for index, part in enumerate(value):
            require_json(part, f"{path}[{index}]")
    elif isinstance(value, float) and not math.isfinite(value):
        raise Broken(Rule.JSON, f"{path} is {value}.")
    elif not (value is None or isinstance(value, int | float | str)):
        raise Broken(Rule.JSON, f"{path} is a {type(value).__name__}: {value!r:.{_SHOWN}}.")


def differences(one: Any, other: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Yields the path and both values of each part that differs. A list of numbers or strings is one part."""
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from differences(one.get(key, "(no key)"), other.get(key, "(no key)"), f"{path}[{key!r}]")
    elif _is_nested(one) and _is_nested(other) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other, strict=True)):
            yield from differences(pair[0], pair[1], f"{path}[{index}]")
    else:
        yield path, one, other


def contrast(one: Any, other: Any, name: str) -> str:
    """Names the first part in which two values differ, and gives both forms of it."""
    path, *pair = next(differences(one, other, name), (name, one, other))
    written = [json.dumps(value, ensure_ascii=False, default=repr) for value in pair]
    alike = next((count for count, signs in enumerate(zip(*written, strict=False)) if len(set(signs)) > 1), 0)
    start = max(0, alike - _LEAD) if max(map(len, written)) > _SHOWN else 0
    first, second = ("…" * bool(start) + it[start:][:_SHOWN] + "…" * (len(it) > start + _SHOWN) for it in written)
    return f"{path} goes from {first} to {second}"


def _is_nested(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(part, dict | list) for part in value)
