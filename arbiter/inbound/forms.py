"""A command from a client's menu, as a call like any other. Only the way to answer it differs."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from arbiter.hall.call import Call
from arbiter.hall.lifecycle import Hall
from arbiter.store.journal import away
from arbiter.table.contact import Contact
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.forms import Order
from components.runtime.xmpp.stanza import Stanza
from tablehall import Notice, Refusal
from tablehall.wire import address

DONE = "Done."


@dataclass(slots=True, kw_only=True)
class OrderCall(Call):
    order: Order

    def answer(self, notice: Notice | None) -> None:
        self._complete(notice.text if notice else DONE, failed=False)

    def refuse(self, refusal: Refusal) -> None:
        self._complete(refusal.text, failed=True)

    def _complete(self, text: str, failed: bool) -> None:
        if address.domain(self.order.to) == self.hall.settings.rooms_jid:
            self.hall.post.to_rooms(room_notes.Completed(order=self.order, text=text, failed=failed))
        else:
            self.hall.post.speak(self.order.completion(text, failed))
        self.hall.journal.if_lost(lambda: self.refuse(away()))


def call_for(hall: Hall, order: Order, contact: Contact, table: str | None) -> Call:
    """It has an IQ and no room, so the desk always answers it, and never takes it for talk."""
    iq = Stanza("iq", "set", order.id, order.sender, order.to, Element("iq"))
    return OrderCall(hall, contact, order.words, order.id, table, iq=iq, order=order)
