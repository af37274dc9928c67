"""Turns a finished game into the frames that the browser steps through."""

from tablehall import Game, Json, Record
from tablehall.wire import address
from tablehall.wire.clocks import write_clock


def replay(game: Game, record: Record) -> Json:
    """The game's details, and a spectator's view at the start and after each action.

    The actions themselves are left out, since one, such as a discard, can name hidden cards.
    """
    position, names = game.start(record.setup), address.names(record.players, record.site)
    clock, is_match = record.format.clock, record.format.pause is None
    banks = [clock.base] * len(names) if clock and clock.base and is_match else []

    def frame() -> Json:
        view = position.view(None)
        return {
            "view": view,
            "turn": position.turn,
            "text": game.text(view, None, names),
            "news": position.news(names),
            "clocks": [round(1000 * seconds) for seconds in banks] or None,
        }

    frames = [frame()]
    for step in record.steps:
        position.apply(step.seat, step.action)
        if banks and step.clock is not None:
            banks[step.seat] = step.clock
        frames.append(frame())
    return {
        "game": game.name,
        "title": record.format.title,
        "clock": write_clock(clock) if is_match else None,
        "number": record.number,
        "started": record.started.timestamp(),
        "players": record.players,
        "outcome": {"scores": record.outcome.scores, "reason": record.outcome.reason},
        "frames": frames,
    }
