"""A call: someone's words, whether they came by chat, in a room or as an IQ, and the way to answer them."""

from dataclasses import dataclass, field

from arbiter.hall.lifecycle import Hall
from arbiter.store.journal import away
from arbiter.table.contact import Contact
from components.runtime.xmpp.stanza import Stanza
from tablehall import Notice, Refusal
from tablehall.wire.protocol import write_notice, write_refusal


@dataclass(slots=True)
class Call:
    hall: Hall
    contact: Contact
    words: str
    id: str
    """The stanza's, by which a repeat is known."""
    table: str | None = None
    """The table whose address or room the words were sent to."""
    room: str | None = None
    iq: Stanza | None = None
    seq: int | None = None
    replaces: str | None = None
    """The id of the message that these words correct."""
    age: float = 0
    """Seconds since they were written, if they were held up on the way."""
    encrypted: bool = False
    """The message could not be read, so there are no words."""
    quote: str | None = None
    """A message in a room that can only be talk, such as one that holds a quote. There are then no words."""
    hops: int = 0
    """How often it has been forwarded from one arbiter to another."""
    player: str = field(init=False)

    def __post_init__(self) -> None:
        self.player = self.contact.player

    @property
    def line(self) -> str:
        """The calls in one line are answered in order."""
        return self.contact.player

    @property
    def now(self) -> float:
        return self.hall.time.now()

    def answer(self, notice: Notice | None) -> None:
        """Answers once all that the call did is stored."""
        if self.iq:
            self.hall.post.speak(self.iq.result(write_notice(notice) if notice else None))
        elif notice:
            self.hall.post.tell(self.contact, notice, self.room)
        self.hall.journal.if_lost(self._apologise)

    def refuse(self, refusal: Refusal) -> None:
        if self.iq:
            self.hall.post.speak(self.iq.error(write_refusal(refusal)))
        else:  # Clients show a message of type `error` as a failed delivery, or not at all.
            self.hall.post.tell(
                self.contact, Notice.of("refused", refusal.text, condition=refusal.condition), self.room
            )
        self.hall.journal.if_lost(self._apologise)

    def _apologise(self) -> None:
        self.refuse(away())
