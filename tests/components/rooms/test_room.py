"""Nicks, devices and presence in a room."""

import pytest

from components.rooms import arbiter_link, room
from components.runtime.xmpp.notes import Hello
from components.runtime.xmpp.room_notes import LOBBY, Knock, Left, Occupants
from tests.components.rooms.scene import ANA, ANAS_DESK, BEN, SAM, TIA


@pytest.mark.parametrize("nick", ["arbiter", "Arbiter", "ａｒｂｉｔｅｒ", "arbiter ", "ben", "BEN"])
async def test_the_arbiters_nick_and_another_accounts_are_taken(scene, nick):
    scene.gather(BEN, SAM)
    scene.knock(ANA, nick)
    scene.presence(SAM, nick)
    assert scene.heard(ANA) == scene.heard(SAM) == ["conflict"]
    assert scene.wire.take() == []


@pytest.mark.parametrize("nick", ["x" * 65, " "])
async def test_a_nick_is_short_and_visible(scene, nick):
    scene.knock(ANA, nick)
    assert scene.heard(ANA) == ["not-acceptable"]


async def test_of_two_who_wait_for_one_nick_the_first_admitted_gets_it(scene):
    scene.knock(ANA, "ace")
    scene.join(BEN, "ace")
    scene.admit(ANA)
    assert scene.heard(ANA) == ["conflict"]
    assert scene.wire.notes()[-1] == Left(room="k3", jid=ANA)


async def test_an_accounts_devices_share_a_nick_until_the_last_leaves(scene):
    scene.gather(ANA, BEN)
    scene.join(ANAS_DESK, "Ana")
    assert scene.heard(ANAS_DESK) == ["+arbiter", "+ben", "+ana 100 210 110", "subject: Poker"]
    scene.presence(ANA, "ana", type="unavailable")
    assert scene.heard(BEN) == scene.heard(ANAS_DESK) == []
    scene.presence(ANAS_DESK, "ana", type="unavailable")
    assert scene.heard(BEN) == ["-ana"]


async def test_a_new_nick_keeps_the_occupant_id_frees_the_old_and_outlives_a_restart(scene):
    scene.gather(ANA, BEN)
    scene.presence(ANA, "ace")
    assert scene.heard(ANA) == ["-ana 303 110", "+ace 110"]
    old, new = scene.wire.take(BEN)
    assert (old.find(".//{*}item").get("nick"), new.find(".//{*}item").get("jid")) == ("ace", ANA)
    assert old.find("{*}occupant-id").get("id") == new.find("{*}occupant-id").get("id")
    await scene.wire.restart()
    scene.join(SAM, "ana")
    *others, own, _ = scene.wire.take(SAM)
    assert sorted(each.get("from").partition("/")[2] for each in others) == ["ace", "arbiter", "ben"]
    assert own.find("{*}occupant-id").get("id") != old.find("{*}occupant-id").get("id")


async def test_one_device_changes_nick_without_the_others(scene):
    scene.gather(ANA, ANAS_DESK, BEN)
    scene.presence(ANA, "ace")
    assert scene.heard(ANA) == ["-ana 303 110", "+ace 110", "+ana"]
    assert scene.heard(BEN) == scene.heard(ANAS_DESK) == ["+ace"]


async def test_a_status_goes_no_further_than_its_sender(scene):
    scene.gather(ANA, SAM)
    scene.presence(SAM, "sam", "<status>take the queen</status>")
    assert (scene.heard(SAM), scene.wire.take()) == (["+sam 110"], [])


async def test_the_lobby_broadcasts_talk_but_no_presence(scene):
    scene.gather(BEN, room=LOBBY)
    scene.join(ANA, room=LOBBY)
    scene.talk(ANA, "anyone?", room=LOBBY)
    assert scene.heard(ANA) == ["+arbiter", "+ana 110", "subject: Poker"]
    assert scene.heard(BEN) == ["ana: anyone?"]


async def test_occupants_past_the_visible_ones_come_and_go_unannounced(scene, monkeypatch):
    monkeypatch.setattr(room, "MOST_VISIBLE", 2)
    scene.gather(ANA, BEN, SAM)
    scene.join(TIA)
    assert scene.heard(TIA) == ["+arbiter", "+tia 100 110", "subject: Poker"]
    scene.presence(SAM, "sam", type="unavailable")
    assert scene.heard(ANA) == scene.heard(TIA) == []


async def test_a_restart_keeps_the_occupants_and_tells_the_arbiter(scene):
    scene.gather(ANA)
    await scene.wire.restart()
    assert scene.wire.notes() == [Hello(), Occupants(room="k3", jids=[ANA])]
    assert scene.heard(ANA) == []


async def test_a_snapshot_too_big_for_a_stanza_goes_on_as_knocks_that_nobody_notices(scene, monkeypatch):
    monkeypatch.setattr(arbiter_link, "NOTE_LIST_BYTES", len(ANA))
    scene.gather(ANA, BEN)
    scene.wire.note(Hello())
    assert scene.wire.notes() == [Occupants(room="k3", jids=[ANA]), Knock(room="k3", jid=BEN)]
    scene.admit(BEN)
    assert scene.wire.take() == []


async def test_those_whom_a_device_stops_seeing_leave_with_their_addresses(scene, monkeypatch):
    monkeypatch.setattr(room, "MOST_VISIBLE", 2)
    scene.gather(ANA, ANAS_DESK, BEN)
    scene.presence(ANA, "ace")
    gone = scene.wire.take(ANA)[-1]
    assert (gone.get("type"), gone.find(".//{*}item").get("jid")) == ("unavailable", BEN)
