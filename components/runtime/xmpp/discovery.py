"""Service discovery (XEP-0030), and the capabilities hash by which clients cache its answers (XEP-0115)."""

import base64
import hashlib
from collections.abc import Iterable
from functools import cached_property

from tablehall.wire.protocol import DISCO_INFO, DISCO_ITEMS, NS, PING, stanza_error
from tablehall.wire.xml import Xml, element

CAPS = "http://jabber.org/protocol/caps"
INFO_QUERY, ITEMS_QUERY = f"{{{DISCO_INFO}}}query", f"{{{DISCO_ITEMS}}}query"
NO_SUCH_NODE = stanza_error("cancel", "item-not-found")


class Description:
    """The identity and features of an address. Disco#info and ping are always among the features."""

    def __init__(self, category: str, type: str, name: str, features: Iterable[str]) -> None:
        self._category, self._type, self._name = category, type, name
        self._features = sorted({DISCO_INFO, PING, *features})

    def info(self, node: str | None = None) -> Xml:
        """The payload of a disco#info result."""
        identity = element("identity", category=self._category, type=self._type, name=self._name)
        features = (element("feature", var=feature) for feature in self._features)
        return element("query", identity, *features, xmlns=DISCO_INFO, node=node)

    def has_node(self, node: str | None) -> bool:
        """Whether it answers a query about this node, which must be absent or be that of its capabilities hash."""
        return not node or node == f"{NS}#{self._hash}"

    @cached_property
    def capabilities(self) -> Xml:
        """The element by which a presence announces the capabilities hash."""
        return element("c", xmlns=CAPS, hash="sha-1", node=NS, ver=self._hash)

    @cached_property
    def _hash(self) -> str:
        """The verification string of XEP-0115 §5.1, for one identity with no language."""
        parts = (f"{self._category}/{self._type}//{self._name}", *self._features)
        digest = hashlib.sha1("".join(f"{part}<" for part in parts).encode(), usedforsecurity=False)
        return base64.b64encode(digest.digest()).decode()


def items(names: dict[str, str]) -> Xml:
    """The payload of a disco#items result, from a mapping of addresses to their names."""
    return element("query", *(element("item", jid=jid, name=name) for jid, name in names.items()), xmlns=DISCO_ITEMS)
