"""Reads people's files in whatever encoding their editor chose, and makes their text safe to print."""

import codecs
import io
from typing import TextIO


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error("tablehall.latin-1", _as_latin_1)


def decoded(file: io.BufferedReader) -> TextIO:
    """A binary file as text: UTF-16 if it has that byte order mark, else UTF-8 with any stray byte read as Latin-1.

    Any line ending is read as a newline.
    """
    if file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return io.TextIOWrapper(file, "utf-16", "replace")
    return io.TextIOWrapper(file, "utf-8-sig", "tablehall.latin-1")


def printable(text: str) -> str:
    """The text with a space for each unprintable character, so that a file cannot send commands to the terminal."""
    return text if text.isprintable() else "".join(sign if sign.isprintable() else " " for sign in text)
