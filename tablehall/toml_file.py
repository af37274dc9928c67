"""Reads a settings file, and says what is wrong in it: the line, the cause and the remedy.

A message never quotes a value, which may be a secret. This module is shared inside the project, and is not public.
"""

import re
import tomllib
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tablehall._failure import UsageError

MOST_BYTES = 100_000

_REMEDIES = {
    "missing": "add this setting",
    "string_type": "write it as text, in quotes",
    "path_type": "write a file's name, in quotes",
    "tuple_type": 'write it as a list, such as ["ada", "bert"]',
    "int_type": "write a whole number, without quotes",
    "float_type": "write a number, without quotes",
    "bool_type": "write true or false",
    "bool_parsing": "write true or false",
    "model_type": "it is a section, so write its name in square brackets, with its settings below it",
}
# Each is a pattern for the parser's complaint, a pattern for the line, and the remedy.
_SYNTAX_REMEDIES = (
    ("", r"""^[^"'#]*[“”„‘’«»]|^[^"#]*"[^"]*[“”]\W*$""", 'Replace its curly quotes with straight ones, like "this"'),
    ("", r"""^[^"'#]*[\xa0\u200b\u202f\u3000\ufeff]""", "It has a no-break or hidden space. Type that part again"),
    ("overwrite|twice", "", "This is in the file twice. Keep one of them"),
    ("Unescaped|hex value", "", "Write a backslash as two, or put the text in 'single quotes'"),
    ("Illegal character '.n'|Unterminated", "", 'Close the quotes. Text of several lines goes between """ and """'),
    ("Unclosed array", "", 'Write a list as ["ada", "bert"]'),
    ("Invalid value", r"(?i)=\s*(true|false|yes|no)\s*(#|$)", "Write true or false, in small letters"),
    ("Invalid value", "", 'Put text in quotes, like "this"'),
    ("Expected newline", '"', 'Write a quotation mark inside text as \\", and nothing but a # comment after the text'),
    ("", "", 'Write a setting as key = "text", a section as [name], and a comment after #'),
)


class TomlFile:
    """A settings file's `source`, and the table that is `written` in it."""

    def __init__(self, path: Path) -> None:
        """Raises `OSError` if the file cannot be read, and `UsageError` if it is not TOML."""
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise UsageError(f"{path} has more than {MOST_BYTES:,} bytes. Check that it is the settings file.")
        try:
            self.source = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise UsageError(f"{path} is not UTF-8 text, at line {line}. Save it as UTF-8.") from None
        if "\0" in self.source:
            raise UsageError(f"{path} is not UTF-8 text, but may be UTF-16. Save it as UTF-8.")
        self._lines = self.source.split("\n")
        try:
            self.written = tomllib.loads(self.source)
        except tomllib.TOMLDecodeError as error:
            raise UsageError(f"{path} is not valid TOML: {self._explain(str(error))}.") from None
        except (ValueError, RecursionError):
            advice = "Check that it is the settings file."
            raise UsageError(f"{path} has a number that is too long, or lists nested too deeply. {advice}") from None

    def _explain(self, complaint: str) -> str:
        cause, _, place = complaint.rpartition(" (at ")
        found = re.match(r"line (\d+)", place)
        number = int(found[1]) if found else self._last_statement()
        line = self._lines[number - 1]
        remedy = next(
            words for said, seen, words in _SYNTAX_REMEDIES if re.search(said, cause) and re.search(seen, line)
        )
        return f"line {number}: {cause}. {remedy}"

    def _last_statement(self) -> int:
        """The line on which the statement begins that the end of the file has cut short."""
        starts = (number for number in range(len(self._lines), 0, -1) if "=" in self._lines[number - 1])
        return next((number for number in starts if self._above(number) is not None), len(self._lines))

    def line_of(self, key: tuple[str, ...]) -> int | None:
        """The line that sets a key: the last one that names it, and above which it is not yet set."""
        if key and has(self.written, key):
            for number in range(len(self._lines), 0, -1):
                names_it = key[-1] in self._lines[number - 1].partition("#")[0]
                if names_it and (above := self._above(number)) is not None and not has(above, key):
                    return number
        return None

    def _above(self, number: int) -> dict[str, Any] | None:
        """What the lines above this one set. None if they end within a statement."""
        try:
            return tomllib.loads("\n".join(self._lines[: number - 1]))
        except tomllib.TOMLDecodeError:
            return None


def has(table: object, key: tuple[str, ...]) -> bool:
    """Whether a parsed file has a key, which is given as its path."""
    return not key or (isinstance(table, dict) and key[0] in table and has(table[key[0]], key[1:]))


def name_of(key: tuple[str | int, ...], file: TomlFile | None) -> str:
    """A key as a message names it, after its line if it has one. A list's entries count from 1."""
    names = tuple(part for part in key if isinstance(part, str))
    line = file and file.line_of(names)
    entries = "".join(f"entry {part + 1} of " for part in key if isinstance(part, int))
    return f"{f'line {line}, ' if line else ''}{entries}{'.'.join(names)!r}"


def faults(
    error: ValidationError, file: TomlFile | None, known: Collection[str], variables: Mapping[tuple[str, ...], str]
) -> str:
    """Names each setting that is wrong, or the variable that gave it, with the remedy. `known` are the valid keys."""
    described = []
    for fault in error.errors():
        key = tuple(map(str, fault["loc"]))
        if fault["type"] == "extra_forbidden":
            remedy = _unknown(key, known)
        elif fault["type"] == "literal_error":
            remedy = "write " + fault["ctx"]["expected"].replace("'", '"')
        else:
            remedy = _REMEDIES.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        described.append(f"{variables.get(key[:2]) or name_of(fault['loc'], file)}: {remedy}")
    return "; ".join(described)


def _unknown(key: tuple[str, ...], known: Collection[str]) -> str:
    """The remedy for a key that is no setting: its nearest namesake, which may belong in another section."""
    paths = [tuple(name.split(".")) for name in known]
    sections = [path[:1] for path in paths if len(path) > 1 and len(key) == 1]
    by_name = {path[-1]: path for path in sorted([*sections, *paths], key=lambda path: path[:-1] == key[:-1])}
    if not (close := get_close_matches(key[-1].lower(), by_name, n=1, cutoff=0.7)):
        return "there is no such setting, so mend or remove it"
    *section, name = by_name[close[0]]
    if tuple(section) == key[:-1]:
        return f"there is no such setting, so write {name!r} if you mean that"
    place = f"under [{section[0]}]" if section else "at the top of the file, above every [section]"
    return f"there is no such setting, so write {name!r} {place}"
