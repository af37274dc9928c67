"""Cuts a `.phh` or `.phhs` file into hands, one at a time, so that a broken hand spoils no other."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TextIO

from tablehall import Json

MOST_CHARACTERS = 100_000
"""The longest that one hand may be. A long hand at a full table takes about 3,000."""

# A dotted name, or one that starts with an underscore, is a table of the user's own inside a hand.
_HEADER = re.compile(r"""\s*\[\s*(?!_)(?:([\w-]+)|"([^"]*)"|'([^']*)')\s*\]\s*(?:#.*)?\s*""")
_STRING = re.compile(r"""#.*|(?P<long>"{3}|'{3})|"(?:\\.|[^"\\])*+"?|'[^']*'?""")
_REST_OF_STRING = {'"""': re.compile(r'(?:\\.|[^\\])*?"{3,5}'), "'''": re.compile(r".*?'{3,5}")}
# Text that is copied from a web page has no-break spaces. In Latin-1, decoding leaves U+FFFD of each.
_NO_BREAK_SPACE = re.compile("[\xa0\ufffd]")
_LINE_NUMBER = re.compile(r"(?<=\(at line )\d+")


class Fault(Exception):
    """A recorded hand is wrong. The message says how, for whoever must mend it."""


@dataclass
class Entry:
    """The text of one hand."""

    name: str | None
    """The name of its TOML table in a `.phhs` file. None in a `.phh` file."""
    first_line: int
    lines: list[str] = field(default_factory=list)
    size: int = 0

    def add(self, line: str) -> None:
        self.size += len(line)
        if self.size <= MOST_CHARACTERS:
            self.lines.append(line)

    @property
    def exists(self) -> bool:
        """Whether this is a hand, and not just the comments above the first table."""
        written = any(line.strip()[:1] not in ("", "#") for line in self.lines)
        return self.name is not None or written or self.size > MOST_CHARACTERS

    def fields(self) -> Json:
        """The hand's fields. Raises `Fault` if it is too long, or is not TOML."""
        if self.size > MOST_CHARACTERS:
            raise Fault(f"it is longer than {MOST_CHARACTERS:,} characters. Start each hand with a line such as [1].")
        try:
            fields = tomllib.loads(_NO_BREAK_SPACE.sub(" ", "".join(self.lines)))
        except RecursionError:
            raise Fault("its lists are nested too deeply.") from None
        except ValueError as error:
            why = _LINE_NUMBER.sub(lambda line: str(int(line[0]) + self.first_line - 1), str(error))
            raise Fault(f"it is not TOML, as PHH must be: {why.replace('of document', 'of the hand')}.") from None
        return fields if self.name is None else next(iter(fields.values()))


def entries(file: TextIO) -> Iterator[Entry]:
    entry, quotes = Entry(None, 1), None
    number, starts_line = 1, True
    while line := file.readline(MOST_CHARACTERS + 1):
        if starts_line and not quotes and (header := _HEADER.fullmatch(line)):
            if entry.exists:
                yield entry
            entry = Entry("".join(header.groups("")), number)
        entry.add(line)
        # A string that is never closed must not swallow the rest of a large file.
        quotes = _open_quotes(line, quotes) if entry.size <= MOST_CHARACTERS else None
        starts_line = line.endswith("\n")
        number += starts_line
    if entry.exists:
        yield entry


def _open_quotes(line: str, quotes: str | None) -> str | None:
    """The triple quotes of a string that is still open after this line, given those open before it, or None.

    What looks like a header inside such a string is only text.
    """
    at = 0
    while found := _REST_OF_STRING[quotes].match(line, at) if quotes else _STRING.search(line, at):
        at, quotes = found.end(), None if quotes else found["long"]
    return quotes
