"""What a person typed, read out of a message that may also hold quotes, fallbacks and their client's own remarks."""

from contextlib import suppress
from datetime import UTC, datetime
from operator import attrgetter
from typing import NamedTuple, Self
from xml.etree.ElementTree import Element

from components.runtime.xmpp.stanza import Stanza
from tablehall.wire import address
from tablehall.wire.protocol import NS

CORRECTION = "urn:xmpp:message-correct:0"
DELAY = "urn:xmpp:delay"
LONGEST_ID = 200
LONGEST_QUOTE = 2000

_TALK = f"{{{NS}}}talk"
_DELAY, _REPLACE = f"{{{DELAY}}}delay", f"{{{CORRECTION}}}replace"
_REPLY = "{urn:xmpp:reply:0}reply"
_FALLBACKS = ("{urn:xmpp:fallback:0}fallback", "{urn:xmpp:feature-fallback:0}fallback")
_ENCRYPTED = {
    "{eu.siacs.conversations.axolotl}encrypted",
    "{urn:xmpp:omemo:1}encrypted",
    "{urn:xmpp:omemo:2}encrypted",
    "{urn:xmpp:openpgp:0}openpgp",
    "{jabber:x:encrypted}x",
    "{urn:xmpp:eme:0}encryption",
}
# Not `active`, `request` or `markable`, which come with ordinary messages.
_SIGNALS = {
    "{urn:xmpp:reactions:0}reactions",
    "{urn:xmpp:message-retract:1}retract",
    "{urn:xmpp:fasten:0}apply-to",
    "{urn:xmpp:receipts}received",
    *(f"{{urn:xmpp:chat-markers:0}}{name}" for name in ("received", "displayed", "acknowledged")),
    *(f"{{http://jabber.org/protocol/chatstates}}{name}" for name in ("composing", "paused", "inactive", "gone")),
}
_TELLING = {*_SIGNALS, *_ENCRYPTED, *_FALLBACKS, _TALK, _REPLY, _DELAY, _REPLACE}
"""The elements that make a message more than its body."""
_ARMOUR = ("?OTR", "-----BEGIN PGP MESSAGE")
_tag = attrgetter("tag")


class MessageText(NamedTuple):
    """The sender's own words in a message, and the facts about it that decide whether they may be acted on."""

    text: str
    """The only words that may be taken as a command. Empty if there are none, or if they cannot be read."""
    replaces: str | None = None
    """The id of the message that this one corrects (XEP-0308)."""
    age: float = 0
    """The seconds since the message was written, by its oldest delay stamp (XEP-0203)."""
    encrypted: bool = False
    replies_to: str = ""
    """The id of the message that this one answers (XEP-0461)."""
    quoted: str = ""
    """The lines that it quotes."""
    confidential_only: bool = False
    """Whether the text is talk unless it is meant as a confidential command, such as `report`."""

    @property
    def is_plain(self) -> bool:
        """Whether there is nothing to know of the message but its text."""
        return not any(self[1:])

    @classmethod
    def read(cls, message: Stanza, now: float) -> Self:
        """Reads a message that arrives at the Unix time `now`.

        The text is empty for a signal (see `is_signal`), for a message that is encrypted or marked as talk, and for
        replayed history.
        """
        body = message.body.strip()
        if _TELLING.isdisjoint(map(_tag, message.xml)) and ">" not in body and not body.startswith(_ARMOUR):
            return cls(body)
        if is_signal(message):
            return cls("")
        xml, delays = message.xml, message.xml.findall(_DELAY)
        encrypted = _is_encrypted(message)
        talk = xml.find(_TALK)
        confidential_only = talk is not None and talk.get("unless") == "confidential" and message.type == "groupchat"
        is_talk = talk is not None and not confidential_only
        unusable = encrypted or is_talk or any(_marks_history(delay, message.sender) for delay in delays)
        replace = xml.find(_REPLACE)
        reply = xml.find(_REPLY)
        stamps = (read_stamp(delay.get("stamp", "")) for delay in delays)
        return cls(
            "" if unusable else _own_words(message),
            None if replace is None else replace.get("id", "")[:LONGEST_ID] or None,
            max([0, *(now - stamp for stamp in stamps if stamp is not None)]),
            encrypted,
            "" if reply is None else reply.get("id", "")[:LONGEST_ID],
            "\n".join(filter(_is_quoted, message.body.split("\n")))[:LONGEST_QUOTE],
            confidential_only,
        )


def is_signal(message: Stanza) -> bool:
    """Whether the message is a receipt, reaction, retraction or the like, whose body can only be a fallback."""
    return any(child.tag in _SIGNALS for child in message.xml)


def read_stamp(text: str) -> float | None:
    """The Unix time of an XEP-0082 timestamp, or None if it is malformed."""
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None


def _is_encrypted(message: Stanza) -> bool:
    """Whether the message has encrypted content. An OMEMO element with no payload only passes keys, so it has none."""
    if body := message.body.lstrip():
        marked = any(child.tag in _ENCRYPTED for child in message.xml)
        return marked or body.startswith(_ARMOUR)
    omemo = (child for child in message.xml if child.tag in _ENCRYPTED)
    return any(child.find("{*}payload") is not None or (child.text or "").strip() for child in omemo)


def _marks_history(delay: Element, sender: str) -> bool:
    """Whether a delay stamp marks replayed history: it is by a room or another person (XEP-0045 §7.2.13, §7.9)."""
    by = address.normalise(delay.get("from", "")) or ""
    return bool(address.local(by)) and by != address.bare(sender)


def _own_words(message: Stanza) -> str:
    """The body without fallbacks, whose ranges count code points (XEP-0428, XEP-0426), and without quoted lines."""
    body, kept, position = message.body, "", 0
    fallbacks = (child for child in message.xml if child.tag in _FALLBACKS)
    for start, end in sorted(span for fallback in fallbacks for span in _spans(fallback, len(body))):
        kept += body[position:start]
        position = max(position, end)
    lines = (kept + body[position:]).split("\n")
    return "\n".join(line for line in lines if not _is_quoted(line)).strip()


def _is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


def _spans(fallback: Element, length: int) -> list[tuple[int, int]]:
    """The ranges of the body that a fallback element covers. A missing or invalid range covers the whole body."""
    if not len(fallback):
        return [(0, length)]
    spans = []
    for part in fallback.iterfind("{*}body"):
        try:
            start, end = int(part.get("start", 0)), int(part.get("end", length))
        except ValueError:
            start, end = 0, length
        spans.append((start, end) if 0 <= start <= end else (0, length))
    return spans
