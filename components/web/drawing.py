"""The job that draws a table as a PNG, by replaying its action log."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from components.runtime.db.schema import actions, games, tables
from components.runtime.names.guests import read_names
from tablehall import Json, game_names, load_game, locales
from tablehall.wire import address


class TakenBack(Exception):
    """The action that a picture was to show has been undone."""


class _LoggedGame(NamedTuple):
    """What is needed to replay a game up to some `seq`."""

    game: str
    setup: Json
    players: list[str | None]
    steps: list[tuple[int, str]]
    undone: bool
    """Whether the action at that `seq` was taken back. If so, the log cannot tell which others were in force then."""


def _read(connection: Connection, table: str, number: int, seq: int) -> _LoggedGame | None:
    """Reads game `number` of a table up to `seq`. None if there is no such game, or it began after that."""
    game = connection.execute(
        select(tables.c.game, games.c.setup, games.c.players, games.c.first_seq)
        .join_from(games, tables)
        .where(games.c.table_id == table, games.c.number == number, games.c.first_seq <= seq)
    ).first()
    if game is None:
        return None
    log = connection.execute(
        select(actions.c.seq, actions.c.kind, actions.c.seat, actions.c.action)
        .where(actions.c.table_id == table, actions.c.number == number, actions.c.seq.between(game.first_seq, seq))
        .order_by(actions.c.seq)
    ).all()
    steps = [(entry.seat, entry.action) for entry in log if entry.kind != "undone"]
    undone = any(entry.kind == "undone" and entry.seq == seq for entry in log)
    return _LoggedGame(game.game, game.setup, game.players, steps, undone)


def draw(
    connection: Connection, table: str, number: int, seq: int, seat: int | None, language: str = locales.ENGLISH
) -> bytes | None:
    """A job that gives the PNG of a position as a seat sees it. None if there is no such game, or it has no picture."""
    logged = _read(connection, table, number, seq)
    if logged is None or logged.game not in game_names():
        return None
    if logged.undone:
        raise TakenBack
    game = load_game(logged.game)
    position = game.start(logged.setup)
    for actor, action in logged.steps:
        position.apply(actor, action)
    reader = None if seat is None else logged.players[seat]
    chosen = read_names(connection, [*filter(None, logged.players)])
    usual = zip(logged.players, address.names(logged.players, reader), strict=True)
    view, names = position.view(seat), [chosen.get(jid or "", name) for jid, name in usual]
    if catalogue := locales.language(language):
        return game.picture_in(catalogue, view, seat, names)
    return game.picture(view, seat, names)
