"""What makes a translation unfit to show: a wrong placeholder, too few plural forms, or markup that differs."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Message

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{[^{}]*\}|[{}]")
_COUNT = re.compile(r"\{count[:}]")
_TAG = re.compile(r"</?\w+ ?/?>")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def as_forms(strings: str | Sequence[str] | None) -> tuple[str, ...]:
    """Babel's `id` or `string` of a message, which is one string unless the message has a plural."""
    return (strings or "",) if strings is None or isinstance(strings, str) else tuple(strings)


def fault_in(message: "Message", plurals: int) -> str | None:
    """What is wrong with a message's translation, in a file whose language has so many plural forms."""
    english, forms = as_forms(message.id), as_forms(message.string)
    if not all(forms) or len(forms) != (plurals if message.pluralizable else 1):
        return f"it needs {plurals} forms, one for each plural" if any(forms) else "it is not translated"
    each = [{*_PLACEHOLDER.findall(one)} for one in english]
    allowed, needed = set().union(*each), set.intersection(*each)
    for form in forms:
        found = {*_PLACEHOLDER.findall(form)}
        if unknown := found - allowed:
            return f"the English has no {' or '.join(sorted(unknown))}"
        # A form may spell its count out, as in "one game", but some form must have every placeholder.
        if lacking := [one for one in needed - found if not (message.pluralizable and _COUNT.match(one))]:
            return f"it lacks {' and '.join(sorted(lacking))}"
        if sorted(_TAG.findall(form)) != sorted(tags := _TAG.findall(english[-1])):
            return f"it must have the same markup as the English: {' '.join(tags) or 'none'}"
        if _CONTROL.search(form):
            return "it has a control character"
    if lacking := [one for one in each[-1] if one not in forms[-1]]:
        return f"its last form lacks {' and '.join(sorted(lacking))}"
    return None
