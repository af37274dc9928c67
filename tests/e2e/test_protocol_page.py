"""The protocol page's whole exchange, replayed over a bare socket."""

import asyncio
import contextlib
import json
import re
from pathlib import Path
from xml.etree.ElementTree import XMLPullParser, fromstring, tostring

import pytest

from tablehall.wire.protocol import PING
from tests.lab.person import HALL
from tests.lab.process import PATIENCE

PAGE = (Path(__file__).parents[2] / "docs/protocol.md").read_text()
EXCHANGE = PAGE.split("\n## A whole exchange\n")[1].split("```")[1]
MADE_UP = ("f7c2e91b", "c81d4e", "p4wz8c3", "k3x9pq7")
"""What differs each time. Each takes the value that the server first sends in its place."""
HEADER = "<stream:stream xmlns='jabber:client' xmlns:stream='http://etherx.jabber.org/streams'>"


def text_fits(shown, sent, values):
    pattern = re.escape(shown).replace("…", ".*")
    for name in MADE_UP:
        pattern = pattern.replace(name, re.escape(values[name]) if name in values else f"(?P<{name}>[^@/]+)")
    found = re.fullmatch(pattern, sent, re.DOTALL)
    values |= found.groupdict() if found else {}
    return bool(found)


def json_fits(shown, sent, values):
    if isinstance(shown, dict) and isinstance(sent, dict):
        keys = shown.keys() - {"…"}
        has_keys = keys <= sent.keys() if "…" in shown else keys == sent.keys()
        return has_keys and all(json_fits(shown[key], sent[key], values) for key in keys)
    if isinstance(shown, list) and isinstance(sent, list):
        return len(shown) == len(sent) and all(json_fits(*pair, values) for pair in zip(shown, sent, strict=True))
    return text_fits(shown, sent, values) if isinstance(shown, str) and isinstance(sent, str) else shown == sent


def fits(shown, sent, values):
    """Whether an element has all that the page shows of it."""
    if shown.tag != sent.tag or not all(text_fits(it, sent.get(key, ""), values) for key, it in shown.items()):
        return False
    if shown.tag.endswith("}json"):
        return json_fits(json.loads(shown.text.replace("…}", '"…": 0}')), json.loads(sent.text), values)
    text = (shown.text or "").strip()
    has_text = not text or text_fits(text, sent.text or "", values)
    return has_text and all(any(fits(part, other, values) for other in sent) for part in shown)


class Socket:
    def __init__(self, reader, writer):
        self.reader, self.writer, self.values = reader, writer, {}

    def sends(self, text):
        if "<stream:stream" in text:
            self.parser, self.depth, self.arrived = XMLPullParser(["start", "end"]), 0, []
        self.writer.write(self.filled(text).encode())

    def filled(self, text):
        return re.sub("|".join(MADE_UP), lambda name: self.values[name[0]], text)

    async def next(self):
        while not self.arrived:
            data = await asyncio.wait_for(self.reader.read(65536), PATIENCE)
            assert data, "The server has hung up."
            self.parser.feed(data)
            for event, element in self.parser.read_events():
                self.depth += 1 if event == "start" else -1
                self.arrived += [element] if (event, self.depth) == ("end", 1) else []
        return self.arrived.pop(0)

    async def gets(self, text):
        """These stanzas, in any order, and no others but pings."""
        awaited = list(fromstring(f"{'' if text.startswith('<stream:stream') else HEADER}{text}</stream:stream>"))
        while awaited:
            sent = await self.next()
            if shown := [one for one in awaited if fits(one, sent, dict(self.values))]:
                fits(shown[0], sent, self.values)
                awaited.remove(shown[0])
            else:
                assert sent.find(f"{{{PING}}}ping") is not None, f"The page lacks {tostring(sent, 'unicode')}"
                self.sends(f"<iq type='result' id='{sent.get('id')}' to='{sent.get('from')}'/>")


@contextlib.asynccontextmanager
async def replayed(lab, ana, exchange):
    socket = Socket(*await asyncio.open_connection(*lab.servers[HALL].address))
    exchange = exchange.replace("ana@example.org", ana.bare).replace("example.org", HALL)
    with contextlib.closing(socket.writer):
        for who, text in re.findall(r"<!-- (.*?) -->\s*(.*?)(?=<!--|\Z)", exchange, re.DOTALL):
            if who.startswith("Client"):
                socket.sends(text)
            elif who.startswith("Server"):
                await socket.gets(text)
            else:
                await ana.commands(socket.filled(who.partition("types: ")[2]))
        yield socket


async def test_the_exchange_is_what_a_hall_says(lab, ana):
    if lab.shards:
        pytest.skip("the page shows a hall with one arbiter, and with shards a table has another address")
    async with replayed(lab, ana, EXCHANGE):
        assert (await ana.sees(status="finished")).view["result"] == "1-0"


async def test_a_page_that_has_gone_stale_is_noticed(lab, ana):
    with pytest.raises(AssertionError, match="The page lacks"):
        async with replayed(lab, ana, EXCHANGE.replace('"variants"', '"rules"')):
            pass


async def test_without_initial_presence_no_challenge_comes(lab, ana):
    start = re.sub(r"<presence( from=.*)?/>", "", EXCHANGE.partition("<!-- Server -->\n<message")[0])
    async with replayed(lab, ana, start) as socket:
        socket.sends(f"<iq type='get' id='last' to='arbiter.{HALL}'><ping xmlns='{PING}'/></iq>")
        await socket.gets("<iq type='result' id='last'/>")
