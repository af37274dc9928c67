"""An answer that replies to a message, or quotes it, is about that message and no other."""

import itertools

import pytest

from arbiter.lobby.announcements import DELAY_SECONDS
from components.runtime.xmpp import stanza as stanzas
from components.runtime.xmpp.room_notes import LOBBY, Announce, Said
from tests.arbiter.card_room import seated


def answering(person, words, way):
    """The arguments of `says` for an answer to the last message that someone has read."""
    last = [stanza for stanza in person.stanzas if stanza.findtext("body")][-1]
    quote = "".join(f"> {line}\n" for line in last.findtext("body").splitlines()) if "quote" in way else ""
    reply = f"<reply xmlns='urn:xmpp:reply:0' id='{last.get('id')}'/>" if "reply" in way else ""
    return {"words": quote + words, "extra": reply}


@pytest.fixture(params=["reply", "quote", "reply and quote"])
def way(request):
    return request.param


@pytest.mark.parametrize("words", ["yes", "no", "accept", "decline"])
async def test_an_answer_to_talk_does_nothing_to_a_challenge(any_hall, way, words):
    ben, cara = await seated(any_hall, "poker", "ben cara")
    finn = await any_hall.person("finn")
    await finn.says(f"challenge {cara.bare} chess")
    await ben.says("say shall we raise the blinds later?")
    await cara.says(**answering(cara, words, way))
    assert cara.notices("refused")[-1].data == {"condition": "ambiguous"}
    assert (finn.states, finn.notices("declined")) == ([], [])


async def test_yes_to_an_opponents_talk_is_not_yes_to_their_offer(hall, way):
    ana, ben = await hall.pair()
    for words in ("draw", "say are you there?"):
        await ben.says(words)
    await ana.says(**answering(ana, "yes", way))
    assert (ben.state.status, ben.state.view["offer"]["kind"]) == ("playing", "draw")


async def test_yes_to_talk_is_not_yes_to_the_halls_question(hall, way):
    ana, ben = await hall.pair()
    await ana.says("resign?")
    await ben.says("say are you there?")
    await ana.says(**answering(ana, "yes", way))
    assert ben.state.status == "playing"


@pytest.mark.parametrize(("asker", "words"), [(0, "resign?"), (0, "resing"), (1, "draw")])
async def test_yes_to_the_question_or_the_offer_itself_is_taken(hall, way, asker, words):
    people = ana, ben = await hall.pair()
    await people[asker].says(words)
    await ana.says(**answering(ana, "yes", way))
    assert ben.state.status == "finished"


async def test_yes_to_the_challenge_itself_is_taken_in_the_middle_of_a_game(hall, way):
    ana, _ = await hall.pair()
    await (finn := await hall.person("finn")).says(f"challenge {ana.bare} chess")
    await ana.says(**answering(ana, "yes", way))
    assert finn.state.status == "playing"


async def test_talk_that_answers_talk_goes_to_its_table(hall, way):
    ben, ana = await hall.pair("chess 3 days", ("ben", "ana"))
    cem, _ = await hall.pair(names=("cem", "ana"))
    await ben.says("say hello")
    await ana.says(**answering(ana, "say hi", way))
    assert (len(ben.notices("talk")), cem.notices("talk")) == (1, [])


@pytest.mark.parametrize(
    ("offers", "words"),
    [
        (["seek chess 3+2"], "accept"),
        (["seek chess 3 days", "seek chess 3+2"], "accept"),
        (["open chess 3+2"], "accept"),
        (["open chess 3+2"], "sit"),
    ],
)
async def test_an_answer_to_an_announcement_takes_its_game_and_not_a_challenge(any_hall, way, offers, words):
    ana, dev, finn = [await any_hall.person(name) for name in ("ana", "dev", "finn")]
    await ana.joins(LOBBY)
    await finn.says(f"challenge {ana.bare} chess")
    for offer in offers:
        await dev.says(offer)
        await any_hall.wait(DELAY_SECONDS)
    announced = any_hall.notes(Announce)[-1]
    said = Said(room=LOBBY, jid=ana.jid, id="m", text=words)
    about = {"replies_to": announced.id * ("reply" in way), "quoted": f"> {announced.notice.text}" * ("quote" in way)}
    await any_hall.note(said.model_copy(update=about))
    assert (dev.state.status, "3+2" in await ana.says("games"), finn.states) == ("playing", True, [])


async def test_a_quoted_line_of_the_seeks_is_accepted_in_chat(hall):
    ana, dev = await hall.person("ana"), await hall.person("dev")
    await dev.says("seek chess 3+2")
    await ana.says(f"> {(await ana.says('seeks')).splitlines()[0]}\naccept")
    assert dev.state.status == "playing"


async def test_a_reply_to_a_question_is_never_taken_for_one_to_a_table_with_such_an_id(hall, monkeypatch):
    ana, ben = await hall.pair()
    monkeypatch.setattr(stanzas, "_RUN", "abcdefg")
    monkeypatch.setattr(stanzas, "_count", itertools.count(0x22))
    await ana.says("resign?")
    await ana.says(**answering(ana, "yes", "reply"))
    assert ben.state.status == "finished"
