"""The hall answers as each person last wrote, on all their devices, and whether they are there or not."""

from arbiter.encryption import key_lookups, writer
from components.runtime.xmpp import omemo_xml
from tablehall.wire.protocol import NS
from tablehall.wire.xml import element
from tests.arbiter.encrypting import encrypting
from tests.arbiter.encryption.games import encrypted_game, moves
from tests.arbiter.stage import DESK, FOOLS_MATE, play
from tests.lab.omemo import DEVICES, is_encrypted, recipients


async def test_a_whole_game_is_encrypted_for_one_player_and_plain_for_the_other(any_hall):
    ana, ben = await encrypted_game(any_hall)
    await play(ana, ben, FOOLS_MATE)
    assert "Qh4#" in ana.read
    assert (ana.in_the_clear, ana.unreadable) == ([], [])
    assert ben.state.status == "finished"
    assert not any(map(is_encrypted, ben.stanzas))


async def test_an_encrypted_message_has_no_state_and_no_notice_and_is_kept_by_servers(game):
    ana, _ = game
    assert [stanza for stanza in ana.stanzas if stanza.find(f"{{{NS}}}*") is not None] == []
    message = [*filter(is_encrypted, ana.stanzas)][-1]
    assert [child.tag.rpartition("}")[2] for child in message] == ["encrypted", "body", "encryption", "store"]
    assert (message.get("from"), message.get("type")) == (DESK, "chat")


async def test_the_manner_follows_the_latest_words_and_outlasts_a_restart(hall, game):
    ana, ben = game
    await ana.says_in_the_clear("e4")
    await hall.crash()
    await ben.says("e5")
    assert "1... e5" in ana.in_the_clear[-1]
    await ana.says("Nf3")
    await hall.crash()
    await ben.says("Nc6")
    assert "2... Nc6" in ana.read
    assert not any("2. Nf3" in body or "Nc6" in body for body in ana.in_the_clear)


async def test_neither_a_chat_state_nor_a_browser_turns_encryption_off(hall, game):
    ana, _ = game
    await hall.feed(
        f"<message from='{ana.jid}' to='{DESK}'><composing xmlns='http://jabber.org/protocol/chatstates'/></message>"
    )
    assert (await (await hall.person("ana", "browser")).commands("my status")).kind == "status"
    assert ana.bare in hall.hall.encrypted


async def test_a_plain_message_does_not_overtake_an_encrypted_one(hall, game):
    ana, _ = game
    move = await ana.seals("e4")
    await hall.crash()  # Her sessions must now be read first.
    hall.receive(move)
    await ana.says_in_the_clear("board")
    assert "1. e4" in ana.in_the_clear[-1]
    assert ana.bare not in hall.hall.encrypted


async def test_a_quote_and_a_correction_are_read_as_in_the_clear(hall, game):
    ana, _ = game
    await ana.says("e5", id="first")
    await ana.says("> Your move\ne4", extra="<replace xmlns='urn:xmpp:message-correct:0' id='first'/>")
    assert await moves(hall) == "e2e4"


async def test_a_correspondence_move_reaches_every_device_of_someone_who_is_offline(hall):
    ana, ben = await encrypted_game(hall, "chess 3 days")
    await ana.says("e4")
    await ana.log("logout")
    tablet = await encrypting(hall, "ana", "tablet")
    await tablet.log("logout")
    hall.days_later = 1
    await hall.crash()
    await ben.says("e5")
    assert ana.stanzas[-1].get("to") == ana.bare
    assert "1... e5" in ana.read
    assert "1... e5" in tablet.read
    assert ana.in_the_clear == []


async def test_a_letter_that_still_waits_for_keys_at_a_crash_is_sent_afterwards(hall):
    ana, ben = await encrypted_game(hall, "chess 3 days")
    await ana.says("e4")
    hall.days_later, hall.pep.refusing[ana.bare] = 1, None
    await ben.says("e5")
    await hall.wait(1)
    assert "1... e5" not in ana.read
    hall.pep.refusing.clear()
    await hall.crash()
    assert "1... e5" in ana.read


async def test_a_device_that_a_message_names_gets_the_answer_to_that_message(hall, game):
    ana, _ = game
    tablet = await encrypting(hall, "ana", "tablet")
    await ana.says("e4")
    assert recipients(ana.stanzas[-1]) == {ana.device.id, tablet.device.id}
    tablet.jid = ana.jid  # It gets a carbon copy.
    assert "1. e4" in tablet.read


async def test_an_event_adds_a_device_and_removes_one(hall, game):
    ana, ben = game
    await ana.says("e4")
    (tablet := await encrypting(hall, "ana", "tablet")).unlists_other_devices()
    hall.days_later = 0.01
    await hall.feed(omemo_xml.write_event(DEVICES, hall.pep.nodes[ana.bare, DEVICES], ana.bare, DESK))
    await ben.says("e5")
    assert recipients([*filter(is_encrypted, ana.stanzas)][-1]) == {tablet.device.id}


async def test_a_reinstalled_client_plays_on(hall, game):
    ana, ben = game
    await play(ana, ben, "e4 e5")
    ana = await ana.reinstalls()
    await play(ana, ben, "Nf3 Nc6")
    assert "2... Nc6" in ana.read
    assert (ana.in_the_clear, ana.unreadable) == ([], [])


async def test_a_newcomer_whose_keys_are_forbidden_is_answered_by_their_first_message(hall):
    ana = await encrypting(hall, "ana")
    hall.pep.refusing[ana.bare] = "forbidden"
    assert "challenge" in await ana.says("help")
    assert ana.in_the_clear == []


async def test_a_silent_server_delays_the_answer_only_for_a_moment(hall):
    ana = await encrypting(hall, "ana")
    hall.pep.refusing[ana.bare] = None
    assert await ana.says("help") == ""
    await hall.wait(key_lookups.PATIENCE_SECONDS)
    assert "challenge" in ana.read
    assert "challenge" in await ana.says("help")


async def test_keys_are_asked_for_once_and_not_with_every_move(hall, game):
    ana, ben = game
    await encrypting(hall, "ana", "tablet")
    hall.pep.refusing[ana.bare] = "forbidden"
    hall.pep.requests.clear()
    await play(ana, ben, "e4 e5 Nf3 Nc6")
    assert hall.pep.requests == [(ana.bare, DEVICES)]


async def test_nobody_else_can_answer_for_an_accounts_keys(hall, game):
    ana, ben = game
    hall.days_later, hall.pep.refusing[ana.bare] = 1, None
    await ana.says("e4")
    [*_, request] = (stanza for stanza in ana.stanzas if stanza.find("{*}pubsub") is not None)
    await hall.feed(element("iq", type="result", id=request.get("id"), from_=ben.bare, to=DESK))
    assert "1. e4" not in ana.read
    await hall.feed(element("iq", type="result", id=request.get("id"), from_=ana.bare, to=DESK))
    assert "1. e4" in ana.read


async def test_a_long_answer_comes_whole_in_parts(game, monkeypatch):
    ana, _ = game
    whole = await ana.says("help all")
    monkeypatch.setattr(writer, "MOST_BYTES", len(whole) // 2)
    before = len(ana.bodies)
    await ana.says("help all")
    parts = ana.bodies[before:]
    assert len(parts) > 1
    assert "".join(parts) == whole
