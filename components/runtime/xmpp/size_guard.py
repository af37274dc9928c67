"""Holds every component to the limits on size: it writes no stanza that is too large, and serves no long address."""

import logging
from gettext import NullTranslations
from xml.etree.ElementTree import fromstring

from components.runtime import metrics
from components.runtime.xmpp.connection import Send
from components.runtime.xmpp.errors import write_error
from components.runtime.xmpp.sizes import MOST_ADDRESS_BYTES, MOST_STANZA_BYTES, fits, stanza_size
from components.runtime.xmpp.stanza import Stanza
from tablehall import Refusal, Text
from tablehall.wire.protocol import write_refusal
from tablehall.wire.xml import Encoded, Xml, element, first_copy

log = logging.getLogger(__name__)

_TOO_LARGE = write_refusal(
    Refusal("unavailable", Text("The answer to that is too large to send. Please tell the hall's operator."))
)
_LONG_ADDRESS = Text(
    "Your address is too long for this hall. An account and a device's name may each have {most} bytes.",
    most=MOST_ADDRESS_BYTES,
)


def long_address_error(stanza: Stanza, language: NullTranslations | None) -> Xml | None:
    """The answer to a stanza from an address that is too long. None if its sender expects no answer."""
    if stanza.type in ("result", "error", "unavailable", "headline") or (stanza.kind == "message" and not stanza.body):
        return None
    return stanza.error(write_error(Refusal("forbidden", _LONG_ADDRESS), language))


def guarded(write: Send) -> Send:
    """Returns a `send` that passes on only stanzas of at most `MOST_STANZA_BYTES`.

    Whatever makes a stanza must keep it within that, so a larger one is a fault: it is logged and counted. If it
    answers an IQ, a refusal is sent in its place.
    """

    def send(stanzas: Xml | Encoded) -> None:
        stanza = stanzas if isinstance(stanzas, str) else first_copy(stanzas)
        if fits(stanza):
            write(stanzas)
        elif refusal := _drop(stanza):
            write(refusal)

    return send


def _drop(stanza: Xml) -> Xml | None:
    """Logs and counts a stanza that is too large. Returns the refusal to send instead, if someone waits for it."""
    head = fromstring(f"{stanza.partition('>')[0].removesuffix('/')}/>")
    sender, to = head.get("from"), head.get("to")
    metrics.OVERSIZED.inc()
    log.error("Dropped a %s of %d bytes to %r. The most is %d.", head.tag, stanza_size(stanza), to, MOST_STANZA_BYTES)
    if head.tag == "iq" and head.get("type") in ("result", "error"):
        return element("iq", _TOO_LARGE, type="error", id=head.get("id"), from_=sender, to=to)
    return None
