"""The rules of belonging to a club: founding it, coming and going, leading it, and closing it."""

from collections.abc import Callable
from dataclasses import dataclass
from secrets import compare_digest

from arbiter.clubs.club import MEMBERS, Club
from arbiter.clubs.mail import ClubMail
from arbiter.clubs.register import ClubRegister
from arbiter.clubs.room import ClubRooms
from arbiter.lobby.sanctions import Sanctions
from components.runtime.allowances import Allowance, Allowances
from components.runtime.config.settings import Settings
from components.runtime.names.rules import NameRules
from components.runtime.rate_limits import Rate
from tablehall import Notice, Refusal, Text
from tablehall.seconds import DAY

MOST_CLUBS = 1000
MOST_MEMBERS = 1000
MOST_LEADERS = 10
MOST_APPLICANTS = 100
MOST_REMOVED = 1000
MOST_JOINED = 20
MOST_LED = 5
FOUNDINGS = Allowance.of("new-clubs", Text.in_context("too many", "new clubs"), account=3, domain=20, seconds=DAY)
JOINS = Allowance.of(
    "club-joins", Text.in_context("too many", "requests to join clubs"), account=20, domain=500, seconds=3600
)
ROLE_CHANGES = Rate("club-roles", 10, 3600, Text.in_context("too many", "changes to that member's role"))
ALERTS = Rate("club-alerts", 20, 3600)
ALERTS_OF_ONE = Rate("club-alerts-of-one", 1, DAY)


