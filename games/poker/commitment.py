"""A commitment to a shuffled deck, from which any cards can be proved without giving the others away.

It is the root of a Merkle tree of SHA-256. A leaf hashes `PLACE:CARD:SALT`, and a parent the 64 bytes of its children.
Nodes are numbered as in a heap: the root is 1, and the children of n are 2n and 2n + 1. Hex is in capitals, so that no
part of it can be mistaken for a card.
"""

import re
from collections.abc import Collection, Sequence
from hashlib import sha256, shake_256

from tablehall import Json

# Shorter than 64 bytes, so that a leaf can never pass for a parent.
_LEAF = re.compile(r"(0|[1-9][0-9]{0,2}):([2-9TJQKA][cdhs]):[0-9A-F]{32}")
_HASH = 32
_SALT = 16


class Unproved(Exception):
    """A proof has failed. The message says why, and names no card."""


class Commitment:
    def __init__(self, deck: Sequence[str], seed: str) -> None:
        """Builds the tree. Each card's salt is its own part of the secret `seed`'s SHAKE-256, and reveals no other."""
        self._deck, self._width = deck, _width(len(deck))
        self._salts = shake_256(seed.encode()).hexdigest(_SALT * len(deck)).upper()
        nodes = [bytes(_HASH)] * (2 * self._width)
        for place in range(len(deck)):
            nodes[self._width + place] = sha256(self._leaf(place).encode()).digest()
        for node in range(self._width - 1, 0, -1):
            nodes[node] = sha256(nodes[2 * node] + nodes[2 * node + 1]).digest()
        self._nodes = b"".join(nodes)
        self.root = self._hex(1)

    def prove(self, places: Collection[int]) -> Json:
        """A proof of the cards at these places: their leaves, and the hash of each largest subtree that has none.

        Both lists run from left to right.
        """
        above: set[int] = set()
        for place in places:
            node = self._width + place
            while node and node not in above:
                above.add(node)
                node //= 2
        beside = [node ^ 1 for node in above if node > 1 and node ^ 1 not in above] if above else [1]
        beside.sort(key=lambda node: node << (self._width.bit_length() - node.bit_length()))
        return {"cards": [*map(self._leaf, sorted(set(places)))], "hashes": [*map(self._hex, beside)]}

    def _leaf(self, place: int) -> str:
        return f"{place}:{self._deck[place]}:{self._salts[2 * _SALT * place : 2 * _SALT * (place + 1)]}"

    def _hex(self, node: int) -> str:
        return self._nodes[_HASH * node : _HASH * (node + 1)].hex().upper()


def proved_cards(root: str, size: int, proof: Json) -> dict[int, str]:
    """The cards, by place, that a proof reveals of a deck of this size.

    Raises `Unproved` if it does not match `root`.
    """
    found = [_LEAF.fullmatch(leaf) for leaf in proof["cards"]]
    leaves = {int(leaf[1]): leaf for leaf in found if leaf and int(leaf[1]) < size}
    hashes = [bytes.fromhex(written) for written in reversed(proof["hashes"])]
    if len(leaves) < len(found) or any(len(digest) != _HASH for digest in hashes):
        raise Unproved("The proof is malformed.")
    digest = _subtree({place: leaf[0] for place, leaf in leaves.items()}, hashes, 0, _width(size), list(leaves))
    if not digest or digest.hex().upper() != root or hashes:
        raise Unproved("The proof does not match the commitment.")
    return {place: leaf[2] for place, leaf in leaves.items()}


def _subtree(leaves: dict[int, str], hashes: list[bytes], start: int, width: int, places: list[int]) -> bytes:
    """The hash of the `width` places from `start`, of which `places` have leaves. Empty if `hashes` runs out."""
    if not places:
        return hashes.pop() if hashes else b""
    if width == 1:
        return sha256(leaves[start].encode()).digest()
    half = width // 2
    left = _subtree(leaves, hashes, start, half, [place for place in places if place < start + half])
    right = _subtree(leaves, hashes, start + half, half, [place for place in places if place >= start + half])
    return sha256(left + right).digest() if left and right else b""


def _width(size: int) -> int:
    return 1 << (size - 1).bit_length()
