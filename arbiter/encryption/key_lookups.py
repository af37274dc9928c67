"""Asks people's servers for their lists of devices and their bundles (XEP-0163), and begins sessions with what comes.

The answers may be refusals, or never come. A device that has written needs none: its first message begins a session.
"""

from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from arbiter.encryption.conversations import Conversation, Conversations, KeyRequest
from arbiter.encryption.hall_keys import HallKeys
from arbiter.encryption.libraries import cipher
from arbiter.encryption.writer import Writer
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import Boilerplate
from arbiter.outbound.outbox import Outbox
from arbiter.store.hall_time import HallTime
from components.runtime.allowances import Allowance, Allowances
from components.runtime.xmpp import omemo_xml
from components.runtime.xmpp.stanza import Stanza, new_id
from tablehall import Text

LOOKUPS = Allowance.of(
    "key-lookups", Text.in_context("too many", "requests for keys"), account=40, domain=6000, seconds=600
)
LIST_SECONDS = 3600
RETRY_SECONDS = 60
PATIENCE_SECONDS = 2
TIMEOUT_SECONDS = 20


@dataclass(eq=False)
class KeyLookups:
    time: HallTime
    limits: Allowances
    addresses: Addresses
    outbox: Outbox
    hall_keys: HallKeys
    conversations: Conversations
    writer: Writer
    unix_time: Callable[[], float]

    def refresh(self, conversation: Conversation, named: Set[int] = frozenset()) -> None:
        """Asks for the list if it is old, or if a message has `named` a device that is not written to."""
        devices, now = conversation.devices, self.unix_time()
        unknown = named - devices.active.keys()
        is_old = now - devices.listed_at >= (LIST_SECONDS if devices.active else RETRY_SECONDS)
        if (is_old or not unknown <= {*devices.sought}) and self._ask(conversation, KeyRequest(None)):
            devices.listed_at, devices.sought = now, sorted(unknown)

    def renew(self, conversation: Conversation, id: int) -> None:
        """Begins a new session with a device, unless that has just been done and its message has crossed ours."""
        device = conversation.devices.by_id.get(id)
        if not (device and device.is_being_renewed(self.unix_time())):
            self._ask(conversation, KeyRequest(id, renews=True))

    def take_answer(self, iq: Stanza) -> None:
        """Takes a result or an error, if it comes from the account that was asked."""
        if (conversation := self.conversations.get(iq.sender)) and iq.id in conversation.requests:
            self.conversations.run(iq.sender, partial(self._hear, answer=iq))

    def follow(self, conversation: Conversation, listing: Stanza) -> None:
        """Applies the list of devices in an answer or an event, if it holds one."""
        with suppress(ValueError):
            for id in conversation.devices.follow(omemo_xml.read_devices(listing), self.unix_time()):
                self._ask(conversation, KeyRequest(id))
        self.conversations.save_with_answer(conversation)

    def _ask(self, conversation: Conversation, request: KeyRequest) -> bool:
        account, requests = conversation.account, conversation.requests
        if request in requests.values() or not self.limits.charge_if_allowed(LOOKUPS, account):
            return False
        if not requests:
            conversation.waits_for_keys = True
            self._after(PATIENCE_SECONDS, "patience", conversation, self._stop_waiting)
        self._after(TIMEOUT_SECONDS, "timeout", conversation, self._give_up)
        requests[id := new_id()] = request
        node = omemo_xml.DEVICE_LIST if request.device is None else omemo_xml.bundle_node(request.device)
        self.outbox.send(Boilerplate(account, omemo_xml.write_request(node, self.addresses.play, account, id)))
        return True

    def _hear(self, conversation: Conversation, answer: Stanza) -> None:
        if (request := conversation.requests.get(answer.id)) is None:
            return
        if request.device is None:
            self.follow(conversation, answer)
        elif request.renews or request.device not in conversation.devices.by_id:
            self._begin(conversation, request.device, answer)
        del conversation.requests[answer.id]
        self.writer.release(conversation)

    def _begin(self, conversation: Conversation, id: int, answer: Stanza) -> None:
        try:
            session = self.hall_keys.begin(omemo_xml.read_bundle(answer))
        except (ValueError, cipher.UnreadableError):
            return
        conversation.devices.add(id).renew(session, self.unix_time())
        self.writer.send_keys(conversation, id)

    def _after(
        self, seconds: float, name: str, conversation: Conversation, then: Callable[[Conversation], None]
    ) -> None:
        def ring() -> None:
            if conversation.requests and self.conversations.get(account) is conversation:
                self.conversations.run(account, then)

        self.time.set_alarm((f"keys-{name}", account := conversation.account), self.time.now() + seconds, ring)

    def _stop_waiting(self, conversation: Conversation) -> None:
        conversation.waits_for_keys = False
        self.writer.release(conversation)

    def _give_up(self, conversation: Conversation) -> None:
        conversation.requests.clear()
        self.writer.release(conversation)
