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
from arbiter.live.quiet import QUIET_FROM_SEATS
from arbiter.live.updates import Updates
from arbiter.live.view_budget import ViewBudget
from arbiter.outbound.player_routes import Router
from arbiter.outbound.rpc import Rpc
from arbiter.players.profiles import Look, Preferences, Profiles
from arbiter.table import IdleTable, Table
from arbiter.table.player_contact import Contact
from components.runtime.config.settings import Settings
from components.runtime.xmpp.notes import Note
from components.runtime.xmpp.pictures import can_encrypt_pictures
from tablehall import Notice, Refusal, Text


class StyleChanged(Note):
    """Lobby to shard: show this device a table in its player's new style."""

    contact: Contact
    table: str


_QUIET: dict[str, bool | None] = {"quiet": True, "full": False, "auto": None}
"""The styles that say how much is told. They go with any look."""
_STYLES = (*get_args(Look), *_QUIET)
_STYLE_NAMES = {
    # Translators: how tables are shown, or how much is told, as in "Your style is letters."
    "pieces": Text.in_context("style", "pieces"),
    "letters": Text.in_context("style", "letters"),
    "picture": Text.in_context("style", "picture"),
    "words": Text.in_context("style", "words"),
    "quiet": Text.in_context("style", "quiet"),
    "full": Text.in_context("style", "full"),
    "auto": Text.in_context("style", "auto"),
}
_ALIASES = {"pictures": "picture", "loud": "full", "verbose": "full"}


def _read_style(word: str) -> str:
    if (style := _ALIASES.get(word.lower(), word.lower())) not in _STYLES:
        text = Text('"{word}" is no style. Choose from: {styles}.', word=word, styles=", ".join(_STYLES))
        raise Refusal("malformed", text)
    return style


_STYLE = Parameter(Text.in_context("parameter", "STYLE"), _read_style, optional=True)


@dataclass(eq=False)
class BoardAndStyle(Feature):
    settings: Settings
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
        Text("see tables as pieces, letters, a picture or words, and be told less (quiet) or more (full)"),
        _STYLE,
        example="style letters",
        in_lobby=True,
    )
    def style(self, call: Call, style: str | None) -> Notice | None:
        profile = self.profiles[call.player]
        preferences = profile.preferences
        if style is None:
            text = Text.joined(
                " ", (Text("Your style is {style}.", style=_STYLE_NAMES[preferences.look]), _how_much(preferences))
            )
            advice = Text(
                'Type "style pieces", "style letters", "style picture", or "style words" for a screen reader. '
                '"style quiet" and "style full" choose how much you are told.'
            )
            return _style_notice(text.with_advice(advice), preferences)
        text = Text("Your style is {style} from now on.", style=_STYLE_NAMES[style])
        if style in _QUIET:
            preferences.quiet = _QUIET[style]
            text = Text.joined(" ", (text, _how_much(preferences)))
        else:
            preferences.look = cast("Look", style)
        if style == "picture" and call.player in self.router.encrypted and not can_encrypt_pictures(self.settings):
            text = Text.joined(
                " ", (text, Text("This hall cannot encrypt pictures, so an encrypted chat gets pieces."))
            )
        self.profiles.save(profile)
        notice = _style_notice(text, preferences)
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
        if isinstance(self.tables.get(note.table), IdleTable):
            await self.loader.find(note.table)
        if table := self.tables.own(note.table):
            self._show_restyled(table, note.contact)

    def _show_restyled(self, table: Table, contact: Contact) -> None:
        with suppress(Refusal):  # The style has changed all the same, and the next update is in it.
            self.view_budget.charge_view(table, contact.player)
            self.updates.show(table, contact)


def _style_notice(text: Text, preferences: Preferences) -> Notice:
    chosen = {} if preferences.quiet is None else {"quiet": preferences.quiet}
    return Notice.of("style", text, style=preferences.look, **chosen)


def _how_much(preferences: Preferences) -> Text:
    if preferences.quiet is None:
        return Text("At {seats} seats or more, you are told only your turns and results.", seats=QUIET_FROM_SEATS)
    if preferences.quiet:
        return Text("At every table, you are told only your turns and results.")
    return Text("At every table, you are also told of each deal and of your own actions.")
