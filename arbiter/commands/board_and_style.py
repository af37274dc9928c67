"""`board` and `style`: seeing a table, and choosing how tables are shown."""

from contextlib import suppress
from dataclasses import dataclass
from typing import cast, get_args

from arbiter.commands.definition import Parameter, command
from arbiter.commands.parameters import TABLE, optional
from arbiter.commands.table_choice import TableChoice
from arbiter.feature import Feature, NoteHandlers
from arbiter.hall.call import Call
from arbiter.live.changes import TableChanges
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex, require
from arbiter.live.loader import TableLoader
from arbiter.live.updates import Updates
from arbiter.live.view_budget import ViewBudget
from arbiter.outbound.player_routes import Router
from arbiter.outbound.rpc import Rpc
from arbiter.players.profiles import Look, Profiles
from arbiter.table import Table
from arbiter.table.player_contact import Contact
from components.runtime.xmpp.notes import Note
from tablehall import Notice, Refusal, Text


class StyleChanged(Note):
    """Lobby to shard: show this device a table in its player's new style."""

    contact: Contact
    table: str


def _read_look(word: str) -> Look:
    if (look := {"pictures": "picture"}.get(word.lower(), word.lower())) not in get_args(Look):
        text = Text('"{word}" is no style. Choose from: {styles}.', word=word, styles=", ".join(get_args(Look)))
        raise Refusal("malformed", text)
    return cast("Look", look)


_LOOK = Parameter("STYLE", _read_look, optional=True)


@dataclass(eq=False)
class BoardAndStyle(Feature):
    router: Router
    rpc: Rpc
    profiles: Profiles
    tables: TableIndex
    changes: TableChanges
    updates: Updates
    view_budget: ViewBudget
    loader: TableLoader
    current: CurrentTables
    choice: TableChoice

    def notes(self) -> NoteHandlers:
        return {StyleChanged: self._hear_restyled}

    @command("board", Text("show the table here, and send its updates here"), optional(TABLE), at_table=True)
    async def board(self, call: Call, id: str | None) -> None:
        found = await self.loader.find(id) if id else self.choice.likeliest(call)
        is_choice = (id or call.named or call.table is None) and not call.hops
        if is_choice and found.status != "finished" and found.seat_of(call.player) is not None:
            self.current.chose(call.contact, found)
        table = require(found)
        self.view_budget.charge_view(table, call.player)
        if (seat := table.seat_of(call.player)) is not None:
            with self.changes.changing(table):
                table.reach(seat, call.contact)
        self.updates.show(table, call.contact)

    @command(
        "style",
        Text("see tables as pieces, letters, a picture or words"),
        _LOOK,
        example="style letters",
        in_lobby=True,
    )
    def style(self, call: Call, look: Look | None) -> Notice | None:
        profile = self.profiles[call.player]
        if look is None:
            advice = Text(
                'Type "style pieces", "style letters", "style picture", or "style words" for a screen reader.'
            )
            text = Text("Your style is {style}.", style=profile.preferences.look).with_advice(advice)
            return Notice.of("style", text, style=profile.preferences.look)
        profile.preferences.look = look
        self.profiles.save(profile)
        notice = Notice.of("style", Text("Your style is {style} from now on.", style=look), style=look)
        # The table goes last, because its status is what a chat list should preview.
        if told := call.typed and not call.hops:
            self.router.tell(call.contact, notice, call.room)
        if (mine := self.tables.open_of(call.player)) and (table := self.choice.likeliest(call)) in mine:
            if isinstance(table, Table):
                self._show_restyled(table, call.contact)
            else:
                self.rpc.notify(table.owner, StyleChanged(contact=call.contact, table=table.id))
        return None if told else notice

    async def _hear_restyled(self, _: str, note: StyleChanged) -> None:
        await self.profiles.fetch([note.contact.player])
        if table := self.tables.own(note.table):
            self._show_restyled(table, note.contact)

    def _show_restyled(self, table: Table, contact: Contact) -> None:
        with suppress(Refusal):  # The style has changed all the same, and the next update is in it.
            self.view_budget.charge_view(table, contact.player)
            self.updates.show(table, contact)
