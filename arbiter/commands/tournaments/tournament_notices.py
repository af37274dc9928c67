"""A tournament as one reader is shown it, in words and as keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from arbiter.commands.paging import lines
from arbiter.commands.tournaments.tournament_choice import TournamentChoice
from arbiter.hall.call import Call
from arbiter.outbound.addresses import Addresses
from arbiter.players.profiles import Profiles
from arbiter.tournaments import ids
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.director import Director
from arbiter.tournaments.model import Tournament
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.standings_text import standings_line
from arbiter.tournaments.text import (
    current_place,
    pace_of,
    prizes_of,
    round_name,
    start_of,
    write_wait,
)
from components.runtime import trf
from components.runtime.zones import write_time
from tablehall import Json, Notice, Text


@dataclass(eq=False)
class TournamentNotices:
    addresses: Addresses
    profiles: Profiles
    registry: Registry
    announcer: Announcer
    director: Director
    tournament_choice: TournamentChoice
    unix_time: Callable[[], float]

    def facts(self, tournament: Tournament, reader: str) -> Json:
        plan, entrant = tournament.plan, self.registry.entrant(tournament, reader)
        own = entrant and {"status": entrant.status, "rank": entrant.standing.rank, "points": entrant.standing.points}
        same = "id", "organiser", "status", "paused", "cancelled", "round", "rounds", "due_at"
        return {
            **{key: getattr(tournament, key) for key in same},
            **{key: getattr(plan, key) for key in ("name", "format", "club", "starts_at", "zone", "weekly", "fee")},
            **{key: getattr(tournament.terms, key) for key in ("game", "rated", "private")},
            "title": tournament.title,
            "entrants": len(tournament.entrants),
            "live": not tournament.terms.correspondence,
            "in_break": tournament.is_in_break,
            "at_once": plan.pace == "at-once",
            "room": self.announcer.room(tournament.id),
            "url": self.announcer.page(tournament.id),
            "me": own,
            "directs": self.director.may_direct(tournament, reader),
            "can": self.tournament_choice.can(tournament, reader),
        }

    def about(self, tournament: Tournament, reader: str, preface: Text | None = None) -> Notice:
        facts, id = self.facts(tournament, reader), tournament.id
        pace = None if tournament.status == "finished" else pace_of(tournament)
        terms = _heading(tournament), pace, prizes_of(tournament)
        text = lines(preface, *terms, self._places(tournament), self._files(tournament), self.stage(tournament, reader))
        if tournament.status == "waiting" and tournament.organiser == reader:
            joining = Text('Players enter by typing "join {id}" to {hall}.', id=id, hall=self.addresses.play)
            too = Text("So must you, if you want to play.") if facts["me"] is None else None
            starting = None if tournament.plan.starts_at else Text('Type "start {id}" when all are in.', id=id)
            text = text.with_advice(Text.joined(" ", (joining, too, starting)))
        elif "join" in facts["can"]:
            text = text.with_advice(Text('Type "join {id}" to play.', id=id))
        return Notice("tournament", text, facts | {"barred": self.tournament_choice.barred(tournament, reader)})

    def joined(self, tournament: Tournament, reader: str) -> Notice:
        # Translators: the reader has joined a tournament. {about} is its name and its format.
        welcome = Text("You are in {about}.", about=tournament.description)
        seating = Text("You will be told of each game and seated.")
        if tournament.plan.format == "swiss" and tournament.round and tournament.has_rounds_left:
            seating = Text("You will be paired and seated from round {round}.", round=tournament.round + 1)
        stage = Text.joined(" ", (self.stage(tournament, reader), seating))
        text = lines(welcome, prizes_of(tournament), self._places(tournament), stage)
        advice = Text('Type "withdraw {id}" to leave.', id=tournament.id)
        return Notice("joined", text.with_advice(advice), self.facts(tournament, reader))

    async def announcement(self, id: str) -> Notice | None:
        """What the lobby is told of a new tournament, unless that has started meanwhile."""
        if (tournament := self.registry.get(id)) is None or tournament.status != "waiting" or tournament.terms.private:
            return None
        # Translators: someone organises a tournament. {about} is its name and its format.
        news = Text("{name} holds {about}.", name=tournament.organiser, about=tournament.description)
        text = Text.joined(" ", (news, self.stage(tournament))).with_advice(Text('Type "join {id}" to play.', id=id))
        return Notice.of("announced", text, tournament=id, **{"from": tournament.organiser})

    def line(self, tournament: Tournament, reader: str) -> Text:
        """A tournament's line in a list."""
        entrant, club = self.registry.entrant(tournament, reader), tournament.plan.club
        own = Text("You are in it.") if entrant and entrant.status == "in" else None
        about = Text("{id}: {about}.", id=tournament.id, about=tournament.description)
        members = Text("For the club {club}.", club=club) if club else None
        return Text.joined(" ", (about, members, _count(tournament), self.stage(tournament, reader), own))

    def standings(self, tournament: Tournament, players: Sequence[Json], reader: str) -> Text:
        """A page of the standings, and the reader's own place if that is not on it."""
        entrant, own = self.registry.entrant(tournament, reader), None
        if entrant and entrant.standing.rank and all(player["jid"] != reader for player in players):
            own = current_place(tournament, entrant)
        rows = (standings_line(one, players, reader, has_begun=tournament.started_at is not None) for one in players)
        heading = Text.joined(" ", (_heading(tournament), self.stage(tournament, reader)))
        return lines(heading, prizes_of(tournament), *rows, own)

    def _places(self, tournament: Tournament) -> Text:
        room, url = self.announcer.room(tournament.id), self.announcer.page(tournament.id)
        return Text("Its room is xmpp:{room}?join and its page {url}", room=room, url=url)

    def _files(self, tournament: Tournament) -> Text | None:
        if tournament.started_at is None:
            return None
        suffixes = tournament.terms.rules.suffix, "trf" if tournament.plan.format in trf.FORMATS else None, "csv"
        urls = (f"{self.announcer.page(tournament.id)}.{suffix}" for suffix in suffixes if suffix)
        return Text("Its files: {urls}", urls=" ".join(urls))

    def help(self, call: Call) -> list[Text]:
        """What the caller can type about the room's tournament, or in private about the first of their own."""
        if call.room:
            tournament = self.registry.get(ids.of_room(call.room) or "")
        else:
            tournament = next(iter(self.tournament_choice.own(call.player)), None)
        if tournament is None:
            return []
        looks = ["standings", *(["pairings"] if tournament.rounds else ())]
        commands = ", ".join((*looks, *self.tournament_choice.can(tournament, call.player)))
        return [Text("For {name} ({id}): {commands}", name=tournament.name, id=tournament.id, commands=commands)]

    def stage(self, tournament: Tournament, reader: str | None = None) -> Text:
        """Where a tournament stands, as a sentence."""
        plan, round = tournament.plan, round_name(tournament.round, tournament.rounds)
        left = write_wait(tournament.due_at - self.unix_time()) if tournament.due_at else None
        if tournament.status == "finished":
            return Text("It was called off.") if tournament.cancelled else Text("It is over.")
        if tournament.paused:
            return Text("It is paused.")
        own_zone = self.profiles.zone(reader) if reader else None
        if tournament.status == "waiting":
            return start_of(tournament, own_zone)
        if tournament.is_ending_early:
            return Text("It ends with the games in play.")
        if tournament.is_in_break:
            # Translators: the next round.
            following = Text("The next begins in {time}.", time=left) if left else None
            if tournament.due_at and tournament.due_time is None:
                following = Text("The next begins on {time}.", time=write_time(tournament.due_at, plan.zone, own_zone))
            return Text.joined(" ", (Text("{round} is over.", round=round), following))
        if tournament.round and tournament.rounds and plan.pace != "at-once":
            return Text("{round} is being played.", round=round)
        return Text("It ends in {time}.", time=left) if left and plan.minutes else Text("It is being played.")


def unless_announced(call: Call, tournament: Tournament, notice: Notice) -> Notice | None:
    """The answer to a command whose effect is announced in the tournament's room. Whoever typed it there needs none."""
    return None if call.typed and ids.of_room(call.room) == tournament.id else notice


def _heading(tournament: Tournament) -> Text:
    about = Text("Tournament {id}: {about}.", id=tournament.id, about=tournament.description)
    return Text.joined(" ", (about, _count(tournament) if tournament.entrants else None))


def _count(tournament: Tournament) -> Text:
    return Text.plural("{count} player.", "{count:,} players.", len(tournament.entrants))
