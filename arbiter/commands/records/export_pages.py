"""The pages of `export`, `pgn` and `moves`, which a worker reads and renders: the games on each, and their text."""

from typing import NamedTuple

from sqlalchemy import Connection

from arbiter.commands.paging import PAGE_BYTES, PAGE_SIZE, paged_by_size
from components.runtime.db import records
from components.runtime.db.records import GameLength
from components.runtime.xmpp.sizes import batches, json_size
from tablehall import Game, Record, Style, Text, load_game
from tablehall.wire import address

GAME_BYTES = 4000
"""What a record is taken to need for all but its actions: tags, players' addresses and the proof of a deal."""
ACTION_BYTES = 30
"""What a record is taken to need around each action, such as a move's number and a clock's reading."""


class ExportPage(NamedTuple):
    record: str
    """The games one after another. Empty if there are none on this page."""
    more: Text | None
    """The line that leads to the next page, if there is one."""
    fits_in_chat: bool
    """False if the record can stand only once in a stanza, as happens when one game is larger than a page."""
    in_play: str = ""
    """On the last page, the game that is still in play, if its rules let that be exported."""


def render_page(connection: Connection, table: str, site: str, reader: str, page: int) -> ExportPage | None:
    """A page of a table's finished games, with the reader's own secrets. None if there is no such table."""
    if (name := records.game_at(connection, table)) is None:
        return None
    lengths = records.game_lengths(connection, table, limit=page * PAGE_SIZE + 1)
    shown, more = paged_by_size(lengths, page, f"export {table}", _estimate, PAGE_SIZE)
    in_play = "" if more or (page > 1 and not shown) else _so_far(connection, table, site, load_game(name))
    if not shown:
        return ExportPage("", None, json_size(in_play) <= PAGE_BYTES, in_play)
    found = records.finished_games(connection, table, site, after=shown[0].number - 1, limit=len(shown))
    record = "".join(load_game(name).export(one, _seat(one, reader)) for one in found)
    return ExportPage(record, more, json_size(record) <= PAGE_BYTES, in_play)


def render_latest(connection: Connection, table: str, site: str, reader: str) -> ExportPage | None:
    """A page with just a table's latest game, which may be in play. None if there is no such table."""
    if (name := records.game_at(connection, table)) is None:
        return None
    game, latest = load_game(name), records.latest_game(connection, table, site)
    if latest and latest.outcome != records.IN_PLAY:
        record = game.export(latest, _seat(latest, reader))
    else:
        record = (latest and game.export_so_far(latest)) or ""
    return ExportPage(record, None, json_size(record) <= PAGE_BYTES)


def render_moves(connection: Connection, table: str, site: str, reader: str, style: Style) -> list[str] | None:
    """The lines that tell what has been played in a table's latest game, or the last that fit. None for no table."""
    if (name := records.game_at(connection, table)) is None:
        return None
    if (latest := records.latest_game(connection, table, site)) is None:
        return []
    told = load_game(name).write_moves(latest, address.names(latest.players, reader), style)
    last = next(batches(reversed(told), PAGE_BYTES))
    return told if len(last) == len(told) else ["…", *reversed(last)]


def _so_far(connection: Connection, table: str, site: str, game: Game) -> str:
    latest = records.latest_game(connection, table, site)
    return (game.export_so_far(latest) or "") if latest and latest.outcome == records.IN_PLAY else ""


def _seat(record: Record, reader: str) -> int | None:
    return record.players.index(reader) if reader in record.players else None


def _estimate(game: GameLength) -> int:
    """The bytes that a game is taken to need on a page.

    It goes by the log, so earlier pages need no rendering. It is the same for every reader and at any later time, so
    someone who asks for page after page gets each game once.
    """
    return GAME_BYTES + ACTION_BYTES * game.actions + game.characters
