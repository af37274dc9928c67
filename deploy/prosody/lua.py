"""Writes values as Lua, the language of Prosody's configuration and of its stored data."""

import os
from pathlib import Path


def string(text: str | Path) -> str:
    """A Lua string literal in plain ASCII. An escape always has three digits, so that a digit may follow it."""
    plain = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03}" for byte in os.fsencode(text))
    return f'"{"".join(plain)}"'
