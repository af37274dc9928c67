"""Makes accounts and sets passwords, for the routes in `account_routes`.

Its methods run one at a time in a thread, so two people cannot get the same name or a link's last use. A request that
is repeated, because of a double click or a lost answer, finds that its password is the account's, and succeeds again.

An account is a file and a link is a row, so no transaction holds both. A link's use is committed first, with a row in
`sign_ups`; if the file is then never written, `recover` gives the use back. A reset link needs no such care: it holds
only while the account has the password that it had when the link was made.
"""

import logging
import time
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Engine, func, select

from components.runtime.accounts import links, names, passwords
from components.runtime.accounts.links import Link
from components.runtime.accounts.store import AccountStore
from components.runtime.config.settings import Settings
from components.runtime.db.schema import sign_ups
from components.runtime.rate_limits import Limits, Rate
from components.runtime.refusals import CodedRefusal
from tablehall import Text
from tablehall.seconds import DAY, HOUR
from tablehall.wire import address

log = logging.getLogger(__name__)

OPEN_SIGN_UPS = Rate("open-sign-ups", 5, DAY, Text.in_context("too many", "new accounts from your network"))
MOST_OPEN_SIGN_UPS_A_DAY = 200
MOST_ACCOUNTS_FOR_OPEN_SIGN_UP = 10_000
WRONG_PASSWORDS = Rate("wrong-passwords", 10, HOUR, Text.in_context("too many", "wrong passwords"))

_FAULTS = {
    "unknown": Text("This link is not one of this hall's. Check that you have all of it, or ask for a new one."),
    "used": Text("This link has been used. If that was you, sign in. Otherwise ask for a new one."),
    "expired": Text("This link has expired. Ask for a new one."),
    "revoked": Text("This link has been withdrawn, or replaced by a newer one. Ask whoever sent it."),
}


class Offer(NamedTuple):
    """What a link is for."""

    kind: links.Kind
    account: str | None


