"""Terms as JSON, in a table's row and in a challenge's."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import PlainSerializer, TypeAdapter, ValidatorFunctionWrapHandler, WrapValidator

from arbiter.table.terms import Terms, kind_for
from tablehall import Format
from tablehall.wire.text import read_text

_format = TypeAdapter(Format)


def _read(stored: Any, read: ValidatorFunctionWrapHandler) -> Terms:
    if "kind" not in stored:  # Schema 0001 did not state it.
        stored = stored | {"kind": kind_for(_format.validate_python(stored["format"]))}
    terms: Terms = read(stored)
    if title := stored.get("title_text"):
        return replace(terms, format=replace(terms.format, title=read_text(title)))
    return terms


StoredTerms = Annotated[Terms, WrapValidator(_read), PlainSerializer(lambda terms: terms.stored)]
"""The type under which pydantic reads and writes them."""
