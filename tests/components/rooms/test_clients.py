"""What ordinary clients send to a room, and what they need from it."""

from sqlalchemy import insert

from components.runtime.db.schema import occupants
from components.runtime.xmpp.room_notes import Deny
from tablehall.wire.protocol import MUC, PING
from tests.components.rooms.scene import ANA, BEN, SAM, TABLE, part

CORRECTION = "<replace xmlns='urn:xmpp:message-correct:0' id='m0'/>"


async def test_only_the_speakers_own_words_reach_the_arbiter_but_talk_keeps_its_quote(scene):
    scene.gather(ANA, BEN)
    scene.say(ANA, "> resign\nnever")
    [said] = scene.wire.notes()
    assert said.text == "never"
    scene.talk(ANA, said.text)
    assert scene.heard(ANA) == scene.heard(BEN) == ["ana: > resign\nnever"]


async def test_a_correction_stays_one_when_reflected_passed_on_and_remembered(scene):
    scene.gather(ANA, BEN)
    scene.say(ANA, "good game", CORRECTION)
    assert scene.wire.notes()[0].replaces == "m0"
    scene.talk(ANA, "good game")
    scene.join(SAM)
    for device in (ANA, BEN, SAM):
        assert [one.get("id") for stanza in scene.wire.take(device) for one in stanza.iterfind("{*}replace")] == ["m0"]


async def test_a_late_message_reaches_the_arbiter_with_its_age(scene):
    scene.gather(ANA)
    scene.say(ANA, "call", "<delay xmlns='urn:xmpp:delay' stamp='2027-01-15T07:59:00Z'/>")
    [said] = scene.wire.notes()
    assert (said.text, said.age) == ("call", 60)


async def test_replayed_history_can_only_be_talk(scene):
    scene.gather(ANA)
    scene.say(ANA, "resign", f"<delay xmlns='urn:xmpp:delay' from='{TABLE}' stamp='2027-01-15T08:00:00Z'/>")
    [said] = scene.wire.notes()
    assert (said.text, said.quote) == ("", "resign")


async def test_a_line_that_is_marked_as_talk_can_only_be_talk(scene):
    scene.gather(ANA, BEN)
    scene.say(ANA, "resign", "<talk xmlns='urn:tablehall:0'/>")
    [said] = scene.wire.notes()
    assert (said.text, said.quote) == ("", "resign")
    scene.talk(ANA, said.quote)
    assert scene.heard(BEN) == ["ana: resign"]


async def test_a_reaction_is_not_a_message(scene):
    scene.gather(ANA)
    scene.say(ANA, "call", "<reactions xmlns='urn:xmpp:reactions:0' id='m0'/>")
    assert scene.wire.take() == []


async def test_the_arbiter_hears_that_a_message_was_encrypted(scene):
    scene.gather(ANA)
    scene.say(ANA, "This is OMEMO", "<encrypted xmlns='urn:xmpp:omemo:2'/>")
    [said] = scene.wire.notes()
    assert (said.text, said.encrypted, said.quote) == ("", True, None)


async def test_every_message_comes_from_a_nick_with_an_id_and_an_occupant_id(scene):
    scene.join(ANA)
    scene.say(ANA, "e4")
    scene.update(part(None, "Your turn."))
    messages = [stanza for stanza in scene.wire.take(ANA) if stanza.tag == "message"]
    assert [message.get("from") for message in messages] == [
        f"{TABLE}/{nick}" for nick in ("arbiter", "ana", "arbiter")
    ]
    assert all(message.get("id") and message.find("{*}occupant-id") is not None for message in messages)


async def test_an_invitation_through_the_room_is_refused_rather_than_lost(scene):
    scene.gather(ANA)
    invite = f"<x xmlns='{MUC}#user'><invite to='ben@far.example'/></x>"
    scene.wire.feed(f"<message from='{ANA}' to='{TABLE}'>{invite}</message>")
    assert scene.heard(ANA) == ["forbidden"]
    assert scene.wire.take() == []


async def test_a_join_that_the_arbiter_cannot_judge_yet_is_worth_retrying(scene):
    scene.knock(ANA)
    scene.wire.note(Deny(room="k3", jid=ANA, text="Away.", for_now=True))
    assert scene.wire.take(ANA)[0].find("error").get("type") == "wait"


async def test_a_shutdown_puts_no_occupant_out_and_leaves_no_join_waiting(scene):
    scene.gather(ANA)
    scene.knock(BEN)
    await scene.wire.component.stop()
    assert (scene.heard(ANA), scene.heard(BEN)) == ([], ["service-unavailable"])
    await scene.wire.start()
    assert scene.ask(ANA, f"{TABLE}/ana", f"<ping xmlns='{PING}'/>").get("type") == "result"


async def test_whoever_cannot_be_kept_over_a_restart_is_told_of_the_shutdown(scene):
    rows = [{"room": "k3", "jid": device, "nick": "twin"} for device in (ANA, BEN)]
    await scene.wire.database.run(
        lambda connection: connection.execute(insert(occupants).values(service=scene.wire.component.jid), rows)
    )
    await scene.wire.restart()
    assert scene.heard(ANA) + scene.heard(BEN) == ["-twin 110 332"]


async def test_a_forgotten_occupant_is_dismissed_with_the_address_and_occupant_id_that_it_had(scene):
    scene.join(ANA)
    _, own, _ = scene.wire.take(ANA)
    scene.presence(ANA, "ana", type="unavailable")
    scene.wire.take()
    scene.presence(ANA, "ana")
    [kick] = scene.wire.take(ANA)
    assert kick.find("{*}occupant-id").attrib == own.find("{*}occupant-id").attrib
    assert kick.find(".//{*}item").attrib == {"affiliation": "none", "role": "none", "jid": ANA}


async def test_a_probe_is_neither_a_join_nor_an_exit_and_a_strangers_exit_is_ignored(scene):
    scene.gather(ANA)
    scene.presence(ANA, "ana", type="probe")
    scene.presence(SAM, "sam", f"<x xmlns='{MUC}'/>", type="probe")
    scene.presence(SAM, "ana", type="unavailable")
    assert scene.wire.take() == []


async def test_a_forged_occupant_id_or_affiliation_is_never_passed_on(scene):
    forged = f"<occupant-id xmlns='urn:xmpp:occupant-id:0' id='forged'/><x xmlns='{MUC}#user'><item role='forged'/></x>"
    scene.gather(BEN)
    scene.presence(ANA, "ana", f"<x xmlns='{MUC}'/>{forged}")
    scene.admit(ANA)
    scene.say(ANA, "hi", forged)
    scene.talk(ANA, "hi")
    stanzas = [*scene.wire.take(ANA), *scene.wire.take(BEN)]
    assert {len(stanza.findall("{*}occupant-id")) for stanza in stanzas} == {1}
    assert not [child for stanza in stanzas for child in stanza.iter() if "forged" in child.attrib.values()]
