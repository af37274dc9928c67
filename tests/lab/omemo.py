"""One device's OMEMO, as a chat client has it. It shares the libraries with the hall, and none of the hall's code.

All that it reads from the hall is checked against the protocol's XML schemas.
"""

import logging
import secrets
from xml.etree.ElementTree import tostring

import omemo
from oldmemo import Oldmemo, etree
from oldmemo.oldmemo import NAMESPACE

from tablehall import Refusal
from tablehall.wire import address
from tablehall.wire.xml import Xml, element

PUBSUB = "http://jabber.org/protocol/pubsub"
DEVICES = f"{NAMESPACE}.devicelist"
ENCRYPTED = f"{{{NAMESPACE}}}encrypted"
FALLBACK = "This message is encrypted with OMEMO."

logging.getLogger(omemo.SessionManager.LOG_TAG).setLevel(logging.ERROR)  # It warns of every new device.


def bundle_node(device):
    return f"{NAMESPACE}.bundles:{device}"


def items(node, *content):
    """The payload of a request for a node's items, or with `content` of its answer."""
    item = element("item", *content, id="current") if content else None
    return element("pubsub", element("items", item, node=node), xmlns=PUBSUB)


def is_encrypted(stanza):
    return stanza.find(ENCRYPTED) is not None


def recipients(stanza):
    """The devices that a message has a key for."""
    return {int(key.get("rid")) for key in stanza.iterfind(f"{ENCRYPTED}/{{*}}header/{{*}}key")}


def _xml(tree):
    for node in tree.iter():
        node.tag = node.tag.rpartition("}")[2]
    tree.set("xmlns", NAMESPACE)
    return Xml(tostring(tree, encoding="unicode"))


class _Memory(omemo.Storage):
    """The library's own cache is all the storage that a test needs."""

    async def _load(self, key):
        return omemo.Nothing()

    async def _store(self, key, value):
        pass

    async def _delete(self, key):
        pass


class Device(omemo.SessionManager):
    """It trusts blindly, as phones do. Its `owner` is the way to the network, and has:

    - `jid` and `bare`;
    - `async fetch(jid, node)`, which gives the answer to a request for items, or raises a `Refusal`;
    - `async publish(node, xml)`;
    - `send(xml)`, for the empty messages by which a client completes a session.
    """

    owner = None

    @classmethod
    async def install(cls, owner):
        """Makes new keys, and publishes them beside those of the account's other devices."""
        # The library makes the instance itself, and uses the network before it returns it.
        bound, storage = type(cls.__name__, (cls,), {"owner": owner}), _Memory()
        device = await bound.create([Oldmemo(storage)], storage, owner.bare, None, "blind")
        await device.shutdown()  # This ends only the weekly change of the signed pre-key.
        await device.after_history_sync()
        device.id = (await storage.load_primitive("/own_device_id", int)).from_just()
        return device

    async def meet(self, jid):
        """Fetches someone's list of devices afresh, and returns the fingerprint of each."""
        await self.refresh_device_lists(jid)
        known = await self.get_device_information(jid)
        return [" ".join(self.format_identity_key(device.identity_key)) for device in known]

    async def seal(self, text, to):
        """The children of a message that only `to` and the account's other devices can read."""
        [message], _ = await self.encrypt(frozenset([to]), {NAMESPACE: text.encode()})
        marker = element("encryption", xmlns="urn:xmpp:eme:0", namespace=NAMESPACE)
        return Xml(_xml(etree.serialize_message(message)) + marker + element("body", FALLBACK))

    async def open(self, stanza):
        """The text of an encrypted message, or None if it only passes keys. Raises if it cannot be read."""
        sender = address.bare(stanza.get("from"))
        message = await etree.parse_message(stanza.find(ENCRYPTED), sender, self.owner.bare, self)
        text, _, _ = await self.decrypt(message)
        return None if text is None else text.decode()

    async def _item(self, jid, node):
        try:
            return (await self.owner.fetch(jid, node)).find("{*}pubsub/{*}items/{*}item/*")
        except Refusal:
            return None

    async def _download_device_list(self, namespace, bare_jid):
        listed = await self._item(bare_jid, DEVICES)
        return {} if listed is None else etree.parse_device_list(listed)

    async def _download_bundle(self, namespace, bare_jid, device_id):
        if (bundle := await self._item(bare_jid, bundle_node(device_id))) is None:
            raise omemo.BundleNotFound(f"{bare_jid} has no bundle for {device_id}")
        return etree.parse_bundle(bundle, bare_jid, device_id)

    async def _upload_device_list(self, namespace, device_list):
        await self.owner.publish(DEVICES, _xml(etree.serialize_device_list(device_list)))

    async def _upload_bundle(self, bundle):
        await self.owner.publish(bundle_node(bundle.device_id), _xml(etree.serialize_bundle(bundle)))

    async def _delete_bundle(self, namespace, device_id):
        raise NotImplementedError

    async def _evaluate_custom_trust_level(self, device):
        return omemo.TrustLevel.TRUSTED

    async def _make_trust_decision(self, undecided, identifier):
        raise NotImplementedError

    async def _send_message(self, message, bare_jid):
        keys = _xml(etree.serialize_message(message))
        self.owner.send(
            element("message", keys, from_=self.owner.jid, to=bare_jid, type="chat", id=secrets.token_hex(4))
        )
