"""Decodes people's files."""

import codecs
import io
import json
from pathlib import Path
from typing import TextIO, cast

from tablehall._failure import UsageError

STRAY_BYTE = "\N{REPLACEMENT CHARACTER}"
"""What a byte is read as if it is not of the file's encoding, such as an accented letter of Latin-1."""
_LATIN_LETTERS = "tablehall-latin-letters"


def decoded(file: io.BufferedReader, *, latin_letters: bool = False) -> TextIO:
    """A binary file as text, from UTF-8 or UTF-16. Any line ending is read as a newline.

    With `latin_letters`, a byte that is not UTF-8 but is a letter in Windows' Latin-1 is read as that letter.
    """
    encoding = json.detect_encoding(file.peek(4))
    errors = _LATIN_LETTERS if latin_letters and encoding.startswith("utf-8") else "replace"
    return io.TextIOWrapper(file, encoding, errors)


def _latin_letter(error: UnicodeError) -> tuple[str, int]:
    fault = cast("UnicodeDecodeError", error)
    sign = fault.object[fault.start : fault.start + 1].decode("cp1252", "replace")
    return sign if sign.isalpha() else STRAY_BYTE, fault.start + 1


codecs.register_error(_LATIN_LETTERS, _latin_letter)


def read_file(path: Path) -> str:
    """A file's text. Raises a `UsageError` if it cannot be read."""
    try:
        with path.open("rb") as file:
            return decoded(file).read()
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
