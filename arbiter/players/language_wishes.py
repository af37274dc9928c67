"""Notes which language each account asks for. The lobby's arbiter stores that, and tells every other component."""

from collections.abc import Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, bindparam, delete

from arbiter.feature import Feature, NoteHandlers, Restore, Spawn
from arbiter.feature.personal_data import PersonalData
from arbiter.outbound.rpc import Rpc
from arbiter.players.personal_data import MemberRows
from arbiter.players.profiles import Profiles
from arbiter.store.journal import Journal, Row
from arbiter.table.player_contact import Contact
from components.runtime.allowances import Allowance, Allowances
from components.runtime.config.settings import Settings
from components.runtime.db import schema
from components.runtime.db.database import upsert
from components.runtime.languages import NO_WISHES, LanguageHeard, Languages, LanguageSet, Wishes
from components.runtime.xmpp.notes import Hello
from tablehall import Text, locales

CHANGES = Allowance.of(
    "language-changes", Text.in_context("too many", "changes of language"), account=20, domain=5000, seconds=60
)
MOST_GUESTS = 10_000
"""Guests are free to make, and never come back. Past so many, the one whose wishes are oldest is forgotten."""

_remove = delete(schema.languages).where(schema.languages.c.jid == bindparam("jid"))


@dataclass(eq=False)
class LanguageWishes(Feature):
    settings: Settings
    limits: Allowances
    journal: Journal
    rpc: Rpc
    profiles: Profiles
    languages: Languages
    spawn: Spawn
    stores: bool
    """Whether this is the lobby's arbiter."""
    _guests: dict[str, None] = field(default_factory=dict)
    """The guests who have wishes, the oldest first."""

    def __post_init__(self) -> None:
        self.settings.on_change(self._read_halls_catalogue)

    def notes(self) -> NoteHandlers:
        return {LanguageHeard: self._hear_sibling, Hello: self._hear_hello}

    def load(self, connection: Connection) -> Restore:
        stored = self.languages.read(connection)

        def restore() -> None:
            self.languages.restore(stored)
            self._guests = dict.fromkeys(filter(self.settings.is_guest, stored))

        return restore

    def personal_data(self) -> Sequence[PersonalData]:
        return [_LanguageData(self)]

    def hear(self, contact: Contact, tag: str) -> None:
        """Records a stanza's `xml:lang`. A plain "en" counts as a wish only from a client that asks for details."""
        if not (contact.chat or contact.details) or self._is_bot(contact.player):
            self._hear(contact.player, locales.ENGLISH)
        elif tag and (code := locales.matching(tag) if contact.details else self.languages.asked_by(tag)):
            self._hear(contact.player, code)

    def choose(self, account: str, code: str | None) -> None:
        """Sets the language that holds whatever their clients ask for, or with None ends that. For the lobby only."""
        self.store(account, self.languages.wishes_of(account)._replace(chosen=code))

    def store(self, account: str, wishes: Wishes) -> None:
        """Replaces an account's wishes. For the lobby only."""
        if wishes == self.languages.wishes_of(account):
            return
        self.languages.put(account, wishes)
        self.journal.write(_save, {"jid": account, **wishes._asdict()})
        for sibling in self.settings.component_jids:
            if sibling != self.settings.arbiter_jid:
                self.rpc.notify(sibling, LanguageSet(jid=account, wishes=wishes))
        self._guests.pop(account, None)
        if any(wishes) and self.settings.is_guest(account):
            self._guests[account] = None
            if len(self._guests) > MOST_GUESTS:
                del self._guests[oldest := next(iter(self._guests))]
                self.store(oldest, NO_WISHES)

    def _is_bot(self, account: str) -> bool:
        return account in self.profiles and self.profiles[account].bot

    def _hear(self, account: str, code: str) -> None:
        if not (self.languages.is_news(account, code) and self.limits.charge_if_allowed(CHANGES, account)):
            return
        wishes = self.languages.wishes_of(account)._replace(heard=code)
        if self.stores:
            self.store(account, wishes)
        else:
            self.languages.put(account, wishes)
            self.rpc.notify(self.settings.lobby_jid, LanguageHeard(jid=account, code=code))

    def _hear_sibling(self, _: str, note: LanguageHeard) -> None:
        if self.journal.is_loaded and note.code in locales.codes():
            self._hear(note.jid, locales.ENGLISH if self._is_bot(note.jid) else note.code)

    def _hear_hello(self, sibling: str, _: Hello) -> Coroutine[Any, Any, None] | None:
        """Reloads when the lobby has connected again, since a note of a change may have been lost."""
        return self.languages.reload(self.journal.read) if sibling == self.settings.lobby_jid else None

    def _read_halls_catalogue(self) -> None:
        if not self.languages.is_ready(""):
            self.spawn(self.languages.load(""))


class _LanguageData(MemberRows):
    def __init__(self, wishes: LanguageWishes) -> None:
        super().__init__(schema.languages.c.jid)
        self._wishes = wishes

    def before_erasure(self, jid: str) -> None:
        self._wishes.store(jid, NO_WISHES)


def _save(connection: Connection, rows: list[Row]) -> None:
    for row in rows:  # PostgreSQL refuses one statement that changes a row twice.
        if row["chosen"] or row["heard"]:
            connection.execute(upsert(connection, schema.languages, "chosen", "heard"), row)
        else:
            connection.execute(_remove, {"jid": row["jid"]})
