"""Long lists, a page at a time."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

from tablehall import Text

PAGE_SIZE = 10
FETCH = PAGE_SIZE + 1  # One more than a page shows, to know whether there is another.
T = TypeVar("T")


def offset(page: int | None) -> int:
    return ((page or 1) - 1) * PAGE_SIZE


def cut(fetched: Sequence[T], page: int | None, command: str) -> tuple[Sequence[T], Text | None]:
    """The page in up to `FETCH` items, and a line that leads to the next page if there is one."""
    more = Text('Type "{command} {page}" for more.', command=command, page=(page or 1) + 1)
    return fetched[:PAGE_SIZE], more if len(fetched) > PAGE_SIZE else None


def paged(items: Iterable[T], page: int | None, command: str) -> tuple[Sequence[T], Text | None]:
    """As `cut`, from all the items."""
    return cut(list(islice(items, offset(page), offset(page) + FETCH)), page, command)


def nothing(page: int | None, command: str, empty: Text | None) -> Text | None:
    """What to say for a page with nothing on it: `empty` for the first, and for a later one that the list has ended."""
    if not offset(page):
        return empty
    advice = Text('Type "{command}" for the first.', command=command)
    return Text("The list ends before page {page}.", page=page).with_advice(advice)


def lines(*parts: str | None) -> Text:
    """The parts that are not empty, one under another."""
    return Text.joined("\n", parts)
