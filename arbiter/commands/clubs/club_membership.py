"""Commands by which people find clubs, found one, and come and go."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from arbiter.clubs.club import MEMBERS, Club
from arbiter.clubs.membership import Membership
from arbiter.clubs.register import ClubRegister, no_such_club
from arbiter.clubs.room import ClubRooms
from arbiter.clubs.text import ROLES, event_line, headline
from arbiter.commands.clubs.club_parameters import CLUB, CLUB_OR_LINK, NEW_CLUB
from arbiter.commands.definition import lobby_command
from arbiter.commands.paging import FETCH, empty_page, lines, next_page, offset, page_of
from arbiter.commands.parameters import PAGE, optional
from arbiter.feature import Feature
from arbiter.feature.room_kind import RoomKind
from arbiter.hall.call import Call
from arbiter.outbound.player_routes import Router
from arbiter.store.journal import Journal
from components.runtime.config.settings import Settings
from components.runtime.db import clubs
from components.runtime.xmpp.room_notes import club_of
from tablehall import Json, Notice, Text

_GUIDE = lines(
    Text('Type "clubs" to find one, "club kings" to see it, and "club join kings" to join it.'),
    Text('"club tournaments kings" and "club season kings" show what it plays.'),
    Text('To found one, type "club new NAME". Its leaders then add "club NAME" to a tournament\'s options.'),
    Text("Leaders have: club describe, admission, link, requests, approve, decline, remove, promote, demote, close."),
)


@dataclass(eq=False)
class ClubMembership(Feature):
    settings: Settings
    journal: Journal
    router: Router
    club_register: ClubRegister
    club_rooms: ClubRooms
    membership: Membership

    def room_kinds(self) -> Sequence[RoomKind]:
        return [self.club_rooms]

    @lobby_command("clubs", Text("list the clubs"), PAGE, guide=_GUIDE, yields_to_games=True)
    async def list_clubs(self, call: Call, page: int | None) -> Notice:
        query = partial(clubs.listing, offset=offset(page), limit=FETCH)
        shown, more = page_of(await self.journal.read(query, slow=True), page, "clubs")
        listed = lines(*map(headline, shown), more) or empty_page(page, "clubs", Text("No club is listed yet."))
        advice = Text('Type "club NAME" to see one, or "club new NAME" to found one.')
        return Notice.of("clubs", lines(listed, advice), clubs=shown, more=bool(more))

    @lobby_command("my clubs", Text("list your clubs, and what is next in each"))
    async def my_clubs(self, call: Call) -> Notice:
        mine = self.club_register.of(call.player, *MEMBERS, "applicant")
        entries = [{"name": club.name, **_own_part(call.player, club)} for club in mine]
        entries = await self.journal.read(partial(_with_next, entries=entries), slow=True) if entries else []
        none = Text("You are in no club.").with_advice(Text('Type "clubs" to find one.'))
        return Notice.of("my-clubs", lines(*map(_own_line, entries)) or none, clubs=entries)

    @lobby_command(
        "club", Text("show a club"), optional(CLUB), PAGE, example="club kings", guide=_GUIDE, yields_to_games=True
    )
    async def show(self, call: Call, name: str | None, page: int | None) -> Notice:
        if (name := name or club_of(call.room or "")) is None:
            return await (
                self.my_clubs(call) if self.club_register.of(call.player, *MEMBERS) else self.list_clubs(call, None)
            )
        return await self._view(call, self.club_register.require(name), page)

    @lobby_command("club new", Text("found a club, and lead it"), NEW_CLUB, example="club new kings")
    async def found(self, call: Call, name: str) -> Notice:
        club = self.membership.found(name, call.player)
        self.router.invite(call.contact, self.club_rooms.address_of(club))
        return await self._view(call, club, first=Text("You have founded the club {club}.", club=name))

    @lobby_command(
        "club join",
        Text("join a club, by its name or its link"),
        CLUB_OR_LINK,
        example="club join kings",
        confidential=True,
    )
    async def join(self, call: Call, given: tuple[str, str | None]) -> Notice:
        name, code = given
        self.membership.join(club := self.club_register.require(name), call.player, code)
        if club.has(call.player):
            self.router.invite(call.contact, self.club_rooms.address_of(club))
        return await self._view(call, club, first=Text("Welcome to the club.") if club.has(call.player) else None)

    @lobby_command("club leave", Text("leave a club"), CLUB, example="club leave kings", despite_ban=True)
    def leave(self, call: Call, name: str) -> Notice:
        was_member = (club := self.club_register.require(name)).has(call.player)
        self.membership.leave(club, call.player)
        if was_member:
            text = Text("You have left the club {club}.", club=name)
        else:
            text = Text("You no longer ask to join the club {club}.", club=name)
        return Notice.of("club-changed", text, club=name)

    async def _view(self, call: Call, club: Club, page: int | None = None, first: Text | None = None) -> Notice:
        """A club as the caller may see it. `first` is what to say before that."""
        is_member = club.has(call.player)
        own = _own_part(call.player, club) | {
            "can": self._can(call.player, club),
            "page": f"{self.settings.web.base}/clubs/{club.name}",
            "room": self.club_rooms.address_of(club) if is_member else None,
        }
        query = partial(clubs.overview, name=club.name, page=page or 1, private=is_member)
        if (stored := await self.journal.read(query, slow=True)) is None:
            raise no_such_club(club.name)
        data = stored | own
        return Notice("club", lines(first, *_describe(data, page)), data)

    def _can(self, jid: str, club: Club) -> list[str]:
        """What someone can do in a club now. `lead` stands for all the commands of leaders."""
        role = club.roles.get(jid)
        allowed = {
            "join": (role is None and club.admission != "link") or (role == "applicant" and club.admission == "open"),
            "lead": role == "leader",
            "leave": role not in (None, "removed") and not self.membership.is_last_leader(club, jid),
            "appoint": jid in self.settings.admins,
        }
        return [deed for deed, is_allowed in allowed.items() if is_allowed]


def _own_part(jid: str, club: Club) -> Json:
    """Someone's role, and for a leader how many wait for an answer."""
    return {"role": club.roles.get(jid), "applicants": len(club.those("applicant")) if club.is_led_by(jid) else None}


