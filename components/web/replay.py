"""A finished game as the views that a spectator had of it. Its actions stay out, since one can name hidden cards."""

from tablehall import Game, Json, Record
from tablehall.wire import address


def replay(game: Game, record: Record) -> Json:
    position, names = game.start(record.setup), address.names(record.players)

    def frame() -> Json:
        view = position.view(None)
        return {"view": view, "turn": position.turn, "text": game.text(view, None, names), "news": position.news(names)}

    frames = [frame()]
    for step in record.steps:
        position.apply(step.seat, step.action)
        frames.append(frame())
    return {
        "game": game.name,
        "title": record.format.title,
        "number": record.number,
        "started": record.started.timestamp(),
        "players": record.players,
        "outcome": {"scores": record.outcome.scores, "reason": record.outcome.reason},
        "frames": frames,
    }
