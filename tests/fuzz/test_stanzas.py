"""Whatever a stranger sends, no component hits a fault, and each request gets exactly one answer."""

import itertools

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from components.rooms.service import Rooms
from components.runtime.xmpp.forms import COMMANDS, DATA
from components.runtime.xmpp.message_text import CORRECTION, DELAY
from components.runtime.xmpp.notes import NS as INTERNAL
from login.service import Login
from tablehall.wire.protocol import CHESSPARK, DISCO_INFO, DISCO_ITEMS, MUC, NS, PING
from tablehall.wire.xml import element
from tests.arbiter.stage import ARBITER, DESK, LOGIN, ROOMS, staged
from tests.arbiter.vocabulary import VOCABULARY
from tests.components.runtime.wire import wired
from tests.fuzz.trials import faults
from tests.fuzz.words import ACTIONS, EXAMPLES, OPTIONS, phrases

_SHAPES = [
    ("act", NS, ["seq", "details", "reply"], []),
    ("state", NS, ["details"], []),
    ("body", None, [], []),
    ("note", INTERNAL, [], []),
    ("ping", PING, [], []),
    ("query", DISCO_INFO, ["node"], []),
    ("query", DISCO_ITEMS, ["node"], []),
    ("command", COMMANDS, ["node", "action", "sessionid"], [("x", DATA, ["type"], [("field", None, ["var"], [])])]),
    ("x", MUC, [], [("history", None, ["maxchars", "maxstanzas", "seconds", "since"], [])]),
    ("delay", DELAY, ["stamp", "from"], []),
    ("replace", CORRECTION, ["id"], []),
    ("fallback", "urn:xmpp:fallback:0", [], [("body", None, ["start", "end"], [])]),
    ("client-info", CHESSPARK, [], [("name", None, [], [])]),
    ("error", None, ["type"], []),
]
_VALUES = phrases(
    ["seek", "submit", "cancel", "true", "state", "GAME", COMMANDS, "0001-01-01T00:00:00+23:59", "9999-12-31"]
)
_NAMES = st.sampled_from([command.name for command in VOCABULARY.commands])
_WORDS = phrases(ACTIONS) | st.tuples(_NAMES, phrases(OPTIONS)).map(" ".join)
_TYPES = {
    "iq": ["get", "set", "result"],
    "message": ["chat", "groupchat", "error"],
    "presence": [None, "probe", "error"],
}
_ids = itertools.count()


@st.composite
def payloads(draw, shape):
    name, namespace, keys, inner = shape
    attributes = {key: draw(st.none() | _VALUES) for key in keys}
    return element(name, draw(_WORDS), *(draw(payloads(one)) for one in inner), xmlns=namespace, **attributes)


@st.composite
def stanzas(draw, addresses):
    kind, id = draw(st.sampled_from(list(_TYPES))), f"fuzz{next(_ids)}"
    content = draw(st.lists(st.sampled_from(_SHAPES).flatmap(payloads), max_size=2))
    type, to = draw(st.sampled_from(_TYPES[kind])), draw(st.sampled_from(addresses))
    sender = draw(st.sampled_from(["ana@example.net/phone", "eve@example.net", "example.net"]))
    return element(kind, *content, type=type, id=id, from_=sender, to=to), id if type in ("get", "set") else None


def some_stanzas(*addresses):
    """They are drawn first, because Hypothesis runs no coroutine. A failure names the one that was being sent."""
    drawn = []

    @settings(derandomize=True, database=None, deadline=None, max_examples=EXAMPLES, suppress_health_check=HealthCheck)
    @given(st.lists(stanzas(addresses), min_size=3, max_size=3))
    def draw(some):
        drawn.extend(some)

    draw()
    return drawn


async def test_the_arbiter_takes_any_stanza(tmp_path, caplog):
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        ana, _ = await hall.pair()
        for stanza, request in some_stanzas(DESK, ARBITER, ana.state.jid, f"nowhere@{ARBITER}"):
            hall.sent.clear()
            await hall.feed(stanza)
            assert not faults(caplog), stanza
            assert not request or [one.get("id") for one in hall.sent].count(request) == 1, stanza


@pytest.mark.parametrize(
    ("component", "addresses"),
    [(Login, [LOGIN, f"x@{LOGIN}"]), (Rooms, [ROOMS, f"lobby@{ROOMS}", f"lobby@{ROOMS}/ana"])],
    ids=["login", "rooms"],
)
async def test_login_and_rooms_take_any_stanza(tmp_path, caplog, component, addresses):
    async with wired(tmp_path, component) as wire:
        for stanza, _ in some_stanzas(*addresses):
            wire.feed(stanza)
            assert not faults(caplog), stanza
