"""The ids of tournaments. They look like those of tables, but end in a digit that no table's has."""

import re

from arbiter.table import ids

_LAST = "1"
_LINK = re.compile(r"https?://\S+/tournaments/(\w+)\S*")
_ROOM_PREFIX = "tournament-"


def new_id(*, private: bool) -> str:
    return (ids.random_id(ids.PRIVATE_LENGTH) if private else ids.random_id())[:-1] + _LAST


def is_id(word: str) -> bool:
    return word.endswith(_LAST) and ids.is_id(f"{word[:-1]}2")


def id_in(word: str) -> str | None:
    """The id in a word that is one, or a link to a tournament's page, or the address of its room."""
    link = _LINK.fullmatch(word := word.lower())
    id = link[1] if link else word.removeprefix("xmpp:").removeprefix(_ROOM_PREFIX).partition("@")[0].rstrip(".!")
    return id if is_id(id) else None


def room_of(id: str) -> str:
    """The name of a tournament's room."""
    return _ROOM_PREFIX + id


def of_room(room: str | None) -> str | None:
    """The id of the tournament whose room has this name."""
    before, _, id = (room or "").partition(_ROOM_PREFIX)
    return id if not before and is_id(id) else None
