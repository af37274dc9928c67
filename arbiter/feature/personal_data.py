"""`PersonalData`: what a feature that stores members' addresses provides, so that `my data` and `erase me` reach them.

A test checks each text and JSON column of the schema: either a part covers it, or it holds no address.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, Select

from tablehall import Json

Step = Callable[[Connection], object]
"""Some writes of an erasure. They are made in one of the arbiter's commits, for which every game waits."""


class BusyError(Exception):
    """Raised by a step that cannot be taken yet, because an arbiter could write the address back from its memory."""


def first_rows(connection: Connection, query: Select[*tuple[Any, ...]], most: int) -> list[Json]:
    """Returns up to `most` rows of a query, which must have an order."""
    return [dict(row) for row in connection.execute(query.limit(most)).mappings()]


class Erasure(NamedTuple):
    """The steps that erase one member from one part."""

    together: Sequence[Step] = ()
    """These share one transaction with those of all other parts."""
    afterwards: Sequence[Step] = ()
    """These are too long to share it, so each has its own commit. After a crash, a new plan must find what is left."""


class PersonalData(ABC):
    """One part of what is stored about members."""

    columns: Collection[Column[Any]]
    """The columns that this part covers. Each can hold a member's address, or words of their own."""
    kept: Mapping[Column[Any], str] = MappingProxyType({})
    """The columns in which an address can outlast an erasure, each with the reason. The schema's test reads this."""
    withheld: Mapping[Column[Any], str] = MappingProxyType({})
    """The columns that can hold an address which `my data` does not show, each with the reason, for the same test."""

    @abstractmethod
    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        """Returns the lists that this part adds to `my data`, by key, each as far as its first `most` rows.

        No game waits, so it may scan. The command makes pages of the rows, so each must be far smaller than a page.
        """

    @abstractmethod
    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        """Returns the steps that delete the member's own rows, and put the pseudonym in rows that others share.

        It only reads, and no game waits for it. So it does any scanning, and the steps go by key.
        """

    def before_erasure(self, jid: str) -> None:  # noqa: B027
        """Removes the member's live state, and may queue writes. It is called before the plan and each attempt."""

    def after_erasure(self, jid: str) -> None:  # noqa: B027
        """Removes live state that must stay if the erasure fails. It is called once the steps `together` are stored."""


def try_steps(connection: Connection, steps: Iterable[Step]) -> bool:
    """Takes the steps and returns True. If one raises `BusyError`, it undoes them all and returns False."""
    try:
        with connection.begin_nested():
            for step in steps:
                step(connection)
    except BusyError:
        return False
    return True
