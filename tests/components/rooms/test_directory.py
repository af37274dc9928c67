"""What the room service answers to queries."""

import pytest

from components.rooms.directory import RoomDirectory
from components.runtime.config.own import OwnSettings
from components.runtime.languages import Languages
from components.runtime.xmpp.forms import COMMANDS, Entry
from components.runtime.xmpp.room_notes import Completed, Directory
from tablehall.wire.protocol import DISCO_INFO, DISCO_ITEMS, MUC, PING, error_condition
from tests.components.rooms.scene import ANA, SAM, TABLE
from tests.components.runtime.wire import ROOMS, SETTINGS


@pytest.mark.parametrize("jid", [ROOMS, f"lobby@{ROOMS}", TABLE])
async def test_the_service_and_its_rooms_say_that_they_are_group_chats(scene, jid):
    answer = scene.ask(ANA, jid, f"<query xmlns='{DISCO_INFO}'/>")
    assert answer.find(".//{*}identity[@category='conference'][@type='text']") is not None
    assert {MUC, "urn:xmpp:occupant-id:0"} <= {feature.get("var") for feature in answer.iterfind(".//{*}feature")}


async def test_a_room_is_not_listed_unless_the_arbiter_says_so(scene):
    scene.gather(ANA)
    answer = scene.ask(SAM, ROOMS, f"<query xmlns='{DISCO_ITEMS}'/>")
    assert [item.get("jid") for item in answer.iterfind(".//{*}item")] == [f"lobby@{ROOMS}"]


async def test_an_unknown_node_is_not_found(scene):
    assert error_condition(scene.ask(ANA, TABLE, f"<query xmlns='{DISCO_INFO}' node='x'/>")) == "item-not-found"


async def test_a_self_ping_says_whether_the_device_is_in_the_room(scene):
    scene.gather(ANA)
    await scene.wire.restart()
    assert scene.ask(ANA, f"{TABLE}/ana", f"<ping xmlns='{PING}'/>").get("type") == "result"
    assert error_condition(scene.ask(SAM, f"{TABLE}/ana", f"<ping xmlns='{PING}'/>")) == "not-acceptable"


def features(scene, jid):
    answer = scene.ask(SAM, jid, f"<query xmlns='{DISCO_INFO}'/>")
    return {feature.get("var") for feature in answer.iterfind(".//{*}feature")}


def publish(scene, **tables):
    scene.wire.note(
        Directory(
            rooms={f"{name}@{scene.wire.component.jid}": title for name, title in tables.items()},
            menu=[Entry(name="sit out", summary="rest", example="", fields={})],
        )
    )


def order(scene):
    command = f"<command xmlns='{COMMANDS}' node='sit-out'/>"
    scene.wire.feed(f"<iq type='set' id='a b' from='{ANA}' to='{TABLE}'>{command}</iq>")


async def test_a_public_table_is_listed_by_name_until_it_closes(scene):
    publish(scene, k3="chess, ana v ben")
    listed = scene.ask(SAM, ROOMS, f"<query xmlns='{DISCO_ITEMS}'/>").findall(".//{*}item")
    assert listed[1].attrib == {"jid": TABLE, "name": "chess, ana v ben"}
    assert "muc_public" in features(scene, TABLE)
    publish(scene)
    assert "muc_hidden" in features(scene, TABLE)


async def test_the_lobby_is_public_so_that_clients_do_not_encrypt_in_it(scene):
    assert {"muc_public", "muc_open", "muc_semianonymous"} <= features(scene, f"lobby@{ROOMS}")


async def test_a_clubs_room_claims_neither_to_be_open_nor_to_be_a_group_in_which_clients_encrypt(scene):
    assert {"muc_open", "muc_membersonly", "muc_persistent"} & features(scene, f"club-kings@{ROOMS}") == {
        "muc_persistent"
    }


async def test_a_room_offers_the_arbiters_commands_and_answers_for_them_itself(scene):
    publish(scene)
    assert COMMANDS in features(scene, TABLE)
    [item] = scene.ask(ANA, TABLE, f"<query xmlns='{DISCO_ITEMS}' node='{COMMANDS}'/>").iterfind(".//{*}item")
    assert item.attrib == {"jid": TABLE, "node": "sit-out", "name": "Sit out: rest"}
    order(scene)
    [note] = scene.wire.notes()
    assert (note.room, note.order.sender, note.order.words) == ("k3", ANA, "sit out")
    scene.wire.note(Completed(order=note.order, text="Done.", failed=False))
    [answer] = scene.wire.take(ANA)
    assert (answer.get("id"), answer.get("from"), answer.findtext(".//{*}note")) == ("a b", TABLE, "Done.")


async def test_a_command_is_answered_even_while_the_arbiter_is_away(scene):
    publish(scene)
    order(scene)
    scene.bounce_notes()
    [answer] = scene.wire.take(ANA)
    assert answer.get("id") == "a b"
    assert "away" in answer.findtext(".//{*}note[@type='error']")


@pytest.mark.parametrize(
    ("to", "query", "condition"),
    [
        (f"{TABLE}/ana", f"<query xmlns='{DISCO_INFO}'/>", "bad-request"),
        (f"{TABLE}/ana", f"<query xmlns='{DISCO_ITEMS}'/>", "bad-request"),
        (TABLE, f"<query xmlns='{MUC}#admin'/>", "forbidden"),
        (TABLE, f"<query xmlns='{MUC}#owner'/>", "forbidden"),
        (TABLE, "<query xmlns='jabber:iq:register'/>", "service-unavailable"),
        (TABLE, "", "service-unavailable"),
    ],
)
async def test_what_a_room_does_not_do_gets_the_error_that_the_standard_names(scene, to, query, condition):
    scene.gather(ANA)
    assert error_condition(scene.ask(SAM, to, query)) == condition


@pytest.mark.parametrize(("to", "name"), [(f"lobby@{ROOMS}", "Tablehall lobby"), (f"{TABLE}/arbiter", "Tablehall")])
async def test_rooms_and_the_arbiter_in_them_have_a_name_and_an_avatar(scene, to, name):
    scene.gather(ANA)
    card = scene.ask(ANA, to, "<vCard xmlns='vcard-temp'/>")
    assert (card.findtext(".//{*}FN"), card.findtext(".//{*}TYPE")) == (name, "image/png")


def test_the_lobby_has_the_name_that_the_club_has_given_the_hall():
    settings = SETTINGS.model_copy()
    directory = RoomDirectory(settings, has_lobby=True, languages=Languages(settings))
    settings.take_up(OwnSettings(domain=settings.domain, hall={"name": "Riverside"}))
    assert 'name="Riverside lobby"' in directory.describe(f"lobby@{ROOMS}").info().replace("'", '"')


@pytest.mark.parametrize(
    ("node", "listed"), [("x-roomuser-item", []), (f"{MUC}#traffic", ["urn:xmpp:message-correct:0"])]
)
async def test_an_occupant_learns_that_no_nick_is_theirs_and_that_only_corrections_are_passed_on(scene, node, listed):
    scene.gather(ANA)
    [query] = scene.ask(ANA, TABLE, f"<query xmlns='{DISCO_INFO}' node='{node}'/>")
    assert (query.get("node"), [child.get("var") for child in query]) == (node, listed)
