"""Nobody in a room hears someone whom they block."""

import pytest

from components.runtime.xmpp.room_notes import Admit, Announce, Blocks, account_hash
from tablehall import Notice
from tests.components.rooms.scene import ANA, ANAS_DESK, BEN, PLAYERS, SAM, TIA, part
from tests.components.runtime.wire import ARBITER, LOGIN

SAMS = [account_hash("sam@far.example")]


def ana_blocks(scene, blocked, sender=ARBITER):
    scene.wire.note(Blocks(account="ana@far.example", blocked=blocked), sender)


@pytest.mark.parametrize("room", ["k3", "lobby"])
async def test_a_block_keeps_talk_from_all_the_blockers_devices_until_it_is_undone(scene, room):
    scene.gather(ANA, ANAS_DESK, BEN, SAM, room=room)
    ana_blocks(scene, SAMS)
    for speaker, words in (SAM, "boo"), (BEN, "hello"):
        scene.talk(speaker, words, room)
    ana_blocks(scene, [])
    scene.talk(SAM, "sorry", room)
    assert scene.heard(ANA) == scene.heard(ANAS_DESK) == ["ben: hello", "sam: sorry"]
    assert scene.heard(BEN) == ["sam: boo", "sam: sorry"]


async def test_an_announcement_reaches_the_named_occupants_who_do_not_block_its_subject_and_is_not_kept(scene):
    scene.gather(ANA, BEN, SAM, room="lobby")
    ana_blocks(scene, SAMS)
    notice = Notice.of("announced", "Sam seeks.")
    scene.wire.note(Announce(room="lobby", jids=[ANA, BEN, TIA], about="sam@far.example", notice=notice))
    assert [scene.heard(device) for device in (ANA, BEN, SAM, TIA)] == [[], ["arbiter: Sam seeks."], [], []]
    scene.knock(TIA, room="lobby")
    scene.wire.note(Admit(room="lobby", jid=TIA, subject="Lobby", playing=[]))
    assert scene.heard(TIA)[2:] == ["subject: Lobby"]


async def test_the_history_leaves_out_whom_the_newcomer_blocks(scene):
    scene.gather(BEN, SAM, room="lobby")
    for speaker, words in (BEN, "hello"), (SAM, "boo"):
        scene.talk(speaker, words, "lobby")
    scene.knock(ANA, history="<history maxstanzas='1'/>", room="lobby")
    scene.wire.note(Admit(room="lobby", jid=ANA, subject="Lobby", playing=[], blocked=SAMS))
    assert scene.heard(ANA)[2:] == ["ben: hello", "subject: Lobby"]


async def test_talk_that_was_held_back_is_not_released_to_someone_who_has_blocked_its_speaker_since(scene):
    scene.gather(ANA, BEN, SAM, TIA, playing=PLAYERS)
    for speaker, words in (SAM, "boo"), (TIA, "bravo"):
        scene.talk(speaker, words)
    ana_blocks(scene, SAMS)
    scene.update(part(None, "over"))
    assert scene.heard(ANA) == ["arbiter: over", "tia: bravo"]
    assert scene.heard(BEN) == ["arbiter: over", "sam: boo", "tia: bravo"]


async def test_a_list_lasts_while_its_owner_is_in_any_room_and_no_longer(scene):
    scene.gather(ANA, SAM)
    scene.gather(ANAS_DESK, room="lobby")
    ana_blocks(scene, SAMS)
    scene.presence(ANAS_DESK, "ana", type="unavailable", room="lobby")
    scene.talk(SAM, "boo")
    assert scene.heard(ANA) == []
    scene.presence(ANA, "ana", type="unavailable")
    ana_blocks(scene, SAMS)
    assert scene.wire.component._occupancy.blocks.listeners("sam@far.example", [ANA]) == [ANA]


async def test_only_an_arbiter_tells_of_blocks(scene):
    scene.gather(ANA, SAM)
    for sender in (BEN, LOGIN):
        ana_blocks(scene, SAMS, sender)
    scene.talk(SAM, "hello")
    assert scene.heard(ANA) == ["sam: hello"]
