"""Reads the hall's logo, and tells its format from its bytes."""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from xml.etree import ElementTree

from tablehall import UsageError

MOST_BYTES = 500_000
SVG = "image/svg+xml"
# How a file begins, and its end mark or its size, by which one that was cut short is known.
_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n....IHDR.*IEND",
    "image/jpeg": rb"\xff\xd8\xff.*\xff\xd9",
    "image/webp": rb"RIFF(?P<size>....)WEBPVP8",
}


@dataclass(frozen=True)
class Logo:
    data: bytes
    media_type: str

    @cached_property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()[:16]


def read_logo(file: Path) -> Logo:
    """Raises a `UsageError` if the file cannot be read, is too large, or is not a picture that browsers show."""
    try:
        with file.open("rb") as picture:
            data = picture.read(MOST_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read the logo {file}: {error.strerror}. Mend that, or 'hall.logo'.") from None
    except ValueError:
        raise UsageError("'hall.logo' has a null character. Write a file's name.") from None
    if len(data) > MOST_BYTES:
        raise UsageError(f"the logo {file} has more than {MOST_BYTES:,} bytes. Scale it down: 256 pixels are enough.")
    for media_type, signature in _SIGNATURES.items():
        found = re.match(signature, data, re.DOTALL)
        if found and int.from_bytes(found.groupdict().get("size", b""), "little") < len(data):
            return Logo(data, media_type)
    if _is_svg(data):
        return Logo(data, SVG)
    raise UsageError(f"the logo {file} is not a whole PNG, JPEG, WebP or SVG picture. Save it as one of those.")


def _is_svg(data: bytes) -> bool:
    try:
        return ElementTree.fromstring(data).tag == "{http://www.w3.org/2000/svg}svg"
    except (ElementTree.ParseError, LookupError, ValueError):  # The last two are for a declared encoding.
        return False
