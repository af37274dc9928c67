"""Whose language is which: by `language`, else by `xml:lang`, else by the hall's setting."""

from itertools import count

import pytest

from arbiter.players import language_wishes
from components.runtime.languages import LanguageHeard, LanguageSet
from components.runtime.xmpp import room_notes
from tablehall import Refusal, locales
from tablehall.wire.protocol import NS, read_notice
from tests.arbiter.stage import DESK, staged
from tests.catalogues import entry

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_ids = count()


@pytest.fixture(autouse=True)
def _languages(install_catalogue):
    resigns, yours = "{name} resigns.", "Your language: {language}."
    install_catalogue("de", entry(resigns, "{name} gibt auf.") + entry(yours, "Deine Sprache ist {language}."))
    install_catalogue("fr", entry(resigns, "{name} abandonne.") + entry(yours, "Ta langue : {language}."))


async def sends(person, tag, payload="<body>language</body>", kind="message", type="chat", to=DESK):
    """Sends a stanza with an `xml:lang`, and returns the last that they get."""
    head = f"from='{person.jid}' to='{to}' type='{type}' id='l{next(_ids)}' xml:lang='{tag}'"
    await person.stage.feed(f"<{kind} {head}>{payload}</{kind}>")
    return person.stanzas[-1]


async def reads(person, tag):
    return read_notice(await sends(person, tag)).data["language"]


async def reads_by_iq(person, tag, details):
    act = f"<act xmlns='{NS}' details='{details}'>language</act>"
    return read_notice(await sends(person, tag, act, "iq", "set")).data["language"]


@pytest.mark.parametrize("words", ["fr", "FR-ca", "Français", "francais", "french", "französisch"])
async def test_a_language_is_chosen_by_its_code_or_any_of_its_names(hall, words):
    ana = await hall.person("ana")
    assert (await ana.says(f"language {words}")).startswith("Ta langue : Français.")
    assert ana.stanzas[-1].get(LANG) == "fr"
    assert (await ana.commands("my status")).data["language"] == "fr"


async def test_a_language_that_the_hall_lacks_is_refused_with_those_that_it_has(hall):
    with pytest.raises(Refusal, match='Deutsch: "language de"'):
        await (await hall.person("ana")).commands("language klingon")


async def test_a_choice_stands_over_the_clients_language_until_it_is_ended(hall):
    ana = await hall.person("ana")
    assert [await reads(ana, tag) for tag in ("de-AT", "ja", "en", "de")] == ["de", "de", "en", "de"]
    await ana.says("language fr")
    assert await reads(ana, "de") == "fr"
    assert (await ana.says("language auto")).startswith("Deine Sprache")


async def test_the_halls_language_is_for_clients_that_name_none_of_their_own(hall):
    await hall.save(hall={"language": "de"})
    ana, ben = await hall.person("ana"), await hall.person("ben")
    assert [await reads(ana, tag) for tag in ("", "ja", "en")] == ["de"] * 3
    assert "languages" not in await hall.naming(ana.bare)
    assert await reads(ana, "en-GB") == "en"
    assert await reads_by_iq(ben, "en", details="true") == "en"


async def test_a_program_reads_english_unless_it_has_asked(hall):
    await hall.save(hall={"language": "de"})
    script, bot = await hall.person("script"), await hall.person("bot")
    assert await reads_by_iq(script, "fr", details="false") == "en"
    await script.commands("language fr")
    assert await reads_by_iq(script, "de", details="false") == "fr"
    await bot.says("declare bot")
    await hall.crash()
    assert await reads(bot, "fr") == "en"


async def test_at_one_table_each_reads_their_own_language(any_hall):
    ana, ben = await any_hall.pair()
    await ana.says("language fr")
    await sends(ben, "de", "<body>board</body>", to=ben.state.jid)
    await ana.says("e4")
    await ben.says("e5")
    await ben.says("resign")
    assert ("ben abandonne." in ana.read, "ben gibt auf." in ben.read) == (True, True)
    assert {(one.languages.code_of(ana.bare), one.languages.code_of(ben.bare)) for one in any_hall.halls} == {
        ("fr", "de")
    }


async def test_a_language_is_known_after_a_restart_of_someone_who_has_not_written_since(database_url):
    async with staged(database_url) as hall:
        ana, ben = await hall.pair()
        await ana.says("e4")
        await ben.says("e5")
        for person, words in ((ana, "fr"), (ana, "de"), (ben, "fr"), (ben, "auto")):
            await person.says(f"language {words}")
        await hall.crash()
        await ben.says("resign")
        assert ("ben gibt auf." in ana.read, "ben resigns." in ben.read) == (True, True)


async def test_rooms_report_a_clients_language_and_its_history_is_in_the_halls(hall):
    await hall.save(hall={"language": "de"})
    (ana, ben), sam = await hall.pair(), await hall.person("sam")
    await hall.note(LanguageHeard(jid=sam.bare, code="fr"))
    await sam.joins(ana.state.table)
    await ana.says("e4")
    await ben.says("e5")
    await ben.says("resign")
    parts = {part.language: part for part in hall.notes(room_notes.Update)[-1].parts}
    assert (parts["fr"].to, parts["fr"].for_history, "abandonne" in parts["fr"].body) == ([sam.jid], False, True)
    assert (parts["de"].to, parts["de"].for_history, "gibt auf" in parts["de"].body) == (None, True, True)
    assert hall.notes(room_notes.Admit)[-1].language == hall.notes(LanguageSet)[-1].wishes.heard == "fr"


async def test_the_first_greeting_offers_the_other_languages_by_their_own_names(hall):
    ana = await hall.person("ana")
    await sends(ana, "de", "", "presence", "subscribe")
    assert ana.read.endswith('\nEnglish: "language en" · Français: "language fr"')


async def test_a_language_is_among_ones_data_and_is_erased_with_it(any_hall):
    ana = await any_hall.person("ana")
    await ana.says("language de")
    assert (await ana.commands("my data")).data["languages"] == [{"jid": ana.bare, "chosen": "de", "heard": None}]
    await ana.says(f"erase me {ana.bare}")
    assert "languages" not in await any_hall.naming(ana.bare)
    assert {one.languages.code_of(ana.bare) for one in any_hall.halls} == {"en"}


async def test_only_the_latest_guests_languages_are_kept(hall, monkeypatch):
    monkeypatch.setattr(language_wishes, "MOST_GUESTS", 2)
    people = [await hall.person("ana"), *await hall.guests(3)]
    for person in people:
        await reads(person, "de")
    await hall.crash()
    assert [hall.hall.languages.code_of(person.bare) for person in people] == ["de", "en", "de", "de"]


async def test_someone_whose_language_has_been_taken_out_reads_the_halls(hall, install_catalogue):
    ana = await hall.person("ana")
    await ana.says("language de")
    install_catalogue("de").unlink()
    await hall.crash()
    assert (locales.codes(), await reads(ana, "")) == (("en", "fr"), "en")