def _with_next(connection: Connection, entries: list[Json]) -> list[Json]:
    def coming(entry: Json) -> list[Json]:
        return clubs.events(connection, entry["name"], private=entry["role"] in MEMBERS, past=False, limit=1)

    return [entry | {"next": next(iter(coming(entry)), None)} for entry in entries]


def _own_line(entry: Json) -> Text:
    line = Text("{club}: {role}.", club=entry["name"], role=ROLES[entry["role"]])
    coming = entry["next"] and Text("Next is {tournament}.", tournament=event_line(entry["next"]))
    return Text.joined(" ", (line, _waiting(entry), coming))


def _waiting(club: Json) -> Text | None:
    if not club["applicants"]:
        return None
    text = Text.plural("{count} person asks to join.", "{count} people ask to join.", club["applicants"])
    return text.with_advice(Text('Type "club requests {club}".', club=club["name"]))


def _describe(club: Json, page: int | None) -> list[Text | None]:
    name = club["name"]
    people = (
        Text("{name} (leader)", name=one["jid"]) if one["role"] == "leader" else one["jid"] for one in club["members"]
    )
    members = Text("Members: {names}", names=Text.joined(", ", people)) if club["members"] else None
    return [
        Text("Club {headline}.", headline=headline(club)),
        club["about"] and Text("Its leaders say: {words}", words=club["about"]),
        members or empty_page(page, f"club {name}", None),
        next_page(page, f"club {name}") if club["more"] else None,
        Text("Tournaments:") if club["tournaments"] else None,
        *map(event_line, club["tournaments"]),
        club["room"] and Text("Its room is xmpp:{room}?join", room=club["room"]),
        Text("Its page, with a calendar, is {url}", url=club["page"]),
        _waiting(club),
        _next_step(club),
    ]


def _next_step(club: Json) -> Text:
    name = club["name"]
    match club["role"]:
        case "leader":
            return Text(
                'Type "tournament swiss 5 chess 5+3 club {club}" to hold a tournament, "club link {club}" to invite '
                'people, or "club admission {club} approval" to choose who joins.',
                club=name,
            )
        case "member":
            return Text('Type "join ID" to enter a tournament, or "club season {club}" for the table.', club=name)
        case "applicant" if "join" not in club["can"]:
            return Text("You have asked to join. You will be told when a leader has answered.")
        case "removed":
            return Text("You were removed from it.")
    return Text('Type "club join {club}".', club=name) if "join" in club["can"] else Text("Ask a leader for its link.")
