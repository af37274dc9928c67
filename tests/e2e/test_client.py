"""The public client against real servers, with the test in the arbiter's place."""

import asyncio
import contextlib
import datetime
import ssl
import subprocess
import sys

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tablehall import Client, Failure, Notice, Refusal, State, UsageError
from tablehall.wire import session, stream
from tablehall.wire.protocol import CHESSPARK, NS, PING, write_notice, write_refusal, write_state
from tablehall.wire.xml import element
from tests.lab.hall import running
from tests.lab.person import FAR, HALL, PLAY
from tests.lab.prosody import PASSWORD, Prosody

TABLE = f"k3x9@arbiter.{HALL}"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with running(tmp_path_factory.mktemp("servers")) as lab:
        yield lab


@pytest.fixture
async def arbiter(lab):
    async with lab.probe("arbiter") as probe:
        yield probe


@pytest.fixture
async def ana(lab):
    async with Client(f"ana@{FAR}/bot", PASSWORD, hall=HALL, server=lab.servers[FAR].address) as client:
        yield client


def state(seq, status="playing"):
    return State("k3x9", TABLE, f"k3x9@rooms.{HALL}", "chess", seq, status, 0, (0,), {})


def to_ana(payload, sender=TABLE):
    return element("message", payload, from_=sender, to=f"ana@{FAR}/bot")


async def asked(arbiter, words):
    return await arbiter.gets(lambda stanza: stanza.findtext(f"{{{NS}}}act") == words, words)


async def test_a_command_returns_the_halls_notice(ana, arbiter):
    answer = asyncio.create_task(ana.command("say <b> & 'so'"))
    iq = await asked(arbiter, "say <b> & 'so'")
    arbiter.answers(iq, write_notice(Notice.of("talk", "Said.")))
    assert iq.get("to") == PLAY
    assert await answer == Notice.of("talk", "Said.")


async def test_a_refused_action_raises_the_refusal(ana, arbiter):
    answer = asyncio.create_task(ana.act(state(5), "e5"))
    iq = await asked(arbiter, "e5")
    arbiter.answers(iq, write_refusal(Refusal("illegal", "Try e4.")), "error")
    with pytest.raises(Refusal, match="Try e4") as refused:
        await answer
    assert (refused.value.condition, iq.get("to"), iq[0].get("seq")) == ("illegal", TABLE, "5")


async def test_only_the_address_that_was_asked_can_answer(ana, arbiter):
    answer = asyncio.create_task(ana.state(TABLE))
    iq = await arbiter.gets(lambda stanza: stanza.find(f"{{{NS}}}state") is not None)
    arbiter.send(element("iq", write_state(state(99)), type="result", id=iq.get("id"), from_=PLAY, to=iq.get("from")))
    arbiter.answers(iq, write_state(state(2)))
    assert await answer == state(2)


async def test_silence_is_unavailable(ana, arbiter, monkeypatch):
    monkeypatch.setattr(session, "ANSWER_SECONDS", 0.01)
    with pytest.raises(Refusal, match="did not answer") as refused:
        await ana.command("who")
    assert refused.value.condition == "unavailable"


async def test_events_come_in_order_without_old_states(ana, arbiter):
    for seq, status in [(2, "playing"), (1, "playing"), (3, "finished"), (2, "playing")]:
        arbiter.send(to_ana(write_state(state(seq, status))))
    arbiter.send(to_ana(write_notice(Notice.of("talk", "gg"))))
    assert [await anext(ana) for _ in range(3)] == [state(2), state(3, "finished"), Notice.of("talk", "gg")]


async def test_a_state_from_outside_the_hall_is_ignored(lab, ana, arbiter):
    eve = await lab.person("eve")
    eve.send(to_ana(write_state(state(99)), None))
    assert await eve.reaches(f"ana@{FAR}/bot")
    arbiter.send(to_ana(write_state(state(1))))
    assert await anext(ana) == state(1)


async def test_an_unknown_request_gets_an_error(lab, ana):
    eve = await lab.person("eve")
    with pytest.raises(Refusal, match="service-unavailable"):
        await eve.asks(f"ana@{FAR}/bot", element("query", xmlns="jabber:iq:version"))


async def test_a_client_announces_itself_until_login_is_there(lab):
    async with Client(f"guest.{HALL}", hall=HALL, server=lab.servers[HALL].address) as guest:
        with pytest.raises(Refusal):  # By now the first presence has bounced.
            await guest.command("who")
        async with lab.probe("login") as login:
            presence = await login.gets(lambda stanza: stanza.get("from").startswith(guest.jid))
    assert guest.jid.endswith(f"@guest.{HALL}")
    assert presence.findtext(f"{{{CHESSPARK}}}client-info/{{{CHESSPARK}}}vender") == "Tablehall"


