"""The XMPP servers' templates, on top of the configurations that Debian ships."""

import asyncio
import base64
import contextlib
from xml.etree.ElementTree import fromstring

import aiohttp
import pytest

from tablehall import Refusal, UsageError
from tablehall.wire import stream
from tablehall.wire.negotiation import Negotiation
from tablehall.wire.protocol import MUC
from tablehall.wire.xml import Xml, element
from tests.lab.debian import ACCOUNT, DebianEjabberd, DebianProsody
from tests.lab.encrypting_person import EncryptingPerson
from tests.lab.hall import COMPONENTS
from tests.lab.inbox import body
from tests.lab.omemo import DEVICES, bundle_node, items
from tests.lab.person import HALL, PLAY, Person
from tests.lab.probe import Probe
from tests.lab.prosody import PASSWORD

GUESTS = f"guest.{HALL}"
FAILURES_TO_BAN = 20  # mod_fail2ban's default.
PUBSUB = "http://jabber.org/protocol/pubsub"
VCARD = '<vCard xmlns="vcard-temp"><FN>Ana</FN></vCard>'
SLOT = '<request xmlns="urn:xmpp:http:upload:0" filename="a.txt" size="1"/>'
NODE = f'<pubsub xmlns="{PUBSUB}"><create/></pubsub>'
COMMANDS = "http://jabber.org/protocol/commands"

EVERYWHERE = {
    "a vCard": (None, "set", VCARD),
    "private storage": (None, "set", '<query xmlns="jabber:iq:private"><a xmlns="urn:example:a"/></query>'),
    "personal events": (
        *(None, "set"),
        f'<pubsub xmlns="{PUBSUB}"><publish node="urn:example:a"><item><a xmlns="urn:example:a"/></item></publish>'
        "</pubsub>",
    ),
    "a block list": (None, "set", '<block xmlns="urn:xmpp:blocking"><item jid="ben@far.test"/></block>'),
    "a roster": (None, "set", '<query xmlns="jabber:iq:roster"><item jid="ben@far.test"/></query>'),
}
SERVICES = {
    DebianEjabberd: EVERYWHERE
    | {
        "uploads": (f"upload.{HALL}", "get", SLOT),
        "a pubsub node": (f"pubsub.{HALL}", "set", NODE),
        "TURN": (HALL, "get", '<services xmlns="urn:xmpp:extdisco:2"/>'),
    },
    DebianProsody: EVERYWHERE
    | {
        "uploads": (f"share.{HALL}", "get", SLOT),
        "a file proxy": (f"proxy.{HALL}", "get", '<query xmlns="http://jabber.org/protocol/bytestreams"/>'),
        "registration": (None, "get", '<query xmlns="jabber:iq:register"/>'),
        "invitations": ("own host", "set", f'<command xmlns="{COMMANDS}" node="urn:xmpp:invite#invite"/>'),
    },
}
"""What an account may ask of each server: to whom, the type of the IQ, and its payload."""


def running(kind, folder):
    with contextlib.closing(kind(folder, HALL, COMPONENTS)) as server:
        asyncio.run(server.start())
        yield server


@pytest.fixture(scope="module")
def ejabberd(tmp_path_factory):
    yield from running(DebianEjabberd, tmp_path_factory.mktemp("ejabberd"))


@pytest.fixture(scope="module")
def prosody(tmp_path_factory):
    yield from running(DebianProsody, tmp_path_factory.mktemp("prosody"))


@pytest.fixture(params=["prosody", pytest.param("ejabberd", marks=pytest.mark.slow)])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def people(server):
    """Someone with an account, and a guest."""
    both = Person(f"{ACCOUNT}@{HALL}/desk", server.address), Person(GUESTS, server.address)
    for person in both:
        await person.connect()
    yield both
    for person in both:
        person.vanish()


async def log_in(server, browser, domain, name=None, password=None):
    """One login at the WebSocket, as nginx passes it on from the address `browser`. Returns the server's last word."""
    plain = base64.b64encode(f"\0{name}\0{password}".encode()).decode()
    mechanism, proof = ("PLAIN", plain) if name else ("ANONYMOUS", "=")
    async with (
        aiohttp.ClientSession(headers={"X-Forwarded-For": browser}) as http,
        http.ws_connect(server.websocket, protocols=["xmpp"]) as socket,
    ):
        await socket.send_str(element("open", xmlns="urn:ietf:params:xml:ns:xmpp-framing", to=domain, version="1.0"))
        while (word := fromstring(await socket.receive_str()).tag.rpartition("}")[2]) in ("open", "features"):
            if word == "features":
                auth = element("auth", proof, xmlns="urn:ietf:params:xml:ns:xmpp-sasl", mechanism=mechanism)
                await socket.send_str(auth)
        return word


