"""Reads the files that testers write: scripts, and lists of accounts."""

from pathlib import Path

from tablehall._failure import UsageError
from tablehall._files import decoded
from tablehall.wire import address


def read_file(path: Path) -> str:
    """A file's text, in whatever encoding it was saved. Raises a `UsageError` if it cannot be read."""
    try:
        with path.open("rb") as file:
            return decoded(file).read()
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error


def read_accounts(path: Path) -> list[tuple[str, str]]:
    """The address and password on each line of a file, where white space separates the two.

    Raises a `UsageError` for a wrong line, without quoting it, since it may hold a password.
    """
    accounts: dict[str, tuple[str, str]] = {}
    for number, line in enumerate(map(str.strip, read_file(path).split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        written, *password = line.split(None, 1)
        if not ((jid := address.normalise(written)) and address.local(jid) and password):
            raise UsageError(f"{path}:{number}: write an address, a space and its password: ada@example.org secret")
        if address.bare(jid) in accounts:
            raise UsageError(f"{path}:{number}: {address.bare(jid)} is listed twice. Each bot needs its own account.")
        accounts[address.bare(jid)] = jid, password[0]
    return list(accounts.values())
