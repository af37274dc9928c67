"""Invitations and reset links that are made on the hall's machine, whether or not the hall is running."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from components.runtime.accounts import links
from components.runtime.config.settings import Settings, load
from components.runtime.db.database import connected, describe, stored_revision
from components.runtime.db.schema import REVISION
from deploy.folder import Folder
from tablehall import Failure, Refusal, UsageError
from tablehall.seconds import DAY

_ONLY_HERE = " This hall has no HTTPS, so it opens only on this machine."


def invitation(folder: Folder, kind: links.Kind, people: int, days: int) -> tuple[str, str]:
    """A new invitation's URL, and a remark on where it opens, which is usually empty."""
    with _opened(folder) as (settings, connection):
        if kind == "member" and settings.members.signup == "off":
            raise Failure(f"sign-up is off. Change 'signup' under [members] in {folder.own_settings} first.")
        return _store(connection, settings, *links.new(settings, kind, days * DAY, most_uses=people))


def reset(folder: Folder, jid: str) -> tuple[str, str]:
    """As `invitation`, for a link that sets an account's password."""
    with _opened(folder) as (settings, connection):
        try:
            return _store(connection, settings, *links.new_reset(settings, jid))
        except Refusal:
            raise Failure(f"there is no account {jid} in {folder.root}. Check the name, and --data.") from None


def for_first_administrator(folder: Folder) -> str:
    """Lines for the start of a hall that has no administrator, with a link that makes one. Otherwise empty."""
    with _opened(folder) as (settings, connection):
        if links.has_administrator(settings):
            return ""
        url, remark = _store(connection, settings, *links.new(settings, "first", links.INVITATION_SECONDS))
    return f"To become the hall's administrator, open this link. Keep it to yourself.{remark}\n  {url}\n"


@contextmanager
def _opened(folder: Folder) -> Iterator[tuple[Settings, Connection]]:
    """The settings of the hall's last start, and a transaction. A fault in storing becomes a `Failure`."""
    advice = "Start it once with 'tablehall up', or name its folder with --data."
    if not folder.settings.exists():
        raise UsageError(f"no hall has run in {folder.root}, so a link would have no address. {advice}")
    with folder.in_use(), connected((settings := load(folder.settings)).database) as engine:
        try:
            if not settings.members.accounts or stored_revision(engine) != REVISION:
                raise UsageError(f"the hall in {folder.root} has not run with this version of Tablehall. {advice}")
            with engine.begin() as connection:
                yield settings, connection
        except DBAPIError as error:
            raise Failure(f"cannot store the link: {describe(error)}. Try again.") from None


def _store(connection: Connection, settings: Settings, link: links.Link, url: str) -> tuple[str, str]:
    links.store(connection, link)
    return url, _ONLY_HERE * links.is_local_only(settings)
