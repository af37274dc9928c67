"""Accounts in Prosody's own store, which it reads at each login.

They are written directly because prosodyctl takes a password as an argument, where every user can see it. Sessions
that are already open are ended by `mod_tablehall_accounts`, for which a change leaves a file in a store of its own.
"""

import hashlib
import hmac
import re
import secrets
import time
from pathlib import Path
from typing import Self
from urllib.parse import unquote

from components.runtime.config.settings import Settings
from components.runtime.private_files import write_private
from components.runtime.refusals import CodedRefusal
from tablehall import Text

ITERATIONS = 10_000  # Prosody's default.
MOST_NAME_BYTES = 64  # Escaped, a name must fit in a file's name.
_ACCOUNT, _REMOVED = ".dat", ".removed"  # Prosody reads only the first kind.
_FIELD = re.compile(r'(\w+)"?\]? = "?([\w-]+)')  # As we write it, and as Prosody does: ["salt"] = "…";


class AccountStore:
    """The accounts of one domain, by their names. Every method may wait for the disk, and may raise `OSError`."""

    def __init__(self, prosody_data: Path, domain: str) -> None:
        host = prosody_data / _escaped(domain)
        self._accounts, self._changes = host / "accounts", host / "tablehall_changes"

    @classmethod
    def of(cls, settings: Settings) -> Self:
        """The store of this hall. Raises a `Refusal` if the hall runs beside a server that is not its own."""
        if not settings.members.accounts:
            text = Text("This hall makes no accounts: they belong to the XMPP server that it runs beside.")
            raise CodedRefusal("forbidden", "no-accounts", text)
        return cls(Path(settings.members.accounts), settings.domain)

    def names(self) -> set[str]:
        return self._named(_ACCOUNT)

    def names_ever_given(self) -> set[str]:
        """The names of present and removed accounts. None is given twice, as ratings and contacts go by address."""
        return self._named(_ACCOUNT, _REMOVED)

    def changed_at(self) -> int:
        """When an account was last added, changed or removed, in nanoseconds. 0 before the first."""
        return self._accounts.stat().st_mtime_ns if self._accounts.exists() else 0

    def has(self, name: str) -> bool:
        return len(name.encode()) <= MOST_NAME_BYTES and self._file(name).exists()

    def salt(self, name: str) -> str | None:
        """The salt of an account's password, which changes whenever that does. None if there is no such account."""
        return self._read(name).get("salt")

    def accepts(self, name: str, password: str) -> bool:
        """Whether there is such an account, and this is its password after SASLprep."""
        stored = self._read(name)
        if not stored.keys() >= {"salt", "iteration_count", "stored_key"}:
            return False
        stored_key, _ = _keys(password, stored["salt"], int(stored["iteration_count"]))
        return hmac.compare_digest(stored_key, stored["stored_key"])

    def write(self, name: str, password: str, *, replace: bool = False) -> None:
        """Stores the keys of a password that has been through SASLprep.

        Raises `FileExistsError` if the account exists and `replace` is false.
        """
        salt = secrets.token_hex(16)
        stored_key, server_key = _keys(password, salt, ITERATIONS)
        fields = f'salt = "{salt}", iteration_count = {ITERATIONS}, stored_key = "{stored_key}"'
        write_private(self._file(name), f'return {{ {fields}, server_key = "{server_key}" }}\n', replace=replace)

    def end_sessions(self, name: str) -> None:
        """Has Prosody close each connection of an account that was opened before now."""
        self._tell_prosody(name, f"at = {time.time()}")

    def remove(self, name: str) -> None:
        """Deletes an account's keys. Prosody then ends its sessions, and deletes all else that it keeps for it."""
        write_private(self._file(name).with_suffix(_REMOVED), "")
        self._file(name).unlink(missing_ok=True)
        self._tell_prosody(name, f"at = {time.time()}, removed = true")

    def _tell_prosody(self, name: str, change: str) -> None:
        write_private(self._changes / self._file(name).name, f"return {{ {change} }}\n")

    def _file(self, name: str) -> Path:
        return self._accounts / f"{_escaped(name)}{_ACCOUNT}"

    def _named(self, *suffixes: str) -> set[str]:
        return {unquote(file.stem) for file in self._accounts.glob("*.*") if file.suffix in suffixes}

    def _read(self, name: str) -> dict[str, str]:
        return dict(_FIELD.findall(self._file(name).read_text("utf-8", "replace"))) if self.has(name) else {}


def _keys(password: str, salt: str, iterations: int) -> tuple[str, str]:
    """The stored key and the server key of SCRAM-SHA-1 (RFC 5802 §3), in hexadecimal."""
    salted = hashlib.pbkdf2_hmac("sha1", password.encode(), salt.encode(), iterations)
    stored_key = hashlib.sha1(hmac.digest(salted, b"Client Key", "sha1")).hexdigest()
    return stored_key, hmac.digest(salted, b"Server Key", "sha1").hex()


def _escaped(name: str) -> str:
    return "".join(chr(byte) if bytes([byte]).isalnum() else f"%{byte:02x}" for byte in name.encode())
