"""A tournament in words: its points, places and waits."""

from collections.abc import Sequence

from arbiter.phrases.lengths import write_length
from arbiter.tournaments.model import Entrant, Pairing, Result, Tournament
from components.runtime.zones import write_time
from tablehall import Text
from tablehall.seconds import DAY
from tablehall.wire import address

WRITTEN_RESULTS: dict[Result, str] = {
    "first": "1-0",
    "second": "0-1",
    "draw": "½-½",
    "first-by-forfeit": "+/-",
    "second-by-forfeit": "-/+",
    "double-forfeit": "0-0",
}

PRIZES_NAMED = 5


def write_points(points: float) -> str:
    """Points as chess players write them, such as 3½."""
    whole, part = divmod(points, 1)
    return f"{int(whole) or ''}½" if part == 0.5 else Text.number(points, "g")


def current_place(tournament: Tournament, entrant: Entrant) -> Text:
    """Such as "You are in place 3 of 12, with 2½ points."."""
    standing = entrant.standing
    place = {"rank": standing.rank, "all": len(tournament.entrants)}
    if standing.prize is None:
        return Text("You are in place {rank} of {all}, with {points}.", points=_points(standing.points), **place)
    if standing.prize:
        return Text("You are in place {rank} of {all}, which wins {chips}.", chips=_chips(standing.prize), **place)
    return Text("You are in place {rank} of {all}.", **place)


def final_place(tournament: Tournament, entrant: Entrant) -> Text:
    standing = entrant.standing
    place = {"rank": standing.rank, "all": len(tournament.entrants)}
    if standing.prize is None:
        return Text("You finish in place {rank} of {all}, with {points}.", points=_points(standing.points), **place)
    if standing.prize:
        return Text("You finish in place {rank} of {all}, which wins {chips}.", chips=_chips(standing.prize), **place)
    return Text("You finish in place {rank} of {all}.", **place)


def _points(points: float) -> Text:
    # Translators: it follows "with" in "You are in place 3 of 12, with 2½ points."
    return Text.plural("{points} point", "{points} points", 1 if points == 0.5 else points, points=write_points(points))


def _chips(chips: int) -> Text:
    return Text.plural("{count:,} chip", "{count:,} chips", chips)


def prize_list(prizes: Sequence[int]) -> Text:
    """The first few prizes and the last, as a sentence."""
    named = [*map(Text.number, prizes[:PRIZES_NAMED])]
    return Text.plural(
        "The winner takes all {prizes} chips.",
        "The first {count} places win chips: {prizes}.",
        len(prizes),
        prizes=Text.joined(" · ", [*named, "…", Text.number(prizes[-1])] if len(prizes) > PRIZES_NAMED else named),
    )


def prizes_of(tournament: Tournament) -> Text | None:
    """What can be won, as a sentence. None if nothing can."""
    if not (prizes := tournament.state.get("prizes")) or tournament.status == "finished":
        return None
    may_grow = tournament.status == "waiting" or tournament.state["late_entry"]
    return Text.joined(" ", (prize_list(prizes), Text("Each entry adds its fee to the prizes.") if may_grow else None))


def name_for(jid: str, reader: str | None) -> str:
    return address.names([jid], reader)[0]


def round_name(round: int, rounds: int | None) -> Text:
    if rounds:
        return Text("Round {round} of {rounds}", round=round, rounds=rounds)
    return Text("Round {round}", round=round)


def occasion(tournament: Tournament, pairing: Pairing) -> str:
    """Which game of which tournament a pairing is, such as "Round 2 of 5 in Friday Blitz"."""
    if tournament.rounds is None:
        return tournament.name
    round = round_name(pairing.round, tournament.rounds)
    if pairing.leg > 1:
        return Text("{round}, game {leg}, in {name}", round=round, leg=pairing.leg, name=tournament.name)
    # Translators: {round} is such as "Round 2 of 5", and {name} is a tournament's.
    return Text("{round} in {name}", round=round, name=tournament.name)


def write_wait(seconds: float) -> Text:
    """A time to wait, as exactly as one would say it."""
    if seconds < 120:
        return Text("{seconds} s", seconds=max(0, round(seconds)))
    if seconds < 2 * 3600:
        return Text("{minutes} min", minutes=round(seconds / 60))
    if seconds < 48 * 3600:
        return Text("{hours} h", hours=round(seconds / 3600))
    # Translators: it follows both "in" and "you have". If those need different forms, abbreviate it.
    return Text("{days} days", days=round(seconds / DAY))


def start_of(tournament: Tournament, own_zone: str | None = None) -> Text:
    """When a waiting tournament starts, as a sentence."""
    if (plan := tournament.plan).starts_at is None:
        return Text("It starts when its organiser says.")
    time = write_time(plan.starts_at, plan.zone, own_zone)
    if plan.weekly:
        # Translators: "it" is a tournament, and {time} is such as "Friday 2027-01-15 at 19:30 UTC".
        return Text("It starts on {time}, and is held every week.", time=time)
    return Text("It starts on {time}.", time=time)


def has_started(tournament: Tournament) -> Text:
    return Text.plural(
        "{name} has started, with {count:,} player.",
        "{name} has started, with {count:,} players.",
        len(tournament.entrants),
        name=tournament.name,
    )


def pace_of(tournament: Tournament) -> Text | None:
    """How its rounds follow one another, as a sentence. None for a format without rounds."""
    plan = tournament.plan
    if plan.format in ("arena", "freezeout"):
        return None
    if plan.round_every:
        # Translators: {length} is such as "3 days", and always has that plain form.
        return Text("Rounds begin {length} apart.", length=write_length(plan.round_every))
    if plan.pace == "word":
        return Text("Each round begins when its organiser says.")
    if plan.pace == "at-once":
        return Text("All its games are played at once.")
    if plan.break_seconds:
        return Text("Rounds follow after a break of {length}.", length=write_length(plan.break_seconds))
    return Text("Rounds follow with no break.")


def see_standings(tournament: Tournament) -> Text:
    return Text('Type "standings {id}" to see the standings.', id=tournament.id)


def see_pairings(tournament: Tournament) -> Text:
    return Text('Type "pairings {id}" to see the games.', id=tournament.id)


def how_to_resume(tournament: Tournament) -> Text:
    return Text('Type "resume tournament {id}" to go on.', id=tournament.id)


def how_to_return(tournament: Tournament) -> Text:
    return Text('Type "join {id}" to come back.', id=tournament.id)
