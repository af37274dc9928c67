"""Commands that list who is online and which tables are open, and `watch`. None changes anything."""

from dataclasses import dataclass, replace

from arbiter.commands.definition import command
from arbiter.commands.paging import FETCH, empty_page, first_few, lines, offset, page_of, paged, paged_by_size
from arbiter.commands.parameters import PAGE, TABLE_OR_PLAYER, read_table
from arbiter.commands.table_choice import NOT_AT_A_TABLE, is_turn_of
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.live.loader import TableLoader
from arbiter.live.status_text import BOT, marked, summary
from arbiter.lobby.online import Online
from arbiter.lobby.seating import Seating
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.player_routes import Router
from arbiter.players.profiles import Profiles
from arbiter.table import AnyTable
from arbiter.table.advice_text import SEE_OPEN_TABLES
from components.runtime.config.settings import Settings
from components.runtime.xmpp.sizes import json_size
from tablehall import Json, Notice, Refusal, Text

_WATCHED = replace(TABLE_OR_PLAYER, optional=False, among="anyone")


@dataclass(eq=False)
class Listings(Feature):
    settings: Settings
    addresses: Addresses
    router: Router
    online: Online
    profiles: Profiles
    tables: TableIndex
    current: CurrentTables
    loader: TableLoader
    seating: Seating
    topology: Topology

    @command("who", Text("list who is online"), PAGE)
    async def who(self, call: Call, page: int | None) -> Notice:
        shown, more = paged(self.online, page, "who")
        playing = await self.topology.playing(shown)
        await self.profiles.fetch(shown)
        bots = {jid for jid in shown if self.profiles[jid].bot or self.settings.is_house(jid)}
        people = [{"jid": jid, "bot": jid in bots, "playing": jid in playing} for jid in shown]
        names = [
            marked(
                marked(jid, BOT if jid in bots else None),
                Text.in_context("player", "playing") if jid in playing else None,
            )
            for jid in shown
        ]
        total, house = len(self.online), bool(self.seating.house_bots())
        text = lines(
            Text.plural("{count} online:", "{count} online:", total),
            lines(*names) or empty_page(page, "who", None),
            more,
        )
        return Notice.of("who", text, people=people, total=total, more=bool(more), house=house)

    @command("tables", Text("list the open tables"), PAGE)
    async def open_tables(self, call: Call, page: int | None) -> Notice:
        shown, more = page_of(await self.topology.listed(offset(page), FETCH), page, "tables")
        empty = Text("No table is open.").with_advice(Text('Type "help" to start a game.'))
        last = Text('Type "watch TABLE" or "sit TABLE".') if shown else empty_page(page, "tables", empty)
        text = lines(*(self._line(call, table) for table in shown), more, last)
        tables = [self._listing(one) | {"eligible": self.seating.is_eligible(call.player, one.terms)} for one in shown]
        return Notice.of("tables", text, tables=tables, more=bool(more))

    @command("games", Text("list the tables that you sit at"), replace(PAGE, in_form=False))
    async def games(self, call: Call, page: int | None) -> Notice:
        await self.topology.survey([call.player], with_games=True)
        mine, advice = self.tables.open_of(call.player), None
        shown, more = paged_by_size(mine, page, "games", lambda table: json_size(self._listing(table)))
        if shown and len(mine) > 1:
            advice = Text(
                'Moves go to the current table. Type "board {id}" to change it, or start a move with its opponent.',
                id=shown[0].id,
            )
        listed = lines(*(self._line(call, table) for table in shown), more, advice)
        text = listed or empty_page(page, "games", None) or NOT_AT_A_TABLE
        return Notice.of("games", text, tables=[*map(self._listing, shown)], more=bool(more))

    @command("watch", Text("look on at a table, by its id or by who sits there"), _WATCHED, example="watch k3x9pq7")
    async def watch(self, call: Call, which: str) -> Notice:
        is_player = "@" in which and not self.addresses.is_ours(which)
        table = await (self._table_of(call, which) if is_player else self.loader.find(read_table(which)))
        self.router.invite(call.contact, room := self.addresses.room(table.id, table.owner))
        text = Text("To watch {table}, join xmpp:{room}?join", table=summary(table, call.player), room=room)
        return Notice("watch", text, self._listing(table))

    async def _table_of(self, call: Call, player: str) -> AnyTable:
        """The public table at which someone plays now, or else their only one. Raises a `Refusal`."""
        await self.topology.survey([player])
        listed = [table for table in self.tables.open_of(player) if table.is_listed]
        if not listed:
            raise Refusal("not-found", Text("{name} is at no public table.", name=player).with_advice(SEE_OPEN_TABLES))
        if len(likely := [table for table in listed if table.is_live] or listed) > 1:
            choices = [Text('"watch {id}" ({what})', id=one.id, what=one.terms.title) for one in likely]
            advice = Text("Type {choices}.", choices=first_few(Text(" or "), choices))
            raise Refusal("ambiguous", Text("{name} is at more than one table.", name=player).with_advice(advice))
        return likely[0]

    def _line(self, call: Call, table: AnyTable) -> Text:
        name = marked(
            table.id, Text.in_context("table", "current") if self.current.id(call.player) == table.id else None
        )
        free = table.seats.count(None) if table.has_room else 0
        seats = Text.plural("{count} free seat", "{count} free seats", free) if free else None
        turn = Text("your turn") if is_turn_of(table, call.player) else None
        return Text("{table}: {about}", table=name, about=Text.joined(", ", (summary(table, call.player), seats, turn)))

    def _listing(self, table: AnyTable) -> Json:
        return {
            "table": table.id,
            "jid": self.addresses.table(table.id, table.owner),
            "room": self.addresses.room(table.id, table.owner),
            "game": table.terms.game,
            **table.terms.keys,
            "status": table.status,
            "players": table.seated,
            "free": table.has_room,
        }
