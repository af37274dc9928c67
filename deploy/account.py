"""`tablehall account`: makes chat accounts on the Prosody that `up` runs."""

import secrets
import sys
from typing import Annotated

import typer
from slixmpp.util.sasl.client import saslprep
from slixmpp.util.stringprep_profiles import StringPrepError

from deploy.folder import Folder
from deploy.options import Data
from deploy.prosody import accounts
from tablehall import Failure, UsageError
from tablehall.wire import address

LONGEST_NAME = 64  # Bytes. Escaped, it must fit in a file's name.

account = typer.Typer(no_args_is_help=True, help="Chat accounts in the hall that `up` runs.")


@account.command()
def add(name: Annotated[str, typer.Argument(help="Such as ada.")], data: Data = None) -> None:
    """Make an account for a chat client. Asks for a password at a terminal, and otherwise makes one up."""
    folder = Folder(data)
    user = _user(name, folder.domain)
    chosen = _ask_password() if sys.stdin.isatty() else ""
    password = chosen or secrets.token_urlsafe(12)
    with folder.in_use():
        try:
            accounts.store(folder, user, password)
        except FileExistsError:
            raise Failure(f"{user}@{folder.domain} exists already. Choose another name.") from None
    print(f"Account: {user}@{folder.domain}")
    if not chosen:
        print(f"Password: {password}")


def _user(name: str, domain: str) -> str:
    """The normalised user name. Raises `UsageError` if it is not a valid name on `domain`, or is a house bot's."""
    jid = address.normalise(name if "@" in name else f"{name}@{domain}") if name.isprintable() else None
    user = address.local(jid or "")
    if jid != f"{user}@{domain}" or len(user.encode()) > LONGEST_NAME:
        raise UsageError(f"{name!r} cannot name an account on {domain}. Choose one short word, such as ada.")
    if user in accounts.HOUSE:
        raise UsageError(f"{user} is one of the house's players. Choose another name.")
    return user


def _ask_password() -> str:
    """Prompts for a password, and returns it after SASLprep. Empty if the person wants one made."""
    typed = typer.prompt(
        "Password (or Enter, to have one made)", "", hide_input=True, confirmation_prompt=True, show_default=False
    )
    try:
        return str(saslprep(typed))
    except (StringPrepError, UnicodeError):
        raise UsageError("that password has a character that XMPP does not allow. Choose another.") from None
