"""The ids of tables and challenges. Each ends in a digit, so that it is never a word such as `lobby`."""

import re
import secrets

PRIVATE_LENGTH = 22  # Over a hundred bits, since whoever has the id may look.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that look alike.
_DIGITS = _LETTERS[-8:]
_SHORT_IDS = len(_LETTERS) ** 6 * len(_DIGITS)
_STRIDE = 4_388_059_519  # Coprime with `_SHORT_IDS`, so that different serials give different ids.
_ID = re.compile(f"[{_LETTERS}]{{6,}}[{_DIGITS}]", re.IGNORECASE)


def is_id(word: str) -> bool:
    return _ID.fullmatch(word) is not None


def random_id(length: int = 7) -> str:
    """An id that cannot be guessed, if it is long enough."""
    return _spelt(secrets.randbelow(len(_LETTERS) ** (length - 1) * len(_DIGITS)), length)


def numbered_id(serial: int) -> str:
    """The seven-character id for a serial number. Seven billion in a row are distinct; random ones would collide."""
    return _spelt(serial * _STRIDE % _SHORT_IDS, 7)


def _spelt(number: int, length: int) -> str:
    (rest, last), letters = divmod(number, len(_DIGITS)), ""
    for _ in range(length - 1):
        rest, letter = divmod(rest, len(_LETTERS))
        letters += _LETTERS[letter]
    return letters + _DIGITS[last]
