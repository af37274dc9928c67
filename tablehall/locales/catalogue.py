"""One language's translations, read from .po files. A faulty one is logged and left out, so its English is shown."""

import logging
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from gettext import NullTranslations, c2py
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tablehall import _localisation
from tablehall._game import Json
from tablehall.locales.faults import as_forms, fault_in

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

log = logging.getLogger(__name__)

BROWSER = "browser"
"""How the place of a message starts, if the browser client shows it."""

Key = tuple[str | None, str, bool]
"""A message's context, its English, and whether it has a plural."""


class _Entry(NamedTuple):
    forms: tuple[str, ...]
    form_for: Callable[[int], int]
    in_browser: bool


class Catalogue(NullTranslations):
    def __init__(self, code: str, files: Iterable[Path]) -> None:
        """Where two files have the same message, the first one's translation stands."""
        super().__init__()
        self.code = code
        self._entries: dict[Key, _Entry] = {}
        self._header = {"language": locale} if (locale := _warm_locale(code)) else {}
        for file in filter(Path.is_file, files):
            try:
                self._add(file)
            except Exception as error:
                log.warning("%s cannot be read, so its messages stay English: %s", file, error)

    def info(self) -> dict[str, str]:
        return self._header

    def gettext(self, message: str) -> str:
        return entry.forms[0] if (entry := self._entries.get((None, message, False))) else message

    def pgettext(self, context: str, message: str) -> str:
        return entry.forms[0] if (entry := self._entries.get((context, message, False))) else message

    def ngettext(self, msgid1: str, msgid2: str, n: float) -> str:
        if entry := self._entries.get((None, msgid1, True)):
            return entry.forms[_place(entry, n)]
        return msgid1 if n == 1 else msgid2

    def for_browser(self) -> Json:
        """The browser client's `messages`, by their English. A context goes before that, with U+0004 between.

        One with a plural is a list, and `forms` has the place in it for each count up to 199, and then for a million.
        """
        shown = {key: entry for key, entry in self._entries.items() if entry.in_browser}
        messages = {
            f"{context}\x04{english}" if context else english: list(entry.forms) if is_plural else entry.forms[0]
            for (context, english, is_plural), entry in shown.items()
        }
        counted = next((entry for (_, _, is_plural), entry in shown.items() if is_plural), None)
        return {"messages": messages, "forms": [_place(counted, n) for n in (*range(200), 10**6)] if counted else []}

    def _add(self, file: Path) -> None:
        catalog = read_file(file)
        form_for = c2py(catalog.plural_expr)
        for message in catalog:
            if not message.id or message.fuzzy or not any(forms := as_forms(message.string)):
                continue
            if fault := fault_in(message, catalog.num_plurals):
                log.warning("%s: %r stays English: %s", file, message.id, fault)
            else:
                self._entries.setdefault(key_of(message), _Entry(forms, form_for, is_in_browser(message)))


def read_file(file: Path) -> "Catalog":
    """A .po file in UTF-8. Raises `ValueError` or Babel's `PoFileError` if it is not one."""
    from babel.messages.pofile import read_po

    with file.open(encoding="utf-8-sig") as lines:
        return read_po(lines, abort_invalid=True)


def key_of(message: "Message") -> Key:
    return message.context, as_forms(message.id)[0], message.pluralizable


def is_in_browser(message: "Message") -> bool:
    return any(place.startswith(BROWSER) for place, _ in message.locations)


def _place(entry: _Entry, count: float) -> int:
    """Which form a count takes. The rule of a .po file is for whole numbers, so a fraction goes as 2 does."""
    last = len(entry.forms) - 1
    try:
        return max(0, min(last, entry.form_for(abs(int(count)) if count == int(count) else 2)))
    except (ArithmeticError, ValueError):
        return last


def _warm_locale(code: str) -> str | None:
    """Babel's name for a language, or None if it has none. Its data and modules are read now, and not in a game."""
    from babel import UnknownLocaleError

    locale = code.replace("-", "_")
    try:
        _localisation.date(datetime.now(UTC), "%Y-%m-%d", locale)
        _localisation.listed(
            [_localisation.duration(1, "day", locale), _localisation.number(1, ",", locale)], "and", locale
        )
    except (UnknownLocaleError, ValueError):
        return None
    return locale
