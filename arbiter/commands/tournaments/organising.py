"""An organiser's commands for a whole tournament: editing, pausing, cancelling, and correcting a result."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from arbiter.commands.definition import Parameter, lobby_command
from arbiter.commands.parameters import optional
from arbiter.commands.questions import Questions
from arbiter.commands.tournaments.organiser_choice import LEADING_ID, OrganiserChoice, named_among
from arbiter.commands.tournaments.tournament_choice import TOURNAMENT
from arbiter.commands.tournaments.tournament_guide import OPTIONS
from arbiter.commands.tournaments.tournament_notices import TournamentNotices, unless_announced
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.players.profiles import Profiles
from arbiter.tournaments import arena_notices
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.correction_words import EXAMPLE, read_correction
from arbiter.tournaments.corrections import Corrections
from arbiter.tournaments.director import Director
from arbiter.tournaments.edits import Edits
from arbiter.tournaments.model import ENDING_EARLY, Tournament
from arbiter.tournaments.options import read_changes
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.series import Series
from arbiter.tournaments.text import how_to_resume, start_of
from tablehall import Notice, Refusal, Text

_EDIT = "edit tournament k3x9pq1 at 20:00"
_EDITING = Text.joined("\n", (Text('Name only what is to change, as in "{example}".', example=_EDIT), OPTIONS))


def _read_confirmation(word: str) -> str:
    if word.lower() != "confirm":
        raise Refusal("malformed", Text('"{word}" is not the id of a tournament, or "confirm".', word=word))
    return word


_CONFIRM = Parameter("confirm", _read_confirmation, optional=True, in_form=False)


def _check_correction(words: str) -> str:
    """The words are read again once any name of a tournament has been taken from them."""
    read_correction(words)
    return words


@dataclass(eq=False)
class Organising(Feature):
    profiles: Profiles
    questions: Questions
    registry: Registry
    announcer: Announcer
    series: Series
    edits: Edits
    corrections: Corrections
    director: Director
    organiser_choice: OrganiserChoice
    tournament_notices: TournamentNotices
    unix_time: Callable[[], float]

    @lobby_command(
        "edit tournament",
        Text("change your tournament before it starts"),
        LEADING_ID,
        Parameter(Text.in_context("parameter", "OPTIONS"), str, rest=True),
        example=_EDIT,
        guide=_EDITING,
        aliases=("edit",),
        yields_to_games=True,
    )
    async def edit(self, call: Call, id: str | None, words: str) -> Notice:
        tournament, words = await self.organiser_choice.directed_with(call, id, "edit tournament", words)
        while not all(one.jid in self.profiles for one in tournament.active):  # More may enter during the read.
            await self.profiles.fetch(one.jid for one in tournament.active)
        self.organiser_choice.check(tournament, "edit tournament")
        plan, terms = read_changes(words, tournament.id, tournament.plan, tournament.terms, self.unix_time())
        dropped = self.edits.edit(tournament, call.player, plan, terms)
        self.organiser_choice.done(call, tournament, f"edit tournament {tournament.id} {words}")
        ended = Text.plural("That has ended {count} entry.", "That has ended {count:,} entries.", dropped)
        done = Text.joined(" ", (Text("It is changed, and its players are told."), ended if dropped else None))
        return self.tournament_notices.about(tournament, call.player, done)

    @lobby_command(
        "correct result",
        Text("set the result of a game in your tournament"),
        LEADING_ID,
        Parameter(Text.in_context("parameter", "GAME RESULT"), _check_correction, rest=True),
        example=f"correct result k3x9pq1 {EXAMPLE}",
    )
    async def correct(self, call: Call, id: str | None, words: str) -> Notice | None:
        tournament, words = await self.organiser_choice.directed_with(call, id, "correct result", words)
        self.organiser_choice.check(tournament, "correct result")
        correction, entrants = read_correction(words), {one.jid: one for one in tournament.entrants.values()}
        named = (named_among(call, name, entrants) for name in (correction.which, correction.opponent) if name)
        players = [entrants[jid] for jid in named if jid]
        notice = await self.corrections.correct(tournament, correction, players, call.player)
        game = "round {round} board {board} game {leg} {result}".format_map(notice.data)
        self.organiser_choice.done(call, tournament, f"correct result {tournament.id} {game}")
        return unless_announced(call, tournament, notice)

    @lobby_command("pause tournament", Text("begin no more games for now"), optional(TOURNAMENT))
    async def pause(self, call: Call, id: str | None) -> Notice:
        tournament = await self.organiser_choice.directed(call, id, "pause tournament")
        self.organiser_choice.check(tournament, "pause tournament")
        tournament.paused = True
        self.director.conductor(tournament).pause(tournament)
        text = Text("{name} is paused. What is being played goes on, and nothing new begins.", name=tournament.name)
        self._tell_of_pause(call, tournament, text)
        self.organiser_choice.done(call, tournament, f"pause tournament {tournament.id}")
        return _pause_notice(tournament, text.with_advice(how_to_resume(tournament)))

    @lobby_command("resume tournament", Text("end your tournament's pause"), optional(TOURNAMENT))
    async def resume(self, call: Call, id: str | None) -> Notice | None:
        tournament = await self.organiser_choice.directed(call, id, "resume tournament")
        self.organiser_choice.check(tournament, "resume tournament")
        tournament.paused = False
        self.director.conductor(tournament).resume(tournament)
        stage = self.tournament_notices.stage(tournament)
        text = Text.joined(" ", (Text("{name} goes on.", name=tournament.name), stage))
        self._tell_of_pause(call, tournament, text)
        self.organiser_choice.done(call, tournament, f"resume tournament {tournament.id}")
        return unless_announced(call, tournament, _pause_notice(tournament, text))

    @lobby_command(
        "end tournament",
        Text("end your Swiss or arena after the games in play"),
        LEADING_ID,
        _CONFIRM,
        example="end tournament k3x9pq1",
    )
    async def end(self, call: Call, id: str | None, confirmation: str | None) -> Notice | None:
        tournament = await self.organiser_choice.directed(call, id, "end tournament")
        self.organiser_choice.check(tournament, "end tournament")
        is_arena = tournament.plan.format == "arena"
        if not confirmation:
            name, round = tournament.name, tournament.round
            if is_arena:
                question = Text("End {name} with the games now in play? That cannot be undone.", name=name)
            else:
                question = Text("Make round {round} the last of {name}? That cannot be undone.", round=round, name=name)
            raise self._ask(call, question, f"end tournament {tournament.id} confirm")
        notice = self._end_arena(tournament) if is_arena else self._end_swiss(tournament)
        self.registry.save(tournament)
        self._tell_all(call, tournament, notice)
        self.organiser_choice.done(call, tournament, f"end tournament {tournament.id}")
        return unless_announced(call, tournament, notice)

    def _end_arena(self, tournament: Tournament) -> Notice:
        tournament.state[ENDING_EARLY], tournament.paused = True, False
        self.director.conductor(tournament).resume(tournament)
        return arena_notices.ending_early(tournament)

    def _end_swiss(self, tournament: Tournament) -> Notice:
        round = tournament.round
        tournament.plan, tournament.rounds = replace(tournament.plan, rounds=round), round
        tournament.paused, tournament.due_time, tournament.due_at = False, None, None
        self.director.conductor(tournament).mark_outdated(tournament)
        text = Text("Round {round} is now the last of {name}.", round=round, name=tournament.name)
        return Notice.of("last-round", text, tournament=tournament.id, round=round)

    @lobby_command("stop series", Text("make no more of a weekly tournament"), optional(TOURNAMENT))
    async def stop_series(self, call: Call, id: str | None) -> Notice:
        named = await self.organiser_choice.directed(call, id, "stop series")
        self.organiser_choice.check(latest := self.series.latest(named) or named, "stop series")
        self.series.stop(latest)
        self.organiser_choice.done(call, latest, f"stop series {latest.id}")
        last = Text("{name} will not be repeated. Its last is {id}.", name=latest.name, id=latest.id)
        text = Text.joined(" ", (last, start_of(latest, self.profiles.zone(call.player))))
        advice = Text('Type "cancel tournament {id}" to call that off too.', id=latest.id)
        return Notice.of("series", text.with_advice(advice), tournament=latest.id, next=None)

    @lobby_command(
        "cancel tournament",
        Text("call your tournament off, and give back its fees"),
        LEADING_ID,
        _CONFIRM,
        example="cancel tournament k3x9pq1",
    )
    async def cancel(self, call: Call, id: str | None, confirmation: str | None) -> Notice:
        tournament = await self.organiser_choice.directed(call, id, "cancel tournament")
        self.organiser_choice.check(tournament, "cancel tournament")
        if tournament.entrants and not confirmation:
            raise self._are_you_sure(call, tournament)
        await self.director.cancel(tournament, by=call.player)
        self.organiser_choice.done(call, tournament, f"cancel tournament {tournament.id}")
        text = Text.joined(" ", (Text("{name} is called off.", name=tournament.name), self._next_week(tournament)))
        return Notice.of("tournament-ended", text, tournament=tournament.id, cancelled=True)

    def _next_week(self, tournament: Tournament) -> Text | None:
        if (latest := self.series.latest(tournament)) is None:
            return None
        return Text('The series goes on. To end it, write "stop series {id}".', id=latest.id)

    def _are_you_sure(self, call: Call, tournament: Tournament) -> Refusal:
        text = Text.plural(
            "Call off {name} for its {count} player? That cannot be undone.",
            "Call off {name} for its {count:,} players? That cannot be undone.",
            len(tournament.entrants),
            name=tournament.name,
        )
        return self._ask(call, text, f"cancel tournament {tournament.id} confirm")

    def _ask(self, call: Call, text: Text, words: str) -> Refusal:
        """Asks a question, to which `yes` stands for the words."""
        self.questions.ask(call, words)
        if call.room or not call.typed:  # In a room "yes" is talk.
            return Refusal("ambiguous", text.with_advice(Text('If so, type "{words}".', words=words)))
        return Refusal("ambiguous", text.with_advice(Text('Type "yes" or "no".')))

    def _tell_of_pause(self, call: Call, tournament: Tournament, text: Text) -> None:
        self.registry.save(tournament)
        self._tell_all(call, tournament, _pause_notice(tournament, text))

    def _tell_all(self, call: Call, tournament: Tournament, notice: Notice) -> None:
        self.announcer.tell_each((one for one in tournament.active if one.jid != call.player), lambda _: notice)
        self.announcer.announce(tournament, notice)


def _pause_notice(tournament: Tournament, text: Text) -> Notice:
    return Notice.of("tournament-paused", text, tournament=tournament.id, paused=tournament.paused)
