"""The commands of a home game's host, and `summary`, which tells anyone how its night has gone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from arbiter.commands.definition import Parameter, command
from arbiter.commands.parameters import ACCOUNT, TABLE, optional
from arbiter.commands.seat_actions import SeatActions
from arbiter.commands.table.chip_table import SEAT_CHANGES, check_host
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.live.index import TableIndex
from arbiter.live.loader import TableLoader
from arbiter.live.night_text import night_summary
from arbiter.store.journal import Journal
from arbiter.table.advice_text import SEE_BOARD
from arbiter.table.home_game import HomeGame
from arbiter.table.home_sit_and_go import HomeSitAndGo
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from components.runtime.db import results
from tablehall import Notice, Refusal, Text

_OPEN_ONE = Text('Type "open poker private" to host one.')
# With `rest`, the parser does not take the name for that of the table at which the command is meant.
_PLAYER = replace(ACCOUNT, name=Text.in_context("parameter", "NAME"), rest=True)
_STAKES = Parameter(Text.in_context("parameter", "STAKES"), str, rest=True)


@dataclass(eq=False)
class HomeGameCommands(Feature):
    settings: Settings
    limits: Allowances
    journal: Journal
    tables: TableIndex
    loader: TableLoader
    actions: SeatActions

    @command(
        "stakes", Text("change the stakes of your home game"), _STAKES, example="stakes 5/10 ante 1", at_table=True
    )
    def stakes(self, call: Call, words: str) -> None:
        self._change(call, table := self._hosted(call), partial(table.set_stakes, words=words))

    @command(
        "start now", Text("start your sit-and-go with those who are here"), aliases=("start table",), at_table=True
    )
    def start_now(self, call: Call) -> None:
        if not isinstance(table := self._hosted(call), HomeSitAndGo):
            raise Refusal("illegal", Text("A cash table deals as soon as two are ready.").with_advice(SEE_BOARD))
        self._change(call, table, table.start_now)

    @command("pause table", Text("pause your home game after this hand"), at_table=True)
    def pause(self, call: Call) -> None:
        self._change(call, table := self._hosted(call), table.pause)

    @command("resume table", Text("end the pause of your home game"), aliases=("unpause",), at_table=True)
    def resume(self, call: Call) -> None:
        self.actions.at_seat(call, table := self._hosted(call), table.resume)

    @command(
        "kick",
        Text("remove someone from your home game"),
        _PLAYER,
        example="kick ben@example.net",
        at_table=True,
        with_chips=True,
    )
    def kick(self, call: Call, jid: str) -> None:
        self._change(call, table := self._hosted(call), partial(table.remove, jid=jid))

    @command("readmit", Text('undo a "kick"'), _PLAYER, example="readmit ben@example.net", at_table=True)
    def readmit(self, call: Call, jid: str) -> None:
        self._change(call, table := self._hosted(call), partial(table.readmit, jid=jid))

    @command("end night", Text("close your home game after this hand"), aliases=("close table",), at_table=True)
    def end_night(self, call: Call) -> None:
        self.actions.at_seat(call, table := self._hosted(call), table.end_night)

    @command("summary", Text("show who has won and lost what at a home game"), optional(TABLE))
    async def summary(self, call: Call, id: str | None) -> Notice:
        table = await self.loader.find(id or call.table or await self._latest(call.player))
        if (night := table.state.night) is None:
            raise Refusal("not-found", Text("Table {id} is no home game.", id=table.id).with_advice(_OPEN_ONE))
        return night_summary(table, night, call.player, self.settings.web)

    async def _latest(self, player: str) -> str:
        """The id of the home game at which someone sits, or else of their last private table with chips."""
        if seated := [table.id for table in self.tables.open_of(player) if table.state.night]:
            return seated[-1]
        if id := await self.journal.read(partial(results.latest_home_game, jid=player)):
            return id
        raise Refusal("not-found", Text("You have played no home game.").with_advice(_OPEN_ONE))

    def _change(self, call: Call, table: HomeGame, change: Callable[[int, float], None]) -> None:
        """Makes a change that could be undone and made again, with everyone at the table told each time."""
        self.limits.charge(SEAT_CHANGES, call.player)
        self.actions.at_seat(call, table, change)

    def _hosted(self, call: Call) -> HomeGame:
        """The home game that the caller means, if they are its host."""

        def advised(_: Text) -> Text:
            return Text("That is only for a home game, which is a private table with chips.").with_advice(_OPEN_ONE)

        table = self.actions.table_of_class(call, HomeGame, advised)
        check_host(table, call.player)
        return table
