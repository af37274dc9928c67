"""Commands for a club's leaders, and those by which an administrator gives a club a leader or closes it."""

from dataclasses import dataclass

from arbiter.clubs.club import MEMBERS, Admission, Club
from arbiter.clubs.membership import Membership
from arbiter.clubs.register import ClubRegister, new_secret
from arbiter.clubs.text import ROLES, now_admitting
from arbiter.commands.clubs.club_parameters import ADMISSION, CLUB, DESCRIPTION, whom
from arbiter.commands.definition import Parameter, admin_command, lobby_command
from arbiter.commands.paging import empty_page, lines, paged
from arbiter.commands.parameters import PAGE, REASON, WHOLE_NAME, check_reason, optional
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.lobby.sanctions import Sanctions
from arbiter.moderation.admin_log import AdminLog
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from components.runtime.rate_limits import Rate
from tablehall import Notice, Refusal, Text
from tablehall.seconds import DAY

MOST_SEASONS = 999
SEASONS = Rate("club-seasons", 2, DAY, Text.in_context("too many", "new seasons in this club"))
_RENEW = Parameter("renew", str, optional=True, shape="renew|new")
_CONFIRM = Parameter("confirm", str, optional=True, shape="confirm")


@dataclass(eq=False)
class ClubLeading(Feature):
    settings: Settings
    limits: Allowances
    sanctions: Sanctions
    admin_log: AdminLog
    club_register: ClubRegister
    membership: Membership

    @lobby_command(
        "club describe",
        Text("set your club's description, or clear it"),
        CLUB,
        DESCRIPTION,
        example="club describe kings We meet on Fridays.",
    )
    def describe(self, call: Call, name: str, about: str | None) -> Notice:
        club = self._led(call, name)
        if about and (sanction := self.sanctions.silencing(call.player)):
            raise self.sanctions.refusal(sanction)
        club.about = about or None
        self.club_register.save(club)
        return _changed(club, Text("The description is saved.") if about else Text("The description is cleared."))

    @lobby_command(
        "club admission", Text("say who may join your club"), CLUB, ADMISSION, example="club admission kings approval"
    )
    def set_admission(self, call: Call, name: str, admission: Admission) -> Notice:
        club = self._led(call, name)
        club.admission = admission
        self.club_register.save(club)
        text = now_admitting(name, admission)
        advice = Text('Type "club link {club}" to get it.', club=name)
        return _changed(club, text.with_advice(advice) if admission == "link" else text)

    @lobby_command(
        "club link", Text("get the link that lets people into your club"), CLUB, _RENEW, example="club link kings"
    )
    def link(self, call: Call, name: str, renew: str | None) -> Notice:
        club = self._led(call, name)
        if renew:
            club.secret = new_secret()
            self.club_register.save(club)
        link = f"{self.settings.web.base}/clubs/{name}#{club.secret}"
        text = lines(
            Text("The old link no longer works.") if renew else None,
            Text("Whoever has this link can join at once: {link}", link=link),
            Text(
                'They open it, or type "club join" and the link. Type "club link {club} renew" to replace it.',
                club=name,
            ),
        )
        return Notice.of("club-link", text, club=name, link=link, code=club.secret)

    @lobby_command(
        "club requests",
        Text("list who asks to join your club, and who was removed"),
        CLUB,
        PAGE,
        example="club requests kings",
    )
    def requests(self, call: Call, name: str, page: int | None) -> Notice:
        club, again = self._led(call, name), f"club requests {name}"
        shown, more = paged([*club.those("applicant"), *reversed(club.those("removed"))], page, again)
        each = [Text("{name}: {role}", name=jid, role=ROLES[club.roles[jid]]) for jid in shown]
        advice = Text('Type "club approve {club} WHO" or "club decline {club} WHO".', club=name)
        text = lines(*each, more, advice) if shown else lines(empty_page(page, again, Text("Nobody asks to join.")))
        people = [{"jid": jid, "role": club.roles[jid]} for jid in shown]
        return Notice.of("club-requests", text, club=name, people=people, more=bool(more))

    @lobby_command(
        "club approve",
        Text("let in someone who has asked, or was removed"),
        CLUB,
        WHOLE_NAME,
        example="club approve kings ben",
    )
    def approve(self, call: Call, name: str, who: str) -> Notice:
        club = self._led(call, name)
        jid = whom(call, club, who, "applicant", "removed")
        self.membership.approve(club, jid, call.player)
        text = Text("{name} is now a member.", name=jid) if club.has(jid) else Text("{name} may join again.", name=jid)
        return _changed(club, text)

    @lobby_command(
        "club decline", Text("turn down a request to join"), CLUB, WHOLE_NAME, example="club decline kings ben"
    )
    def decline(self, call: Call, name: str, who: str) -> Notice:
        club = self._led(call, name)
        self.membership.decline(club, jid := whom(call, club, who, "applicant"), call.player)
        return _changed(club, Text("The request of {name} is declined.", name=jid))

    @lobby_command(
        "club remove",
        Text("put someone out of your club, and keep them out"),
        CLUB,
        WHOLE_NAME,
        example="club remove kings ben",
    )
    def remove(self, call: Call, name: str, who: str) -> Notice:
        club = self._led(call, name)
        self.membership.remove(club, jid := whom(call, club, who, *MEMBERS, "applicant"), call.player)
        advice = Text('Type "club approve {club} {name}" to let them.', club=name, name=jid)
        return _changed(club, Text("{name} is removed, and cannot join again.", name=jid).with_advice(advice))

    @lobby_command("club promote", Text("make a member a leader"), CLUB, WHOLE_NAME, example="club promote kings ben")
    def promote(self, call: Call, name: str, who: str) -> Notice:
        club = self._led(call, name)
        if not club.is_led_by(jid := whom(call, club, who, *MEMBERS)):
            self.membership.promote(club, jid, call.player)
        return _changed(club, Text("{name} now leads the club too.", name=jid))

    @lobby_command(
        "club demote", Text("make a leader a plain member"), CLUB, WHOLE_NAME, example="club demote kings ben"
    )
    def demote(self, call: Call, name: str, who: str) -> Notice:
        club = self._led(call, name)
        self.membership.demote(club, jid := whom(call, club, who, "leader"), call.player)
        return _changed(club, Text("{name} no longer leads the club.", name=jid))

    @lobby_command(
        "new season", Text("end your club's season, and begin the next"), CLUB, _CONFIRM, example="new season kings"
    )
    def new_season(self, call: Call, name: str, confirmation: str | None) -> Notice:
        club = self._led(call, name)
        if club.season >= MOST_SEASONS:
            raise Refusal("limited", Text("The club has had {most} seasons, which is the most.", most=MOST_SEASONS))
        if not confirmation:
            text = Text("That ends season {number} for good, and starts an empty table.", number=club.season)
            return _confirm(text, f"new season {name}")
        self.limits.spend(SEASONS, name)
        self.club_register.begin_season(club)
        advice = Text('Type "club season {club} {number}" for the last.', club=name, number=club.season - 1)
        return _changed(club, Text("Season {number} has begun.", number=club.season).with_advice(advice))

    @lobby_command("club close", Text("close your club for good"), CLUB, _CONFIRM, example="club close kings")
    def close(self, call: Call, name: str, confirmation: str | None) -> Notice:
        club = self._led(call, name)
        if not confirmation:
            text = Text("That closes the club for good: it loses its members, and its tournaments are cancelled.")
            return _confirm(text, f"club close {name}")
        text = Text("The club {club} has been closed by a leader.", club=name)
        self.membership.close(club, text, call.player)
        return _changed(club, text)

    @admin_command(
        "appoint leader",
        Text("make a member of any club its leader"),
        CLUB,
        WHOLE_NAME,
        example="appoint leader kings ben",
    )
    def appoint(self, call: Call, name: str, who: str) -> Notice:
        club = self.club_register.require(name)
        if not club.is_led_by(jid := whom(call, club, who, *MEMBERS)):
            self.membership.appoint(club, jid)
            self.admin_log.record(call.player, f"appoint leader {name} {jid}", jid)
        return Notice.of("admin", Text("{name} now leads the club {club}.", name=jid, club=name))

    @admin_command("close club", Text("close any club"), CLUB, optional(REASON), example="close club kings spam")
    def close_any(self, call: Call, name: str, reason: str | None) -> Notice:
        club, reason = self.club_register.require(name), " ".join((reason or "").split())
        check_reason(reason)
        closed = Text("The club {club} has been closed by an administrator.", club=name)
        self.membership.close(club, lines(closed, reason and Text("The reason: {reason}", reason=reason)), by=None)
        self.admin_log.record(call.player, f"close club {name} {reason}".strip())
        return Notice.of("admin", Text("The club {club} is closed, and its members are told.", club=name))

    def _led(self, call: Call, name: str) -> Club:
        (club := self.club_register.require(name)).check_leader(call.player)
        return club


def _changed(club: Club, text: Text) -> Notice:
    return Notice.of("club-changed", text, club=club.name)


def _confirm(warning: Text, words: str) -> Notice:
    return Notice.of("confirm", warning.with_advice(Text('If you are sure, type "{words} confirm".', words=words)))
