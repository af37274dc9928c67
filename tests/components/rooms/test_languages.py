"""What rooms says by itself is in each reader's language."""

import pytest

from components.runtime.xmpp.forms import COMMANDS, Entry
from components.runtime.xmpp.room_notes import Directory, RoomNames
from tablehall import Text
from tablehall.wire.protocol import DISCO_INFO, DISCO_ITEMS, MUC, PING
from tests.components.rooms.scene import ANA, BEN, SAM, TABLE
from tests.components.runtime.wire import ROOMS
from tests.pseudo_language import PSEUDO, english_in, uncircled


@pytest.fixture(autouse=True)
def _ana_reads_the_made_up_language(scene, monkeypatch):
    languages = scene.wire.component.languages
    monkeypatch.setattr(languages, "code_of", lambda account, tag="": "xx" if ANA.startswith(account) else "en")
    monkeypatch.setattr(languages, "of", lambda account, tag="": PSEUDO if ANA.startswith(account) else None)


def words(scene, device):
    found = (stanza.find(f".//{{*}}{tag}") for stanza in scene.wire.take(device) for tag in ("text", "reason"))
    return [one.text for one in found if one is not None]


def blunder(scene, device):
    scene.say(device, "hello")
    scene.presence(device, "someone")
    scene.knock(device, "arbiter")
    scene.knock(device, "x" * 100)
    scene.join(device)
    scene.say(device, "hello", type="chat")
    scene.say(device, "x" * 1001)
    for to, query in (TABLE, f"<query xmlns='{MUC}#owner'/>"), (f"k4@{ROOMS}/ben", f"<ping xmlns='{PING}'/>"):
        scene.wire.feed(f"<iq type='get' id='q1' from='{device}' to='{to}'>{query}</iq>")
    return words(scene, device)


async def test_every_error_and_refusal_is_translated(scene):
    translated, english = blunder(scene, ANA), blunder(scene, BEN)
    assert (len(english), [*map(uncircled, translated)]) == (8, english)
    assert english_in(" ".join(translated)) == []


async def test_the_names_of_rooms_and_the_menu_are_translated(scene):
    entry = Entry(name="stand", summary=Text("leave the table"), example="", fields={})
    scene.wire.note(Directory(rooms={TABLE: "chess"}, menu=[entry]))
    scene.wire.note(RoomNames(language="xx", rooms={TABLE: "ⓒⓗⓔⓢⓢ"}))

    def names(device):
        asked = [
            (ROOMS, f"<query xmlns='{DISCO_ITEMS}'/>"),
            (TABLE, f"<query xmlns='{DISCO_ITEMS}' node='{COMMANDS}'/>"),
        ]
        asked += [
            (room, f"<query xmlns='{DISCO_INFO}'/>") for room in (ROOMS, TABLE, f"club-k1@{ROOMS}", f"k4@{ROOMS}")
        ]
        return [one.get("name") for each in asked for one in scene.ask(device, *each).iterfind(".//*[@name]")]

    assert [*map(uncircled, names(ANA))] == names(BEN)
    assert {*english_in(" ".join(names(ANA)))} == {"Tablehall", "Stand"}


async def test_a_house_bots_talk_is_translated_for_each_listener(scene, monkeypatch):
    monkeypatch.setattr(type(scene.wire.component.settings), "is_house", lambda _, account: SAM.startswith(account))
    scene.gather(ANA, BEN, SAM)
    scene.talk(SAM, "Oh")
    assert (scene.heard(ANA), scene.heard(BEN)) == (["sam: Ⓞⓗ"], ["sam: Oh"])
