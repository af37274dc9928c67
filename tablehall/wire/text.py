"""A `Text` on its way between the hall's processes or into its database, where it must stay translatable."""

from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from tablehall._text import read_text, translate, write_text

__all__ = ["Translatable", "read_text", "translate", "write_text"]

Translatable = Annotated[str, PlainValidator(read_text), PlainSerializer(write_text)]
"""The type of a model's field that keeps a `Text` whole. A field of type `str` keeps only its English."""
