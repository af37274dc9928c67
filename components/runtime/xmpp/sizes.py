"""How large a stanza is to an XMPP server, and the limits that keep the hall's stanzas far below what servers take.

Servers close a stream that brings a stanza of 512 KiB. Each hop writes the stanza anew, and may turn every quote and
apostrophe into an entity of six bytes, so JSON can double on its way. Every size here is that of the worst case.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from pydantic_core import to_json

from tablehall.wire.xml import Xml, join

MOST_STANZA_BYTES = 256 << 10
MOST_ADDRESS_BYTES = 128
"""The limit for an account, and for a resource. So a list of a few dozen addresses always fits in a stanza."""
NOTE_LIST_BYTES = 64 << 10
"""The limit for a list of addresses in one note."""
_ENTITY_BYTES = len("&quot;")

T = TypeVar("T")


def stanza_size(markup: Xml) -> int:
    """The most bytes that this markup can take up after a server has escaped it again."""
    return len(markup.encode()) + (_ENTITY_BYTES - 1) * (markup.count('"') + markup.count("'"))


def text_size(text: str) -> int:
    """The most bytes that a text can add to a stanza, each time that it stands in it."""
    return stanza_size(join([text]))


def json_size(value: object) -> int:
    """The most bytes that a value can add to a stanza as an item of a JSON list."""
    return text_size(to_json(value).decode()) + len(",")


def fits(markup: Xml, most: int = MOST_STANZA_BYTES) -> bool:
    """Whether the markup's size is at most this. It is scanned only if it is long enough to matter."""
    return len(markup) * _ENTITY_BYTES <= most or stanza_size(markup) <= most


def is_too_long(address: str) -> bool:
    """Whether an address has an account or a resource of more than `MOST_ADDRESS_BYTES`."""
    if len(address) <= MOST_ADDRESS_BYTES and address.isascii():
        return False
    return any(len(part.encode()) > MOST_ADDRESS_BYTES for part in address.split("/", 1))


def batches(
    items: Iterable[T], most: int, size_of: Callable[[T], int] = json_size, most_items: int | None = None
) -> Iterator[list[T]]:
    """Yields the items in order, in lists whose sizes each add up to at most `most`, of `most_items` at most.

    An item that is larger than that has a list to itself. No items give one empty list.
    """
    batch: list[T] = []
    total = 0
    for item in items:
        total += (size := size_of(item))
        if batch and (total > most or len(batch) == most_items):
            yield batch
            batch, total = [], size
        batch.append(item)
    yield batch
