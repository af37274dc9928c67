"""The club's own name, welcome, rules, contact and administrators in chat, as they are saved while the hall runs."""

import pytest

from components.runtime.config.own import LONGEST_CONTACT, LONGEST_RULES
from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tablehall.wire.protocol import DISCO_INFO, DISCO_ITEMS
from tests.arbiter.stage import ADMIN, ARBITER, DESK

NAME = "Rooks & <b>Kings</b> {0}"
CLUB = {"name": NAME, "welcome": "Thursdays at {seven}.", "rules": "1. No engines.\n2. <Be kind>", "contact": "a@b.c"}


@pytest.fixture
async def ana(hall):
    await hall.save(hall=CLUB)
    return await hall.person("ana")


@pytest.mark.parametrize("words", ["rules", "what are the rules?", "house rules"])
async def test_the_rules_are_told_as_they_were_written(ana, words):
    assert f"{NAME}:\n{CLUB['rules']}\nContact: a@b.c" in await ana.says(words)


@pytest.mark.parametrize("words", ["rules chess", "rules of chess", "chess rules"])
async def test_the_rules_of_a_game_are_still_its_help(ana, words):
    assert await ana.says(words) == await ana.says("help chess")


async def test_a_sentence_that_begins_with_either_word_is_talk(hall, ana):
    await ana.joins("lobby")
    for words in (said := ["contact me tomorrow", "rules are rules"]):
        await ana.says_in("lobby", words)
    assert ([note.text for note in hall.notes(room_notes.Talk)], hall.notes(room_notes.Tell)) == (said, [])


async def test_someone_who_is_banned_can_find_whom_to_ask(hall, ana):
    hall.hall.sanctions.holds = lambda kind, jid: True
    assert (await ana.commands("contact")).data["contact"] == "a@b.c"


async def test_a_hall_without_them_says_so_and_does_not_advise_them(hall):
    ana = await hall.person("ana")
    assert "no rules" in await ana.says("rules")
    assert "no contact" in await ana.says("contact")
    assert "rules" not in await ana.says("help")


async def test_the_longest_rules_reach_a_room(hall, ana):
    await hall.save(hall={"rules": '"' * LONGEST_RULES, "contact": '"' * LONGEST_CONTACT})
    await ana.joins("lobby")
    await ana.says_in("lobby", "rules")
    assert '"' * LONGEST_RULES in hall.notes(room_notes.Tell)[-1].notice.text


async def test_a_newcomer_is_greeted_in_the_clubs_words(hall, ana):
    await hall.feed(f"<presence from='{ana.bare}' to='{DESK}' type='subscribe'/>")
    for told in (ana.read, await ana.says("xyzzy plugh")):
        assert told.startswith(f"Welcome to {NAME}.\n{CLUB['welcome']}\n")
        assert '"rules"' in told
    await ana.joins("lobby")
    for told in (await ana.says("help"), hall.notes(room_notes.Admit)[-1].subject):
        assert told.startswith(f"This is {NAME}.")
        assert '"rules"' in told


async def test_clients_are_told_the_halls_name(hall, ana):
    async def asked(payload, to=DESK):
        return await ana.asks(payload, to, "get")

    await hall.feed(f"<presence from='{ana.bare}' to='{DESK}' type='subscribe'/>")
    assert {nick.text for stanza in ana.stanzas for nick in stanza.iterfind(".//{*}nick")} == {NAME}
    assert (await asked(f"<query xmlns='{DISCO_INFO}'/>")).find(".//{*}identity").get("name") == NAME
    assert (await asked("<vCard xmlns='vcard-temp'/>")).findtext(".//{*}FN") == NAME
    items = (await asked(f"<query xmlns='{DISCO_ITEMS}'/>", ARBITER)).iterfind(".//{*}item")
    assert [item.get("name") for item in items] == [NAME, f"{NAME} lobby"]


async def test_administrators_come_and_go_with_the_settings(any_hall):
    new, old = await any_hall.person("ana@hall.example"), await any_hall.person(ADMIN)
    await any_hall.save(admins=["ana"])
    assert "drain" in (await new.commands("help all")).data["commands"]
    assert "drain" not in (await old.commands("help all")).data["commands"]
    await new.commands("undrain")
    with pytest.raises(Refusal):
        await old.commands("undrain")
