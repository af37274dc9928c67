"""Guests are marked, administrators are shown, and no nick passes for someone else's."""

import pytest
from sqlalchemy import insert

from components.rooms.service import Rooms
from components.runtime.config.settings import Settings
from components.runtime.db.schema import guest_names, members, occupants
from components.runtime.names.guests import GuestNamed
from components.runtime.xmpp.room_notes import LOBBY
from tests.components.rooms.scene import ANA, BEN, SAM, Scene
from tests.components.runtime.wire import ROOMS, wired

OUR_BEN, ADMIN = "ben@hall.example/desk", "greta@hall.example/desk"
GUEST, TROLL = "guest-ab12cd@guest.hall.example/web", "guest-ee34ff@guest.hall.example/web"


@pytest.fixture
async def scene(tmp_path, caplog):
    """A hall with a name, an administrator and a house bot."""
    scene = Scene()
    scene.settings = Settings(
        domain="hall.example",
        admins=["greta@hall.example"],
        hall={"name": "Kings Club"},
        xmpp={"secret": "test"},
        house={"accounts": ["robo@hall.example"], "password": "test"},
        limits={"enabled": False},
    )
    async with wired(tmp_path, lambda _, database, send: Rooms(scene.settings, database, send)) as scene.wire:
        scene.wire.component.on_connection(True)
        yield scene
    assert not [record for record in caplog.get_records("call") if record.exc_info]


async def store(scene, table, **row):
    await scene.wire.database.run(lambda db: db.execute(insert(table), row))


async def enrol(scene, account, at=1):
    await store(scene, members, jid=account, joined_at=at, seen_at=at)
    await scene.wire.component.names.refresh()


def own_presence(scene, device):
    return next(line for line in reversed(scene.heard(device)) if "110" in line or line == "conflict")


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("Mia", "Mia (guest)"),
        ("Mia (GUEST) (guest)", "Mia (guest)"),
        ("Mia\u202e\u2067", "Mia (guest)"),
        ("Zoe 🎲", "Zoe 🎲 (guest)"),
        ("w" * 64, "w" * 24 + " (guest)"),
        ("Guest EE34", "Guest AB12"),
        ("guest-ab12cd", "Guest AB12"),
        ("שרה", "Guest AB12"),
    ],
)
async def test_a_guest_is_marked_on_joining_and_on_changing_nick(scene, asked, given):
    scene.gather(ANA)
    scene.join(GUEST, asked)
    assert own_presence(scene, GUEST) == f"+{given} 100 210 110"
    scene.presence(GUEST, "Tom")
    scene.presence(GUEST, asked)
    assert own_presence(scene, GUEST) == f"+{given} 210 110"
    scene.talk(GUEST, "hi")
    assert scene.heard(ANA)[-1] == f"{given}: hi"


async def test_a_guest_outside_the_room_is_marked_too(scene):
    scene.gather(ANA)
    scene.talk("tom@guest.hall.example/phone", "hi")
    assert scene.heard(ANA) == ["Guest TOM: hi"]


async def test_guests_whose_addresses_start_alike_both_get_in(scene):
    scene.join(GUEST, "Guest AB12")
    scene.join(twin := GUEST.replace("cd@", "ef@"), "Guest AB12")
    assert own_presence(scene, twin) == "+Guest AB12 2 100 210 110"


@pytest.mark.parametrize("stranger", [TROLL, SAM, "tom@hall.example/desk"])
async def test_no_nick_passes_for_a_member_the_hall_or_an_occupant(scene, stranger):
    await enrol(scene, "ben@hall.example")
    await enrol(scene, "zoe@far.example")
    scene.gather(ANA)
    scene.join(GUEST, "Mia")
    absent = ("Ben", "bеn", "b.e.n ✓", "ben@hall.example", "GRETA", "r0bo")
    in_charge = ("Club Admin", "moderator", "arbiter", "kings-club", "hall.example")
    for nick in (*absent, *in_charge, "Anа", "Mia", "Mia (guest)", "ana@far.example"):
        scene.knock(stranger, nick)
        assert scene.heard(stranger) == ["conflict"], nick
    scene.join(stranger, "zoe")
    assert own_presence(scene, stranger).startswith("+zoe")


@pytest.mark.parametrize("nick", ["Tom (guest)", "Tom [guеst]", "Guest AB12", "tom guest 2"])
async def test_no_account_passes_for_a_guest(scene, nick):
    scene.knock(ANA, nick)
    assert scene.heard(ANA) == ["conflict"]


