"""A `Text` on its way between the hall's processes or into its database, where it must stay translatable."""

from gettext import NullTranslations
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from tablehall._text import Text, read_text, translate, without_advice, write_text
from tablehall.wire.protocol import Notice

__all__ = ["Translatable", "TranslatableNotice", "read_text", "translate", "with_twins", "without_advice", "write_text"]

Translatable = Annotated[str, PlainValidator(read_text), PlainSerializer(write_text)]
"""The type of a model's field that keeps a `Text` whole. A field of type `str` keeps only its English."""


def _read_notice(written: Notice | list[Any]) -> Notice:
    return written if isinstance(written, Notice) else Notice(written[0], read_text(written[1]), written[2])


def _write_notice(notice: Notice) -> list[Any]:
    return [notice.kind, write_text(notice.text), notice.data]


TranslatableNotice = Annotated[Notice, PlainValidator(_read_notice), PlainSerializer(_write_notice)]
"""The same for a `Notice`."""


def with_twins(value: Any, language: NullTranslations | None) -> Any:
    """A copy of JSON in which each `Text` under a key has its translation beside it, under that key and `_local`.

    The key `text` is only for people, so its own value is translated.
    """
    if language is None or not isinstance(value, dict | list | tuple):
        return value
    if not isinstance(value, dict):
        return [with_twins(one, language) for one in value]
    copy = {}
    for key, one in value.items():
        copy[key] = with_twins(one, language)
        if isinstance(one, Text):
            copy[key if key == "text" else f"{key}_local"] = one.in_language(language)
    return copy
