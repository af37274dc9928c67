"""`moves`, `fen`, `pgn`, `export` and `my view`: a table's games in writing. Its plug-in decides what may be shown."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from arbiter.commands.definition import command
from arbiter.commands.paging import empty_page, lines, next_page
from arbiter.commands.parameters import GAME_NUMBER, NO_NUMBER, PAGE, TABLE, optional
from arbiter.commands.records.export_pages import ExportPage, render_latest, render_moves, render_page
from arbiter.commands.records.own_view_pages import render_own_view
from arbiter.commands.seat_actions import SeatActions
from arbiter.commands.table_choice import TableChoice
from arbiter.commands.worker_jobs import run_job
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.live.index import TableIndex, require
from arbiter.live.loader import TableLoader, no_such_table
from arbiter.live.secrecy import Secrecy
from arbiter.players.profiles import Profiles
from arbiter.store.journal import Journal
from arbiter.table import AnyTable
from arbiter.table.advice_text import SEE_BOARD, SEE_HISTORY
from components.runtime.db import records
from components.runtime.refusals import CodedRefusal
from components.runtime.titles import game_name
from components.runtime.worker import Worker
from tablehall import Notice, Refusal, Text, load_game

MOST_EXPORTS = 50
EXPORT_PATIENCE = 5  # Seconds. The caller's later calls wait as long, and one may be a move.
_TOO_LONG = Text("This game is too long to show in chat. Download it from its page in the browser.")
_SEE_MOVES = Text('Type "moves" to see what has been played.')
_TABLE = replace(optional(TABLE), in_form=False)

T = TypeVar("T")


@dataclass(eq=False)
class GameRecords(Feature):
    domain: str
    journal: Journal
    profiles: Profiles
    worker: Worker
    tables: TableIndex
    loader: TableLoader
    secrecy: Secrecy
    choice: TableChoice
    actions: SeatActions

    @command("moves", Text("list what has been played in this game"), _TABLE, at_table=True, yields_to_games=True)
    async def moves(self, call: Call, id: str | None) -> Notice:
        id, style = id or (await self._table(call)).id, self.profiles.text_style(call.player)
        told = await self._render(
            id, partial(render_moves, table=id, site=self.domain, reader=call.player, style=style)
        )
        return Notice.of("moves", lines(*told) or Text("Nothing has been played yet."), table=id)

    @command("fen", Text("get the position as one line, in chess as FEN"), _TABLE, at_table=True, yields_to_games=True)
    async def fen(self, call: Call, id: str | None) -> Notice:
        table = require(await (self.loader.find(id) if id else self._table(call)))
        if table.play is None:
            raise Refusal("not-found", Text("No game has started at table {id}.", id=table.id).with_advice(SEE_BOARD))
        if (position := table.game.write_position(table.play.position.view(None))) is None:
            text = Text("A position of {game} cannot be written in one line.", game=game_name(table.terms.game))
            raise Refusal("not-found", text.with_advice(SEE_BOARD))
        return Notice.of("fen", lines(position), table=table.id, position=position)

    @command("pgn", Text("get this game as text, in chess as PGN"), _TABLE, at_table=True, yields_to_games=True)
    async def pgn(self, call: Call, id: str | None) -> Notice:
        id = id or (await self._table(call)).id
        await self._check_route(call, id)
        found = await self._render(id, partial(render_latest, table=id, site=self.domain, reader=call.player))
        if not found.record:
            text = Text("The game at table {id} can be exported when it is over.", id=id)
            raise Refusal("not-found", text.with_advice(_SEE_MOVES))
        return _exported(id, found)

    @command(
        "export",
        Text("get a table's games as text, with your own cards"),
        optional(TABLE, NO_NUMBER),
        PAGE,
        at_table=True,
    )
    async def export(self, call: Call, id: str | None, page: int | None) -> Notice:
        """The record has the caller's own unshown cards, since XMPP tells us who is asking."""
        id = id or (await self._table(call)).id
        await self._check_route(call, id)
        job = partial(render_page, table=id, site=self.domain, reader=call.player, page=page or 1)
        if (found := await self._render(id, job)).record:
            return _exported(id, found, Text('Type "pgn {id}" for the game in play.', id=id) if found.in_play else None)
        if page:
            raise Refusal("not-found", Text("Table {id} has no more finished games. Ask when one is over.", id=id))
        if not found.in_play:
            raise Refusal("not-found", Text("Table {id} has no finished games. Ask when one is over.", id=id))
        return _exported(id, found._replace(record=found.in_play))

    @command(
        "my view",
        Text("see a finished game from your own seat"),
        TABLE,
        GAME_NUMBER,
        PAGE,
        example="my view k3x9pq7 1",
        yields_to_games=True,
    )
    async def my_view(self, call: Call, id: str, number: int, page: int | None) -> Notice:
        """The browser lays the answer's frames over the public replay. A chat shows the page's last frame."""
        await self._check_route(call, id)
        job = partial(render_own_view, table=id, number=number, site=self.domain, reader=call.player, page=page or 1)
        seat, frames, more = await self._render(id, job)
        if seat is None:
            text = Text("You have finished no game {number} at table {id}.", number=number, id=id)
            raise Refusal("not-found", text.with_advice(SEE_HISTORY))
        words = f"my view {id} {number}"
        shown = frames[-1]["text"] if frames else empty_page(page, words, None)
        text = lines(shown, next_page(page, words) if more else None)
        return Notice.of("view", text, table=id, number=number, seat=seat, frames=frames, more=more)

    async def _table(self, call: Call) -> AnyTable:
        """The table that the caller means. For someone who is at none, that of their last game."""
        if not self.tables.of(call.player):
            await self.actions.recall_last_table(call)
        return self.choice.likeliest(call)

    async def _check_route(self, call: Call, id: str) -> None:
        """Refuses to send records where nothing is encrypted, if they may hold secrets that are guarded."""
        if call.cannot_be_encrypted and call.player in self.secrecy.encrypted:
            await self.journal.flush()
            game = await self.journal.read(partial(records.game_at, table=id))
            if game and self.secrecy.guards(load_game(game), call.player):
                raise Refusal("forbidden", self.secrecy.warning())

    async def _render(self, id: str, job: Callable[[Connection], T | None]) -> T:
        """Has the worker do a job for a table, once all that has been written is stored. Raises a `Refusal`."""
        await self.journal.flush()
        busy = Text("Too many exports are waiting. Try again in {seconds} s.", seconds=EXPORT_PATIENCE)
        found = await run_job(self.worker, job, what="An export", if_busy=CodedRefusal("limited", "exports", busy))
        if found is None:
            raise no_such_table(id)
        return found


def _exported(id: str, page: ExportPage, advice: Text | None = None) -> Notice:
    text = lines(page.record.rstrip() if page.fits_in_chat else _TOO_LONG, page.more, advice)
    return Notice.of("export", text, table=id, record=page.record, more=bool(page.more))