@dataclass(eq=False)
class Membership:
    """A method that raises a `Refusal` has changed nothing. The caller must check that `by` leads the club."""

    settings: Settings
    limits: Allowances
    sanctions: Sanctions
    club_register: ClubRegister
    club_rooms: ClubRooms
    club_mail: ClubMail
    on_change: Callable[[Club], None]
    """Is called when a club has lost a member, has gained or lost a leader, or has been closed."""

    def found(self, name: str, founder: str) -> Club:
        register = self.club_register
        if self.settings.is_guest(founder):
            raise Refusal("forbidden", Text("Guests cannot found a club. Sign in to an account first."))
        if sanction := self.sanctions.silencing(founder):  # Its name would be shown to everyone.
            raise self.sanctions.refusal(sanction)
        if rival := register.lookalike(name):
            text = Text('That name is taken, or would pass for the club "{club}". Choose another.', club=rival.name)
            raise Refusal("illegal", text)
        if founder not in self.settings.admins and NameRules(self.settings).passes_for_the_hall(name):
            raise Refusal("forbidden", Text("That name would pass for the hall, or for those who run it."))
        self._check_may_lead(founder)
        self._check_may_join(founder)
        if self.limits.is_reached(sum(1 for _ in register), MOST_CLUBS):
            raise Refusal("limited", Text("This hall has {most:,} clubs, which is the most.", most=MOST_CLUBS))
        self.limits.charge(FOUNDINGS, founder)
        register.set_role(club := register.add(name), founder, "leader")
        return club

    def join(self, club: Club, jid: str, code: str | None) -> None:
        """Makes someone a member, or an applicant if the club wants to approve them. To do it again changes nothing."""
        role = club.roles.get(jid)
        if role in MEMBERS or (role == "applicant" and code is None and club.admission != "open"):
            return
        if role == "removed":
            text = Text("You were removed from the club {club}. Only a leader can let you back in.", club=club.name)
            raise Refusal("forbidden", text)
        self.limits.charge(JOINS, jid)
        if code is not None and not compare_digest(code.encode(), club.secret.encode()):
            raise Refusal("forbidden", Text("That link does not work, or no longer. Ask a leader for the new one."))
        if code is None and club.admission == "link":
            text = Text("The club {club} is joined by its link. Ask one of its leaders for that.", club=club.name)
            raise Refusal("forbidden", text)
        if role is None:
            self._check_may_join(jid)
        self._check_has_room(club)
        if code is None and club.admission == "approval":
            self._apply(club, jid)
        else:
            self.club_register.set_role(club, jid, "member")

    def leave(self, club: Club, jid: str) -> None:
        if club.roles.get(jid) in (None, "removed"):
            raise Refusal("illegal", Text("You are not in the club {club}.", club=club.name))
        self._check_not_last_leader(club, jid)
        self.club_register.set_role(club, jid, None)
        self._shut_out_former_members(club, Text("You have left the club."))

    def approve(self, club: Club, jid: str, by: str) -> None:
        """Admits an applicant, or lets someone who was removed join again."""
        if club.roles[jid] == "removed":
            self.club_register.set_role(club, jid, None)
            return
        self._check_has_room(club)
        self.club_register.set_role(club, jid, "member")
        text = Text("You are now a member of the club {club}.", club=club.name)
        self._tell(club, jid, text.with_advice(_see(club)), by)

    def decline(self, club: Club, jid: str, by: str) -> None:
        self.club_register.set_role(club, jid, None)
        self._tell(club, jid, Text("The club {club} has declined your request to join.", club=club.name), by)

    def remove(self, club: Club, jid: str, by: str) -> None:
        """Removes a member or an applicant, and bars them. Past `MOST_REMOVED` bars, the oldest is lifted."""
        if club.is_led_by(jid):
            advice = Text('Type "club demote {club} {name}" first.', club=club.name, name=jid)
            raise Refusal("illegal", Text("A leader cannot be removed.").with_advice(advice))
        self.club_register.set_role(club, jid, "removed")
        for forgiven in club.those("removed")[:-MOST_REMOVED]:
            self.club_register.set_role(club, forgiven, None)
        self._tell(club, jid, text := Text("You have been removed from the club {club}.", club=club.name), by)
        self._shut_out_former_members(club, text)

    def promote(self, club: Club, jid: str, by: str) -> None:
        self._check_fit_to_lead(jid)
        if self.limits.is_reached(len(club.those("leader")), MOST_LEADERS):
            raise Refusal("limited", Text("The club has {most} leaders, which is the most.", most=MOST_LEADERS))
        self._check_may_lead(jid)
        self.limits.spend(ROLE_CHANGES, f"{club.name} {jid}")
        self._make_leader(club, jid, by)

    def appoint(self, club: Club, jid: str) -> None:
        """Promotes a member at an administrator's word. It ignores the limits, which banned leaders may have filled."""
        self._check_fit_to_lead(jid)
        self._make_leader(club, jid, by=None)

    def demote(self, club: Club, jid: str, by: str) -> None:
        self._check_not_last_leader(club, jid)
        self.club_register.set_role(club, jid, "member")
        self.on_change(club)
        self._tell(club, jid, Text("You no longer lead the club {club}, and are still a member.", club=club.name), by)

    def close(self, club: Club, text: Text, by: str | None) -> None:
        """Closes a club, and gives its members and applicants the text."""
        told = club.those(*MEMBERS, "applicant")
        self.club_register.close(club)
        self.club_mail.send(told, Notice.of("club-news", text, club=club.name, role=None), by=by)
        self._shut_out_former_members(club, text)

    def erase(self, jid: str) -> None:
        """Takes an account out of every club. One that has no other leader passes to its earliest member, or closes."""
        for club in self.club_register.of(jid, *MEMBERS, "applicant", "removed"):
            self.club_register.set_role(club, jid, None)
            if not club.those("leader") and (heir := self._heir(club)):
                self._make_leader(club, heir, by=None)
            if club.those("leader"):
                self._shut_out_former_members(club, Text("You have left the club."))
            else:
                self.close(club, Text("The club {club} is closed: nobody is left to lead it.", club=club.name), None)

    def acting_leaders(self, club: Club) -> list[str]:
        """The leaders who are not banned."""
        return [jid for jid in club.those("leader") if not self._is_banned(jid)]

    def is_last_leader(self, club: Club, jid: str) -> bool:
        """Whether a club would be left with no leader without this one, or with none who can act."""
        return [jid] in (club.those("leader"), self.acting_leaders(club))

    def _heir(self, club: Club) -> str | None:
        """The earliest member who is no guest, and if possible not banned."""
        members = (jid for jid in club.those("member") if not self.settings.is_guest(jid))
        return min(members, key=self._is_banned, default=None)

    def _apply(self, club: Club, jid: str) -> None:
        if self.limits.is_reached(len(club.those("applicant")), MOST_APPLICANTS):
            text = Text("{most} people wait for this club's answer already. Try again later.", most=MOST_APPLICANTS)
            raise Refusal("limited", text)
        self.club_register.set_role(club, jid, "applicant")
        if self.limits.spend_if_allowed((ALERTS, club.name), (ALERTS_OF_ONE, f"{club.name} {jid}")):
            text = Text("{name} asks to join the club {club}.", name=jid, club=club.name)
            advice = Text(
                'Type "club approve {club} {name}" or "club decline {club} {name}".', club=club.name, name=jid
            )
            notice = Notice.of("club-request", text.with_advice(advice), club=club.name, jid=jid)
            self.club_mail.send(club.those("leader"), notice, by=jid)

    def _make_leader(self, club: Club, jid: str, by: str | None) -> None:
        self.club_register.set_role(club, jid, "leader")
        self.on_change(club)
        self._tell(club, jid, Text("You now lead the club {club}.", club=club.name).with_advice(_see(club)), by)

    def _shut_out_former_members(self, club: Club, reason: Text) -> None:
        self.club_rooms.put_out_others(club, reason)
        self.on_change(club)

    def _tell(self, club: Club, jid: str, text: Text, by: str | None) -> None:
        self.club_mail.send([jid], Notice.of("club-news", text, club=club.name, role=club.roles.get(jid)), by=by)

    def _is_banned(self, jid: str) -> bool:
        return self.sanctions.holds("ban", jid)

    def _check_fit_to_lead(self, jid: str) -> None:
        if self.settings.is_guest(jid):
            raise Refusal("forbidden", Text("{name} is a guest, and guests cannot lead a club.", name=jid))
        if self._is_banned(jid):
            raise Refusal("forbidden", Text("{name} cannot lead a club just now. Choose someone else.", name=jid))

    def _check_not_last_leader(self, club: Club, jid: str) -> None:
        if self.is_last_leader(club, jid):
            text = Text("Nobody else can lead the club. Make someone a leader first, or close the club.")
            advice = Text('Type "club promote {club} WHO" or "club close {club}".', club=club.name)
            raise Refusal("illegal", text.with_advice(advice))

    def _check_has_room(self, club: Club) -> None:
        if self.limits.is_reached(len(club.those(*MEMBERS)), MOST_MEMBERS):
            raise Refusal("limited", Text("The club has {most:,} members, which is the most.", most=MOST_MEMBERS))

    def _check_may_join(self, jid: str) -> None:
        if self.limits.is_reached(len(self.club_register.of(jid, *MEMBERS, "applicant")), MOST_JOINED):
            text = Text("You are in {most} clubs, which is the most. Leave one first.", most=MOST_JOINED)
            raise Refusal("limited", text.with_advice(Text('Type "my clubs" to list them.')))

    def _check_may_lead(self, jid: str) -> None:
        if self.limits.is_reached(len(self.club_register.of(jid, "leader")), MOST_LED):
            raise Refusal("limited", Text("{name} leads {most} clubs, which is the most.", name=jid, most=MOST_LED))


def _see(club: Club) -> Text:
    return Text('Type "club {club}" to see it.', club=club.name)
