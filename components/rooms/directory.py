"""Answers queries about the service and its rooms: discovery (XEP-0030, XEP-0045 §6), the menu and the avatar."""

from components.rooms.occupant import ARBITER, OCCUPANT_ID
from components.runtime.config.settings import Settings
from components.runtime.languages import Languages
from components.runtime.xmpp import avatar, discovery, room_notes
from components.runtime.xmpp.discovery import INFO_QUERY, ITEMS_QUERY, NO_SUCH_NODE, Description
from components.runtime.xmpp.errors import StanzaError, write_error
from components.runtime.xmpp.forms import MENU_FEATURES, Menu, Order
from components.runtime.xmpp.message_text import CORRECTION
from components.runtime.xmpp.room_notes import LOBBY, club_of, lobby_title, tournament_of
from components.runtime.xmpp.stanza import Stanza
from tablehall import Text
from tablehall.wire import address
from tablehall.wire.protocol import DISCO_INFO, DISCO_ITEMS, HALL_ROOMS, MUC
from tablehall.wire.text import translate
from tablehall.wire.xml import Xml, element

_SERVICE = (MUC, f"{MUC}#stable_id", DISCO_ITEMS, OCCUPANT_ID, avatar.VCARD)
_ROOM = (*_SERVICE, *MENU_FEATURES, CORRECTION, f"{MUC}#self-ping-optimization")
_OPEN = (*_ROOM, "muc_open", "muc_unmoderated", "muc_unsecured")
_LOBBY = (*_OPEN, "muc_public", "muc_persistent", "muc_semianonymous")
_TABLE = (*_OPEN, "muc_temporary", "muc_nonanonymous")
# With `muc_membersonly`, clients would take it for a private group and encrypt in it, so that nothing could be read.
_CLUB = (*_ROOM, "muc_unmoderated", "muc_unsecured", "muc_hidden", "muc_persistent", "muc_nonanonymous")

_NODES = {
    "x-roomuser-item": None,  # No nick is reserved for anyone who could ask (§7.12).
    f"{MUC}#traffic": element("feature", var=CORRECTION),  # The one extension that is passed on ("Allowable Traffic").
}
_ADMINISTRATION = (f"{{{MUC}#admin}}query", f"{{{MUC}#owner}}query")
_NOT_THE_OWNER = StanzaError("auth", "forbidden", Text("Only the arbiter runs this room."))


class RoomDirectory:
    """The public rooms and the menu of commands, as the arbiter last listed them."""

    def __init__(self, settings: Settings, has_lobby: bool, languages: Languages) -> None:
        self._languages = languages
        self._settings, self._service, self._has_lobby = settings, settings.rooms_jid, has_lobby
        self._listed: dict[str, str] = {}
        self._translated: dict[str, dict[str, str]] = {}
        """The names of the listed rooms in each language, by its code."""
        self._menu = Menu()

    def _names(self, code: str) -> dict[str, str]:
        """The name of each public room in a language, by its address."""
        lobby = {f"{LOBBY}@{self._service}": lobby_title(self._settings.hall.title)}
        listed = self._translated.get(code, self._listed)
        return lobby | listed if self._has_lobby else listed

    def replace(self, note: room_notes.Directory) -> None:
        """Replaces the list of rooms and the menu with the arbiter's new ones."""
        self._listed, self._translated, self._menu = note.rooms, {}, Menu(note.menu)

    def add_names(self, note: room_notes.RoomNames) -> None:
        self._translated[note.language] = note.rooms

    def describe(self, jid: str, reader: str = "", tag: str = "") -> Description:
        """The disco#info of the service, a room or an occupant, for an account whose query has this `xml:lang`.

        Any name is described as a room, whether it exists or not, so that no answer reveals the id of a private table.
        """
        name, nick = address.local(jid), address.resource(jid)
        if nick:
            return Description("client", "bot" if nick == ARBITER else "pc", nick, ())
        title = self._title_for(name, reader, tag)
        if not name:
            return Description("conference", "text", title, (*_SERVICE, HALL_ROOMS))
        if club_of(name):
            return Description("conference", "text", title, _CLUB)
        features = (
            _LOBBY if name == LOBBY else (*_TABLE, "muc_public" if address.bare(jid) in self._listed else "muc_hidden")
        )
        return Description("conference", "text", title, features)

    def take(self, iq: Stanza) -> Xml | Order | None:
        """Returns the answer to send for an IQ, or an `Order` for the arbiter to run, or None.

        None leaves the IQ to `Component`, which answers pings and plain disco#info.
        """
        name, nick = address.local(iq.to), address.resource(iq.to)
        node = iq.xml[0].get("node", "") if iq.query else ""
        reader, tag = address.bare(iq.sender), iq.language
        language = self._languages.of(reader, tag)
        if name and not nick and (taken := self._menu.take(iq, language)):
            return taken
        if iq.query in _ADMINISTRATION:
            return iq.error(write_error(_NOT_THE_OWNER, language))
        if iq.type == "get" and iq.query == INFO_QUERY and name and not nick and node in _NODES:
            return iq.result(element("query", _NODES[node], xmlns=DISCO_INFO, node=node))
        if iq.type == "get" and iq.query == ITEMS_QUERY:
            names = {} if name else self._names(self._languages.code_of(reader, tag))
            rooms = {room: translate(title, language) for room, title in names.items()}
            return iq.error(NO_SUCH_NODE) if node else iq.result(discovery.items(rooms))
        if nick:
            return avatar.answer(iq, self._settings.hall.title) if nick == ARBITER else None
        return avatar.answer(iq, self._title_for(name, reader, tag))

    def _title_for(self, name: str, reader: str, tag: str) -> str:
        return self._languages.words_for(reader, self._title(name, self._languages.code_of(reader, tag)), tag)

    def _title(self, name: str, code: str) -> str:
        if not name:
            return Text("{hall} rooms", hall=self._settings.hall.title)
        if club := club_of(name):
            return Text("Club {club}", club=club)
        if tournament := tournament_of(name):
            return Text("Tournament {id}", id=tournament)
        return self._names(code).get(f"{name}@{self._service}", Text("Table {id}", id=name))
