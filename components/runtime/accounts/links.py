"""Links that make an account or set a password, and their rows in the database.

Only a link's hash is stored. Its secret stands in the URL's fragment, which a browser sends to no server or log.
"""

import secrets
import time
from hashlib import sha256
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import Connection, Select, delete, insert, select, update

from components.runtime.accounts.store import AccountStore
from components.runtime.config.settings import Settings
from components.runtime.db.schema import account_links, sign_ups
from components.runtime.refusals import CodedRefusal
from tablehall import Text
from tablehall.seconds import DAY, HOUR
from tablehall.wire import address

Kind = Literal["member", "admin", "first", "reset"]
"""An invitation for members, for an administrator, or for the first administrator; or a link that sets a password."""
State = Literal["open", "used", "expired", "revoked"]

INVITATION_SECONDS, RESET_SECONDS = 7 * DAY, 2 * HOUR
MOST_USES, MOST_DAYS = 1000, 90
KEPT_SECONDS = 30 * DAY  # After its expiry, so that whoever opens it late is told why it does not work.
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Link(NamedTuple):
    """A row of `account_links`."""

    id: str
    digest: str
    kind: Kind
    made_at: float
    expires_at: float
    most_uses: int = 1
    uses: int = 0
    revoked: bool = False
    made_by: str | None = None
    note: str | None = None
    account: str | None = None
    salt: str | None = None

    @property
    def state(self) -> State:
        if self.uses >= self.most_uses:
            return "used"
        return "revoked" if self.revoked else "expired" if time.time() >= self.expires_at else "open"


def is_local_only(settings: Settings) -> bool:
    """Whether others reach the hall in the clear, so that only a browser on its own machine may send a password."""
    base = urlsplit(settings.web.base)
    return base.scheme != "https" and base.hostname not in _LOOPBACK


def secure_base(settings: Settings) -> str:
    """The address at which a browser may be asked for a password."""
    return (settings.web.model_copy(update={"url": None}) if is_local_only(settings) else settings.web).base


def has_administrator(settings: Settings) -> bool:
    """Whether the settings name an administrator who can sign in."""
    store = AccountStore.of(settings)
    return any(address.domain(jid) != settings.domain or store.has(address.local(jid)) for jid in settings.admins)


def require_invitations(settings: Settings) -> None:
    """Raises a `Refusal` if the hall takes no new members."""
    AccountStore.of(settings)
    if settings.members.signup == "off":
        raise CodedRefusal("forbidden", "closed", Text("This hall takes no new members just now."))


def require_terms(people: int, seconds: float) -> None:
    """Raises a `Refusal` if an invitation may not be for so many people, or last so long."""
    if not (1 <= people <= MOST_USES and 0 < seconds <= MOST_DAYS * DAY):
        text = Text("An invitation is for 1 to {most:,} people, and up to {days} days.", most=MOST_USES, days=MOST_DAYS)
        raise CodedRefusal("malformed", "terms", text)


def new(settings: Settings, kind: Kind, seconds: float, **columns: Any) -> tuple[Link, str]:
    """A link that is yet to be stored, and its URL, which cannot be found again."""
    secret, now = secrets.token_hex(16), time.time()  # Letters and digits only, which no chat client cuts off.
    link = Link(secrets.token_hex(4), _digest(secret), kind, now, now + seconds, **columns)
    return link, f"{secure_base(settings)}/{'reset' if kind == 'reset' else 'join'}#{secret}"


def new_reset(settings: Settings, jid: str, made_by: str | None = None) -> tuple[Link, str]:
    """As `new`, for a link that sets a password. Raises a `Refusal` if the hall has no such member."""
    salt = AccountStore.of(settings).salt(address.local(jid)) if address.domain(jid) == settings.domain else None
    if salt is None or settings.is_house(jid):
        raise no_such_account(jid)
    return new(settings, "reset", RESET_SECONDS, made_by=made_by, account=jid, salt=salt)


def no_such_account(jid: str) -> CodedRefusal:
    return CodedRefusal("not-found", "no-account", Text("{address} is no member's account at this hall.", address=jid))


def store(connection: Connection, link: Link) -> None:
    """Stores a link, revokes any earlier reset link for its account, and drops the links that expired long ago."""
    connection.execute(delete(account_links).where(account_links.c.expires_at < link.made_at - KEPT_SECONDS))
    if link.account:
        connection.execute(update(account_links).where(account_links.c.account == link.account).values(revoked=True))
    connection.execute(insert(account_links).values(link._asdict()))


def find(connection: Connection, secret: str) -> Link | None:
    return next(iter(_read(connection, select(account_links).where(account_links.c.digest == _digest(secret)))), None)


def listed(connection: Connection, offset: int, most: int) -> list[Link]:
    """The links that people have made, those that still work first, and otherwise the latest first."""
    column = account_links.c
    is_dead = column.revoked | (column.uses >= column.most_uses) | (column.expires_at <= time.time())
    query = select(account_links).where(column.kind != "first").order_by(is_dead, column.made_at.desc(), column.id)
    return _read(connection, query.offset(offset).limit(most))


def exists(connection: Connection, id: str) -> bool:
    return connection.scalar(select(account_links.c.id).where(account_links.c.id == id)) is not None


def revoke(connection: Connection, id: str) -> None:
    connection.execute(update(account_links).where(account_links.c.id == id).values(revoked=True))


def use(connection: Connection, link: Link) -> bool:
    """Counts one use and returns True, unless the link has been used up or revoked meanwhile.

    Each start without an administrator makes a link for the first one, and using any of those ends the others.
    """
    column = account_links.c
    if link.kind == "first":
        connection.execute(update(account_links).where(column.kind == "first", column.id != link.id).values(uses=1))
    is_open = (column.id == link.id) & ~column.revoked & (column.uses < column.most_uses)
    return bool(connection.execute(update(account_links).where(is_open).values(uses=column.uses + 1)).rowcount)


def record_sign_up(connection: Connection, jid: str, link: Link | None) -> None:
    connection.execute(insert(sign_ups).values(jid=jid, made_at=time.time(), link=link and link.id))


def undo_unfinished(connection: Connection, names: set[str]) -> None:
    """Forgets each sign-up whose account is not among these, and gives its link the use back."""
    for jid, link in connection.execute(select(sign_ups.c.jid, sign_ups.c.link)).all():
        if address.local(jid) not in names:
            connection.execute(delete(sign_ups).where(sign_ups.c.jid == jid))
            used = update(account_links).where(account_links.c.id == link)
            connection.execute(used.values(uses=account_links.c.uses - 1))


def _read(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Link]:
    return [Link(**row) for row in connection.execute(query).mappings()]


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
