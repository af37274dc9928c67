"""Who hears what in a room: talk, updates and history."""

import pytest

from components.rooms.allowances import MESSAGES
from components.rooms.conversation import Conversation
from components.rooms.history import KEPT_SECONDS, MOST_MESSAGES
from components.runtime.xmpp.room_notes import Part, Said, Tell
from tablehall import Notice
from tablehall.wire.protocol import NS, read_notice, read_state
from tests.components.rooms.scene import ANA, ANAS_DESK, BEN, PLAYERS, SAM, TABLE, TIA, part
from tests.pseudo_language import english_in, in_pseudo


def history(scene, device, asked="", playing=()):
    scene.join(device, history=asked, playing=playing)
    return [stanza.findtext("body") for stanza in scene.wire.take(device) if stanza.find("{*}delay") is not None]


async def test_words_are_reflected_at_once_and_passed_on_only_when_the_arbiter_says(scene):
    scene.gather(ANA, ANAS_DESK, BEN)
    scene.say(ANA, "<b>&", extra=f"<state xmlns='{NS}'/>")
    [reflection] = scene.wire.take(ANA)
    assert (reflection.get("id"), reflection.findtext("body")) == ("m1", "<b>&")
    assert reflection.find("{*}state") is None
    assert (scene.wire.notes(), scene.wire.take()) == ([Said(room="k3", jid=ANA, id="m1", text="<b>&")], [])
    scene.talk(ANA, "<b>&")
    assert scene.heard(BEN) == scene.heard(ANAS_DESK) == ["ana: <b>&"]
    assert scene.heard(ANA) == []


async def test_a_device_whose_part_of_an_update_is_empty_is_sent_nothing(scene):
    scene.gather(ANA, BEN)
    scene.update(part(None, "ana checks"), Part(to=[ANA], body=None, state=None))
    assert (scene.heard(ANA), scene.heard(BEN)) == ([], ["arbiter: ana checks"])


def talk_and_leave(scene, room):
    scene.gather(ANA, room=room)
    scene.talk(ANA, "good luck", room=room)
    scene.presence(ANA, "ana", type="unavailable", room=room)
    scene.wire.take()


@pytest.mark.parametrize(
    ("room", "seconds", "is_kept"),
    [("tournament-k1", KEPT_SECONDS - 1, True), ("tournament-k1", KEPT_SECONDS, False), ("club-kings", 0, False)],
)
async def test_only_a_tournaments_room_keeps_its_talk_for_a_while_when_it_is_empty(scene, room, seconds, is_kept):
    talk_and_leave(scene, room)
    scene.now += seconds
    scene.join(BEN, room=room)
    assert ("ana: good luck" in scene.heard(BEN)) == is_kept


async def test_of_too_many_empty_rooms_the_earliest_forgets_its_talk(scene, monkeypatch):
    monkeypatch.setattr("components.rooms.history.MOST_KEPT", 1)
    for room in (rooms := ("tournament-k1", "tournament-m1")):
        talk_and_leave(scene, room)
    for room, is_kept in zip(rooms, (False, True), strict=True):
        scene.join(BEN, room=room)
        assert ("ana: good luck" in scene.heard(BEN)) == is_kept


async def test_words_that_the_arbiter_did_not_get_are_said_to_be_not_taken(scene):
    scene.gather(ANA)
    scene.say(ANA, "call")
    scene.bounce_notes()
    assert scene.heard(ANA) == [
        "ana: call",
        "arbiter: The arbiter is away, so that was not taken. Try again in a moment.",
    ]


async def test_the_notices_that_rooms_words_itself_can_be_translated(scene, monkeypatch):
    told = []
    monkeypatch.setattr(Conversation, "tell", lambda _, device, notice: told.append(notice))
    scene.gather(ANA)
    scene.say(ANA, "x" * 1_001)
    scene.say(ANA, "call")
    scene.bounce_notes()
    for _ in range(MESSAGES.account.count):
        scene.say(ANA, "spam")
    assert [notice.data["condition"] for notice in told] == ["limited", "unavailable", "limited"]
    assert [english_in(in_pseudo(notice.text)) for notice in told] == [[], [], []]


@pytest.mark.parametrize(
    ("text", "stamp", "taken"),
    [
        ("call", "2027-01-15T07:59:58Z", True),
        ("call", "2027-01-15T08:50:00.5+01:00", True),
        ("call", "yesterday", True),
        ("x" * 1_001, None, False),
        (" \n", None, False),
    ],
)
async def test_long_and_empty_messages_never_reach_the_arbiter_but_late_ones_do(scene, text, stamp, taken):
    scene.gather(ANA)
    scene.say(ANA, text, f"<delay xmlns='urn:xmpp:delay' stamp='{stamp}'/>" if stamp else "")
    assert bool(scene.wire.notes()) == taken


