"""Administrators' commands for running the hall: calling a table off, announcing, draining, and reading their log."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from arbiter.commands.definition import command
from arbiter.commands.paging import FETCH, empty_page, lines, offset, page_of, paged
from arbiter.commands.parameters import PAGE, TABLE, TEXT
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex, require
from arbiter.live.loader import TableLoader
from arbiter.live.status_text import summary
from arbiter.lobby.sanctions import moment
from arbiter.lobby.seating import Seating
from arbiter.moderation.admin_log import AdminLog
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences, is_among
from arbiter.store.hall_time import HallTime
from arbiter.table import OwnTable
from arbiter.table.player_contact import Contact
from tablehall import Json, Notice, Text

_on_one_arbiter = partial(command, for_admins=True)
_everywhere = partial(command, for_admins=True, everywhere=True)


@dataclass(eq=False)
class Admin(Feature):
    time: HallTime
    admin_log: AdminLog
    audiences: Audiences
    router: Router
    tables: TableIndex
    changes: TableChanges
    loader: TableLoader
    seating: Seating
    topology: Topology

    @_on_one_arbiter(
        "abort table", Text("call a table off, and give its chips back"), TABLE, example="abort table k3x9pq7"
    )
    async def abort_table(self, call: Call, id: str) -> Notice:
        table = require(await self.loader.find_even_if_frozen(id))
        with self.changes.changing(table):
            table.call_off(self.time.now())
        return self._done(call, Text("Table {id} is called off.", id=id), is_everywhere=False)

    @_everywhere(
        "announce", Text("tell everyone in a room or at a table"), TEXT, example="announce We restart at noon."
    )
    def announce(self, call: Call, text: str) -> Notice:
        """Tells each occupant and each seated player once. The other members may be too many to tell."""
        rooms = {device: room for room in self.audiences.rooms for device in self.audiences.of(room)}
        seated = {one.contact.jid: one.contact for table in self.tables.open for one in table.players if not one.house}
        direct = [contact for contact in seated.values() if not is_among(contact, rooms)]
        notice = Notice.of("announcement", Text("Announcement: {text}", text=text))
        for contact in (*(Contact(device, self.router.addresses.play) for device in rooms), *direct):
            self.router.tell(contact, notice, rooms.get(contact.jid))
        told = Text("Announced to {inside} in rooms, and {more} more at tables.", inside=len(rooms), more=len(direct))
        return self._done(call, told)

    @_everywhere("drain", Text("give no new seats, and list the tables that are left"), PAGE)
    def drain(self, call: Call, page: int | None) -> Notice:
        self.seating.draining = True
        left = sorted(self.tables.open, key=lambda table: table.terms.correspondence)
        shown, more = paged(left, page, "drain")
        text = lines(
            Text('Nobody gets a new seat until the arbiter restarts, or you type "undrain".'),
            Text("Tables left: {counts}.", counts=_count(left)),
            *(Text("{table}: {about}", table=table.id, about=summary(table)) for table in shown),
            more,
        )
        return self._done(call, text)

    @_everywhere("undrain", Text("give seats again"))
    def undrain(self, call: Call) -> Notice:
        self.seating.draining = False
        return self._done(call, Text("The hall seats people again."))

    @_on_one_arbiter("admin log", Text("list what administrators have done"), PAGE)
    async def list_acts(self, call: Call, page: int | None) -> Notice:
        acts, more = page_of(await self.admin_log.latest(offset(page), FETCH), page, "admin log")
        shown = map(_log_line, acts)
        none = empty_page(page, "admin log", Text("No administrator has done anything yet."))
        return Notice.of("admin", lines(*shown, more) or lines(none), acts=acts, more=bool(more))

    def _done(self, call: Call, text: Text, *, is_everywhere: bool = True) -> Notice:
        """The answer to a command that has changed something. The first arbiter to do it logs it."""
        if self.topology.is_lobby or not is_everywhere:
            self.admin_log.record(call.player, call.words)
        return Notice.of("admin", text)


def _log_line(entry: Json) -> Text:
    act = " ".join(entry["act"].split())
    return Text("{time} {admin}: {act}", time=moment(entry["at"]), admin=entry["admin"], act=act)


def _count(tables: list[OwnTable]) -> Text:
    """How many tables there are of each sort, for an administrator who waits for them to end."""
    sorts = Counter("chips" if one.terms.deals_on else "slow" if one.terms.correspondence else "live" for one in tables)
    counts = {
        # Translators: this and the next two count open tables by their kind. Those that deal on are poker tables.
        "chips": Text("{count} that deal on", count=sorts["chips"]),
        "slow": Text("{count} by correspondence", count=sorts["slow"]),
        "live": Text("{count} for one game", count=sorts["live"]),
    }
    return Text.joined(", ", (counts[sort] for sort in sorts)) or Text.in_context("tables", "none")
