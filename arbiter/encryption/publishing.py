"""Gives out the hall's list of devices and its bundle at `play@`, as an account's server would (XEP-0163)."""

from dataclasses import dataclass

from arbiter.encryption.hall_keys import HallKeys
from arbiter.encryption.libraries import import_libraries
from arbiter.feature import Spawn
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import Boilerplate, IqAnswer
from arbiter.outbound.outbox import Outbox
from arbiter.store.journal import Journal, away
from components.runtime.allowances import Allowance, Allowances
from components.runtime.xmpp import omemo_xml
from components.runtime.xmpp.omemo_xml import DEVICE_LIST
from components.runtime.xmpp.stanza import Stanza
from tablehall import Text
from tablehall.wire.xml import Xml

BUNDLES = Allowance.of("bundles", Text.in_context("too many", "requests for keys"), account=20, domain=1200, seconds=60)


@dataclass(eq=False)
class Publishing:
    limits: Allowances
    journal: Journal
    addresses: Addresses
    outbox: Outbox
    hall_keys: HallKeys
    spawn: Spawn

    def take(self, iq: Stanza) -> bool:
        """Returns whether this is a request for the list or the bundle, which is then answered or refused."""
        if not (node := omemo_xml.requested_node(iq) or "").startswith(omemo_xml.OMEMO):
            return False
        if not self.journal.is_loaded:
            raise away()
        if node == DEVICE_LIST:
            self._answer(iq, node, self._devices())
        elif node == omemo_xml.bundle_node(self.hall_keys.identity().device):
            self.limits.charge(BUNDLES, iq.sender)
            self.spawn(self._answer_with_bundle(iq, node))
        else:
            return False
        return True

    def push(self, account: str) -> None:
        """Sends the list unasked. A client that once found none, or found another, may not ask again."""
        if self.journal.is_loaded:
            event = omemo_xml.write_event(DEVICE_LIST, self._devices(), self.addresses.play, account)
            self.outbox.send(Boilerplate(account, event))

    def _devices(self) -> Xml:
        return omemo_xml.write_devices([self.hall_keys.identity().device])

    async def _answer_with_bundle(self, iq: Stanza, node: str) -> None:
        await import_libraries()
        if self.journal.is_loaded:
            self._answer(iq, node, self.hall_keys.bundle())
        else:
            self._refuse(iq)

    def _answer(self, iq: Stanza, node: str, content: Xml) -> None:
        self.outbox.send(Boilerplate(iq.sender, omemo_xml.write_answer(iq, node, content)))
        self.journal.if_lost(lambda: self._refuse(iq))

    def _refuse(self, iq: Stanza) -> None:
        self.outbox.send_now(IqAnswer(iq.sender, iq, away()))
