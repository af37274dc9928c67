"""Letters: correspondence games told in words to a player's account, when no device of theirs is known to read them.

A page that was left open gets only states, and a room keeps nothing for those who are away. So the words go to the bare
JID, for which the player's server picks a chat client, or keeps them. They hold no state, lest a program act twice.
"""

from collections.abc import Callable
from dataclasses import dataclass

from arbiter.live.secrecy import Secrecy
from arbiter.outbound.message_types import Message, RoomUpdate
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences, is_among
from arbiter.players.profiles import Profiles
from arbiter.table import Table
from arbiter.table.player_contact import Contact
from arbiter.table.state import Player
from components.runtime.xmpp.stanza import update_id
from tablehall import Notice


@dataclass(eq=False)
class Letters:
    audiences: Audiences
    router: Router
    profiles: Profiles
    secrecy: Secrecy

    def is_for(self, table: Table, player: Player) -> bool:
        """Whether a player is to be told of a table's changes in words, however they last acted."""
        return table.terms.correspondence and not (player.house or player.bot or self.profiles[player.jid].bot)

    def add(self, table: Table, messages: list[Message], words: Callable[[int], str | None]) -> None:
        """Adds letters to the messages that tell of a change. `words` gives the body for a seat."""
        for seat, player in enumerate(table.seats):
            is_own_doing = seat == table.unsaved.by and table.status != "finished"
            if player and not is_own_doing and self.is_for(table, player) and not self._is_reached(table, player):
                _leave_out_words(messages, seat)
                if body := words(seat):
                    messages.append(self.write(table, player, body))

    def write(self, table: Table, player: Player, body: str) -> Message:
        notice = Notice.of("update", body, table=table.id)
        return self.router.notice(inbox_of(player), notice, table.id, update_id(table.id))

    def _is_reached(self, table: Table, player: Player) -> bool:
        """Whether a player's own update takes the words to a device that they have typed on, or to their inbox."""
        if self.secrecy.guards(table.game, player.jid):
            return True
        contact = player.contact
        return contact.chat and (contact.jid != player.jid or not is_among(contact, self.audiences.of(table.id)))


def inbox_of(player: Player) -> Contact:
    return Contact(player.jid, player.contact.via)


def _leave_out_words(messages: list[Message], seat: int) -> None:
    """Takes the words out of what a seat's devices get in the table's room, so that they are not told twice."""
    for message in messages:
        for showing in message.showings if isinstance(message, RoomUpdate) else ():
            if showing.state and showing.state.seat == seat:
                showing.body = showing.picture = None