async def test_a_namesake_from_another_server_gets_in_under_their_address(scene):
    await enrol(scene, "ben@hall.example")
    scene.join(SAM, "ben far example")
    scene.join(BEN, "Ben")
    assert own_presence(scene, BEN) == "+ben@far.example 100 210 110"
    assert own_presence(scene, SAM) == "+sam 210 110"
    scene.join(other := "sam@other.example/phone", "sam")
    assert own_presence(scene, other) == "+sam@other.example 100 210 110"


@pytest.mark.parametrize(("stranger", "moved_to"), [(BEN, "ben@far.example"), (SAM, "sam")])
async def test_a_stranger_who_came_first_makes_way_for_the_member(scene, stranger, moved_to):
    scene.join(stranger, "Ben")
    scene.gather(ANA)
    scene.join(OUR_BEN, "ben")
    assert own_presence(scene, OUR_BEN) == "+ben 100 110"
    assert scene.heard(ANA) == ["-Ben 303", f"+{moved_to}", "+ben"]
    assert scene.heard(stranger)[:2] == ["-Ben 303 110", f"+{moved_to} 210 110"]


async def test_a_nick_is_given_up_when_someone_becomes_a_member_by_that_name(scene):
    await enrol(scene, "tom@hall.example", at=5)
    scene.join(GUEST, "Ben")
    await enrol(scene, "ben@hall.example", at=6)
    assert own_presence(scene, GUEST) == "+Guest AB12 210 110"


async def test_a_named_guest_goes_by_that_name_which_no_other_guest_takes(scene):
    scene.join(TROLL, "Mia")
    scene.join(GUEST, "Guest AB12")
    scene.wire.note(GuestNamed(jid=GUEST.removesuffix("/web"), name="Mia"))
    assert own_presence(scene, GUEST) == "+Mia (guest) 210 110"
    assert own_presence(scene, TROLL) == "+Guest EE34 210 110"
    scene.presence(GUEST, "Tom")
    assert scene.heard(GUEST) == ["+Mia (guest) 210 110"]
    scene.knock(TROLL, "MIA", room=LOBBY)
    assert scene.heard(TROLL) == ["conflict"]


async def test_a_name_that_is_taken_away_does_not_stay_as_a_nick(scene):
    scene.join(GUEST, "Guest AB12")
    for name, nick in (("Troll", "Troll (guest)"), (None, "Guest AB12")):
        scene.wire.note(GuestNamed(jid=GUEST.removesuffix("/web"), name=name))
        assert own_presence(scene, GUEST) == f"+{nick} 210 110"


async def test_a_restart_marks_a_guest_who_was_stored_unmarked_and_reads_the_chosen_names(scene):
    await store(scene, guest_names, jid=GUEST.removesuffix("/web"), name="Mia", chosen_at=0)
    await store(scene, occupants, service=ROOMS, room="k3", jid=TROLL, nick="Tom")
    await scene.wire.restart()
    assert scene.heard(TROLL) == ["-Tom 303 110", "+Tom (guest) 210 110"]
    scene.join(GUEST, "x")
    assert own_presence(scene, GUEST) == "+Mia (guest) 100 210 110"


async def test_the_released_kit_as_a_guest_gets_its_echo_from_the_nick_that_it_asked_for(scene):
    scene.join(GUEST, nick := "bot-0123456789")
    scene.gather(ANA)
    scene.say(GUEST, "hi")
    scene.talk(GUEST, "hi")
    assert (scene.heard(GUEST), scene.heard(ANA)) == ([f"{nick}: hi"], [f"{nick} (guest): hi"])


async def test_all_see_an_administrator_as_one_even_in_the_lobby(scene):
    scene.gather(ANA, room=LOBBY)
    scene.join(ADMIN, "Club Admin", room=LOBBY)
    scene.join(BEN, room=LOBBY)
    for presence in (scene.wire.take(ANA)[0], scene.wire.take(BEN)[1]):
        assert presence.find(".//{*}item").attrib == {"affiliation": "admin", "role": "moderator"}
    scene.talk(ADMIN, "hello", room=LOBBY)
    scene.talk(BEN, "hello", room=LOBBY)
    assert [line.find("{*}admin") is not None for line in scene.wire.take(ANA)] == [True, False]
    scene.presence(ADMIN, "Club Admin", type="unavailable", room=LOBBY)
    assert scene.heard(ANA) == ["-Club Admin"]


async def test_someone_who_is_no_administrator_any_more_loses_the_role_and_the_title(scene):
    scene.join(ADMIN, "Club Admin")
    scene.gather(ANA)
    scene.settings.take_up(scene.settings.model_copy(update={"admins": ()}))
    await scene.wire.component.names.refresh()
    *_, presence = scene.wire.take(ANA)
    assert (presence.get("from"), presence.find(".//{*}item").get("role")) == (f"k3@{ROOMS}/greta", "participant")
