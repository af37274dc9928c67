"""A lobby and two shards on one real database. Notes between them are carried by hand, and time is faked."""

import asyncio
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from xml.etree.ElementTree import fromstring

from sqlalchemy import event, update

from arbiter.store.lease import LEASE_SECONDS
from components.runtime.db.database import Database
from components.runtime.db.schema import arbiters
from components.runtime.xmpp import notes
from tablehall import Refusal
from tablehall.wire.protocol import NS
from tablehall.wire.xml import element
from tests.arbiter.stage import ARBITER, LOGIN, Stage
from tests.migrated import migrated

SHARDS = ("arbiter1.hall.example", "arbiter2.hall.example")


def domain(jid):
    return jid.partition("/")[0].rpartition("@")[2]


def owner(person):
    return domain(person.state.jid)


def other(shard):
    return SHARDS[1 - SHARDS.index(shard)]


def act(person, to, words):
    return f"<iq from='{person.jid}' to='{to}' type='set' id='{to}'><act xmlns='{NS}'>{words}</act></iq>"


class Troupe(Stage):
    """`hall` and `arbiter` are the lobby's."""

    def __init__(self, connect, limits=False):
        super().__init__(connect(), limits)
        self.settings = self.settings.model_copy(update={"shards": 2})
        self._connect, self.arbiters, self.frozen, self._mail = connect, {}, {}, []
        self._settling = asyncio.Lock()

    @property
    def halls(self):
        return [arbiter.hall for arbiter in self.arbiters.values()]

    async def start(self):
        for jid in (ARBITER, *SHARDS):
            await self.launch(jid)

    async def launch(self, jid):
        number = (ARBITER, *SHARDS).index(jid)
        settings = self.settings.for_shard(number) if number else self.settings
        arbiter = self.new_arbiter(settings, self._connect(), self._carry)
        await arbiter.hall.lifecycle.open()
        if number and not arbiter.hall.time.now():  # No two hall times agree.
            arbiter.hall.time.reset(10_000 * number)
        self.arbiters[jid] = arbiter
        if jid == ARBITER:
            self.arbiter, self.hall = arbiter, arbiter.hall
        arbiter.on_connection(True)
        await self.settle()

    def _carry(self, xml):
        for stanza in fromstring(f"<stream xmlns='jabber:component:accept'>{xml}</stream>"):
            if stanza.get("to") in (ARBITER, *SHARDS):
                self._mail.append(stanza)
                asyncio.get_running_loop().call_soon(lambda: self._deliver(self._mail.pop(0)))
        self._keep(xml)

    def _deliver(self, stanza):
        sender, to = stanza.get("from"), domain(stanza.get("to"))
        if to in self.arbiters:
            self.arbiters[to].receive(stanza)
        elif sender in self.arbiters:
            self.receive(element("message", type="error", id=stanza.get("id"), from_=to, to=sender))

    def receive(self, xml):
        stanza = fromstring(f"<stream xmlns='jabber:component:accept'>{xml}</stream>")[0]
        for jid in list(self.arbiters) if stanza.get("from") == LOGIN else ():
            self.arbiters[jid].receive(stanza)
        if stanza.get("from") != LOGIN:
            self._deliver(stanza)

    async def settle(self):
        """Waits until no arbiter has anything left to do. A watch looks when it has been hurried."""
        async with self._settling:  # A second caller cannot see a look that the first has begun, and would end early.
            await self._settle()

    async def _settle(self):
        while True:
            for arbiter in list(self.arbiters.values()):
                await arbiter.hall.journal.flush()
                if arbiter.hall.failover._due.is_set():
                    arbiter.hall.failover._due.clear()
                    await self._renew()
                    with suppress(Refusal):  # A commit has failed.
                        await arbiter.hall.failover.look()
            await asyncio.sleep(0)
            if tasks := [task for arbiter in self.arbiters.values() for task in arbiter._tasks]:
                await asyncio.wait(tasks, timeout=0.01)
            elif not (self._mail or (self.pep and self.pep.on_their_way) or any(map(_is_busy, self.arbiters.values()))):
                return

    async def _renew(self):
        for arbiter in list(self.arbiters.values()):
            arbiter.hall.journal.renew()
            await arbiter.hall.journal.flush()

    async def wait(self, seconds):
        self.seconds += seconds
        for arbiter in self.arbiters.values():
            arbiter.hall.time.ring_due()
            arbiter.hall.failover.hurry()
        await self.settle()

    async def freeze(self, jid, seconds=LEASE_SECONDS):
        """Stops an arbiter dead, for long enough that its lease lapses and the others notice."""
        await self._renew()
        self.frozen[jid] = self.arbiters.pop(jid)
        lapse = update(arbiters).where(arbiters.c.jid == jid).values(held_at=0, served_at=0)
        await self.database.run(lambda db: db.execute(lapse))
        await self.wait(seconds)

    def thaw(self, jid):
        self.arbiters[jid] = self.frozen.pop(jid)

    async def pair_at(self, shard, game="chess 5+3 white", names=("ana", "ben")):
        """As `pair`, at a table of this shard."""
        self.hall.arbiters.keeper_for = lambda _: shard
        try:
            return await self.pair(game, names)
        finally:
            del self.hall.arbiters.keeper_for

    async def from_rooms(self, shard, note):
        await self.feed(notes.message(shard.replace("arbiter", "rooms"), shard, note))


@contextmanager
def statements(hall):
    """The SQL that the lobby sends during the block."""
    sent, connection = [], hall.hall.database._connection

    def note(_connection, _cursor, statement, *_):
        sent.append(statement)

    event.listen(connection, "before_cursor_execute", note)
    yield sent
    event.remove(connection, "before_cursor_execute", note)


def _is_busy(arbiter):
    journal = arbiter.hall.journal
    return bool(journal._open or journal._committing) or arbiter.hall.failover._due.is_set()


@asynccontextmanager
async def troupe(url):
    migrated(url)
    with ExitStack() as databases:
        stage = Troupe(lambda: databases.enter_context(closing(Database(url))))
        await stage.start()
        yield stage
        for arbiter in stage.arbiters.values():
            await arbiter.stop()
