"""Keeps the secrets of someone who plays encrypted, such as their cards, in their chat with `play@`.

Nothing else is encrypted: no room, browser, IQ or form. There they are shown what a spectator is, and are told why.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from arbiter.outbound.addresses import Addresses
from arbiter.outbound.encrypted_players import EncryptedPlayers
from arbiter.outbound.message_types import Message
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import is_among
from arbiter.table import OwnTable, Table
from arbiter.table.player_contact import Contact
from arbiter.table.state import Player
from components.runtime.refusals import notice_of
from tablehall import Game, Notice, Refusal, Text
from tablehall.wire import address


@dataclass(eq=False)
class Secrecy:
    addresses: Addresses
    encrypted: EncryptedPlayers
    router: Router
    _warned: WeakKeyDictionary[Table, set[tuple[str, str]]] = field(default_factory=WeakKeyDictionary)
    """Each account that has been warned of a table's secrets, with the address of the room in which it was."""

    def guards(self, game: Game, person: str) -> bool:
        """Whether what this game shows only to this person must not go in the clear."""
        return not game.open_information and person in self.encrypted

    def chat_of(self, contact: Contact) -> Contact:
        """A person's encrypted chat: on the device on which they have typed, or else wherever their server chooses."""
        return Contact(contact.jid if contact.chat else contact.player, self.addresses.play)

    def is_encrypted(self, contact: Contact) -> bool:
        """Whether an update to someone in chat, outside its table's room, will be encrypted."""
        return contact.jid in self.encrypted and not self.router.is_in_lobby(contact)

    def needs_lobby(self, table: OwnTable, player: Player) -> bool:
        """Whether a player depends on their encrypted chat at this table, and so on the lobby, which has the keys.

        A game with no secrets can be played in its room or by IQ. Only a first move shows that they play by IQ.
        """
        if player.jid not in self.encrypted:
            return False
        if self.guards(table.game, player.jid):
            return True
        play = table.live if isinstance(table, Table) else None
        may_type = player.contact.chat or (play is not None and table.seat_of(player.jid) in play.awaited)
        return may_type and not is_among(player.contact, self.router.audiences.of(table.id))

    def warning(self) -> Text:
        text = Text(
            "You play encrypted, and nothing here is. So your cards go only to your chat with {address}.",
            address=self.addresses.play,
        )
        return text.with_advice(Text('To see them here, where servers can read them, type "encryption off".'))

    def warn_in_room(self, table: Table, devices: Iterable[str], *, again: bool = False) -> list[Message]:
        """The warnings that are due to players among these devices in a table's room."""
        guarded = [one for one in devices if self.guards(table.game, one) and address.bare(one) in table.seated]
        contacts = [Contact(device, self.addresses.play) for device in guarded]
        return self._warn(table, contacts, self.addresses.room(table.id), again)

    def warn_in_lobby(self, table: Table, contact: Contact) -> list[Message]:
        """The warning, if one is due, to a guarded player who has last written in the lobby's room."""
        is_there = contact.via == self.addresses.lobby_room
        return self._warn(table, [contact] if is_there else [], self.addresses.lobby_room, again=False)

    def screened(self, table: Table, contact: Contact, refusal: Refusal) -> Refusal:
        """The refusal of an action, for where nothing is encrypted. A game's own words may name a player's secrets."""
        if not self.guards(table.game, contact.jid):
            return refusal
        self.router.tell(self.chat_of(contact), notice_of(refusal))
        return Refusal(refusal.condition, Text("That was not played. Your encrypted chat says why."))

    def _warn(self, table: Table, contacts: list[Contact], room: str, again: bool) -> list[Message]:
        if not contacts:
            return []
        warned = self._warned.setdefault(table, set())
        due = [contact for contact in contacts if again or (contact.player, room) not in warned]
        warned |= {(contact.player, room) for contact in due}
        notice = Notice.of("unencrypted", self.warning(), table=table.id)
        return [self.router.notice(contact, notice, table.id) for contact in due]
