"""Service discovery (XEP-0030): what the hall shows in a client's browser and menus. Rooms is given a copy."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from arbiter.commands.catalogue import Catalogue
from arbiter.commands.definition import Command
from arbiter.feature import NoteHandlers
from arbiter.hall.topology import Topology
from arbiter.live.index import TableIndex
from arbiter.live.status_text import summary
from arbiter.outbound.encrypted_players import has_omemo
from arbiter.outbound.player_routes import Router
from arbiter.outbound.xml_rendering import CONFERENCE
from arbiter.table import AnyTable
from components.runtime.config.settings import Settings
from components.runtime.languages import Language, Languages
from components.runtime.xmpp import avatar, discovery, omemo_xml, room_notes
from components.runtime.xmpp.discovery import CAPS, ITEMS_QUERY, NO_SUCH_NODE, Description
from components.runtime.xmpp.forms import MENU_FEATURES, Entry, Menu, Order
from components.runtime.xmpp.message_text import CORRECTION
from components.runtime.xmpp.notes import Hello
from components.runtime.xmpp.stanza import Stanza
from tablehall import Refusal, locales
from tablehall.wire import address
from tablehall.wire.protocol import NS
from tablehall.wire.text import translate
from tablehall.wire.xml import Xml

REFRESH_SECONDS = 3
MOST_LISTED = 50
LONGEST_NAME = 120

_FEATURES = (NS, CAPS, CONFERENCE, CORRECTION, avatar.VCARD, *MENU_FEATURES)


def describe(jid: str, name: str) -> Description:
    """What one of the arbiter's addresses is. `play@` is a bot, so that clients treat it as someone to chat with."""
    return _description(name, is_bot=address.local(jid) == "play")


@lru_cache(maxsize=2)
def _description(name: str, *, is_bot: bool) -> Description:
    category, type = ("client", "bot") if is_bot else ("component", "generic")
    return Description(category, type, name, (*_FEATURES, *(omemo_xml.FEATURES if is_bot and has_omemo() else ())))


class Discovery:
    def __init__(
        self,
        settings: Settings,
        router: Router,
        tables: TableIndex,
        topology: Topology,
        catalogue: Catalogue,
        languages: Languages,
    ) -> None:
        self._router, self._tables, self._topology, self._catalogue = router, tables, topology, catalogue
        self._settings, self._addresses = settings, router.addresses
        self._entries = [*map(_entry, catalogue.everyones.commands)]
        self._menus = {one: Menu(map(_entry, one.commands)) for one in (catalogue.everyones, catalogue.admins)}
        self._languages = languages
        self._shared: tuple[dict[str, str], list[str]] | None = None
        self._elsewhere: Sequence[AnyTable] = ()

    def notes(self) -> NoteHandlers:
        return {Hello: lambda sibling, _: self.share() if sibling == self._addresses.rooms else None}

    def take_menu(self, iq: Stanza) -> Xml | Order | None:
        """As `Menu.take`, for the commands that the sender is offered as forms."""
        return self._menus[self._catalogue.of(address.bare(iq.sender))].take(iq, self._language_for(iq))

    def answer(self, iq: Stanza) -> Xml | None:
        """The answer to a request for items, the vCard or the avatar. None for any other request."""
        name = self._settings.hall.title
        if iq.type != "get" or iq.query != ITEMS_QUERY:
            return avatar.answer(iq, name)
        if iq.xml[0].get("node"):
            return iq.error(NO_SUCH_NODE)
        if address.local(iq.to):
            return iq.result(discovery.items({}))
        language = self._language_for(iq)
        lobby = translate(room_notes.lobby_title(name), language)
        places = {self._addresses.play: name, self._addresses.lobby_room: lobby}
        return iq.result(discovery.items(places | self._listing(language)))

    def share(self) -> None:
        """Gives rooms the list of tables and the menu, so that it can answer by itself."""
        self._shared = rooms, codes = self._listing(None), _languages_in_use()
        self._router.to_rooms(room_notes.Directory(rooms=rooms, menu=self._entries))
        for code in codes if rooms else ():
            self._router.to_rooms(room_notes.RoomNames(language=code, rooms=self._listing(locales.language(code))))

    async def refresh(self) -> None:
        """Shares the list again if it has changed."""
        with suppress(Refusal):
            self._elsewhere = await self._topology.listed_elsewhere(MOST_LISTED)
        if (self._listing(None), _languages_in_use()) != self._shared:
            self.share()

    async def keep_fresh(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            await self.refresh()

    def _language_for(self, iq: Stanza) -> Language:
        return self._languages.of(address.bare(iq.sender), iq.language)

    def _listing(self, language: Language) -> dict[str, str]:
        """The name of each listed table, by the address of its room."""
        tables = self._elsewhere or self._tables.listed(0, MOST_LISTED)
        return {
            self._addresses.room(table.id, table.owner): translate(summary(table), language)[:LONGEST_NAME]
            for table in tables
        }


def _languages_in_use() -> list[str]:
    """Those besides English whose catalogues have been read."""
    return [code for code in locales.codes() if code != locales.ENGLISH and locales.is_ready(code)]


def _entry(command: Command) -> Entry:
    fields = {parameter.name: not parameter.optional for parameter in command.parameters if parameter.in_form}
    return Entry(name=command.name, summary=command.summary, example=command.example, fields=fields)
