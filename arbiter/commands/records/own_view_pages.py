"""The pages of `my view`, which a worker reads and renders: what one player saw of a game that spectators did not."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection

from arbiter.commands.paging import paged_by_size
from components.runtime.db import records
from components.runtime.xmpp.sizes import json_size
from tablehall import Game, Json, Record, load_game
from tablehall.wire import address


class OwnViewPage(NamedTuple):
    seat: int | None
    """None if the reader did not play that game, or it is not over."""
    frames: list[Json]
    more: bool


def render_own_view(
    connection: Connection, table: str, number: int, site: str, reader: str, page: int
) -> OwnViewPage | None:
    """A page of the reader's frames of a finished game. None if there is no such table."""
    if (name := records.game_at(connection, table)) is None:
        return None
    found = records.finished_games(connection, table, site, after=number - 1, limit=1)
    if not found or reader not in found[0].players:
        return OwnViewPage(None, [], more=False)
    seat = found[0].players.index(reader)
    frames, more = paged_by_size(_frames(load_game(name), found[0], seat), page, "my view", json_size)
    return OwnViewPage(seat, list(frames), bool(more))


def _frames(game: Game, record: Record, seat: int) -> Iterator[Json]:
    """At the start and after each action: the seat's text, and the keys of its view that differ from a spectator's."""
    position, names = game.start(record.setup), address.names(record.players, record.site)

    def frame() -> Json:
        own, public = position.view(seat), position.view(None)
        differing = {key: value for key, value in own.items() if key not in public or public[key] != value}
        return {"view": differing, "text": game.text(own, seat, names)}

    yield frame()
    for step in record.steps:
        position.apply(step.seat, step.action)
        yield frame()