@pytest.mark.parametrize(
    ("sender", "message", "condition"),
    [
        (SAM, {"text": "hi"}, "not-acceptable"),
        (ANA, {"text": "psst", "type": "chat", "to": f"{TABLE}/ben"}, "not-allowed"),
        (ANA, {"text": "psst", "type": "chat", "to": f"{TABLE}/nobody"}, "item-not-found"),
        (SAM, {"text": "psst", "type": "chat", "to": f"{TABLE}/ben"}, "not-acceptable"),
        (SAM, {"text": "psst", "type": "chat", "to": f"{TABLE}/nobody"}, "not-acceptable"),
        (ANA, {"text": "psst", "type": "chat"}, "not-allowed"),
        (ANA, {"text": "psst", "to": f"{TABLE}/ben"}, "bad-request"),
        (ANA, {"text": "", "extra": "<subject>mine</subject>"}, "forbidden"),
    ],
)
async def test_strangers_whispers_and_subjects_are_refused(scene, sender, message, condition):
    scene.gather(ANA, BEN)
    scene.say(sender, **message)
    assert (scene.heard(sender), scene.wire.take()) == ([condition], [])


async def test_players_hear_spectators_only_when_the_game_is_over(scene):
    scene.gather(ANA, SAM, TIA, playing=PLAYERS)
    scene.talk(SAM, "psst")
    scene.talk(BEN, "good luck")
    scene.update(part(None, "flop"), playing=PLAYERS)
    assert scene.heard(TIA) == ["sam: psst", "ben: good luck", "arbiter: flop"]
    assert scene.heard(ANA) == ["ben: good luck", "arbiter: flop"]
    assert history(scene, BEN, playing=PLAYERS) == ["good luck", "flop"]
    scene.wire.take()
    for _ in range(2):
        scene.update(part(None, "over"))
    assert scene.heard(ANA) == scene.heard(BEN) == ["arbiter: over", "sam: psst", "arbiter: over"]
    assert scene.heard(TIA) == ["arbiter: over"] * 2


async def test_a_player_who_stands_hears_what_the_others_still_may_not(scene):
    scene.gather(ANA, BEN, SAM, playing=PLAYERS)
    scene.talk(SAM, "psst")
    scene.update(playing=["ben@far.example"])
    assert (scene.heard(ANA), scene.heard(BEN)) == (["sam: psst"], [])


async def test_after_a_restart_talk_waits_until_the_players_are_known(scene):
    scene.gather(ANA, SAM, TIA, playing=PLAYERS)
    await scene.wire.restart()
    scene.talk(SAM, "psst")
    assert scene.heard(ANA) == scene.heard(TIA) == []
    scene.update(playing=PLAYERS)
    assert (scene.heard(ANA), scene.heard(TIA)) == ([], ["sam: psst"])


async def test_a_player_outside_the_room_never_speaks_under_anothers_nick(scene):
    scene.join(SAM, "ben")
    scene.wire.take()
    scene.talk(BEN, "hi")
    scene.talk("arbiter@far.example/x", "you lose")
    assert scene.heard(SAM) == ["ben@far.example: hi", "player: you lose"]


async def test_each_device_gets_exactly_one_part_and_history_only_the_public_body(scene):
    scene.gather(ANA, BEN, SAM)
    scene.update(part(None, "public"), part([ANA], "As Kd", hole=["As"]), part([BEN, ANA], None, hole=["2c"]))
    [anas], [bens], [sams] = map(scene.wire.take, (ANA, BEN, SAM))
    assert [read_state(each).view for each in (anas, bens, sams)] == [{"hole": ["As"]}, {"hole": ["2c"]}, {}]
    assert [each.findtext("body") for each in (anas, bens, sams)] == ["As Kd", None, "public"]
    assert (anas.get("type"), anas.get("from")) == ("groupchat", f"{TABLE}/arbiter")
    assert len({each.get("id") for each in (anas, bens, sams)}) == 3
    scene.join(TIA)
    [past] = [stanza for stanza in scene.wire.take(TIA) if stanza.findtext("body")]
    assert (past.findtext("body"), read_state(past)) == ("public", None)


async def test_without_a_public_part_only_the_named_get_an_update(scene):
    scene.gather(ANA, SAM)
    scene.update(part([ANA], "yours"))
    assert (scene.heard(ANA), scene.wire.take()) == (["arbiter: yours"], [])


async def test_a_notice_goes_to_one_device(scene):
    scene.gather(ANA, ANAS_DESK)
    scene.wire.note(Tell(room="k3", jid=ANA, notice=(notice := Notice.of("help", "Type a move.", topic="chess"))))
    [told] = scene.wire.take()
    assert (told.get("to"), told.findtext("body"), read_notice(told)) == (ANA, "Type a move.", notice)


async def test_history_is_bounded_and_updates_do_not_crowd_out_talk(scene):
    scene.gather(ANA)
    for number in range(50):
        scene.talk(ANA, str(number))
        scene.update(part(None, f"board {number}"))
    assert history(scene, SAM) == [*map(str, range(51 - MOST_MESSAGES, 50)), "board 49"]


@pytest.mark.parametrize(
    ("limits", "lines"),
    [
        ("maxstanzas='0'", ""),
        ("maxstanzas='2'", "bc"),
        ("maxchars='0'", ""),
        ("maxchars='400'", "c"),
        ("seconds='25'", "bc"),
        ("since='2027-01-15T08:00:10Z'", "c"),
        ("seconds='25' maxstanzas='1'", "c"),
        ("maxstanzas='-1' since='never' seconds='1e9'", "abc"),
    ],
)
async def test_a_newcomer_chooses_how_much_history(scene, limits, lines):
    scene.gather(ANA)
    for text in "abc":
        scene.talk(ANA, text)
        scene.now += 10
    assert history(scene, SAM, f"<history {limits}/>") == list(lines)