class Registrar:
    """Each method raises a `Refusal` that says what to do. `client` names the network that a request came from."""

    def __init__(self, settings: Settings, engine: Engine, add_admin: Callable[[str], None]) -> None:
        self._settings, self._engine, self._add_admin = settings, engine, add_admin
        self._limits = Limits(settings.limits.enabled, time.monotonic)

    @property
    def _store(self) -> AccountStore:
        return AccountStore.of(self._settings)

    def recover(self) -> None:
        """Undoes each sign-up that was cut short before its account was written."""
        with self._engine.begin() as connection:
            links.undo_unfinished(connection, self._store.names_ever_given())

    def look(self, secret: str) -> Offer:
        """What a link is for, if it works. Looking does not use it."""
        self._require_open(link := self._find(secret))
        return Offer(link.kind, link.account)

    def join(self, secret: str | None, typed_name: str, typed_password: str, client: str) -> str:
        """Makes an account, by a link or else by open sign-up, and returns its address.

        Given the name and password of an existing account, a link for an administrator makes that account one.
        """
        link = self._find(secret, reset=False) if secret is not None else None
        if not link:
            self._require_open_sign_up()
        if (own := names.normalised(typed_name, self._settings.domain)) and self._is_own(own, typed_password, client):
            if link and link.kind != "member" and self._state(link) == "open":
                self._promote(link, own)
            return self._jid(own)
        if link:
            self._require_open(link)
        name = names.chosen(typed_name, self._settings.domain)
        names.require_distinct(name, self._taken(for_admin=bool(link and link.kind != "member")))
        password = passwords.chosen(typed_password, name)
        if not link:
            self._count_open_sign_up(client)
        self._create(link, name, password)
        return self._jid(name)

    def reset(self, secret: str, typed_password: str, client: str) -> str:
        """Sets the password of a reset link's account, ends its sessions, and returns its address."""
        link = self._find(secret, reset=True)
        name = address.local(link.account or "")
        if self._state(link) == "used" and self._is_own(name, typed_password, client):
            self._store.end_sessions(name)
        else:
            self._require_open(link)
            self._set_password(name, typed_password)
        with self._engine.begin() as connection:
            links.use(connection, link)
        return self._jid(name)

    def change_password(self, typed_name: str, old: str, new: str, client: str) -> str:
        """Sets the password of an account whose present one is given, ends its sessions, and returns its address."""
        name = names.normalised(typed_name, self._settings.domain) or ""
        self._limits.check((WRONG_PASSWORDS, client))
        if self._is_own(name, old, client):
            self._set_password(name, new)
        elif not self._is_own(name, new, client):
            text = Text("That is not your present password. If you have lost it, ask an administrator for a link.")
            raise CodedRefusal("forbidden", "old", text)
        return self._jid(name)

    def _find(self, secret: str, *, reset: bool | None = None) -> Link:
        AccountStore.of(self._settings)
        with self._engine.connect() as connection:
            link = links.find(connection, secret)
        if not link or reset not in (None, link.kind == "reset"):
            raise _dead("unknown")
        return link

    def _state(self, link: Link) -> links.State:
        if link.state != "open":
            return link.state
        if link.kind == "reset":
            return "open" if self._store.salt(address.local(link.account or "")) == link.salt else "used"
        return "used" if link.kind == "first" and links.has_administrator(self._settings) else "open"

    def _require_open(self, link: Link) -> None:
        if (state := self._state(link)) != "open":
            raise _dead(state)
        if link.kind == "member":
            links.require_invitations(self._settings)

    def _require_open_sign_up(self) -> None:
        links.require_invitations(self._settings)
        if self._settings.members.signup != "open":
            raise CodedRefusal("forbidden", "closed", Text("This hall takes new members by invitation. Ask for one."))

    def _count_open_sign_up(self, client: str) -> None:
        today = select(func.count()).where(sign_ups.c.link.is_(None), sign_ups.c.made_at > time.time() - DAY)
        with self._engine.connect() as connection:
            is_busy = self._limits.is_reached(connection.scalar(today) or 0, MOST_OPEN_SIGN_UPS_A_DAY)
        if is_busy or self._limits.is_reached(len(self._store.names()), MOST_ACCOUNTS_FOR_OPEN_SIGN_UP):
            text = Text("The hall takes no more new members just now. Try tomorrow, or ask for an invitation.")
            raise CodedRefusal("limited", "full", text)
        self._limits.spend(OPEN_SIGN_UPS, client)

    def _is_own(self, name: str, typed_password: str, client: str) -> bool:
        """Whether this is an account's password. After too many wrong ones from the client, none is."""
        if not self._store.has(name) or not self._limits.allows((WRONG_PASSWORDS, client)):
            return False
        password = passwords.prepared(typed_password)
        if password and self._store.accepts(name, password):
            return not self._settings.is_house(self._jid(name))
        self._limits.spend(WRONG_PASSWORDS, client)
        return False

    def _taken(self, *, for_admin: bool) -> set[str]:
        """The names that are not free. A name in `admins` is reserved for whoever has an administrator's link."""
        hall = {self._settings.domain, self._settings.hall.title}
        admins = {address.local(jid) for jid in self._settings.admins}
        return self._store.names_ever_given() | hall | (set() if for_admin else admins)

    def _promote(self, link: Link, name: str) -> None:
        with self._engine.begin() as connection:
            if not links.use(connection, link):
                raise _dead("revoked")
            self._add_admin(self._jid(name))
        log.info("%s became an administrator, by the link %s.", self._jid(name), link.id)

    def _create(self, link: Link | None, name: str, password: str) -> None:
        jid, is_admin = self._jid(name), link is not None and link.kind != "member"
        with self._engine.begin() as connection:
            if link and not links.use(connection, link):
                raise _dead("revoked")
            links.record_sign_up(connection, jid, link)
        try:
            if is_admin:  # First, since a name without an account can do nothing, and is kept from others.
                self._add_admin(jid)
            self._store.write(name, password)
        except Exception:
            self.recover()
            raise
        way = f"by the link {link.id}" if link else "by open sign-up"
        log.info("%s joined%s, %s.", jid, " as an administrator" * is_admin, way)

    def _set_password(self, name: str, typed_password: str) -> None:
        self._store.write(name, passwords.chosen(typed_password, name), replace=True)
        self._store.end_sessions(name)
        log.info("%s has a new password.", self._jid(name))

    def _jid(self, name: str) -> str:
        return f"{name}@{self._settings.domain}"


def _dead(state: str) -> CodedRefusal:
    return CodedRefusal("not-found", state, _FAULTS[state])
