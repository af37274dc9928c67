"""Whose language is which. The lobby's arbiter stores that, and every component has a copy."""

from collections.abc import Awaitable, Callable, Iterable
from functools import cache
from gettext import NullTranslations
from typing import NamedTuple

from sqlalchemy import Connection, select

from components.runtime.config.settings import Settings
from components.runtime.db.schema import languages
from components.runtime.xmpp.notes import Note
from tablehall import locales
from tablehall.wire.text import translate

Language = NullTranslations | None
"""A gettext catalogue, or None for English."""


class Setting(NamedTuple):
    """One account's language."""

    code: str
    chosen: bool
    """Whether it was asked for with `language`. Otherwise it is the one that their client last named."""


class LanguageSet(Note):
    """The lobby's arbiter to every component: this is now the account's language. With None it is the hall's."""

    jid: str
    setting: Setting | None


class Languages:
    """Only those who have chosen a language, or have had another than the hall's, take any room here."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._by_account: dict[str, Setting] = {}
        self._changes = 0

    def of(self, account: str, tag: str = "") -> Language:
        """The catalogue that an account reads. `tag` is the `xml:lang` of a stanza that is being answered."""
        return locales.language(self.code_of(account, tag))

    def code_of(self, account: str, tag: str = "") -> str:
        """The language that they chose, or else the tag's, or else their client's latest, or else the hall's."""
        setting = self.setting_of(account)
        if tag and not (setting and setting.chosen) and (code := locales.matching(tag)):
            return code
        return setting.code if setting else self._settings.hall.language

    def words_for(self, account: str, words: str, tag: str = "") -> str:
        """A `Text` as an account reads it."""
        return translate(words, self.of(account, tag))

    def setting_of(self, account: str) -> Setting | None:
        """None also if the hall no longer has their language."""
        setting = self._by_account.get(account)
        return setting if setting and setting.code in locales.codes() else None

    def put(self, account: str, setting: Setting | None) -> None:
        self._changes += 1
        if setting:
            self._by_account[account] = _shared(*setting)
        else:
            self._by_account.pop(account, None)

    @staticmethod
    def read(connection: Connection) -> dict[str, Setting]:
        """What is stored, for `restore`."""
        return {jid: _shared(code, chosen) for jid, code, chosen in connection.execute(select(languages))}

    def restore(self, stored: dict[str, Setting]) -> None:
        self._changes += 1
        self._by_account = stored

    async def reload(self, read: Callable[[], Awaitable[dict[str, Setting]]]) -> None:
        """Takes up what is stored, and reads again if a note has come meanwhile that may be newer."""
        while True:
            changes, stored = self._changes, await read()
            await self.load_catalogues(stored.values())
            if changes == self._changes:
                return self.restore(stored)

    async def load_catalogues(self, settings: Iterable[Setting]) -> None:
        """Reads the catalogues of the hall's language and of these, so that no game waits for that later."""
        for code in {self._settings.hall.language, *(setting.code for setting in settings)}:
            await locales.load(code)


_shared = cache(Setting)
