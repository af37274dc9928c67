"""The ids of tournaments. They look like those of tables, but end in a digit that no table's has."""

import re

from arbiter.table import ids
from components.runtime.xmpp.room_notes import tournament_of

_LAST = "1"
_LINK = re.compile(r"https?://\S+/tournaments/(\w+)\S*")


def new_id(*, private: bool) -> str:
    return (ids.random_id(ids.PRIVATE_LENGTH) if private else ids.random_id())[:-1] + _LAST


def is_id(word: str) -> bool:
    return word.endswith(_LAST) and ids.is_id(f"{word[:-1]}2")


def id_in(word: str) -> str | None:
    """The id in a word that is one, or a link to a tournament's page, or the address of its room."""
    link = _LINK.fullmatch(word := word.lower())
    name = link[1] if link else word.removeprefix("xmpp:").partition("@")[0].rstrip(".!")
    return name if is_id(name) else of_room(name)


def of_room(room: str | None) -> str | None:
    """The id of the tournament whose room has this name."""
    id = tournament_of(room or "")
    return id if id and is_id(id) else None
