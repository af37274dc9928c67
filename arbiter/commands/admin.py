"""Commands for the administrators whom the settings name: bans, mutes, calling a table off, announcing and draining."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from arbiter.commands.definition import Parameter, command
from arbiter.commands.paging import FETCH, cut, lines, nothing, offset, paged, some
from arbiter.commands.parameters import ACCOUNT, PAGE, TABLE, TEXT
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex, require
from arbiter.live.loader import TableLoader
from arbiter.live.status_text import summary
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.sanctions import Kind, Sanctions, banned
from arbiter.lobby.seating import Seating
from arbiter.moderation.admin_log import AdminLog
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences, is_among
from arbiter.store.hall_time import HallTime
from arbiter.table import Table
from arbiter.table.player_contact import Contact
from components.runtime.xmpp import room_notes
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

_KINDS: dict[Kind, Text] = {"ban": Text("ban"), "mute": Text("mute")}


def _read_account_or_domain(word: str) -> object:
    if "@" in word:
        return ACCOUNT.read(word)
    if not (domain := address.normalise(word)) or domain != address.domain(domain) or "." not in domain:
        text = Text('"{word}" is no account or domain. Write eve@example.net, or example.net.', word=word)
        raise Refusal("malformed", text)
    return domain


_WHO = Parameter("WHO", _read_account_or_domain)
_on_one_arbiter = partial(command, for_admins=True)
_everywhere = partial(command, for_admins=True, everywhere=True)


@dataclass(eq=False)
class Admin(Feature):
    time: HallTime
    admin_log: AdminLog
    audiences: Audiences
    router: Router
    sanctions: Sanctions
    tables: TableIndex
    changes: TableChanges
    loader: TableLoader
    challenges: Challenges
    seating: Seating
    topology: Topology

    @_everywhere("ban", Text("shut out an account or a domain"), _WHO, example="ban eve@example.net")
    def ban(self, call: Call, name: str) -> Notice:
        imposed = self._impose("ban", name)
        self._turn_out_banned()
        seated = [
            table.id for table in self.tables.unfinished if any(self._is_banned(one.jid) for one in table.players)
        ]
        text = Text("Their clocks run on at {tables}.", tables=some(", ", seated))
        advice = Text('Type "abort table TABLE" to call one off.')
        return self._done(call, lines(imposed, text.with_advice(advice) if seated else None), name)

    @_everywhere("unban", Text("lift a ban"), _WHO, example="unban eve@example.net")
    def unban(self, call: Call, name: str) -> Notice:
        return self._done(call, self._lift("ban", name), name)

    @_everywhere("mute", Text("let an account or a domain play but not talk"), _WHO, example="mute example.net")
    def mute(self, call: Call, name: str) -> Notice:
        return self._done(call, self._impose("mute", name), name)

    @_everywhere("unmute", Text("lift a mute"), _WHO, example="unmute example.net")
    def unmute(self, call: Call, name: str) -> Notice:
        return self._done(call, self._lift("mute", name), name)

    @_on_one_arbiter("sanctions", Text("list the bans and mutes"), PAGE)
    def list_sanctions(self, call: Call, page: int | None) -> Notice:
        shown, more = paged(sorted(self.sanctions.in_force), page, "sanctions")
        none = nothing(page, "sanctions", Text("Nobody is banned or muted."))
        return Notice.of("admin", lines(*map(" ".join, shown), more) or lines(none))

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
        seated = {
            one.contact.jid: one.contact for table in self.tables.unfinished for one in table.players if not one.house
        }
        direct = [contact for contact in seated.values() if not is_among(contact, rooms)]
        notice = Notice.of("announcement", Text("Announcement: {text}", text=text))
        for contact in (*(Contact(device, self.router.addresses.play) for device in rooms), *direct):
            self.router.tell(contact, notice, rooms.get(contact.jid))
        told = Text("Announced to {inside} in rooms, and {more} more at tables.", inside=len(rooms), more=len(direct))
        return self._done(call, told)

    @_everywhere("drain", Text("give no new seats, and list the tables that are left"), PAGE)
    def drain(self, call: Call, page: int | None) -> Notice:
        self.seating.draining = True
        left = sorted(self.tables.unfinished, key=lambda table: table.terms.correspondence)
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
        acts, more = cut(await self.admin_log.latest(offset(page), FETCH), page, "admin log")
        shown = (Text("{admin}: {act}", admin=one["admin"], act=" ".join(one["act"].split())) for one in acts)
        none = nothing(page, "admin log", Text("No administrator has done anything yet."))
        return Notice.of("admin-log", lines(*shown, more) or lines(none), acts=acts, more=bool(more))

    def _impose(self, kind: Kind, name: str) -> Text:
        if self.sanctions.spares(name):
            text = Text("{name} is an administrator or a house bot. Take it out of the settings first.", name=name)
            raise Refusal("illegal", text)
        self.sanctions.impose(kind, name)
        advice = Text('Type "un{command} {name}" to lift it.', command=kind, name=name)
        return Text("There is a {sanction} on {name}.", sanction=_KINDS[kind], name=name).with_advice(advice)

    def _lift(self, kind: Kind, name: str) -> Text:
        facts = {"sanction": _KINDS[kind], "name": name}
        if (kind, name) not in self.sanctions.in_force and self.topology.is_lobby:  # A shard may have missed it.
            text = Text("There is no {sanction} on {name} by that name.", **facts)
            raise Refusal("not-found", text.with_advice(Text('Type "sanctions" to list them.')))
        self.sanctions.lift(kind, name)
        return Text("The {sanction} on {name} is lifted.", **facts)

    def _is_banned(self, jid: str) -> bool:
        return self.sanctions.holds("ban", jid)

    def _turn_out_banned(self) -> None:
        """Puts all who are banned out of rooms, and removes their challenges."""
        for challenge in self.challenges:
            if self._is_banned(challenge.sender):
                self.challenges.remove(challenge)
        for room in self.audiences.rooms:
            for device in [*filter(self._is_banned, self.audiences.of(room))]:
                self.audiences.leave(room, device)
                self.router.to_rooms(room_notes.Deny(room=room, jid=device, text=banned().text), device)

    def _done(self, call: Call, text: Text, about: str | None = None, *, is_everywhere: bool = True) -> Notice:
        """The answer to a command that has changed something. The first arbiter to do it logs it."""
        if self.topology.is_lobby or not is_everywhere:
            self.admin_log.record(call.player, call.words, about)
        return Notice.of("admin", text)


def _count(tables: list[Table]) -> Text:
    """How many tables there are of each sort, for an administrator who waits for them to end."""
    sorts = Counter("chips" if one.terms.deals_on else "slow" if one.terms.correspondence else "live" for one in tables)
    counts = {
        "chips": Text("{count} that deal on", count=sorts["chips"]),
        "slow": Text("{count} by correspondence", count=sorts["slow"]),
        "live": Text("{count} for one game", count=sorts["live"]),
    }
    return Text.joined(", ", (counts[sort] for sort in sorts)) or Text("none")
