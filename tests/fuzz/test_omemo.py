"""Whatever becomes of an OMEMO message or of a player's published keys, the hall hits no fault."""

import random
from base64 import b64decode, b64encode
from contextlib import suppress
from xml.etree.ElementTree import fromstring, tostring

import pytest

from tablehall.wire.xml import Xml
from tests.arbiter.encrypting import encrypting
from tests.arbiter.stage import staged
from tests.fuzz.trials import faults
from tests.fuzz.words import EXAMPLES, jumbled

pytestmark = pytest.mark.slow

_VALUES = ["", "true", "0", str(2**31), str(2**64), "AA==", "====", "A" * 44, "Mw=="]


def damaged(chance, xml):
    """The same, with one element below the root dropped, doubled, or changed in an attribute or in its bytes."""
    root = fromstring(xml)
    parent = chance.choice([node for node in root.iter() if len(node)])
    node, roll = chance.choice(parent), chance.random()
    if roll < 0.15:
        parent.remove(node)
    elif roll < 0.25:
        parent.append(node)
    elif roll < 0.45 and node.attrib:
        node.set(chance.choice(node.keys()), jumbled(chance, _VALUES))
    elif roll < 0.6:
        node.text = jumbled(chance, _VALUES)
    else:
        with suppress(ValueError):
            data = b64decode(node.text or "")
            at = chance.randint(0, len(data))
            node.text = b64encode(data[:at] + chance.randbytes(1) + chance.choice([data[at + 1 :], b""])).decode()
    return Xml(tostring(root, encoding="unicode"))


async def test_damaged_messages_and_keys_cause_no_fault_and_others_are_still_answered(tmp_path, caplog):
    chance = random.Random(1)
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        ana = await encrypting(hall, "ana")
        first_message, published = await ana.seals("chips"), dict(hall.pep.nodes)
        for number in range(EXAMPLES // 2):
            account = f"stranger{number}@example.net"  # The hall has no session with it, and so asks for its keys.
            for (_, node), xml in published.items():
                hall.pep.nodes[account, node] = damaged(chance, xml) if chance.random() < 0.5 else xml
            await hall.feed(stanza := damaged(chance, first_message.replace(ana.bare, account)))
            assert not faults(caplog), stanza
        ben = await encrypting(hall, "ben")
        assert "challenge" in await ben.says("help")
        for _ in range(EXAMPLES // 4):
            await hall.feed(stanza := damaged(chance, await ben.seals("chips")))
            assert not faults(caplog), stanza
