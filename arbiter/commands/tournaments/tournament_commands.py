"""Making, finding, entering, leaving and starting a tournament, and reading its standings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from arbiter.commands.definition import Parameter, lobby_command
from arbiter.commands.paging import FETCH, empty_page, lines, offset, page_of, paged
from arbiter.commands.parameters import NO_NUMBER, PAGE, optional
from arbiter.commands.questions import Questions
from arbiter.commands.tournaments.tournament_choice import TOURNAMENT, TournamentChoice
from arbiter.commands.tournaments.tournament_guide import EXAMPLE, GUIDE
from arbiter.commands.tournaments.tournament_notices import TournamentNotices, unless_announced
from arbiter.feature import Feature
from arbiter.feature.personal_data import PersonalData
from arbiter.feature.room_kind import RoomKind
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.lobby.announcements import Announcements
from arbiter.moderation.admin_log import AdminLog
from arbiter.players.profiles import Profiles
from arbiter.store.journal import Journal
from arbiter.table.advice_text import LEAVING_A_FREEZEOUT
from arbiter.tournaments.conductor import Gate
from arbiter.tournaments.director import Director
from arbiter.tournaments.edits import Edits
from arbiter.tournaments.entries import Entries
from arbiter.tournaments.options import read_tournament
from arbiter.tournaments.personal_data import TournamentData
from arbiter.tournaments.registry import Registry, no_such_tournament
from arbiter.tournaments.rooms import TournamentRooms
from arbiter.tournaments.text import has_started, how_to_return, see_pairings, see_standings
from components.runtime.config.settings import Settings
from components.runtime.db import tournaments as stored
from tablehall import Notice, Refusal, Text


@dataclass(eq=False)
class TournamentCommands(Feature):
    settings: Settings
    journal: Journal
    profiles: Profiles
    admin_log: AdminLog
    announcements: Announcements
    topology: Topology
    registry: Registry
    entries: Entries
    edits: Edits
    director: Director
    gate: Gate
    questions: Questions
    tournament_choice: TournamentChoice
    tournament_notices: TournamentNotices
    rooms: TournamentRooms
    data: TournamentData
    unix_time: Callable[[], float]

    def room_kinds(self) -> Sequence[RoomKind]:
        return [self.rooms] if self.topology.is_lobby else ()

    def personal_data(self) -> Sequence[PersonalData]:
        return [self.data]

    @lobby_command(
        "tournament",
        Text("make a tournament, or see the one with this id"),
        Parameter(Text.in_context("parameter", "FORMAT GAME [OPTIONS]"), str, rest=True, optional=True),
        example=EXAMPLE,
        guide=GUIDE,
    )
    async def tournament(self, call: Call, words: str | None) -> Notice:
        if words is None:
            return Notice.of("help", GUIDE, commands=["tournament"])
        if TOURNAMENT.takes(words):
            found = await self.tournament_choice.meant(call, str(TOURNAMENT.read(words)), "standings")
            return self.tournament_notices.about(found, call.player)
        zone = self.profiles.zone(call.player) or self.settings.hall.zone
        try:
            plan, terms = read_tournament(words, self.unix_time(), zone)
        except Refusal:  # A name comes second, so that none can stand in the way of making a tournament.
            if named := self.tournament_choice.called(call.player, words):
                return self.tournament_notices.about(named, call.player)
            if finished := await self.tournament_choice.finished_called(call.player, words):
                return self.tournament_notices.about(finished[0], call.player)
            raise
        self.edits.check_allowed(call.player, plan, terms)
        if plan.club:
            self.gate.check_organiser(plan.club, call.player)
        tournament = await self.director.create(call.player, plan, terms)
        if not (terms.private or plan.club):
            describe = partial(self.tournament_notices.announcement, tournament.id)
            self.announcements.announce_soon(tournament.id, call.player, describe)
        return self.tournament_notices.about(tournament, call.player)

    @lobby_command("tournaments", Text("list the tournaments that are open or being played"), PAGE, guide=GUIDE)
    def tournaments(self, call: Call, page: int | None) -> Notice:
        shown, more = paged(self.tournament_choice.listed(call.player), page, "tournaments")
        none = Text("There is no tournament just now.").with_advice(Text('Type "help tournaments" to hold one.'))
        listing = lines(*(self.tournament_notices.line(one, call.player) for one in shown))
        advice = Text.joined(" ", (Text('Type "join ID" to play, or "standings ID" to look.'), more))
        return Notice.of(
            "tournaments",
            Text.joined("\n", (listing, advice)) if shown else lines(empty_page(page, "tournaments", none)),
            tournaments=[self.tournament_notices.facts(one, call.player) for one in shown],
            more=bool(more),
        )

    @lobby_command("join", Text("enter a tournament, or come back to it"), TOURNAMENT, example="join k3x9pq1")
    async def join(self, call: Call, id: str) -> Notice:
        tournament = await self.tournament_choice.meant(call, id, "join")
        self.entries.check_join(tournament, call.player)
        async with self.topology.holding(call.player, needed=tournament.plan.fee > 0):
            await self.profiles.fetch([call.player, tournament.organiser])
            self.entries.join(tournament := await self.registry.find(tournament.id), call.contact)
        notice = self.tournament_notices.joined(tournament, call.player)
        self.director.advance(tournament)
        return notice

    @lobby_command(
        "withdraw", Text("leave a tournament"), optional(TOURNAMENT), example="withdraw k3x9pq1", yields_to_games=True
    )
    async def withdraw(self, call: Call, id: str | None) -> Notice:
        tournament = await self.tournament_choice.meant(call, id, "withdraw")
        entrant = self.entries.check_withdraw(tournament, call.player)
        if tournament.plan.format == "freezeout" and tournament.status == "playing":
            self.questions.confirm(call, LEAVING_A_FREEZEOUT, f"withdraw {tournament.id}")
        self.entries.leave(tournament, entrant)
        game = Text("Any game that you have begun goes on, and counts.") if tournament.is_at_a_table(entrant) else None
        text = Text.joined(" ", (Text("You have withdrawn from {name}.", name=tournament.name), game))
        if may_return := "join" in self.tournament_choice.can(tournament, call.player):
            text = text.with_advice(how_to_return(tournament))
        self.director.advance(tournament)
        return Notice.of("withdrawn", text, tournament=tournament.id, may_return=may_return)

    @lobby_command("start", Text("start your tournament, or its next round"), TOURNAMENT, example="start k3x9pq1")
    async def start(self, call: Call, id: str) -> Notice | None:
        tournament = await self.tournament_choice.meant(call, id, "start")
        self.director.check_may_direct(tournament, call.player)
        was_waiting = tournament.status == "waiting"
        await self.director.start(tournament)
        if not self.director.is_in_charge(tournament, call.player):
            self.admin_log.record(call.player, f"start {tournament.id}")
        next_round = Text("The next round of {name} begins.", name=tournament.name)
        text = has_started(tournament) if was_waiting else next_round
        advice = see_pairings(tournament) if tournament.rounds else see_standings(tournament)
        notice = Notice.of("tournament-started", text.with_advice(advice), tournament=tournament.id)
        return unless_announced(call, tournament, notice)

    @lobby_command(
        "standings",
        Text("show how a tournament stands"),
        optional(TOURNAMENT, NO_NUMBER),
        PAGE,
        example="standings k3x9pq1",
        yields_to_games=True,
    )
    async def standings(self, call: Call, id: str | None, page: int | None) -> Notice:
        tournament = await self.tournament_choice.meant(call, id, "standings")
        read = partial(stored.standings, id=tournament.id, offset=offset(page), limit=FETCH)
        if (found := await self.journal.read(read)) is None:
            raise no_such_tournament(tournament.id)
        shown, more = page_of(found["players"], page, words := f"standings {tournament.id}")
        text = self.tournament_notices.standings(tournament, shown, call.player)
        none = None if shown else empty_page(page, words, Text("Nobody has entered yet."))
        facts = self.tournament_notices.facts(tournament, call.player) | found
        page_link = Text("Its page: {url}", url=facts["url"])
        return Notice("standings", lines(text, none, more, page_link), facts | {"players": shown, "more": bool(more)})
