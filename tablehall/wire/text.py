"""A `Text` on its way between the hall's processes or into its database, where it must stay translatable."""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from tablehall._text import read_text, translate, without_advice, write_text
from tablehall.wire.protocol import Notice

__all__ = ["Translatable", "TranslatableNotice", "read_text", "translate", "without_advice", "write_text"]

Translatable = Annotated[str, PlainValidator(read_text), PlainSerializer(write_text)]
"""The type of a model's field that keeps a `Text` whole. A field of type `str` keeps only its English."""


def _read_notice(written: Notice | list[Any]) -> Notice:
    return written if isinstance(written, Notice) else Notice(written[0], read_text(written[1]), written[2])


def _write_notice(notice: Notice) -> list[Any]:
    return [notice.kind, write_text(notice.text), notice.data]


TranslatableNotice = Annotated[Notice, PlainValidator(_read_notice), PlainSerializer(_write_notice)]
"""The same for a `Notice`."""
