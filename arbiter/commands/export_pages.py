"""The pages of `export`, which a worker reads and renders: which games are on each, and their text."""

from typing import NamedTuple

from sqlalchemy import Connection

from arbiter.commands.paging import PAGE_BYTES, PAGE_SIZE, paged_by_size
from components.runtime.db import records
from components.runtime.db.records import GameLength
from components.runtime.xmpp.sizes import json_size
from tablehall import Text, load_game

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


def render_page(connection: Connection, table: str, site: str, reader: str, page: int) -> ExportPage | None:
    """A page of a table's finished games, with the reader's own secrets. None if there is no such table."""
    if (name := records.game_at(connection, table)) is None:
        return None
    lengths = records.game_lengths(connection, table, limit=page * PAGE_SIZE + 1)
    shown, more = paged_by_size(lengths, page, f"export {table}", _estimate, PAGE_SIZE)
    if not shown:
        return ExportPage("", more=None, fits_in_chat=True)
    found = records.finished_games(connection, table, site, after=shown[0].number - 1, limit=len(shown))
    seats = [one.players.index(reader) if reader in one.players else None for one in found]
    record = "".join(map(load_game(name).export, found, seats))
    return ExportPage(record, more, fits_in_chat=json_size(record) <= PAGE_BYTES)


def _estimate(game: GameLength) -> int:
    """The bytes that a game is taken to need on a page.

    It goes by the log, so earlier pages need no rendering. It is the same for every reader and at any later time, so
    someone who asks for page after page gets each game once.
    """
    return GAME_BYTES + ACTION_BYTES * game.actions + game.characters
