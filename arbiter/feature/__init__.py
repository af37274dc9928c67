"""What a part of the arbiter can bring to the hall: commands, notes, stored state, rooms and personal data."""

from arbiter.feature.base import Feature, NoteHandler, NoteHandlers, Restore, Spawn

__all__ = ["Feature", "NoteHandler", "NoteHandlers", "Restore", "Spawn"]
