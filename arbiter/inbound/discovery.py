"""What the hall shows in a client's browser and menus. Rooms is given a copy, so that it can answer by itself."""

import asyncio
from contextlib import suppress
from itertools import islice

from arbiter.commands import ADMIN_VOCABULARY, VOCABULARY, Command
from arbiter.hall.lifecycle import Hall
from arbiter.live.status_text import summary
from arbiter.outbound.router import CONFERENCE
from arbiter.table import Table
from components.runtime.xmpp import avatar, discovery, room_notes
from components.runtime.xmpp.discovery import CAPS, ITEMS_QUERY, NO_SUCH_NODE, Description
from components.runtime.xmpp.forms import MENU_FEATURES, Entry, Menu
from components.runtime.xmpp.message_text import CORRECTION
from components.runtime.xmpp.stanza import Stanza
from tablehall import Refusal
from tablehall.wire import address
from tablehall.wire.protocol import NS
from tablehall.wire.xml import Xml

REFRESH_SECONDS = 3
MOST_LISTED = 50
LONGEST_NAME = 120

_FEATURES = (NS, CAPS, CONFERENCE, CORRECTION, avatar.VCARD, *MENU_FEATURES)
_HALL = Description("component", "generic", avatar.NAME, _FEATURES)
_DESK = Description("client", "bot", avatar.NAME, _FEATURES)


def _entry(command: Command) -> Entry:
    fields = {parameter.name: not parameter.optional for parameter in command.parameters}
    return Entry(name=command.name, summary=command.summary, example=command.example, fields=fields)


ENTRIES = [*map(_entry, VOCABULARY.commands)]
_MENU, _ADMIN_MENU = Menu(ENTRIES), Menu(map(_entry, ADMIN_VOCABULARY.commands))


def describe(jid: str) -> Description:
    return _DESK if address.local(jid) == "play" else _HALL


class Directory:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._shared: dict[str, str] | None = None
        self._elsewhere: list[Table] = []  # The lobby of a cluster lists the shards' tables.

    def menu(self, jid: str) -> Menu:
        return _ADMIN_MENU if address.bare(jid) in self._hall.settings.admins else _MENU

    def answer(self, iq: Stanza) -> Xml | None:
        """None unless the request is for items."""
        if iq.type != "get" or iq.query != ITEMS_QUERY:
            return None
        if iq.xml[0].get("node"):
            return iq.error(NO_SUCH_NODE)
        if address.local(iq.to):
            return iq.result(discovery.items({}))
        post = self._hall.post
        return iq.result(
            discovery.items({post.desk: avatar.NAME, post.lobby: room_notes.LOBBY_TITLE} | self._listing())
        )

    def share(self) -> None:
        self._shared = self._listing()
        self._hall.post.to_rooms(room_notes.Directory(rooms=self._shared, menu=ENTRIES))

    async def refresh(self) -> None:
        if self._hall.loaded and not self._hall.settings.keeps_tables:
            with suppress(Refusal):
                self._elsewhere = await self._hall.porter.listed(0, MOST_LISTED)
        if self._listing() != self._shared:
            self.share()

    def _listing(self) -> dict[str, str]:
        post, own = self._hall.post, (table for table in self._hall.tables if table.is_listed)
        tables = self._elsewhere or islice(own, MOST_LISTED)
        return {post.room_jid(table.id, table.owner): summary(table)[:LONGEST_NAME] for table in tables}

    async def keep_fresh(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            await self.refresh()