async def test_a_quiet_client_repeats_its_presence(lab, monkeypatch):
    monkeypatch.setattr(session, "HEARTBEAT_SECONDS", 0.01)
    async with lab.probe("login") as login, Client(f"guest.{HALL}", hall=HALL, server=lab.servers[HALL].address) as bot:
        for _ in range(3):
            await login.gets(lambda s: s.get("from").startswith(bot.jid) and s.find(f"{{{PING}}}ping") is None)


async def test_after_its_server_restarts_a_client_asks_for_its_tables(lab, ana, arbiter):
    await lab.restart(FAR)
    tables = [{"table": "k3x9", "jid": TABLE, "game": "chess"}]
    arbiter.answers(await asked(arbiter, "games"), write_notice(Notice.of("games", "", tables=tables)))
    assert (await asked(arbiter, "board")).get("to") == TABLE


async def test_a_client_that_is_replaced_does_not_fight_back(lab, ana):
    await lab.device(f"ana@{FAR}/bot")
    with pytest.raises(Failure, match="another client"):
        await anext(ana)


async def test_events_end_when_the_client_is_closed(lab):
    async with Client(f"guest.{HALL}", hall=HALL, server=lab.servers[HALL].address) as guest:
        pass
    assert [event async for event in guest] == []


@pytest.mark.parametrize(
    ("jid", "password", "advice"),
    [
        (f"ana@{HALL}", "wrong", "Check the account and its password"),
        (HALL, None, "takes no guests"),
        ("ana@elsewhere.test", PASSWORD, "does not serve elsewhere.test"),
        (f"ana@{HALL}", None, "with its password"),
        (f"ana@{HALL}/🎲", PASSWORD, "in plain letters"),
        ("ana@@", PASSWORD, "not an XMPP address"),
    ],
)
async def test_a_login_that_cannot_work_says_why(lab, jid, password, advice):
    with pytest.raises(UsageError, match=advice):
        await Client(jid, password, hall=HALL, server=lab.servers[HALL].address).__aenter__()


async def test_no_server_is_a_failure_that_names_the_address(lab):
    port = lab.servers[HALL].ports["dns"]
    with pytest.raises(Failure, match=f"cannot reach an XMPP server at 127.0.0.1:{port}"):
        await Client(f"ana@{HALL}", PASSWORD, hall=HALL, server=("127.0.0.1", port)).__aenter__()


@pytest.fixture
def remote(monkeypatch):
    """Makes the client treat loopback as any other address."""
    monkeypatch.setattr(stream, "is_loopback", lambda host: False)


@pytest.fixture
async def encrypted(tmp_path):
    """A server that requires TLS, and has signed its own certificate."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string(f"CN={HALL}"), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(HALL)]), critical=False)
    pem = serialization.Encoding.PEM
    with contextlib.closing(Prosody(tmp_path, HALL)) as server:
        (server.folder / f"{HALL}.crt").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
        private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        (server.folder / f"{HALL}.key").write_bytes(private)
        await server.start()
        yield server


async def log_in(server):
    async with Client(f"ana@{HALL}", PASSWORD, hall=HALL, server=server.address) as client:
        return client.jid


async def test_a_remote_server_without_tls_gets_no_password(lab, remote):
    with pytest.raises(UsageError, match="offers no TLS"):
        await log_in(lab.servers[HALL])


async def test_a_remote_server_needs_a_trusted_certificate(encrypted, remote, monkeypatch):
    with pytest.raises(UsageError, match=r"certificate .* is refused"):
        await log_in(encrypted)
    trusting = ssl.create_default_context(cafile=encrypted.folder / f"{HALL}.crt")
    monkeypatch.setattr(stream, "tls_context", lambda verify: trusting)
    assert await log_in(encrypted) == f"ana@{HALL}"


async def test_on_loopback_any_certificate_will_do(encrypted):
    assert await log_in(encrypted) == f"ana@{HALL}"


def test_only_loopback_names_count_as_loopback():
    hosts = ["127.0.0.1", "::1", "localhost", "192.0.2.1", "localhost.example.org", "127.0.0.1.example.org"]
    assert list(filter(stream.is_loopback, hosts)) == hosts[:3]


def test_the_library_loads_no_xmpp_until_the_client_is_asked_for():
    script = "import sys, tablehall; print('slixmpp' in sys.modules, tablehall.Client.__name__)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False Client\n"
