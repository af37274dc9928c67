"""Joining and leaving a room, in step with the arbiter."""

import gc

import pytest

from components.rooms import joins
from components.rooms.room import Room
from components.runtime.xmpp.notes import Hello
from components.runtime.xmpp.room_notes import Admit, Deny, Knock, Left, Occupants, Tell
from tablehall import Notice
from tablehall.wire.protocol import CHESSPARK, MUC
from tests.components.rooms.scene import ANA, BEN, SAM, TABLE, gist, part
from tests.components.runtime.wire import LOGIN, ROOMS, error


async def test_a_join_waits_for_the_arbiter_and_ends_with_the_subject(scene):
    scene.gather(BEN)
    scene.talk(BEN, "hello")
    scene.knock(ANA)
    assert (scene.wire.notes(), scene.wire.take()) == ([Knock(room="k3", jid=ANA)], [])
    scene.admit(ANA)
    assert scene.heard(ANA) == ["+arbiter", "+ben", "+ana 100 110", "ben: hello", "subject: Poker"]
    assert scene.heard(BEN) == ["+ana"]


async def test_nobody_but_the_arbiter_admits(scene):
    scene.knock(ANA)
    for sender in (ANA, LOGIN):
        scene.wire.note(Admit(room="k3", jid=ANA, subject="", playing=[]), sender)
    assert scene.heard(ANA) == []


async def test_a_denial_refuses_a_join_or_puts_an_occupant_out(scene):
    scene.gather(BEN)
    scene.knock(ANA)
    for device in (ANA, BEN):
        scene.wire.note(Deny(room="k3", jid=device, text="No such table."))
    assert (scene.heard(ANA), scene.heard(BEN)) == (["item-not-found"], ["-ben 307 110"])


async def test_an_outsider_is_told_that_a_room_is_for_members(scene):
    scene.knock(ANA)
    scene.wire.note(Deny(room="k3", jid=ANA, text="Members only.", members_only=True))
    assert scene.heard(ANA) == ["registration-required"]


async def test_a_join_is_told_to_wait_when_the_arbiter_is_down(scene):
    scene.knock(ANA)
    scene.bounce_notes()
    [refusal] = scene.wire.take()
    assert (refusal.get("id"), refusal.get("from"), refusal.find("error").get("type")) == ("p1", f"{TABLE}/ana", "wait")


async def test_an_unanswered_join_is_given_up_and_a_late_admission_undone(scene):
    scene.knock(ANA)
    for _ in range(joins.TIMEOUT_SECONDS):
        assert scene.heard(ANA) == []
        scene.wire.component.tick()
    scene.admit(ANA)
    assert scene.heard(ANA) == ["service-unavailable"]
    assert scene.wire.notes()[1:] == [Left(room="k3", jid=ANA)]


async def test_the_number_of_waiting_joins_is_bounded(scene, monkeypatch):
    monkeypatch.setattr(joins, "MOST_WAITING", 1)
    scene.knock(ANA)
    scene.knock(BEN)
    assert (scene.heard(ANA), scene.heard(BEN)) == ([], ["service-unavailable"])


async def test_a_restarted_arbiter_hears_waiting_joins_again(scene):
    scene.gather(BEN)
    scene.knock(ANA)
    scene.wire.take()
    scene.wire.note(Hello())
    assert scene.wire.notes() == [Occupants(room="k3", jids=[BEN]), Knock(room="k3", jid=ANA)]


@pytest.mark.parametrize("arbiter_is_up", [True, False])
async def test_joining_again_resynchronises_the_device_alone(scene, arbiter_is_up):
    scene.gather(ANA, BEN)
    scene.knock(ANA)
    scene.admit(ANA) if arbiter_is_up else scene.bounce_notes()
    assert scene.heard(ANA) == ["+arbiter", "+ben", "+ana 100 110", "subject: Poker"]
    assert scene.heard(BEN) == []


async def test_presence_from_a_forgotten_occupant_is_a_kick_and_no_join(scene):
    scene.presence(ANA, "ana")
    assert (scene.heard(ANA), scene.wire.notes()) == (["-ana 110 307 333"], [])


