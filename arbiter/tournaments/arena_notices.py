"""What an arena tells its players between their games."""

from arbiter.tournaments.formats.arena_scores import MOVES_FOR_A_DRAW, MOVES_FOR_BERSERK, ArenaTally
from arbiter.tournaments.model import Tournament
from arbiter.tournaments.text import how_to_return, write_wait
from tablehall import Notice, Text


def scored(tournament: Tournament, gain: int, tally: ArenaTally, rank: int | None, *, goes_on: bool) -> Notice:
    """What a game has brought. `rank` is None if it is not known yet. With `goes_on`, another game follows."""
    total = Text.plural(
        "{name}: you gain {count} point, and have {total}.",
        "{name}: you gain {count} points, and have {total}.",
        gain,
        name=tournament.name,
        total=tally.points,
    )
    no_bonus = Text("Berserk adds no point to a win before move {move}.", move=MOVES_FOR_BERSERK)
    text = Text.joined(
        " ",
        (
            total,
            Text("A draw before move {move} scores nothing.", move=MOVES_FOR_A_DRAW) if tally.drew_early else None,
            no_bonus if tally.won_too_soon else None,
            Text("You are in place {rank} of {all}.", rank=rank, all=len(tournament.entrants)) if rank else None,
            Text("You are on a streak, so your next game scores double.") if tally.doubles and goes_on else None,
            Text("You play again as soon as an opponent is free.") if goes_on else None,
        ),
    )
    if goes_on:
        text = text.with_advice(Text('Type "withdraw {id}" to pause.', id=tournament.id))
    facts = {"gain": gain, "points": tally.points, "rank": rank, "streak": tally.doubles}
    return Notice("scored", text, {"tournament": tournament.id, **facts})


def started_without_a_game(tournament: Tournament) -> Notice:
    text = Text("{name} has started. You play as soon as an opponent is free.", name=tournament.name)
    return Notice.of("tournament-started", text, tournament=tournament.id)


def ending_early(tournament: Tournament) -> Notice:
    text = Text("{name} ends early: no more games begin, and those in play count.", name=tournament.name)
    return Notice.of("last-call", text, tournament=tournament.id)


def no_show(tournament: Tournament) -> Notice:
    return _paused(tournament, Text("You made no first move, so you are paused in {name}.", name=tournament.name))


def offline(tournament: Tournament) -> Notice:
    return _paused(tournament, Text("You were offline, so you are paused in {name}.", name=tournament.name))


def last_call(tournament: Tournament, seconds: float) -> Notice:
    text = Text("{name} ends in {time}, so no more games begin.", name=tournament.name, time=write_wait(seconds))
    return Notice.of("last-call", text, tournament=tournament.id)


def too_late(tournament: Tournament) -> Notice:
    text = Text("Time is up in {name}. Your game goes on, but scores no points there.", name=tournament.name)
    return Notice.of("bell", text, tournament=tournament.id)


def _paused(tournament: Tournament, text: Text) -> Notice:
    advised = text.with_advice(how_to_return(tournament))
    return Notice.of("withdrawn", advised, tournament=tournament.id, may_return=True)
