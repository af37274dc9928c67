"""Correcting the result of a game. It changes the tournament alone: the game's record and ratings stay as played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.conductor import Conductor
from arbiter.tournaments.correction_words import RESULTS, WON, Correction
from arbiter.tournaments.model import Entrant, Pairing, Result, Tournament
from arbiter.tournaments.plan import FormatName
from arbiter.tournaments.text import WRITTEN_RESULTS, final_place, occasion, see_standings
from tablehall import Notice, Refusal, Text

_REVERSED: dict[Result, Result] = {
    "first": "second",
    "second": "first",
    "first-by-forfeit": "second-by-forfeit",
    "second-by-forfeit": "first-by-forfeit",
}


@dataclass(eq=False)
class Corrections:
    announcer: Announcer
    conductors: Mapping[FormatName, Conductor]

    async def correct(
        self, tournament: Tournament, correction: Correction, players: Sequence[Entrant], by: str
    ) -> Notice:
        """Sets a result, tells whom that concerns, and returns what it has said. Raises a `Refusal`.

        `players` are the entrants whom the correction names, in its order.
        """
        pairing = _game(tournament, correction, players)
        result = _result(pairing, correction, next(iter(players), None))
        if pairing.result is None:
            raise Refusal("illegal", Text("That game has no result yet. Correct it once it has ended."))
        if pairing.result == result:
            raise Refusal("illegal", Text("That is its result already."))
        ranks = {number: one.standing.rank for number, one in tournament.entrants.items()}
        await self.conductors[tournament.plan.format].correct(tournament, pairing, result)
        is_over = tournament.status == "finished"
        moved = [one for one in tournament.entrants.values() if is_over and one.standing.rank != ranks[one.number]]
        told = {one.number: one for one in (*moved, *(tournament.entrants[number] for number in pairing.entrants))}
        others = (one for one in told.values() if one.jid != by)
        self.announcer.tell_each(others, lambda one: _corrected(tournament, pairing, result, one if is_over else None))
        self.announcer.announce(tournament, notice := _corrected(tournament, pairing, result, None))
        return notice


def _game(tournament: Tournament, correction: Correction, players: Sequence[Entrant]) -> Pairing:
    numbers = {one.number for one in players}

    def fits(game: Pairing) -> bool:
        if correction.opponent:
            is_named = numbers == set(game.entrants)
        else:
            is_named = numbers <= set(game.entrants) if numbers else correction.which in (None, game.table)
        return is_named and all(wanted in (None, part) for wanted, part in zip(correction[:3], game.key, strict=True))

    games = [game for game in tournament.pairings if game.second is not None and fits(game)]
    if not games:
        advice = Text('Name a round and a player, as in "round 2 ana won", or a table.')
        raise Refusal("not-found", Text("{name} has no such game.", name=tournament.name).with_advice(advice))
    if len(games) > 1:
        round, board, leg = games[-1].key
        game = f"round {round} board {board}" + (f" game {leg}" if tournament.plan.format == "knockout" else "")
        advice = Text('Name one like the latest, "{game}".', game=game)
        raise Refusal(
            "ambiguous",
            Text.plural("That fits {count} game.", "That fits {count} games.", len(games)).with_advice(advice),
        )
    return games[0]


def _result(pairing: Pairing, correction: Correction, player: Entrant | None) -> Result:
    if correction.verdict in RESULTS:
        result = RESULTS[correction.verdict]
        if player is None or result in ("draw", "double-forfeit"):
            return result
        if correction.opponent:
            return result if player.number == pairing.first else _REVERSED[result]
    elif player and (correction.verdict in WON) == (player.number == pairing.first):
        return "first-by-forfeit" if correction.by_forfeit else "first"
    elif player:
        return "second-by-forfeit" if correction.by_forfeit else "second"
    advice = Text('Write "won" or "lost" after a player, and "1-0" or "0-1" after a board or a table.')
    raise Refusal("ambiguous", Text("It is not clear who is to win.").with_advice(advice))


def _corrected(tournament: Tournament, pairing: Pairing, result: Result, reader: Entrant | None) -> Notice:
    first, second = (tournament.entrants[number].jid for number in pairing.entrants)
    news = Text(
        "{occasion}: the result of {first} v {second} is corrected to {score}.",
        occasion=occasion(tournament, pairing),
        first=first,
        second=second,
        score=WRITTEN_RESULTS[result],
    )
    ratings = Text("Ratings stay as the game was played.") if tournament.terms.rated else None
    own = final_place(tournament, reader) if reader else None
    text = Text.joined(" ", (news, ratings, own)).with_advice(see_standings(tournament))
    round, board, leg = pairing.key
    return Notice.of("corrected", text, tournament=tournament.id, round=round, board=board, leg=leg, result=result)
