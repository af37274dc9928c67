"""An open stream reads on from where its negotiation stopped."""

import asyncio
import gc
import weakref
from xml.etree.ElementTree import fromstring

import pytest

from tablehall.wire import stream
from tablehall.wire.negotiation import Negotiation

HEADER = "<stream:stream xmlns='jabber:client' xmlns:stream='http://etherx.jabber.org/streams' id='1' version='1.0'>"
SASL, BIND = "xmlns='urn:ietf:params:xml:ns:xmpp-sasl'", "xmlns='urn:ietf:params:xml:ns:xmpp-bind'"
CONFLICT = "<stream:error><conflict xmlns='urn:ietf:params:xml:ns:xmpp-streams'/></stream:error></stream:stream>"


async def let_in(reader, writer):
    """Logs a guest in, up to the answer that binds it, which it returns unsent."""
    mechanisms = f"<mechanisms {SASL}><mechanism>ANONYMOUS</mechanism></mechanisms>"
    for answer in (
        f"{HEADER}<stream:features>{mechanisms}</stream:features>",
        f"<success {SASL}/>",
        f"{HEADER}<stream:features><bind {BIND}/></stream:features>",
    ):
        await reader.read(4096)
        writer.write(answer.encode())
    id = fromstring(await reader.readuntil(b"</iq>")).get("id")
    return f"<iq type='result' id='{id}'><bind {BIND}><jid>ana@guest.test/1</jid></bind></iq>"


@pytest.mark.parametrize(("end", "refusal"), [(CONFLICT, "conflict"), ("</stream:stream>", None), ("<a></b>", None)])
async def test_a_stanza_that_spans_the_login_arrives_and_slixmpp_is_let_go(monkeypatch, end, refusal):
    made, arrived, accepted = weakref.WeakSet(), asyncio.Queue(), asyncio.Queue()
    monkeypatch.setattr(stream, "Negotiation", lambda *a, **k: (one := Negotiation(*a, **k), made.add(one))[0])
    async with await asyncio.start_server(lambda *ends: accepted.put_nowait(ends), "127.0.0.1") as server:
        client = stream.Stream("guest.test", None, server.sockets[0].getsockname(), arrived.put_nowait)
        opening = asyncio.create_task(client.open())
        reader, writer = await accepted.get()
        writer.write(f"{await let_in(reader, writer)}<message><body>hel".encode())
        await opening
        writer.write(b"lo</body></message>")
        assert (client.jid, (await arrived.get()).findtext("{*}body")) == ("ana@guest.test/1", "hello")
        gc.collect()
        assert not made
        writer.write(end.encode())
        await client.closed.wait()
        writer.close()
    assert (client.refusal, arrived.empty()) == (refusal, True)
