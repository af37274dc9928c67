"""The hall as a contact."""

import base64
import hashlib
import re
import struct

import pytest
from slixmpp import ClientXMPP
from slixmpp.plugins.xep_0030.stanza import DiscoInfo

from arbiter.inbound.subscriptions import UNSEEN_SECONDS
from components.runtime.xmpp import login_notes
from components.runtime.xmpp.subscriptions import PRESENCES, SUBSCRIPTIONS
from tablehall.wire.protocol import DISCO_INFO
from tablehall.wire.xml import element
from tests.arbiter.stage import ARBITER, DESK, Person, staged


@pytest.fixture
def ana(hall):
    """She has not logged in."""
    return Person(hall, "ana@example.net/phone")


async def presence(person, type=None, to=DESK, device=False):
    before = len(person.stanzas)
    await person.stage.feed(element("presence", type=type, from_=person.jid if device else person.bare, to=to))
    return [stanza for stanza in person.stanzas[before:] if stanza.tag == "presence"]


async def test_adding_the_hall_is_granted_and_its_welcome_leads_to_a_game(hall, ana):
    answers = await presence(ana, "subscribe")
    assert [(one.get("from"), one.get("type")) for one in answers] == [
        (DESK, "subscribed"),
        (DESK, "subscribe"),
        (f"{DESK}/hall", None),
    ]
    [welcome] = ana.bodies
    await hall.person("ada@hall.example")
    await ana.says(re.search('"(play .*?)"', welcome)[1])
    assert ana.state.status == "playing"


async def test_asking_again_is_granted_again_but_not_welcomed_again(tmp_path):
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}", limits=True) as hall:
        ana = Person(hall, "ana@example.net/phone")
        await presence(ana, "subscribe")
        assert len(await presence(ana, "subscribe")) == 3
        assert len(ana.bodies) == 1


async def test_a_subscription_counts_as_a_login_for_a_while(hall, ana):
    await presence(ana, "subscribe")
    assert ana.bare in hall.hall.online
    await hall.wait(UNSEEN_SECONDS + 1)
    assert ana.bare not in hall.hall.online


async def test_a_subscribers_device_logs_in_and_out_by_its_presence(hall, ana):
    await presence(ana, "subscribe")
    assert await presence(ana, device=True) == []
    assert hall.notes(login_notes.Seen) == [login_notes.Seen(jid=ana.jid)]
    await ana.log("login")
    await presence(ana, "unavailable", device=True)
    assert hall.notes(login_notes.Gone) == [login_notes.Gone(jid=ana.jid)]
    await ana.log("logout")
    assert ana.bare not in hall.hall.online


async def test_a_probe_is_answered_with_nothing_remembered(hall, ana):
    await hall.crash()
    assert [one.get("type") for one in await presence(ana, "probe")] == [None]
    assert ana.bodies == []


async def test_the_resource_that_is_online_takes_messages_and_they_are_answered_from_the_bare_address(hall, ana):
    [available] = await presence(ana, "probe")
    await hall.person("ada@hall.example")
    await ana.says("play chess white", to=available.get("from"))
    assert "ana played 1. e4" in await ana.says("e4", to=available.get("from"))
    assert {stanza.get("from") for stanza in ana.stanzas if stanza.tag == "message"} == {DESK}


async def test_the_resource_that_came_online_is_the_one_that_goes_offline(ana):
    [available] = await presence(ana, "probe")
    assert [(one.get("from"), one.get("type")) for one in await presence(ana, "unsubscribe")] == [
        (available.get("from"), "unavailable"),
        (DESK, "unsubscribed"),
    ]


async def test_a_new_subscriber_is_sent_the_devices_the_name_and_the_avatar_as_an_event_each(ana):
    await presence(ana, "subscribe")
    devices, nick, avatar = [items for one in ana.stanzas if (items := one.find("{*}event/{*}items")) is not None]
    assert len(devices.findall("{*}item/{eu.siacs.conversations.axolotl}list/{*}device")) == 1
    assert (nick.get("node"), nick.findtext("{*}item/{*}nick")) == ("http://jabber.org/protocol/nick", "Tablehall")
    assert avatar.get("node") == "urn:xmpp:avatar:metadata"


async def test_a_table_is_no_contact(ana):
    assert [one.get("type") for one in await presence(ana, "subscribe", f"k3@{ARBITER}")] == ["unsubscribed"]


@pytest.mark.parametrize("jid", [DESK, ARBITER])
async def test_the_capabilities_hash_is_what_another_implementation_makes_of_the_features(ana, jid):
    caps = (await presence(ana, "probe", jid))[0].find("{*}c")
    node = f"{caps.get('node')}#{caps.get('ver')}"
    [info] = await ana.asks(element("query", xmlns=DISCO_INFO, node=node), jid, "get")
    client = ClientXMPP("ana@example.net", "")
    client.register_plugin("xep_0115")
    assert client.plugin["xep_0115"].generate_verstring(DiscoInfo(xml=info), caps.get("hash")) == caps.get("ver")
    assert info.get("node") == node


async def test_the_avatar_is_the_same_png_by_every_route(ana):
    async def published(node):
        items = element("items", node=f"urn:xmpp:avatar:{node}")
        return await ana.asks(element("pubsub", items, xmlns="http://jabber.org/protocol/pubsub"), DESK, "get")

    [available] = await presence(ana, "probe")
    card = await ana.asks("<vCard xmlns='vcard-temp'/>", DESK, "get")
    png, info = base64.b64decode(card.findtext(".//{*}BINVAL")), (await published("metadata")).find(".//{*}info")
    assert available.findtext("{*}nick") == card.findtext(".//{*}FN") == "Tablehall"
    assert available.findtext(".//{*}photo") == info.get("id") == hashlib.sha1(png).hexdigest()
    assert base64.b64decode((await published("data")).findtext(".//{*}data")) == png
    assert struct.unpack(">II", png[16:24]) == (int(info.get("width")), int(info.get("height")))


@pytest.mark.parametrize(
    ("type", "to", "most"),
    [
        ("subscribe", DESK, SUBSCRIPTIONS.account.count),
        ("unsubscribe", DESK, SUBSCRIPTIONS.account.count),
        ("subscribe", f"k3x9pq7@{ARBITER}", SUBSCRIPTIONS.account.count),
        ("probe", DESK, PRESENCES.count),
    ],
)
async def test_an_account_that_keeps_asking_is_answered_only_so_often(strict_hall, type, to, most):
    devices = [Person(strict_hall, f"ana@example.net/{number}") for number in range(most + 5)]
    answered = [bool(await presence(device, type, to, device=True)) for device in devices]
    assert answered == [True] * most + [False] * 5
    assert await presence(Person(strict_hall, "ben@example.net/phone"), type, to)
    await strict_hall.wait(60)
    assert await presence(devices[0], type, to)


async def test_coming_and_going_is_passed_on_only_so_often_but_a_real_logout_always(strict_hall):
    ana = await strict_hall.person("ana")
    flapping = Person(strict_hall, f"{ana.bare}/desk")
    for _ in range(PRESENCES.count + 5):
        await presence(flapping, "unavailable", device=True)
    await presence(flapping, device=True)
    await presence(ana, "unavailable", device=True)
    assert strict_hall.notes(login_notes.Seen) == []
    assert [note.jid for note in strict_hall.notes(login_notes.Gone)] == [flapping.jid] * PRESENCES.count + [ana.jid]
