"""`pairings`: who meets whom in a round, how each game ended, and where the others are being played."""

from dataclasses import dataclass

from arbiter.commands.definition import Parameter, command
from arbiter.commands.paging import empty_page, lines, paged
from arbiter.commands.parameters import NO_NUMBER, PAGE, optional
from arbiter.commands.tournaments.tournament_choice import TOURNAMENT, TournamentChoice
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.tournaments.model import Pairing, Tournament
from arbiter.tournaments.plan import IN_ROUNDS
from arbiter.tournaments.text import WRITTEN_RESULTS, name_for, round_name, see_standings
from tablehall import Json, Notice, Refusal, Text

# Translators: a bye is a round without an opponent.
_WITHOUT_A_GAME = {"bye": Text("bye"), "half-bye": Text("half-point bye"), "absent": Text("no game")}


def _read_round(word: str) -> int:
    if not PAGE.takes(word):
        raise Refusal("malformed", Text('"{word}" is not a round. Write a number from 1, or leave it out.', word=word))
    return int(word)


@dataclass(eq=False)
class TournamentPairings(Feature):
    tournament_choice: TournamentChoice

    @command(
        "pairings",
        Text("show who meets whom in a tournament's round, with the results"),
        optional(TOURNAMENT, NO_NUMBER),
        Parameter(Text.in_context("parameter", "ROUND"), _read_round, optional=True),
        PAGE,
        example="pairings k3x9pq1 2",
        in_lobby=True,
        yields_to_games=True,
    )
    async def pairings(self, call: Call, id: str | None, round: int | None, page: int | None) -> Notice:
        tournament = await self.tournament_choice.meant(call, id, "pairings")
        round = _checked(tournament, round or min((one.round for one in tournament.undecided), default=None))
        games = sorted((one for one in tournament.pairings if one.round == round), key=_order)
        shown, more = paged(games, page, words := f"pairings {tournament.id} {round}")
        heading = Text("{round} in {name}:", round=round_name(round, tournament.rounds), name=tournament.name)
        rows = (_line(tournament, one, call.player) for one in shown)
        text = lines(heading, *rows, more if shown else empty_page(page, words, None))
        if table := next((one.table for one in shown if one.table and one.result is None), None):
            text = lines(text, Text('Type "watch {table}" to follow a game.', table=table))
        facts = [_facts(tournament, one) for one in shown]
        return Notice.of("pairings", text, tournament=tournament.id, round=round, games=facts, more=bool(more))


def _checked(tournament: Tournament, round: int | None) -> int:
    """The round, or for None the latest. Raises a `Refusal` if it has no pairings."""
    if tournament.plan.format not in IN_ROUNDS:
        why = Text("{name} has no rounds.", name=tournament.name)
    elif not 0 < (round := round or tournament.round) <= tournament.round:
        why = Text("Round {round} of {name} has not been paired.", round=round or 1, name=tournament.name)
    else:
        return round
    raise Refusal("not-found", why.with_advice(see_standings(tournament)))


def _order(pairing: Pairing) -> tuple[bool, int, int]:
    return pairing.second is None, pairing.board, pairing.leg


def _line(tournament: Tournament, pairing: Pairing, reader: str) -> Text:
    names = Text.joined(Text(" v "), (name_for(tournament.entrants[one].jid, reader) for one in pairing.entrants))
    if pairing.result in _WITHOUT_A_GAME:
        return Text("{name}: {rest}", name=names, rest=_WITHOUT_A_GAME[pairing.result])
    if pairing.result:
        outcome: str = WRITTEN_RESULTS[pairing.result]
    elif tournament.cancelled:
        outcome = Text("no result")
    else:
        outcome = Text("playing at {table}", table=pairing.table) if pairing.table else Text("not begun")
    # Translators: the number of a game within its round.
    board = Text("Board {board}", board=pairing.board)
    if pairing.leg > 1:
        board = Text("Board {board}, game {leg}", board=pairing.board, leg=pairing.leg)
    return Text("{board}: {names}, {outcome}", board=board, names=names, outcome=outcome)


def _facts(tournament: Tournament, pairing: Pairing) -> Json:
    players = [tournament.entrants[number].jid for number in pairing.entrants]
    return {key: getattr(pairing, key) for key in ("board", "leg", "result", "table")} | {"players": players}
