"""The formats, which are pure: from entrants and results to the next pairings and the standings."""

from arbiter.tournaments.formats.base import RoundsFormat
from arbiter.tournaments.formats.knockout import Knockout
from arbiter.tournaments.formats.round_robin import RoundRobin
from arbiter.tournaments.formats.swiss import Swiss
from arbiter.tournaments.plan import FormatName

FORMATS: dict[FormatName, RoundsFormat] = {"swiss": Swiss(), "round-robin": RoundRobin(), "knockout": Knockout()}
"""The formats that are played in rounds."""
