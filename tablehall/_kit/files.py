"""Reads the lists of accounts that testers write."""

from pathlib import Path

from tablehall._failure import UsageError
from tablehall._files import STRAY_BYTE, read_file
from tablehall.wire import address

NOT_UTF_8 = "This line has a character that is not in UTF-8. Save the file as UTF-8."
"""Said where a replaced character would change what a bot does."""


def read_accounts(path: Path) -> list[tuple[str, str]]:
    """The address and password on each line of a file, where white space separates the two.

    Raises a `UsageError` for a wrong line, without quoting it, since it may hold a password.
    """
    accounts: dict[str, tuple[str, str]] = {}
    for number, line in enumerate(map(str.strip, read_file(path).split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if STRAY_BYTE in line:
            raise UsageError(f"{path}:{number}: {NOT_UTF_8}")
        written, *password = line.split(None, 1)
        if not ((jid := address.normalise(written)) and address.local(jid) and password):
            raise UsageError(f"{path}:{number}: write an address, a space and its password: ada@example.org secret")
        if address.bare(jid) in accounts:
            raise UsageError(f"{path}:{number}: {address.bare(jid)} is listed twice. Each bot needs its own account.")
        accounts[address.bare(jid)] = jid, password[0]
    return list(accounts.values())
