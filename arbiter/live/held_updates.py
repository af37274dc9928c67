"""Holds a device's own update back, so that it can go in the result of its `act` with `reply='state'`.

The state is taken out of the message that the device would have been sent in the clear, so it can show nothing more.
"""

from dataclasses import dataclass, field

from arbiter.outbound.message_types import BareUpdate, Message, RoomUpdate, Showing
from arbiter.outbound.outbox import Outbox
from arbiter.store.journal import Journal
from arbiter.table import Table
from components.runtime.xmpp.stanza import Stanza
from tablehall import State
from tablehall.wire import address


@dataclass(eq=False, slots=True)
class Asker:
    """A device that has asked for the state in the result of its `act`."""

    device: str
    table: str | None
    """The table at which it acts, once that is known."""
    iq: Stanza | None = None
    """Its request, if that can have no other answer. `PlainMoves` may then render the result."""
    is_answered: bool = False
    """Whether it has."""
    held: State | None = None
    """The update of its own making that this arbiter has not sent it."""
    state: State | None = None
    """What the result is to hold."""


@dataclass(eq=False)
class HeldUpdates:
    journal: Journal
    outbox: Outbox
    askers: set[Asker] = field(default_factory=set)
    """Those whose requests are being done. Most are here for less than a turn of the event loop."""

    def hold(self, table: Table, messages: list[Message]) -> None:
        """Takes out of a change's messages the state for each asker who has made that change."""
        for asker in self.askers:
            if asker.table in (table.id, None):
                earlier, asker.held = asker.held, None
                if _is_made_by(table, address.bare(asker.device)):
                    asker.table, asker.held = table.id, _take_state(messages, asker.device)
                if earlier:  # It goes as a message after all, or this update would overtake it.
                    messages.insert(0, BareUpdate(asker.device, earlier))

    def close(self, asker: Asker, *, has_other_answer: bool) -> None:
        """Holds no more for an asker. An IQ's answer has one payload, so beside another the state goes as a message."""
        self.askers.discard(asker)
        if asker.held and not has_other_answer:
            asker.state = asker.held
        elif asker.held and self.journal.is_loaded:
            self.outbox.send(BareUpdate(asker.device, asker.held))

    def forget(self, table: str) -> None:
        """Drops what is held of a table that leaves memory, since it may never be stored."""
        for asker in self.askers:
            if asker.table == table:
                asker.held = None


def _is_made_by(table: Table, account: str) -> bool:
    unsaved = table.unsaved
    if unsaved.by is None:
        return account in unsaved.arrived
    if player := table.state.seats[unsaved.by]:
        return player.jid == account
    return any(player.jid == account for player in unsaved.departed)


def _take_state(messages: list[Message], device: str) -> State | None:
    """Removes a device's update from the messages, and returns its state."""
    for index, message in enumerate(messages):
        if isinstance(message, BareUpdate) and message.to == device:
            del messages[index]
            return message.state
        if isinstance(message, RoomUpdate):
            for showing in message.showings:
                if device in showing.devices:
                    showing.devices.remove(device)
                    message.showings.append(Showing([device], None))  # Unnamed, it would get the spectators' showing.
                    return showing.state
    return None
