"""Answers tournaments' questions on clubs: who may hold one in a club's name, who may enter, and who is told."""

from dataclasses import dataclass

from arbiter.clubs.club import MEMBERS
from arbiter.clubs.mail import ClubMail
from arbiter.clubs.register import ClubRegister
from arbiter.tournaments.model import Tournament
from components.runtime.allowances import Allowances
from components.runtime.rate_limits import Rate
from components.runtime.zones import write_time
from tablehall import Notice, Refusal, Text
from tablehall.seconds import DAY

ANNOUNCEMENTS = Rate("club-tournaments", 10, DAY)


@dataclass(eq=False)
class ClubGate:
    limits: Allowances
    club_register: ClubRegister
    club_mail: ClubMail

    def check_organiser(self, club: str, player: str) -> None:
        self.club_register.require(club).check_leader(player)

    def check_entrant(self, club: str, player: str) -> None:
        if not (found := self.club_register.require(club)).has(player):
            raise Refusal("forbidden", found.only_for_members())

    def announce(self, club: str, tournament: Tournament) -> None:
        if (found := self.club_register.get(club)) is None or not self.limits.spend_if_allowed((ANNOUNCEMENTS, club)):
            return
        plan, id = tournament.plan, tournament.id
        news = Text("The club {club} has a new tournament: {about}.", club=club, about=tournament.description)
        start = Text("It starts on {time}.", time=write_time(plan.starts_at, plan.zone)) if plan.starts_at else None
        text = Text.joined(" ", (news, start)).with_advice(Text('Type "join {id}" to play.', id=id))
        notice = Notice.of("club-tournament", text, club=club, id=id)
        self.club_mail.send(found.those(*MEMBERS), notice, by=tournament.organiser, invites=True)

    def announce_cancellation(self, club: str, tournament: Tournament, notice: Notice, by: str | None) -> None:
        if (found := self.club_register.get(club)) is None or found.closed_at is not None:
            return
        if self.limits.spend_if_allowed((ANNOUNCEMENTS, f"{club} cancellations")):
            told = {tournament.organiser, *(entrant.jid for entrant in tournament.active)}
            self.club_mail.send([jid for jid in found.those(*MEMBERS) if jid not in told], notice, by=by, invites=True)

    def leaders(self, club: str) -> list[str]:
        return found.those("leader") if (found := self.club_register.get(club)) else []

    def is_member(self, club: str, player: str) -> bool:
        return (found := self.club_register.get(club)) is not None and found.has(player)

    def is_leader(self, club: str, player: str) -> bool:
        return (found := self.club_register.get(club)) is not None and found.is_led_by(player)
