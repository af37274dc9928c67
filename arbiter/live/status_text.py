"""A table in words: who plays there, and how things stand."""

from arbiter.table import Table
from arbiter.table.play import Play
from arbiter.table.terms import DAY, games_on_offer
from tablehall import Json, Outcome


def summary(table: Table) -> str:
    """The game and who plays it."""
    seated, sides = [], table.game.sides
    for seat, player in enumerate(table.seats):
        if player:
            marks = ", ".join(
                str(mark) for mark in (sides and sides[seat], player.rating, player.bot and "bot") if mark
            )
            seated.append(table.name_of(player) + f" ({marks})" * bool(marks))
    return f"{table.terms.title}, {(' v ' if len(table.seats) == 2 else ', ').join(seated)}"


def how_to_start() -> str:
    *others, last = (f'"play {name}"' for name in games_on_offer())
    games = f"{', '.join(others)} or {last}" if others else last
    return f'Type {games} to start, or "help" for more.'


def duration(seconds: float) -> str:
    if seconds >= DAY:
        return f"{int(seconds // DAY)} d {int(seconds % DAY // 3600)} h"
    minutes, whole = divmod(round(max(0, seconds)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{whole:02}" if minutes >= 60 else f"{minutes}:{whole:02}"


def status(table: Table, seat: int | None, view: Json, now: float) -> str:
    if seat is not None and table.status != "finished" and _sits_out(table, seat):
        way_back = "back" if table.player(seat).stack else "rebuy"
        return f'You are sitting out. Type "{way_back}" to play, or "stand" to leave.'
    if table.status == "waiting" and not table.has_room:
        return "Waiting for those who sit out to come back."
    if table.status == "waiting":
        return f'Waiting for players. A friend can type "sit {table.id}".'
    if play := table.live:
        return " ".join(filter(None, (_offer(table, seat), _turn(table, play, seat, view), _clocks(table, play, now))))
    if table.play and table.play.outcome and not table.terms.deals_on:
        return f"{_result(table, table.play.outcome)} {_offer(table, seat)}".strip()
    return "The table has closed." if table.status == "finished" else ""


def _sits_out(table: Table, seat: int) -> bool:
    return table.player(seat).out_since is not None and not (table.live and seat in table.live.turns)


def _offer(table: Table, seat: int | None) -> str:
    if (offer := table.standing.offer) is None:
        return ""
    how = ' Type "accept" or "decline".' if table.offer_to(seat) else ""
    return f"{table.names[offer.seat]} {'asks for' if offer.kind == 'takeback' else 'offers'} a {offer.kind}.{how}"


def _turn(table: Table, play: Play, seat: int | None, view: Json) -> str:
    if seat in play.turns:
        return f"Your turn. {table.game.prompt(view)}"
    return f"Waiting for {' and '.join(table.names[other] for other in play.turns)}."


def _clocks(table: Table, play: Play, now: float) -> str:
    if (clock := play.clock) is None:
        return ""
    if not (table.terms.deals_on or table.terms.correspondence):
        return " · ".join(f"{name} {duration(clock.left(seat, now))}" for seat, name in enumerate(table.names))
    return " ".join(f"({duration(play.deadline(seat) - now)})" for seat in play.turns)


def _result(table: Table, outcome: Outcome) -> str:
    if not outcome.scores:
        return "The game is aborted, and does not count."
    best = max(outcome.scores)
    winners = [name for name, score in zip(table.names, outcome.scores, strict=True) if score == best]
    if len(outcome.scores) == 1:
        return f"Game over by {outcome.reason}."
    if len(winners) == len(outcome.scores):
        return f"Game over: a draw by {outcome.reason}."
    return f"Game over: {' and '.join(winners)} won by {outcome.reason}."
