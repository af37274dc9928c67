"""Turns a finished game into the frames that the browser steps through."""

import json

from sqlalchemy import Connection

from components.runtime.db import records, results
from components.runtime.languages import Language
from tablehall import Game, Json, Record, Text, load_game, locales
from tablehall.wire import address
from tablehall.wire.clocks import write_clock
from tablehall.wire.outcomes import write_outcome
from tablehall.wire.text import translate, with_twins


def replay_json(connection: Connection, game: str, site: str, table: str, number: int, count: int, code: str) -> bytes:
    """A job that gives the JSON of a finished game's frames, at a table that has finished `count` games.

    `code` names the reader's language.
    """
    record = records.finished_game(connection, table, number, site)
    ratings = [_rating(results.of_game(connection, jid, table, number)) if jid else None for jid in record.players]
    return json.dumps(
        replay(load_game(game), record, locales.language(code)) | {"games": count, "ratings": ratings}
    ).encode()


def _rating(result: Json | None) -> Json | None:
    """The rating with which a player began a game, and what the game changed. None unless it was rated."""
    if result is None or result["pool"] is None:
        return None
    return {"before": result["rating"] - result["change"], "change": result["change"]}


def replay(game: Game, record: Record, language: Language) -> Json:
    """The game's details, and a spectator's view at the start and after each action.

    The actions themselves are left out, since one, such as a discard, can name hidden cards.
    """
    position, names = game.start(record.setup), address.names(record.players, record.site)
    clock, is_match = record.format.clock, record.format.pause is None
    banks = [clock.base] * len(names) if clock and clock.base and is_match else []

    def frame() -> Json:
        view = position.translatable_view(None)
        return {
            "view": view,
            "turn": position.turn,
            "text": game.text(view, None, names),
            "news": [translate(line, language) for line in position.news(names)],
            "clocks": [round(1000 * seconds) for seconds in banks] or None,
        }

    frames = [frame()]
    for step in record.steps:
        position.apply(step.seat, step.action)
        if banks and step.clock is not None:
            banks[step.seat] = step.clock
        frames.append(frame())
    details = {
        "game": game.name,
        "title": record.format.title,
        "clock": write_clock(clock) if is_match else None,
        "number": record.number,
        "started": record.started.timestamp(),
        "players": record.players,
        "outcome": write_outcome(record.outcome) | {"reason": Text.stored(record.outcome.reason)},
        "frames": frames,
    }
    twinned: Json = with_twins(details, language)
    return twinned
