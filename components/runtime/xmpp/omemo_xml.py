"""OMEMO's XML: messages, lists of devices and bundles of keys, and the pubsub stanzas that carry the last two."""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from components.runtime.xmpp.stanza import Stanza, new_id
from tablehall.wire.xml import Xml, element

OMEMO = "eu.siacs.conversations.axolotl"
DEVICE_LIST = f"{OMEMO}.devicelist"
EME = "urn:xmpp:eme:0"
FEATURES = (f"{DEVICE_LIST}+notify", EME)
MOST_READ = 200
"""How many keys are read from a message or a bundle, and how many devices from a list."""

_PUBSUB = "http://jabber.org/protocol/pubsub"
_ENCRYPTED = f"{{{OMEMO}}}encrypted"


class Key(NamedTuple):
    """A message's key, encrypted for one device."""

    data: bytes
    is_exchange: bool
    """Whether it also holds what is needed to begin the session."""


class Envelope(NamedTuple):
    """An encrypted message."""

    sender: int
    keys: dict[int, Key]
    """By the device that each is for."""
    iv: bytes
    payload: bytes
    """Empty in a message that only passes keys."""


class Bundle(NamedTuple):
    """The public keys by which anyone can begin a session with a device, each as it is sent."""

    identity: bytes
    signed_id: int
    signed: bytes
    signature: bytes
    pre_keys: dict[int, bytes]


def bundle_node(device: int) -> str:
    return f"{OMEMO}.bundles:{device}"


def is_encrypted(message: Stanza) -> bool:
    return message.xml.find(_ENCRYPTED) is not None


def read_envelope(message: Stanza) -> Envelope:
    """Raises `ValueError` if it is malformed."""
    header = _child(encrypted := _child(message.xml, "encrypted"), "header")
    keys = {
        _id(key, "rid"): Key(_bytes(key), key.get("prekey") in ("true", "1"))
        for key in islice(header.iterfind("{*}key"), MOST_READ)
    }
    payload = b64decode(encrypted.findtext("{*}payload") or "")
    return Envelope(_id(header, "sid"), keys, b64decode(header.findtext("{*}iv") or ""), payload)


def decrypted(message: Stanza, text: str) -> Stanza:
    """The message as it would have come without encryption."""
    xml, body = copy(message.xml), f"{message.xml.tag.removesuffix('message')}body"
    outer = (body, _ENCRYPTED, f"{{{EME}}}encryption")
    xml[:] = [child for child in xml if child.tag not in outer and child.get("for") not in (OMEMO, EME)]
    SubElement(xml, body).text = text
    return replace(message, xml=xml)


def write_message(envelope: Envelope, sender: str, to: str, id: str, fallback: str) -> Xml:
    """`fallback` is what a client without OMEMO shows.

    A message that only passes keys has neither that nor the marker of XEP-0380, by which Dino would show it.
    """
    keys = (
        element("key", _text(key.data), rid=device, prekey="true" if key.is_exchange else None)
        for device, key in envelope.keys.items()
    )
    header = element("header", *keys, element("iv", _text(envelope.iv)), sid=envelope.sender)
    payload = element("payload", _text(envelope.payload)) if envelope.payload else None
    marks = (element("body", fallback), element("encryption", xmlns=EME, namespace=OMEMO)) if payload else ()
    content = element("encrypted", header, payload, xmlns=OMEMO), *marks, element("store", xmlns="urn:xmpp:hints")
    return element("message", *content, from_=sender, to=to, type="chat", id=id)


def write_devices(devices: Iterable[int]) -> Xml:
    return element("list", *(element("device", id=device) for device in devices), xmlns=OMEMO)


def read_devices(stanza: Stanza) -> list[int]:
    """The list in an answer or an event. Raises `ValueError` if there is none, or it is malformed."""
    return [_id(device, "id") for device in islice(_item(stanza, "list").iterfind("{*}device"), MOST_READ)]


def write_bundle(bundle: Bundle) -> Xml:
    pre_keys = (element("preKeyPublic", _text(key), preKeyId=id) for id, key in bundle.pre_keys.items())
    return element(
        "bundle",
        element("signedPreKeyPublic", _text(bundle.signed), signedPreKeyId=bundle.signed_id),
        element("signedPreKeySignature", _text(bundle.signature)),
        element("identityKey", _text(bundle.identity)),
        element("prekeys", *pre_keys),
        xmlns=OMEMO,
    )


def read_bundle(answer: Stanza) -> Bundle:
    """Raises `ValueError` if there is none, or it is malformed."""
    signed = _child(bundle := _item(answer, "bundle"), "signedPreKeyPublic")
    return Bundle(
        _bytes(_child(bundle, "identityKey")),
        _id(signed, "signedPreKeyId"),
        _bytes(signed),
        _bytes(_child(bundle, "signedPreKeySignature")),
        {_id(key, "preKeyId"): _bytes(key) for key in islice(_child(bundle, "prekeys"), MOST_READ)},
    )


def write_request(node: str, sender: str, to: str, id: str) -> Xml:
    query = element("pubsub", element("items", node=node), xmlns=_PUBSUB)
    return element("iq", query, type="get", id=id, from_=sender, to=to)


def requested_node(iq: Stanza) -> str | None:
    items = iq.xml.find(f"{{{_PUBSUB}}}pubsub/{{{_PUBSUB}}}items") if iq.type == "get" else None
    return None if items is None else items.get("node")


def write_answer(iq: Stanza, node: str, content: Xml) -> Xml:
    return iq.result(element("pubsub", _items(node, content), xmlns=_PUBSUB))


def write_event(node: str, content: Xml, sender: str, to: str) -> Xml:
    event = element("event", _items(node, content), xmlns=f"{_PUBSUB}#event")
    return element("message", event, type="headline", id=new_id(), from_=sender, to=to)


def announces_devices(message: Stanza) -> bool:
    """Whether it is the event by which a server tells an account's contacts of a new list of devices (XEP-0163)."""
    event = message.xml.find(f"{{{_PUBSUB}#event}}event")  # A plain name is found much sooner than a path.
    return event is not None and event.find(f"{{*}}items[@node='{DEVICE_LIST}']") is not None


def _items(node: str, content: Xml) -> Xml:
    return element("items", element("item", content, id="current"), node=node)


def _item(stanza: Stanza, name: str) -> Element:
    """The content of the item called `current`, or else of the last. A node may keep older ones."""
    if stanza.type == "error" or not (items := stanza.xml.findall("*/{*}items/{*}item")):
        raise ValueError("no item")
    return _child(next((item for item in items if item.get("id") == "current"), items[-1]), name)


def _child(parent: Element, name: str) -> Element:
    if (child := parent.find(f"{{{OMEMO}}}{name}")) is None:
        raise ValueError(f"no {name}")
    return child


def _id(xml: Element, attribute: str) -> int:
    if not 0 <= (id := int(xml.get(attribute, ""))) < 2**32:
        raise ValueError(f"{attribute} is out of range")
    return id


def _bytes(xml: Element) -> bytes:
    return b64decode(xml.text or "")


def _text(data: bytes) -> str:
    return b64encode(data).decode()
