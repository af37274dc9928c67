"""Lets tests talk to an arbiter as people do, and read what it says to each."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager, closing
from xml.etree.ElementTree import fromstring

from sqlalchemy import select, update

from arbiter.players.glicko import Glicko
from arbiter.players.profiles import Rating, store_rating
from arbiter.service import Arbiter
from arbiter.store.hall_time import HallTime
from arbiter.store.ownership import RETURN_SECONDS
from components.runtime.config.own import OwnSettings
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.runtime.db.schema import arbiters, metadata
from components.runtime.xmpp import notes, room_notes
from tablehall.wire.protocol import CHESSPARK, NS, PING, read_notice, read_refusal, read_state
from tablehall.wire.xml import element
from tests.migrated import migrated

ARBITER, LOGIN, ROOMS = "arbiter.hall.example", "login.hall.example", "rooms.hall.example"
DESK = f"play@{ARBITER}"
HOUSE = [f"{name}@hall.example" for name in ("ada", "bo", "cy")]
FOOLS_MATE = "f3 e5 g4 Qh4"
ADMIN = "root@hall.example"
GUEST = "visitor@guest.hall.example"
_ids = itertools.count()


class Stage:
    def __init__(self, database, limits):
        self.database, self.seconds, self.sent = database, 0.0, []
        self.languages = {}
        self.pep = None
        """The players' own servers, once someone has published keys there. See `encrypting.py`."""
        self.days_later = 0
        """How far the date is ahead of the real one."""
        self.settings = Settings(
            domain="hall.example",
            admins=[ADMIN],
            xmpp={"secret": "test"},
            limits={"enabled": limits},
            house={"accounts": HOUSE, "password": "test"},
        )

    async def start(self):
        self.arbiter = self.new_arbiter(self.settings, self.database, self._keep)
        self.hall = self.arbiter.hall
        await self.hall.lifecycle.open()
        self.arbiter.on_connection(True)
        await self.settle()

    def new_arbiter(self, settings, database, send):
        arbiter = Arbiter(settings, database, send, HallTime(lambda: self.seconds), self._now)
        of, stays_english = arbiter.languages.of, arbiter.languages.stays_english
        arbiter.languages.of = lambda account, tag="": self.languages.get(account) or of(account, tag)
        arbiter.languages.stays_english = lambda one, tag: one not in self.languages and stays_english(one, tag)
        return arbiter

    def _now(self):
        return time.time() + self.days_later * 86_400

    def _keep(self, xml):
        for stanza in fromstring(f"<stream>{xml}</stream>"):
            self.sent.append(stanza)
            if self.pep:
                self.pep.receive(stanza)

    async def crash(self, down=0):
        """Starts a new arbiter on what is stored, and lets its pause for returning clients pass."""
        self.seconds += down
        await self.database.run(lambda db: db.execute(update(arbiters).values(held_at=0)))  # The lease has lapsed.
        await self.start()
        self.seconds += RETURN_SECONDS

    async def settle(self):
        """Waits until the arbiter has nothing left to do."""
        await self.hall.journal.flush()
        while self.arbiter._tasks or self.hall.journal.waiting_rows or (self.pep and self.pep.on_their_way):
            await (asyncio.wait(self.arbiter._tasks) if self.arbiter._tasks else asyncio.sleep(0))
            await self.hall.journal.flush()

    @property
    def halls(self):
        return [self.hall]

    async def save(self, **own):
        """Has every arbiter take up these as the club's settings."""
        for hall in self.halls:
            hall.settings.take_up(OwnSettings(domain="hall.example", **{"admins": [ADMIN]} | own))
        await self.wait(0)

    async def wait(self, seconds):
        self.seconds += seconds
        self.hall.time.ring_due()
        self.hall.journal.renew()
        await self.settle()

    def receive(self, xml):
        self.arbiter.receive(fromstring(f"<stream xmlns='jabber:component:accept'>{xml}</stream>")[0])

    async def feed(self, xml):
        self.receive(xml)
        await self.settle()

    async def note(self, note, sender=ROOMS):
        await self.feed(notes.message(sender, ARBITER, note))

    def notes(self, kind):
        """The notes of this class that have been sent so far."""
        sent = (notes.read(note) for stanza in self.sent for note in stanza.iterfind(notes.TAG))
        return [note for note in sent if isinstance(note, kind)]

    async def naming(self, name):
        """The database's tables in which a name stands."""

        def search(db):
            found = {table.name: repr(db.execute(select(table)).all()) for table in metadata.tables.values()}
            return {table for table, rows in found.items() if name in rows}

        return await self.database.run(search)

    async def person(self, account, device="phone"):
        person = Person(self, f"{account if '@' in account else f'{account}@example.net'}/{device}")
        await person.log("login")
        return person

    async def guests(self, count, name="visitor"):
        return [await self.person(GUEST.replace("visitor", f"{name}{number}")) for number in range(count)]

    async def pair(self, game="chess 5+3 white", names=("ana", "ben")):
        """Two people, at a new table at which the first has challenged the second."""
        first, second = [await self.person(name) for name in names]
        await first.says(f"challenge {second.bare} {game}")
        await second.says("accept")
        return first, second

    async def rated(self, account, rating, pool="chess blitz"):
        """Someone with an established rating."""
        person = await self.person(account)
        await self.hall.profiles.fetch([person.bare])
        profile = self.hall.profiles[person.bare]
        profile.ratings[pool] = Rating(Glicko(rating, 60), 30, time.time())
        self.hall.journal.do(lambda db: store_rating(db, profile, pool))
        await self.settle()
        return person


