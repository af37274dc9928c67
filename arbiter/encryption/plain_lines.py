"""What the hall says in the clear to someone who plays encrypted, when encryption fails. No line holds a secret."""

from dataclasses import dataclass

from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import ChatNotice
from arbiter.outbound.outbox import Outbox
from arbiter.store.journal import away
from components.runtime.allowances import Allowances
from components.runtime.rate_limits import Rate
from components.runtime.refusals import notice_of
from tablehall import Refusal, Text
from tablehall.wire import address

ANSWERS = Rate("plain-answers", 5, 60)


@dataclass(eq=False)
class PlainLines:
    limits: Allowances
    addresses: Addresses
    outbox: Outbox

    def unreadable(self, jid: str) -> None:
        text = Text(
            "The hall could not decrypt that message, so nothing was done. Send it again. "
            "If this goes on, add {address} to your contacts, or turn encryption off for this chat.",
            address=self.addresses.play,
        )
        self._answer(jid, Refusal("unknown", text))

    def away(self, jid: str) -> None:
        self._answer(jid, away())

    def limited(self, jid: str, refusal: Refusal) -> None:
        if self.limits.may_warn(jid, "encrypted messages"):
            self._say(jid, refusal)

    def undeliverable(self, jid: str) -> None:
        advice = Text('Type "board" or "my status" in your chat with {address}.', address=self.addresses.play)
        text = Text("The hall has a message for you, and cannot encrypt it just now.").with_advice(advice)
        if self.limits.may_warn(jid, "undeliverable"):
            self._say(jid, Refusal("unavailable", text))

    def lobby_away(self, jid: str) -> None:
        """Is said by a shard, which has no keys, in a chat of its own."""
        advice = Text('To play here, where servers can read your cards, turn encryption off and type "board".')
        text = Text("The lobby is away just now, and only it can encrypt. Your clock waits.").with_advice(advice)
        if self.limits.may_warn(jid, "undeliverable"):
            self._say(jid, Refusal("unavailable", text))

    def _answer(self, jid: str, refusal: Refusal) -> None:
        if not self.limits.wait(ANSWERS, address.bare(jid)):
            self._say(jid, refusal)

    def _say(self, jid: str, refusal: Refusal) -> None:
        notice = notice_of(refusal)
        self.outbox.send(ChatNotice(jid, f"play@{self.addresses.arbiter}", notice, in_clear=True))
