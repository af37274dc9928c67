"""Reminds entrants of a start, or of a round after a long wait. Each reminder is stored, so it is sent only once."""

from collections.abc import Callable
from dataclasses import dataclass

from arbiter.players.profiles import Profiles
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.model import Entrant, Tournament
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.text import write_wait
from components.runtime.zones import write_time
from tablehall import Notice, Text

LEAD_SECONDS = 600
"""How long before the time they are reminded. After a wait of less than twice this, it is half way."""
SHORTEST_WAIT = 240


@dataclass(eq=False)
class Reminders:
    profiles: Profiles
    registry: Registry
    announcer: Announcer
    unix_time: Callable[[], float]

    def send_due(self, tournament: Tournament) -> None:
        """Notes a start or a round that has newly been set, and reminds of it when its time is near."""
        is_waiting = tournament.status == "waiting"
        at = tournament.plan.starts_at if is_waiting else tournament.due_at if tournament.is_in_break else None
        if at is None or tournament.paused or (left := at - self.unix_time()) <= 0:
            return
        occasion, reminder = [tournament.round, tournament.plan.starts_at], tournament.state.get("reminder", {})
        if reminder.get("of") != occasion:
            if left >= SHORTEST_WAIT:
                tournament.state["reminder"] = {"of": occasion, "lead": min(LEAD_SECONDS, left / 2)}
                self.registry.save(tournament)
        elif left <= reminder["lead"]:
            reminder["lead"] = 0
            self.registry.save(tournament)
            self.announcer.tell_each(tournament.active, lambda entrant: self._reminder(tournament, at, entrant))
            self.announcer.announce(tournament, self._reminder(tournament, at, None))

    def _reminder(self, tournament: Tournament, at: float, reader: Entrant | None) -> Notice:
        own_zone = self.profiles.zone(reader.jid) if reader else None
        when = {"wait": write_wait(at - self.unix_time()), "time": write_time(at, tournament.plan.zone, own_zone)}
        name, round = tournament.name, tournament.round + 1
        if tournament.status == "waiting":
            text = Text("{name} starts in {wait}, on {time}.", name=name, **when)
        else:
            text = Text("Round {round} of {name} begins in {wait}, on {time}.", round=round, name=name, **when)
        if reader:
            text = text.with_advice(Text('Type "withdraw {id}" if you cannot play.', id=tournament.id))
        return Notice.of("reminder", text, tournament=tournament.id, round=round, due_at=at)
