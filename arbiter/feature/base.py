"""`Feature`: the base class of each part of the hall that `wiring` lists."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection

from arbiter.feature.personal_data import PersonalData
from arbiter.feature.room_kind import RoomKind
from components.runtime.xmpp.notes import Note

Spawn = Callable[[Coroutine[Any, Any, None]], None]
"""Runs work in the background until it ends or the arbiter stops."""
NoteHandler = Callable[[str, Any], Coroutine[Any, Any, None] | None]
"""Is given the sibling's address and the note. A coroutine runs in the background, and a `Refusal` ends it quietly."""
NoteHandlers = Mapping[type[Note], NoteHandler]
Restore = Callable[[], None]


class Feature:
    """A feature overrides what it needs, and only the wiring has to name it.

    It is handed its collaborators when it is made. Its commands are its methods that are marked with `@command`.
    """

    def notes(self) -> NoteHandlers:
        """The handlers of notes from other components. Several features may handle the same one."""
        return {}

    def load(self, connection: Connection) -> Restore | None:
        """Reads the feature's stored state, at start-up and after a failed commit.

        This runs in the database's thread, so it changes nothing. It returns a function that puts what it has read in
        memory, in place of what is there. Those are called in the order of the features.
        """
        return None

    def forget(self) -> None:
        """Drops the feature's state in memory after a failed commit, since some of it may never have been stored."""

    def room_kinds(self) -> Sequence[RoomKind]:
        """The feature's kinds of chat room."""
        return ()

    def personal_data(self) -> Sequence[PersonalData]:
        """What the feature stores about members, so that `my data` and `erase me` reach it."""
        return ()
