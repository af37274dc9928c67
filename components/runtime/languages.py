"""Each account's language. The lobby's arbiter stores these, and every component has a copy."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import cache
from gettext import NullTranslations
from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlalchemy.exc import SQLAlchemyError

from components.runtime.config.settings import Settings
from components.runtime.db.database import Database, describe
from components.runtime.db.schema import languages
from components.runtime.xmpp.notes import Note
from tablehall import locales
from tablehall.locales import ENGLISH
from tablehall.wire.text import translate

log = logging.getLogger(__name__)

REFRESH_SECONDS = 3

Language = NullTranslations | None
"""A gettext catalogue, or None for English."""


class Wishes(NamedTuple):
    """The codes of the languages that one account has asked for."""

    chosen: str | None = None
    """The one that was chosen with the command `language`."""
    heard: str | None = None
    """The one in the latest `xml:lang` of the account's clients. For a program it is English."""


Stored = dict[str, Wishes]
NO_WISHES = Wishes()
_shared = cache(Wishes)


class LanguageSet(Note):
    """The lobby's arbiter to every component: these are now the account's wishes."""

    jid: str
    wishes: Wishes


class LanguageHeard(Note):
    """Rooms to its arbiter, or a shard to the lobby: the account's client has asked for another language."""

    jid: str
    code: str


class Languages:
    """The accounts' languages in memory. An account that has only ever read the hall's language has no entry."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._by_account: Stored = {}
        self._changes = 0
        self.may_be_stale = False
        """Whether a `LanguageSet` may have been lost."""

    def of(self, account: str, tag: str = "") -> Language:
        """The catalogue that an account reads. `tag` is the `xml:lang` of a stanza that is being answered."""
        return None if (code := self.code_of(account, tag)) == ENGLISH else locales.language(code)

    def of_hall(self) -> Language:
        return locales.language(self._settings.hall.language)

    def code_of(self, account: str, tag: str = "") -> str:
        """The language that they chose, or else the tag's, or else their client's latest, or else the hall's."""
        chosen, heard = self._by_account.get(account, NO_WISHES)
        return chosen or (tag and self.asked_by(tag)) or heard or self._settings.hall.language

    def words_for(self, account: str, words: str, tag: str = "") -> str:
        """A `Text` as an account reads it."""
        return translate(words, self.of(account, tag))

    def asked_by(self, tag: str) -> str | None:
        """The language that a chat client's `xml:lang` asks for, if the hall has it.

        Prosody puts a plain "en" on the stanzas of a client that names none. If that counted, a hall's own
        language would never be used.
        """
        return None if tag == ENGLISH != self._settings.hall.language else locales.matching(tag)

    def stays_english(self, account: str, tag: str) -> bool:
        """Whether an account reads English for want of any wish, and a stanza with this tag makes none."""
        return account not in self._by_account and tag in ("", ENGLISH) and self._settings.hall.language == ENGLISH

    def is_news(self, account: str, code: str) -> bool:
        """Whether a client that asks for this language changes what is known of its account."""
        return code != (self.wishes_of(account).heard or self._settings.hall.language)

    def wishes_of(self, account: str) -> Wishes:
        return self._by_account.get(account, NO_WISHES)

    def is_ready(self, account: str) -> bool:
        """Whether the account's catalogue has been read."""
        return locales.is_ready(self.code_of(account))

    async def load(self, account: str) -> None:
        """Reads the account's catalogue in a thread, if need be, so that no game waits for that."""
        await locales.load(self.code_of(account))

    def put(self, account: str, wishes: Wishes) -> None:
        self._changes += 1
        if any(wishes):
            self._by_account[account] = _shared(*wishes)
        else:
            self._by_account.pop(account, None)

    def read(self, connection: Connection) -> Stored:
        """What is stored, for `restore`, without any language that the hall has lost. Their catalogues are read too."""
        rows = connection.execute(select(languages))
        stored = {jid: _shared(_if_known(chosen), _if_known(heard)) for jid, chosen, heard in rows}
        for code in {self._settings.hall.language, *_codes_read(stored.values())}:
            locales.language(code)
        return stored

    def restore(self, stored: Stored) -> None:
        self._changes += 1
        self._by_account = stored

    async def reload(self, run: Callable[[Callable[[Connection], Stored]], Awaitable[Stored]]) -> None:
        """Takes up what is stored, and reads again if a note has come meanwhile that may be newer."""
        while True:
            changes, stored = self._changes, await run(self.read)
            if changes == self._changes:
                return self.restore(stored)

    async def follow(self, database: Database) -> None:
        """For rooms and login: reads what is stored again whenever a note may have been lost."""
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            if self.may_be_stale:
                self.may_be_stale = False
                try:
                    await self.reload(database.browse)
                except SQLAlchemyError as error:
                    self.may_be_stale = True
                    log.debug("The members' languages could not be read: %s", describe(error))


def tag_of(language: Language) -> str:
    """The `xml:lang` of words that this catalogue has translated."""
    return language.code if isinstance(language, locales.Catalogue) else ENGLISH


def _if_known(code: str | None) -> str | None:
    return code if code in locales.codes() else None


def _codes_read(all_wishes: Iterable[Wishes]) -> set[str]:
    return {chosen or heard or ENGLISH for chosen, heard in set(all_wishes)}
