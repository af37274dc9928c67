"""Reading a language's catalogue, and what a `Text` becomes in it."""

import pickle
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from tablehall import Text, locales
from tablehall.wire.text import read_text, translate, write_text
from tests.catalogues import entry

GAMES = 'msgid "{count} game"\nmsgid_plural "{count} games"\n'
EVENING = datetime(2027, 1, 15, 19, 30, tzinfo=UTC)


def plural(*forms):
    return GAMES + "".join(f'msgstr[{place}] "{form}"\n' for place, form in enumerate(forms)) + "\n"


def said(text, code="de"):
    return translate(text, locales.language(code))


@pytest.mark.parametrize(
    ("text", "english", "german"),
    [
        (Text("{a:,} {b} {c:g}", a=12500, b=12500, c=1.5), "12,500 12500 1.5", "12.500 12500 1,5"),
        (Text.number(-1234.5, "+,.2f"), "-1,234.50", "-1.234,50"),
        (Text.listed(["ana", None, "ben", Text("you")]), "ana, ben and you", "ana, ben und du"),
        (Text.listed(["e4", "d4"], "or"), "e4 or d4", "e4 oder d4"),
        (Text.listed([]), "", ""),
        (Text.date(EVENING), "2027-01-15", "15.01.2027"),
        (Text.date(EVENING, "%A %d %B %Y %H:%M"), "Friday 15 January 2027 19:30", "Freitag, 15. Januar 2027 19:30"),
        (Text.date(EVENING, "%A"), "Friday", "Freitag"),
        (Text.date(EVENING, "%H:%M UTC"), "19:30 UTC", "19:30 UTC"),
        (Text.duration(1, "day"), "1 day", "1 Tag"),
        (Text.duration(1500, "minute"), "1,500 minutes", "1.500 Minuten"),
        (Text.in_context("poker", "you"), "you", "Sie"),
        (Text.stored("you"), "you", "du"),
    ],
)
def test_a_text_follows_the_language_wherever_it_has_travelled(install_catalogue, text, english, german):
    install_catalogue("de", entry("you", "du") + 'msgctxt "poker"\n' + entry("you", "Sie"))
    assert text == english
    assert [said(one) for one in (text, read_text(write_text(text)), pickle.loads(pickle.dumps(text)))] == [german] * 3


def test_plurals_go_by_the_files_own_rule(install_catalogue):
    install_catalogue("pl", plural("jedna gra", "{count} gry", "{count} gier"))
    install_catalogue("fr", plural("{count} partie", "{count} parties"))
    games = [Text.plural("{count} game", "{count} games", count) for count in (0, 1, 2, 5)]
    assert [said(text, "pl") for text in games] == ["0 gier", "jedna gra", "2 gry", "5 gier"]
    assert [said(text, "fr") for text in games] == ["0 partie", "1 partie", "2 parties", "5 parties"]


@pytest.mark.parametrize(
    "wrong", ["{nom} geht", "Jemand geht", "{name geht", "{name.__class__}", "{name:,}", "{name} <b>"]
)
def test_a_faulty_translation_leaves_only_its_own_message_english(install_catalogue, caplog, wrong):
    install_catalogue("de", entry("{name} leaves", wrong) + entry("you", "du"))
    assert (said(Text("{name} leaves", name="ana")), said(Text("you"))) == ("ana leaves", "du")
    assert "stays English" in caplog.text


def test_a_fuzzy_translation_is_not_shown(install_catalogue):
    install_catalogue("de", "#, fuzzy\n" + entry("you", "du"))
    assert said(Text("you")) == "you"


@pytest.mark.parametrize("content", [b"\xff\xfe\x00", b"msgstr\nnonsense", b""])
def test_a_file_that_is_no_catalogue_leaves_all_english(install_catalogue, content):
    install_catalogue("de").write_bytes(content)
    assert said(Text("{name} leaves", name="ana")) == "ana leaves"


def test_a_file_from_windows_is_read_like_any_other(install_catalogue):
    file = install_catalogue("fr", entry("you", "toi, là"))
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert (said(Text("you"), "fr"), locales.name_of("fr")) == ("toi, là", "Français")


def test_a_tag_finds_the_nearest_language_that_has_a_file(install_catalogue):
    for code in ("de", "pt", "pt-BR"):
        install_catalogue(code)
    tags = ("de-AT", "DE_de", "pt-br", "pt-PT", "en-GB", "den", "", "../de")
    assert [*map(locales.matching, tags)] == ["de", "de", "pt-BR", "pt", "en", None, None, None]
    assert locales.best(["ja", "de-CH", "en"]) == "de"


def test_a_games_package_brings_its_own_translations_and_the_halls_stand_over_them(install_catalogue):
    install_catalogue("de", entry("timeout", "Zeit"))
    assert said(Text("taking the last stick")) != "taking the last stick"
    assert said(Text("timeout")) == "Zeit"


def test_the_browser_gets_only_its_own_messages(install_catalogue):
    mark = "#: browser/table\n"
    install_catalogue(
        "fr", entry("you", "toi") + mark + plural("{count} a", "{count} b") + mark + 'msgctxt "c"\n' + entry("x", "y")
    )
    given = locales.language("fr").for_browser()
    assert given == {
        "messages": {"{count} game": ["{count} a", "{count} b"], "c\x04x": "y"},
        "forms": [0, 0] + [1] * 199,
    }


def test_english_needs_no_babel():
    code = """
import sys
from datetime import datetime
from arbiter.lobby.greeting import how_to_switch
from tablehall import Text, locales
how_to_switch(), Text.listed("ab"), Text.date(datetime.now()), locales.language("en")
sys.exit("babel" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
