"""What guests are called: the mark that all of them bear, and the names that they have chosen."""

import re
from collections.abc import Collection, Iterable
from typing import Self

from sqlalchemy import Connection, select

from components.runtime.db.schema import guest_names
from components.runtime.lookalikes import skeleton, skeletons
from components.runtime.xmpp.notes import Note
from tablehall.wire import address

MARK = " (guest)"
LONGEST_NAME = 24
"""Short enough that no client cuts the mark off."""
MOST_NAMES = 10_000


class GuestNamed(Note):
    """Lobby to every arbiter and rooms: this guest now has this name, or none."""

    jid: str
    name: str | None


def marked(name: str) -> str:
    return name + MARK


def unmarked(name: str) -> str:
    return re.sub(r"(\s*\(guest\))+$", "", name, flags=re.IGNORECASE)


def claims_to_be_a_guest(name: str) -> bool:
    """Whether a name starts or ends as the names of guests do."""
    word = skeleton("guest")
    return any(one.startswith(word) or one.rstrip("lo23456789").endswith(word) for one in skeletons(name))


def nameless(guest: str) -> str:
    """What a guest who has chosen no name is called. The browser works it out in the same way."""
    return f"Guest {address.local(guest).removeprefix('guest-')[:4].upper()}"


def read_names(connection: Connection, accounts: Collection[str]) -> dict[str, str]:
    """The names of those among a few accounts who are named guests, with the mark."""
    rows = connection.execute(select(guest_names).where(guest_names.c.jid.in_(accounts)))
    return {row.jid: marked(row.name) for row in rows}


class GuestNames:
    """All the chosen names, by guest and by skeleton. No two look alike. They are kept without the mark."""

    def __init__(self, names: Iterable[tuple[str, str]] = ()) -> None:
        self.by_guest: dict[str, str] = {}
        """Each guest's name, in the order in which they were chosen."""
        self._by_skeleton: dict[str, str] = {}
        for guest, name in names:
            self.put(guest, name)

    @classmethod
    def read(cls, connection: Connection) -> Self:
        rows = connection.execute(select(guest_names).order_by(guest_names.c.chosen_at))
        return cls((row.jid, row.name) for row in rows)

    def holders(self, name: str) -> list[str]:
        """The guests whose names look like this one, which may bear the mark. There is seldom more than one."""
        keys = skeletons(unmarked(name)) if self.by_guest else ()
        return sorted({self._by_skeleton[key] for key in keys if key in self._by_skeleton})

    def put(self, guest: str, name: str | None) -> None:
        for key in skeletons(self.by_guest.pop(guest, "")):
            self._by_skeleton.pop(key, None)
        if name:
            self.by_guest[guest] = name
            self._by_skeleton |= dict.fromkeys(skeletons(name), guest)