class Person:
    def __init__(self, stage, jid):
        self.stage, self.jid, self.bare = stage, jid, jid.partition("/")[0]

    async def log(self, way):
        news = element(f"member-{way}", xmlns=CHESSPARK, jid=self.jid)
        await self.stage.feed(element("message", news, from_=LOGIN, to=ARBITER))

    @property
    def stanzas(self):
        return [stanza for stanza in self.stage.sent if stanza.get("to") in (self.jid, self.bare)]

    @property
    def bodies(self):
        return [body for stanza in self.stanzas if (body := stanza.findtext("body"))]

    @property
    def read(self):
        """The last thing that they were told."""
        return self.bodies[-1]

    @property
    def states(self):
        return [state for stanza in self.stanzas if (state := read_state(stanza))]

    @property
    def state(self):
        return self.states[-1]

    def notices(self, kind):
        return [notice for stanza in self.stanzas if (notice := read_notice(stanza)) and notice.kind == kind]

    async def answers_ping(self, after):
        """Answers the latest ping, so many seconds from now."""
        ping = [stanza for stanza in self.stanzas if stanza.find(f"{{{PING}}}ping") is not None][-1]
        await self.stage.wait(after)
        await self.stage.feed(element("iq", type="result", id=ping.get("id"), from_=self.jid, to=ping.get("from")))

    async def says(self, words, to=DESK, id=None, extra=""):
        """Types in chat, and returns all that they are told in answer."""
        before, id = len(self.bodies), id or f"m{next(_ids)}"
        body = element("body", words)
        await self.stage.feed(f"<message from='{self.jid}' to='{to}' type='chat' id='{id}'>{body}{extra}</message>")
        return "\n".join(self.bodies[before:])

    async def asks(self, payload, to=DESK, type="set"):
        id = f"q{next(_ids)}"
        await self.stage.feed(f"<iq from='{self.jid}' to='{to}' type='{type}' id='{id}'>{payload}</iq>")
        [answer] = [stanza for stanza in self.stanzas if stanza.tag == "iq" and stanza.get("id") == id]
        if answer.get("type") == "error":
            raise read_refusal(answer)
        return answer

    async def commands(self, words, to=DESK, seq=None):
        """Sends words as an IQ, and returns the notice in the answer or raises its refusal."""
        return read_notice(await self.asks(element("act", words, xmlns=NS, seq=seq), to))

    async def acts(self, words, seq=None):
        return await self.commands(words, self.state.jid, self.state.seq if seq is None else seq)

    async def looks_at(self, jid):
        return read_state(await self.asks(element("state", xmlns=NS), jid, "get"))

    async def joins(self, room):
        await self.stage.note(room_notes.Knock(room=room, jid=self.jid))

    async def says_in(self, room, words):
        await self.stage.note(room_notes.Said(room=room, jid=self.jid, id=f"m{next(_ids)}", text=words))


async def play(white, black, moves):
    for mover, move in zip(itertools.cycle((white, black)), moves.split(), strict=False):
        await mover.says(move)


@asynccontextmanager
async def staged(url, limits=False):
    migrated(url)
    with closing(Database(url)) as database:
        stage = Stage(database, limits)
        await stage.start()
        yield stage
        await stage.arbiter.stop()
