"""The job that draws a picture for someone who plays encrypted, as a file that only their client can read."""

import struct
import zlib
from collections.abc import Callable

from sqlalchemy import Connection

from components.runtime.xmpp.pictures import FileKey

BLOCK_BYTES = 32 << 10
_CHUNK_BYTES = 12  # Of a PNG's chunk without its data. The last chunk, IEND, has none.
_PADDING = b"paDd"  # The capitals mark a chunk that is ancillary, private and safe to copy, so readers skip it.


def draw_encrypted(connection: Connection, draw: Callable[[Connection], bytes | None], key: FileKey) -> bytes | None:
    """The PNG that `draw` gives, encrypted as XEP-0454 asks: by AES-GCM, with the tag at the end."""
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM  # Only the worker pays its memory.

    picture = draw(connection)
    return picture and AESGCM(key.key).encrypt(key.nonce, _padded(picture), None)


def _padded(png: bytes) -> bytes:
    """The same picture in a whole number of blocks. Its exact size would tell the cards to anyone who drew them all."""
    filling = bytes(-(len(png) + _CHUNK_BYTES) % BLOCK_BYTES)
    chunk = struct.pack(">I", len(filling)) + _PADDING + filling + struct.pack(">I", zlib.crc32(_PADDING + filling))
    return png[:-_CHUNK_BYTES] + chunk + png[-_CHUNK_BYTES:]
