"""Stanza errors whose words are put into their reader's language as they are written."""

from gettext import NullTranslations
from typing import NamedTuple

from tablehall import Refusal
from tablehall.wire.protocol import stanza_error, write_refusal
from tablehall.wire.text import translate
from tablehall.wire.xml import Xml


class StanzaError(NamedTuple):
    """An error whose type and condition a standard prescribes (RFC 6120 §8.3). A `Refusal` has the hall's own."""

    type: str
    condition: str
    text: str


AnyError = StanzaError | Refusal


def write_error(error: AnyError, language: NullTranslations | None) -> Xml:
    """The `error` element."""
    text = translate(error.text, language)
    if isinstance(error, Refusal):
        return write_refusal(Refusal(error.condition, text))
    return stanza_error(error.type, error.condition, text)