@pytest.mark.parametrize(
    ("stanza", "seen"),
    [
        (f"<presence type='unavailable' from='{ANA}' to='{TABLE}/ana'><status>psst</status></presence>", "-ana"),
        (f"<message type='error' from='{ANA}' to='{TABLE}/arbiter'>{error('gone')}</message>", "-ana 333"),
        (
            f"<message from='{LOGIN}' to='{ROOMS}'><member-logout xmlns='{CHESSPARK}' jid='{ANA}'/></message>",
            "-ana 333",
        ),
    ],
)
async def test_leaving_a_bounce_or_a_logout_removes_the_occupant_once(scene, stanza, seen):
    scene.gather(ANA, BEN)
    scene.wire.feed(stanza)
    scene.wire.feed(stanza)
    assert (scene.heard(ANA), scene.heard(BEN)) == ([f"{seen} 110"], [seen])
    assert scene.wire.notes() == [Left(room="k3", jid=ANA)]


async def test_a_forged_logout_removes_nobody(scene):
    scene.gather(ANA)
    scene.wire.feed(f"<message from='{SAM}' to='{ROOMS}'><member-logout xmlns='{CHESSPARK}' jid='{ANA}'/></message>")
    assert scene.wire.take() == []


async def test_an_empty_room_leaves_nothing_behind(scene):
    scene.gather(ANA, room="brief")
    scene.presence(ANA, "ana", type="unavailable", room="brief")
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is Room and each.name == "brief"]
    await scene.wire.restart()
    assert scene.wire.notes() == [Hello()]


async def test_the_arbiter_is_corrected_about_who_is_in_a_room(scene):
    scene.update(part([ANA], "yours"), part(None, "public"))
    scene.wire.note(Tell(room="k3", jid=BEN, notice=Notice.of("help", "Hello")))
    assert scene.wire.notes() == [Left(room="k3", jid=ANA), Occupants(room="k3", jids=[]), Left(room="k3", jid=BEN)]


async def test_an_old_update_does_not_undo_a_new_knock(scene):
    scene.knock(ANA)
    scene.update(part([ANA], "yours"), part(None, "public"))
    assert scene.wire.notes() == [Knock(room="k3", jid=ANA)]


@pytest.mark.parametrize("nick", ["Ana 🎲", "🎲", "\U0001fa77", "👩\u200d💻"])
async def test_a_nick_may_hold_an_emoji_and_is_kept_over_a_restart(scene, nick):
    scene.gather(BEN)
    scene.join(ANA, nick)
    assert scene.heard(BEN) == [f"+{nick}"]
    await scene.wire.restart()
    scene.presence(ANA, nick)
    assert scene.heard(ANA) == [f"+{nick} 110"]


@pytest.mark.parametrize(
    ("device", "nick", "condition"),
    [
        (ANA, "", "jid-malformed"),
        (ANA, "a&#10;b", "jid-malformed"),
        (ANA, "x" * 2000, "jid-malformed"),
        (ANA, "\u200b\ufe0f", "not-acceptable"),
        (ANA, "arbiter\ufe0f", "conflict"),
        (ANA + "📱" * 40, "ana", "forbidden"),
    ],
    ids=lambda value: ascii(value[:15]),
)
async def test_a_refused_join_gets_an_error_that_clients_know_for_one(scene, device, nick, condition):
    scene.presence(device, nick, f"<x xmlns='{MUC}'/>")
    [refusal] = scene.wire.take()
    assert (gist(refusal), refusal.get("to"), refusal.get("id")) == (condition, device, "p1")
    assert refusal.find(f"{{{MUC}}}x") is not None


async def test_a_join_that_a_bounce_cuts_short_gets_an_error(scene):
    scene.knock(ANA)
    scene.wire.feed(f"<message type='error' from='{ANA}' to='{TABLE}/arbiter'>{error('gone')}</message>")
    assert scene.heard(ANA) == ["service-unavailable"]


async def test_nobody_is_put_out_because_their_server_refuses_anothers_nick(scene):
    scene.gather(ANA)
    scene.wire.feed(f"<presence type='error' from='{ANA}' to='{TABLE}/🎲'>{error('jid-malformed')}</presence>")
    assert scene.wire.take() == []
