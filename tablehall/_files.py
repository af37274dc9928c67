"""Decodes people's files, and makes their text safe to print."""

import io
import json
from pathlib import Path
from typing import TextIO

from tablehall._failure import UsageError

STRAY_BYTE = "\N{REPLACEMENT CHARACTER}"
"""What a byte is read as if it is not of the file's encoding, such as an accented letter of Latin-1."""


def decoded(file: io.BufferedReader) -> TextIO:
    """A binary file as text, from UTF-8 or UTF-16. Any line ending is read as a newline."""
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace")


def read_file(path: Path) -> str:
    """A file's text. Raises a `UsageError` if it cannot be read."""
    try:
        with path.open("rb") as file:
            return decoded(file).read()
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error


def printable(text: str) -> str:
    """The text with a space for each unprintable character, so that a file cannot send commands to the terminal."""
    return text if text.isprintable() else "".join(sign if sign.isprintable() else " " for sign in text)
