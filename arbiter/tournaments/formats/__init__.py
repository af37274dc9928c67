"""The formats, which are pure: from entrants and results to the next pairings and the standings."""

from arbiter.tournaments.formats.base import RoundsFormat
from arbiter.tournaments.plan import FormatName

FORMATS: dict[FormatName, RoundsFormat] = {}
"""Those that are played in rounds."""
