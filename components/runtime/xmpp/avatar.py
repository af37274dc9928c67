"""The hall's name and avatar, as a vCard (XEP-0054, XEP-0153), a nick (XEP-0172) and published items (XEP-0084)."""

import base64
import hashlib
import struct
import zlib
from collections.abc import Iterator

from components.runtime.xmpp.discovery import NO_SUCH_NODE
from components.runtime.xmpp.stanza import Stanza, new_id
from tablehall.wire.xml import Xml, element

VCARD = "vcard-temp"
_PUBSUB = "http://jabber.org/protocol/pubsub"
_DATA, _METADATA, _NICK = "urn:xmpp:avatar:data", "urn:xmpp:avatar:metadata", "http://jabber.org/protocol/nick"

# A rook on a green ground, clear of the corners that clients round off.
_PALETTE = bytes.fromhex("1f6f4a f6f0dc")
_SCALE = 6
_DRAWING = """
................
................
................
....##.##.##....
....##.##.##....
....########....
.....######.....
......####......
......####......
......####......
.....######.....
....########....
....########....
................
................
................
""".split()  # noqa: SIM905
_SIDE = len(_DRAWING) * _SCALE


def _png() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = (b"\0" + bytes(cell == "#" for cell in row for _ in range(_SCALE)) for row in _DRAWING)
    header = struct.pack(">IIBBBBB", _SIDE, _SIDE, 8, 3, 0, 0, 0)  # A byte for each pixel, which indexes the palette.
    pixels = zlib.compress(b"".join(row * _SCALE for row in rows))
    chunks = ((b"IHDR", header), (b"PLTE", _PALETTE), (b"IDAT", pixels), (b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks)


_PNG = _png()
_HASH, _BASE64 = hashlib.sha1(_PNG, usedforsecurity=False).hexdigest(), base64.b64encode(_PNG).decode()
_PHOTO = element("PHOTO", element("TYPE", "image/png"), element("BINVAL", _BASE64))
_INFO = element("info", id=_HASH, bytes=len(_PNG), type="image/png", width=_SIDE, height=_SIDE)

AVATAR = element("x", element("photo", _HASH), xmlns="vcard-temp:x:update")
"""The element by which a presence announces the avatar (XEP-0153)."""

_PICTURE_ITEMS = {
    _DATA: element("item", element("data", _BASE64, xmlns=_DATA), id=_HASH),
    _METADATA: element("item", element("metadata", _INFO, xmlns=_METADATA), id=_HASH),
}


def nick(name: str) -> Xml:
    return element("nick", name, xmlns=_NICK)


def _items(name: str) -> dict[str, Xml]:
    return _PICTURE_ITEMS | {_NICK: element("item", nick(name), id="current")}


def events(sender: str, to: str, name: str) -> Iterator[Xml]:
    """Messages that publish the name and the avatar to a new contact. Some clients look for them nowhere else."""
    for node in (_NICK, _METADATA):
        event = element("event", element("items", _items(name)[node], node=node), xmlns=f"{_PUBSUB}#event")
        yield element("message", event, type="headline", id=new_id(), from_=sender, to=to)


def answer(iq: Stanza, name: str) -> Xml | None:
    """The answer to a request for the vCard or for a published item. None for any other request."""
    if iq.type == "get" and iq.query == f"{{{VCARD}}}vCard":
        return iq.result(element("vCard", element("FN", name), element("NICKNAME", name), _PHOTO, xmlns=VCARD))
    if iq.type == "get" and (wanted := iq.xml.find(f"{{{_PUBSUB}}}pubsub/{{{_PUBSUB}}}items")) is not None:
        if (node := wanted.get("node")) not in (items := _items(name)):
            # A client may be asking for OMEMO keys. When it learns that there are none, it offers plain text.
            return iq.error(NO_SUCH_NODE)
        return iq.result(element("pubsub", element("items", items[node], node=node), xmlns=_PUBSUB))
    return None
