"""`Conductor`: how one kind of tournament is run. `Gate`: who may hold or enter a club's.

The director takes entries, starts tournaments and stores results. What happens in between is up to the conductor of the
tournament's format, which the wiring names. Its methods run in the lobby's arbiter and never wait, so all that one of
them writes is in one commit with its cause.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from arbiter.tournaments.model import Entrant, Pairing, Result, Tournament
from tablehall import Notice, Refusal, Text


class Conductor(ABC):
    @abstractmethod
    def most_entrants(self, tournament: Tournament) -> int: ...

    @abstractmethod
    def takes_entry(self, tournament: Tournament, returning: Entrant | None) -> bool:
        """Whether a tournament that has started takes a newcomer, or this entrant who has withdrawn."""

    @abstractmethod
    def advance(self, tournament: Tournament) -> None:
        """Does whatever is due in a tournament that is playing, and in the end has `Endings` finish it.

        It is called after the start, after every change, after a restart and about once a second. So it must go by the
        tournament's state alone, and be quick when nothing is due.
        """

    def start(self, tournament: Tournament) -> None:  # noqa: B027
        """Is called once, when the entrants have been seeded and the status has become `playing`."""

    def enter(self, tournament: Tournament, entrant: Entrant) -> None:  # noqa: B027
        """Is called just before a newcomer is added, and may raise a `Refusal`. With a fee, their wallet is held."""

    def entered(self, tournament: Tournament, entrant: Entrant) -> None:  # noqa: B027
        """Is called when that newcomer has been added."""

    def leave(self, tournament: Tournament, entrant: Entrant) -> None:  # noqa: B027
        """Is called when an entrant has withdrawn or been removed, before the start or after it."""

    def score(self, tournament: Tournament, games: Sequence[Pairing]) -> None:  # noqa: B027
        """Is called with new results. A crash can skip this, so the standings must follow from the pairings alone."""

    def handle_no_show(self, tournament: Tournament, no_show: Entrant) -> None:  # noqa: B027
        """Is called for an entrant who did not turn up: exactly once, even through a crash, and before `advance`."""

    def mark_outdated(self, tournament: Tournament) -> None:  # noqa: B027
        """Is called when the standings may be out of date: after a restart, a return, or a corrected result."""

    async def correct(self, tournament: Tournament, pairing: Pairing, result: Result) -> None:
        """Stores another result for a game, also after the end, and has the standings follow. Or raises a `Refusal`."""
        raise Refusal("illegal", Text("The results of {name} cannot be corrected.", name=tournament.name))

    def pause(self, tournament: Tournament) -> None:  # noqa: B027
        """Is called when the organiser has paused it. Games in play go on, and its own clocks should stand still."""

    def resume(self, tournament: Tournament) -> None:  # noqa: B027
        """Is called when the pause has ended."""

    def cancel(self, tournament: Tournament) -> None:  # noqa: B027
        """Is called just before a tournament is called off, to give back fees. Its entrants' profiles are loaded."""


@runtime_checkable
class Gate(Protocol):
    """What tournaments need to know of clubs, which are a higher layer. A check raises a `Refusal`."""

    def check_organiser(self, club: str, player: str) -> None: ...

    def check_entrant(self, club: str, player: str) -> None: ...

    def announce(self, club: str, tournament: Tournament) -> None:
        """Tells the members of a tournament that has just been made."""

    def announce_cancellation(self, club: str, tournament: Tournament, notice: Notice, by: str | None) -> None:
        """Tells the members who have not entered that a tournament will not start."""

    def leaders(self, club: str) -> list[str]: ...

    def is_member(self, club: str, player: str) -> bool: ...

    def is_leader(self, club: str, player: str) -> bool:
        """A leader may do all that the organiser of the club's tournament may."""
