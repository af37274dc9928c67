"""A stanza that has arrived, and the answers that can be made to it."""

import itertools
import secrets
from dataclasses import dataclass
from functools import lru_cache
from typing import Self
from xml.etree.ElementTree import Element

from tablehall.wire import address
from tablehall.wire.protocol import MUC
from tablehall.wire.xml import BLANK, Child, Stencil, Xml, element, escape

LONGEST_ECHOED_ID = 1_000

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_RUN = secrets.token_urlsafe(5)
_count = itertools.count()
_normalise = lru_cache(8192)(address.normalise)  # The same players and tables write move after move.
_ACKNOWLEDGEMENT = Stencil(element("iq", type="result", id=BLANK, from_=BLANK, to=BLANK))


def forget_addresses() -> None:
    """Empties the cache of normalised addresses. Otherwise people who have left would fill its 2.5 MB over hours."""
    _normalise.cache_clear()


def new_id() -> str:
    """A stanza id that is unique, even across restarts. Some clients drop a repeated message that has no id.

    The hyphen keeps it from looking like a table's id, which a reply to the message would then seem to name.
    """
    return f"{_RUN}-{next(_count):x}"


def update_id(table: str) -> str:
    """A new id for a message that shows a table. It names the table, and so does a reply to it or its bounce."""
    return f"{table}:{new_id()}"


def table_of_update(message_id: str) -> str | None:
    """The table that an `update_id` names. None for the id of any other message."""
    table, is_named, _ = message_id.partition(":")
    return table if is_named else None


def talk_id(table: str) -> str:
    """A new id for a message that passes on what someone has said at a table."""
    return f"{table}~{new_id()}"


def table_of_talk(message_id: str) -> str | None:
    """The table that a `talk_id` names. None for the id of any other message."""
    table, is_named, _ = message_id.partition("~")
    return table if is_named else None


@dataclass(slots=True)
class Stanza:
    """An incoming stanza, with its addresses normalised. An attribute that it lacks is an empty string."""

    kind: str
    """`message`, `presence` or `iq`."""
    type: str
    id: str
    sender: str
    to: str
    xml: Element

    @classmethod
    def read(cls, xml: Element) -> Self | None:
        """Wraps a parsed stanza. Returns None if it could not be answered.

        That is so if it lacks two valid addresses, or is an IQ request with an id longer than `LONGEST_ECHOED_ID`,
        which the answer would have to repeat whole. Such an id of a message or a presence is cut. A presence to a
        resource that is not valid counts as sent to the bare address, so that a join with such a nick can be refused.
        """
        sender, to = _normalise(xml.get("from", "")), _normalise(xml.get("to", ""))
        kind, type, id = xml.tag.rpartition("}")[2], xml.get("type", ""), xml.get("id", "")
        if not to and kind == "presence":
            to = _normalise(address.bare(xml.get("to", "")))
        if not (sender and to):
            return None
        if len(id) > LONGEST_ECHOED_ID and type != "error":  # A bounce is never answered, and its id is one of ours.
            if kind == "iq":
                return None
            id = id[:LONGEST_ECHOED_ID]
        return cls(kind, type, id, sender, to, xml)

    @property
    def body(self) -> str:
        namespace = self.xml.tag.removesuffix(self.kind)
        return self.xml.findtext(f"{namespace}body") or ""

    @property
    def language(self) -> str:
        """The `xml:lang` of its body, or else its own."""
        body = self.xml.find(f"{self.xml.tag.removesuffix(self.kind)}body")
        return (body is not None and body.get(_LANG)) or self.xml.get(_LANG, "")

    @property
    def query(self) -> str:
        """The qualified name of an IQ's payload, as `{namespace}name`."""
        return self.xml[0].tag if len(self.xml) else ""

    @property
    def is_join(self) -> bool:
        """Whether it is the presence that asks to join a room (XEP-0045 §7.2.1)."""
        return self.kind == "presence" and self.xml.find(f"{{{MUC}}}x") is not None

    def result(self, payload: Child = None) -> Xml:
        """The result that answers this IQ."""
        if payload is None:
            return _ACKNOWLEDGEMENT.fill((escape(self.id), escape(self.to), escape(self.sender)))
        return element("iq", payload, type="result", id=self.id, from_=self.to, to=self.sender)

    def error(self, error: Xml) -> Xml:
        """The error stanza that answers this stanza, around the given `<error/>` element."""
        join = element("x", xmlns=MUC) if self.is_join else None  # Clients know a refused join by it.
        return element(self.kind, join, error, type="error", id=self.id or None, from_=self.to, to=self.sender)
