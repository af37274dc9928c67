"""A component under test, with the XMPP server replaced by a list."""

from contextlib import asynccontextmanager, closing
from functools import partial
from xml.etree.ElementTree import fromstring

from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.runtime.xmpp import notes
from tablehall.wire.protocol import STANZAS
from tests.migrated import migrated

ARBITER, LOGIN, ROOMS = "arbiter.hall.example", "login.hall.example", "rooms.hall.example"
SETTINGS = Settings(domain="hall.example", xmpp={"secret": "test"}, login={"notify": ["stats.hall.example"]})


def error(condition):
    return f"<error type='cancel'><{condition} xmlns='{STANZAS}'/></error>"


class Wire:
    """Feeds stanzas to a component, and collects those that it sends."""

    def __init__(self, build):
        """`build` makes the component from its `send`."""
        self._build, self._sent = build, []

    async def start(self):
        self.component = self._build(self._hear)
        await self.component.start()

    def _hear(self, stanzas):
        self._sent.extend(fromstring(f"<row>{stanzas.decode() if isinstance(stanzas, bytes) else stanzas}</row>"))

    async def restart(self):
        await self.component.stop()
        await self.start()
        self._sent.clear()
        self.component.on_connection(True)

    def feed(self, xml):
        self.component.receive(fromstring(f"<stream xmlns='jabber:component:accept'>{xml}</stream>")[0])

    def note(self, note, sender=ARBITER):
        self.feed(f"<message from='{sender}' to='{self.component.jid}'>{notes.write(note)}</message>")

    def take(self, to=None):
        """What was sent to this address, or to anyone, and has not been taken yet."""
        taken = [stanza for stanza in self._sent if to in (None, stanza.get("to"))]
        self._sent[:] = [stanza for stanza in self._sent if to not in (None, stanza.get("to"))]
        return taken

    def notes(self):
        return [notes.read(note) for stanza in self.take(ARBITER) for note in stanza.iterfind(notes.TAG)]


@asynccontextmanager
async def wired(folder, build):
    """A started component on a new database. `build` makes it from the settings, the database and its `send`."""
    migrated(url := f"sqlite:///{folder / 'hall.db'}")
    with closing(Database(url)) as database:
        wire = Wire(partial(build, SETTINGS, database))
        wire.database = database
        await wire.start()
        yield wire
        await wire.component.stop()
