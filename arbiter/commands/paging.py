"""Long lists, a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TypeVar

from components.runtime.xmpp.sizes import batches
from tablehall import Text

PAGE_SIZE = 10
FETCH = PAGE_SIZE + 1  # One more than a page shows, to know whether there is another.
PAGE_BYTES = 72 << 10  # Of a notice's data. A chat message also holds it twice in words, and all must fit a stanza.
MOST_NAMED = 20
T = TypeVar("T")


def offset(page: int | None) -> int:
    return ((page or 1) - 1) * PAGE_SIZE


def page_of(fetched: Sequence[T], page: int | None, command: str) -> tuple[Sequence[T], Text | None]:
    """Splits up to `FETCH` fetched items into a page, and a line that leads to the next page if there is one."""
    return fetched[:PAGE_SIZE], next_page(page, command) if len(fetched) > PAGE_SIZE else None


def paged(items: Iterable[T], page: int | None, command: str) -> tuple[Sequence[T], Text | None]:
    """As `page_of`, but it is given all the items."""
    return page_of(list(islice(items, offset(page), offset(page) + FETCH)), page, command)


def paged_by_size(
    items: Iterable[T], page: int | None, command: str, size_of: Callable[[T], int], most_items: int | None = None
) -> tuple[Sequence[T], Text | None]:
    """As `paged`, but each page has as many items as fit in `PAGE_BYTES`, up to `most_items`."""
    pages = islice(batches(items, PAGE_BYTES, size_of, most_items), (page or 1) - 1, None)
    return next(pages, []), next_page(page, command) if next(pages, None) else None


def first_few(separator: str, names: Sequence[str]) -> Text:
    """The first `MOST_NAMED` names in a row, for a sentence, and then how many more there are."""
    rest = Text("{count:,} more", count=len(names) - MOST_NAMED) if len(names) > MOST_NAMED else None
    return Text.joined(separator, [*names[:MOST_NAMED], rest])


def empty_page(page: int | None, command: str, empty: Text | None) -> Text | None:
    """What to say for a page with nothing on it: `empty` for the first, and for a later one that the list has ended."""
    if not offset(page):
        return empty
    advice = Text('Type "{command}" for the first.', command=command)
    return Text("The list ends before page {page}.", page=page).with_advice(advice)


def lines(*parts: str | None) -> Text:
    """The parts that are not empty, one under another."""
    return Text.joined("\n", parts)


def next_page(page: int | None, command: str) -> Text:
    return Text('Type "{command} {page}" for more.', command=command, page=(page or 1) + 1)
