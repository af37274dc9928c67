"""Accounts in Prosody's own store, which it reads at each login.

They are written directly because prosodyctl takes a password as an argument, where every user can see it.
"""

import hashlib
import hmac
import secrets

from deploy.folder import Folder, write_private

HOUSE = ("hazel", "juniper", "linden", "rowan", "willow")
ITERATIONS = 10_000  # Prosody's default.


def store(folder: Folder, name: str, password: str, *, replace: bool = False) -> None:
    """Stores the SCRAM-SHA-1 keys (RFC 5802 §3) of a password that has been through SASLprep."""
    salt = secrets.token_hex(16)
    salted = hashlib.pbkdf2_hmac("sha1", password.encode(), salt.encode(), ITERATIONS)
    stored_key = hashlib.sha1(hmac.digest(salted, b"Client Key", "sha1")).hexdigest()
    server_key = hmac.digest(salted, b"Server Key", "sha1").hex()
    write_private(
        folder.prosody_data / _file_name(folder.domain) / "accounts" / f"{_file_name(name)}.dat",
        f'return {{ salt = "{salt}", iteration_count = {ITERATIONS},'
        f' stored_key = "{stored_key}", server_key = "{server_key}" }}\n',
        replace=replace,
    )


def _file_name(name: str) -> str:
    return "".join(chr(byte) if bytes([byte]).isalnum() else f"%{byte:02x}" for byte in name.encode())
