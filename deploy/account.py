"""`tablehall account`: accounts on the Prosody that `up` runs, and links that make one or set its password."""

import secrets
import sys
from typing import Annotated

import typer

from components.runtime.accounts import links, names, passwords
from components.runtime.accounts.store import MOST_NAME_BYTES
from deploy import account_links
from deploy.folder import Folder
from deploy.options import Data
from deploy.prosody import accounts
from tablehall import Failure, UsageError
from tablehall.seconds import HOUR

account = typer.Typer(no_args_is_help=True, help="Members' accounts in the hall that `up` runs.")
Name = Annotated[str, typer.Argument(help="Such as ada.")]


@account.command()
def add(name: Name, data: Data = None) -> None:
    """Make an account for a chat client. Asks for a password at a terminal, and otherwise makes one up."""
    folder = Folder(data)
    user = _user(name, folder.domain)
    chosen = _ask_password() if sys.stdin.isatty() else ""
    password = chosen or secrets.token_urlsafe(12)
    with folder.in_use():
        folder.check_user()
        try:
            accounts.store(folder, user, password)
        except FileExistsError:
            raise Failure(f"{user}@{folder.domain} exists already. Choose another name.") from None
    print(f"Account: {user}@{folder.domain}")
    if not chosen:
        print(f"Password: {password}")


@account.command()
def invite(
    admin: Annotated[bool, typer.Option("--admin", help="The account is to be an administrator's.")] = False,
    people: Annotated[int, typer.Option(min=1, max=links.MOST_USES, help="How many may use the link.")] = 1,
    days: Annotated[int, typer.Option(min=1, max=links.MOST_DAYS, help="How long it works.")] = 7,
    data: Data = None,
) -> None:
    """Print a link with which someone makes an account in the browser."""
    if admin and people > 1:
        raise UsageError("a link for an administrator is for one person. Leave out --people.")
    folder = Folder(data)
    url, remark = account_links.invitation(folder, "admin" if admin else "member", people, days)
    who = "one administrator" if admin else "one person" if people == 1 else f"{people} people"
    _show(url, f"With this link, {who} can make an account within {days} day{'s' * (days > 1)}.{remark}")


@account.command()
def reset(name: Name, data: Data = None) -> None:
    """Print a link with which a member, or an administrator, sets a new password."""
    folder = Folder(data)
    jid = f"{_user(name, folder.domain)}@{folder.domain}"
    url, remark = account_links.reset(folder, jid)
    hours = links.RESET_SECONDS // HOUR
    _show(url, f"Whoever has this link can set the password of {jid}, once and within {hours} hours.{remark}")


def _show(url: str, purpose: str) -> None:
    """Only the link goes to standard output, so that a script can take it."""
    print(purpose, file=sys.stderr)
    print(url)


def _user(name: str, domain: str) -> str:
    """The normalised user name. Raises `UsageError` if it is not a valid name on `domain`, or is a house bot's."""
    if not (user := names.normalised(name, domain)) or len(user.encode()) > MOST_NAME_BYTES:
        raise UsageError(f"{name!r} cannot name an account on {domain}. Choose one short word, such as ada.")
    if user in accounts.HOUSE:
        raise UsageError(f"{user} is one of the house's players. Choose another name.")
    return user


def _ask_password() -> str:
    """Prompts for a password, and returns it after SASLprep. Empty if the person wants one made."""
    typed = typer.prompt(
        "Password (or Enter, to have one made)", "", hide_input=True, confirmation_prompt=True, show_default=False
    )
    if (password := passwords.prepared(typed)) is None:
        raise UsageError("that password has a character that XMPP does not allow. Choose another.")
    return password
