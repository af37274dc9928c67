"""An account pays for every copy of its joins and lines, and nobody at a person's pace feels it."""

import pytest

from components.rooms.fan_out import JOIN_BYTES, LEAST_BYTES, TALK_BYTES
from components.rooms.history import MOST_BYTES, MOST_MESSAGES
from components.rooms.room import MOST_DEVICES, MOST_VISIBLE
from components.runtime.xmpp.room_notes import LOBBY, Unheard
from components.runtime.xmpp.sizes import text_size
from tablehall.wire import address
from tests.components.rooms.scene import ANA, BEN, SAM, gist

LONG = "'" * 990
JOIN_STANZAS = JOIN_BYTES.account.count // LEAST_BYTES
ONE_VISIT = 3 * MOST_VISIBLE + MOST_MESSAGES + 10
REFUSED = "arbiter: The room has not heard that. Too many lines to so many people"


def crowd(scene, count, room="k3", playing=()):
    """Fills a room and its history, and returns the occupants."""
    devices = [f"w{number}@hall.example/a" for number in range(count)]
    scene.gather(*devices, room=room, playing=playing)
    for device in devices[:MOST_MESSAGES]:
        scene.talk(device, "Good evening, all.", room)
    scene.wire.take()
    return devices


def visit(scene, device, room="k3"):
    """Joins and leaves, and returns whether the device was let in."""
    scene.join(device, room=room)
    scene.presence(device, address.local(device), type="unavailable", room=room)
    return "subject: Poker" in scene.heard(device)


async def test_joining_and_leaving_a_crowded_room_is_limited_by_what_it_sends_and_stops_nobody_else(scene):
    crowd(scene, 40)
    visits = sum(visit(scene, ANA) for _ in range(50))
    assert visits * (3 * 40 + MOST_MESSAGES) < JOIN_STANZAS + ONE_VISIT
    assert visit(scene, BEN)
    scene.now += 5
    assert visit(scene, ANA)


async def test_joins_that_wait_together_do_not_get_past_the_limit(scene):
    crowd(scene, 30)
    devices = [f"{ANA}{number}" for number in range(MOST_DEVICES)]
    for device in devices:
        scene.knock(device, address.resource(device))
    scene.wire.take()
    for _ in range(8):
        visit(scene, ANA)
    for device in devices:
        scene.admit(device)
    assert "subject: Poker" in scene.heard(devices[0])
    assert scene.heard(devices[-1]) == ["policy-violation"]


async def test_changes_of_nick_count_and_nobody_is_kept_from_leaving(scene):
    scene.gather(*(f"w{one}@hall.example/{n}" for one in range(10) for n in range(MOST_DEVICES)), ANA)
    for number in range(8):
        scene.presence(ANA, f"ana{number}")
    assert scene.heard(ANA)[-1] == "policy-violation"
    scene.presence(ANA, "ana", type="unavailable")
    assert scene.heard(ANA)[-1].startswith("-ana")


@pytest.mark.parametrize("device", [ANA, "visitor@guest.hall.example/tab"])
async def test_a_browser_that_reloads_and_moves_between_the_fullest_rooms_is_always_let_in(scene, device):
    crowd(scene, 300, LOBBY)
    crowd(scene, MOST_VISIBLE - 1)
    assert all(visit(scene, device) for _ in range(6))
    for _ in range(30):
        scene.now += 5
        assert visit(scene, device, LOBBY)
        assert visit(scene, device)


async def test_a_history_of_long_lines_is_cut_to_its_newest(scene):
    scene.gather(ANA)
    for number in range(MOST_MESSAGES):
        scene.talk(ANA, f"{LONG}{number}")
    scene.join(BEN)
    history = [line for line in scene.heard(BEN) if line.startswith("ana: ")]
    assert history[-1].endswith(str(MOST_MESSAGES - 1))
    assert MOST_BYTES / 2 < sum(map(text_size, history)) <= MOST_BYTES


async def test_long_lines_to_a_crowd_are_limited_with_their_quotations_and_the_speaker_is_told(scene):
    listener, *_ = crowd(scene, 60)
    scene.gather(ANA, BEN)
    for _ in range(20):
        scene.say(ANA, f"> {LONG}{LONG}\nhm")
        scene.talk(ANA, "hm")
    *lines, last = map(text_size, scene.heard(listener))
    assert last > 2 * text_size(LONG)
    assert 60 * sum(lines) < TALK_BYTES.account.count
    assert scene.heard(ANA)[-1].startswith(REFUSED)
    scene.talk(BEN, "hello")
    assert scene.heard(listener) == ["ben: hello"]


async def test_a_speaker_outside_the_room_pays_too_and_is_told_through_the_arbiter(scene):
    crowd(scene, 60)
    for _ in range(20):
        scene.talk(ANA, LONG)
    note = scene.wire.notes()[-1]
    assert (type(note), note.jid, note.notice.data["condition"]) == (Unheard, ANA, "limited")


async def test_a_lively_talker_in_a_lobby_of_hundreds_is_always_heard(scene):
    listener, *_ = crowd(scene, 500, LOBBY)
    scene.gather(ANA, room=LOBBY)
    for pause in [0] * 7 + [5] * 10:
        scene.now += pause
        scene.talk(ANA, "Would anyone like a game of chess, at five minutes with three seconds a move?", LOBBY)
    assert len(scene.heard(listener)) == 17


async def test_a_player_is_heard_when_their_server_has_used_up_its_allowance_and_so_is_a_line_to_a_few(scene):
    listener, *_ = crowd(scene, 200, playing=[address.bare(ANA)])
    scene.gather(ANA, SAM, playing=[address.bare(ANA)])
    scene.gather(SAM, BEN, room="k4")
    for number in range(40):
        scene.talk(f"u{number}@far.example/a", LONG)
    scene.wire.take()
    scene.talk(SAM, "fold!")
    scene.talk(ANA, "good luck")
    scene.talk(SAM, "hello", "k4")
    assert gist(scene.wire.take(SAM)[0]).startswith(REFUSED)
    assert (scene.heard(listener), scene.heard(BEN)) == (["ana: good luck"], ["sam: hello"])