async def granted(person, services):
    """The names of the services that answer this person with a result."""
    names, home = set(), person.jid.partition("/")[0].rpartition("@")[2]
    for name, (to, kind, payload) in services.items():
        with contextlib.suppress(Refusal):
            await person.asks(home if to == "own host" else to, Xml(payload), kind)
            names.add(name)
    return names


async def makes_room(person, room):
    person.send(element("presence", element("x", xmlns=MUC), to=f"{room}/owner"))
    answer = await person.gets(lambda stanza: stanza.get("from", "").startswith(room), f"an answer from {room}")
    return answer.get("type") != "error"


@pytest.mark.slow
async def test_guests_whose_own_names_are_refused_all_at_once_still_get_in(ejabberd):
    """A browser first tries the name that would let it keep its seat, which ejabberd cannot accept."""
    crowd = range(FAILURES_TO_BAN + 5)
    named = await asyncio.gather(*(log_in(ejabberd, "192.0.2.1", GUESTS, f"guest-{n}", "secret") for n in crowd))
    anonymous = await asyncio.gather(*(log_in(ejabberd, "192.0.2.1", GUESTS) for _ in crowd))
    assert (set(named), set(anonymous)) == ({"failure"}, {"success"})
    assert await log_in(ejabberd, "192.0.2.1", HALL, ACCOUNT, PASSWORD) == "success"


@pytest.mark.slow
async def test_wrong_passwords_ban_only_the_browser_that_sent_them(ejabberd):
    for _ in range(FAILURES_TO_BAN):
        await log_in(ejabberd, "192.0.2.2", HALL, ACCOUNT, "an old password")
    assert await log_in(ejabberd, "192.0.2.2", HALL, ACCOUNT, PASSWORD) == "error"
    assert await log_in(ejabberd, "192.0.2.3", HALL, ACCOUNT, PASSWORD) == "success"
    assert await log_in(ejabberd, "192.0.2.3", GUESTS) == "success"


@pytest.mark.slow
@pytest.mark.parametrize(("password", "failures"), [(PASSWORD, 0), ("an old password", 1)])
async def test_the_client_fails_only_once_with_a_wrong_password_and_never_with_the_right_one(
    ejabberd, monkeypatch, password, failures
):
    monkeypatch.setattr(Negotiation, "_choose_cheaply", lambda *_: None)  # As it negotiates off loopback.
    client, failed = stream.Stream(f"{ACCOUNT}@{HALL}", password, ejabberd.address, lambda stanza: None), []
    note = Negotiation._note_sasl_failure
    monkeypatch.setattr(Negotiation, "_note_sasl_failure", lambda self, why: (failed.append(why), note(self, why)))
    with pytest.raises(UsageError, match="its password") if failures else contextlib.nullcontext():
        await client.open()
    client.abort()
    assert len(failed) == failures, [*map(str, failed)]


async def test_a_guest_gets_none_of_the_services_that_an_account_gets(server, people):
    services = SERVICES[type(server)]
    assert [await granted(person, services) for person in people] == [set(services), set()]


async def test_only_an_account_makes_rooms_on_the_operators_chat_service(people):
    made = [await makes_room(person, f"room{n}@conference.{HALL}") for n, person in enumerate(people)]
    assert made == [True, False]


async def test_the_guests_host_has_no_services_of_its_own(people):
    _, guest = people
    hosts = {"a pubsub node": (f"pubsub.{GUESTS}", "set", NODE), "uploads": (f"upload.{GUESTS}", "get", SLOT)}
    assert await granted(guest, hosts) == set()
    assert not await makes_room(guest, f"room@conference.{GUESTS}")


async def test_nothing_is_kept_for_a_guest_who_is_not_there(people):
    account, guest = people
    guest.send(element("presence", type="unavailable"))
    assert await guest.reaches(GUESTS)
    account.says("Are you there?", guest.bare)
    await account.gets(lambda stanza: stanza.get("type") == "error" and stanza.get("from") == guest.bare, "a bounce")


async def test_the_hall_can_read_the_keys_of_an_account_that_has_never_met_it(server):
    member = EncryptingPerson(f"{ACCOUNT}@{HALL}/phone", server.address)
    await member.connect()
    async with Probe(f"arbiter.{HALL}", server) as arbiter:
        for node in DEVICES, bundle_node(member.device.id):
            arbiter.send(element("iq", items(node), type="get", id=node, from_=PLAY, to=member.bare))
            answer = await arbiter.gets(lambda stanza, node=node: stanza.get("id") == node)
            assert answer.find("{*}pubsub/{*}items/{*}item") is not None
    member.vanish()


async def test_a_guest_and_the_hall_reach_each_other(server, people):
    _, guest = people
    async with Probe(f"arbiter.{HALL}", server) as arbiter:
        guest.says("help")
        await arbiter.gets(lambda stanza: body(stanza) == "help")
        arbiter.send(element("message", element("body", "Hello"), type="chat", from_=arbiter.jid, to=guest.bare))
        await guest.gets(lambda stanza: body(stanza) == "Hello")
