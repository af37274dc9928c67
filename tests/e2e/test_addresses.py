"""Nicks and resources that only the newer rules for addresses allow, through real servers."""

import pytest

from tablehall.wire.protocol import MUC, error_condition, read_state
from tablehall.wire.xml import element
from tests.lab.inbox import body
from tests.lab.person import HALL, PLAY
from tests.lab.prosody import Prosody


@pytest.fixture(autouse=True)
def _through_prosody(lab):
    if not isinstance(lab.servers[HALL], Prosody):
        pytest.skip("ejabberd passes on no stanza with an emoji in an address")


async def test_a_nick_may_hold_an_emoji_and_a_bad_one_is_refused(ana, ben):
    await ana.commands("open chess")
    room = (await ana.sees()).room
    await ana.joins(room)
    for nick, condition in ("🎲" * 65, "not-acceptable"), ("arbiter\ufe0f", "conflict"):
        ben.send(element("presence", element("x", xmlns=MUC), to=f"{room}/{nick}"))
        assert error_condition(await ben.gets(lambda stanza: stanza.get("type") == "error")) == condition
    ben.name = "Ben 🎲"
    await ben.joins(room)
    ana.says("welcome", to=room)
    await ben.hears("welcome")
    ben.says("thanks", to=room)
    assert (await ana.gets(lambda stanza: body(stanza) == "thanks")).get("from") == f"{room}/Ben 🎲"


async def test_a_device_with_an_emoji_in_its_resource_plays(lab, ana):
    device = f"zoe@probe.{HALL}/Zoe's 📱"  # Prosody lets no client of its own choose it, but other servers do.
    async with lab.probe() as zoe:

        def says(words):
            zoe.send(element("message", element("body", words), type="chat", from_=device, to=PLAY))

        says(f"challenge {ana.bare} chess white")
        await ana.hears("zoe", "accept")
        ana.says("accept")
        await zoe.gets(read_state)
        says("e4")
        await ana.hears("e4")
        assert (await zoe.gets(lambda stanza: read_state(stanza) and "e4" in body(stanza))).get("to") == device
