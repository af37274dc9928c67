"""Terms as JSON, in a table's row and in a challenge's."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import (
    SerializerFunctionWrapHandler,
    TypeAdapter,
    ValidatorFunctionWrapHandler,
    WrapSerializer,
    WrapValidator,
)

from arbiter.table.terms import Terms, kind_for
from tablehall import Format, Text
from tablehall.wire.text import read_text, write_text

_format = TypeAdapter(Format)


def _write(terms: Terms, write: SerializerFunctionWrapHandler) -> Any:
    """The format's title is stored in English. Its message and parameters go beside it, for translation."""
    title, stored = terms.format.title, write(terms)
    if (clock := terms.format.clock) and clock.second is None:  # Few clocks have one, and every table's row would pay.
        del stored["format"]["clock"]["second"]
    return stored | ({"title_text": write_text(title)} if isinstance(title, Text) else {})


def _read(stored: Any, read: ValidatorFunctionWrapHandler) -> Terms:
    if "kind" not in stored:  # Schema 0001 did not state it.
        stored = stored | {"kind": kind_for(_format.validate_python(stored["format"]))}
    terms: Terms = read(stored)
    if title := stored.get("title_text"):
        return replace(terms, format=replace(terms.format, title=read_text(title)))
    return terms


StoredTerms = Annotated[Terms, WrapValidator(_read), WrapSerializer(_write)]
"""The type under which pydantic reads and writes them."""
