"""Text from people's files: read in whatever encoding their editor chose, and printed without harm."""

import codecs
import io
from typing import TextIO


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error("tablehall.latin-1", _as_latin_1)


def decoded(file: io.BufferedReader) -> TextIO:
    """UTF-16 by its mark, or else UTF-8, in which a stray byte is Latin-1. Any line ending is read as a newline."""
    if file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return io.TextIOWrapper(file, "utf-16", "replace")
    return io.TextIOWrapper(file, "utf-8-sig", "tablehall.latin-1")


def printable(text: str) -> str:
    """A file must not be able to send commands to the terminal."""
    return text if text.isprintable() else "".join(sign if sign.isprintable() else " " for sign in text)
