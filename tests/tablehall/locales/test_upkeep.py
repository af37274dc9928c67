"""Extracting messages from source, and keeping .po files in step with it."""

import pytest
import typer

from tablehall import Failure
from tablehall.locales.__main__ import catalogues
from tablehall.locales.extraction import in_python, in_typescript
from tablehall.locales.upkeep import Project

SOURCE = """
# Translators: what the loser did.
Text("{name} gives up the game.", name=Text.in_context("chess", "white"))
Text.plural("{count} game", "{count} games", 2)
Text("{a}, {b}", a=1, b=2)
"""
TRANSLATIONS = {
    'game."\nmsgstr ""': 'game."\nmsgstr "{name} gibt auf."',
    '"white"\nmsgstr ""': '"white"\nmsgstr "Weiß"',
    '[0] ""': '[0] "eine Partie"',
    '[1] ""': '[1] "{count} Partien"',
}


def edit(file, changes):
    text = file.read_text(encoding="utf-8")
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    file.write_text(text, encoding="utf-8")


@pytest.fixture
def package(tmp_path):
    """A game's package, translated into German."""
    (tmp_path / "__init__.py").write_text(SOURCE)
    catalogues(["de"], tmp_path)
    edit(tmp_path / "locales/de.po", TRANSLATIONS)
    return tmp_path


def faults(package):
    return [fault.rpartition("': ")[2] for fault in Project.of_package(package).faults(package / "locales/de.po")]


def test_nothing_in_jsx_is_missed():
    source = """
    /** For example, t("in a comment"). */
    export function t(message: string) {}
    <p title={t('It\\'s')}>Don't {on ? t("On") : tc("switch", `Off`)} // {t("After slashes")}</p>
    const all = [...tn(
      // Translators: of chess.
      "{count} game", "{count} " + "games", 2), `${t("Inside")}`, list.at(1), other.t(x), /'/];
    """
    assert [use[1:] for use in in_typescript(source)] == [
        ("It's", None, None),
        ("On", None, None),
        ("Off", None, "switch"),
        ("After slashes", None, None),
        ("{count} game", "{count} games", None),
        ("Inside", None, None),
    ]


@pytest.mark.parametrize(
    ("find", "code"),
    [
        (in_python, "Text(words)"),
        (in_python, "tablehall.Text(f'{name} left')"),
        (in_python, "Text.plural('one', many, 2)"),
        (in_python, "Text('a' if b else 'c')"),
        (in_typescript, "t(words)"),
        (in_typescript, "t(`${name} left`)"),
        (in_typescript, 't("a" + b)'),
        (in_typescript, 'tc("poker", on ? "a" : "b")'),
        (in_typescript, 'import { t as say } from "./text";'),
    ],
)
def test_a_message_that_is_not_a_literal_is_noticed(find, code):
    assert [use.one for use in find(code)] == [None]


def test_the_command_fails_on_a_message_that_is_not_a_literal(package, capsys):
    (package / "more.py").write_text("\nText(words)")
    with pytest.raises(typer.Exit):
        catalogues(package=package)
    assert "more.py:2: write the message as a literal" in capsys.readouterr().out


def test_a_whole_catalogue_passes_and_moving_code_changes_nothing_in_it(package):
    before = (file := package / "locales/de.po").read_text(encoding="utf-8")
    (package / "__init__.py").write_text("")
    (package / "moved.py").write_text("\n\n" + SOURCE)
    catalogues(package=package)
    catalogues(package=package, check=True)
    assert file.read_text(encoding="utf-8") == before
    assert "#. what the loser did." in before
    assert "{a}, {b}" not in before


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Weiß", "", "it is not translated"),
        ('msgctxt "chess"', '#, fuzzy\nmsgctxt "chess"', "it is marked fuzzy"),
        ('"Weiß"', '"Weiß"\n\nmsgid "old"\nmsgstr "alt"', "it is obsolete"),
        ('"Weiß"', '"Weiß"\n\n#~ msgid "old"\n#~ msgstr "alt"', "it is obsolete"),
        ("{name} gibt", "{nom} gibt", "the English has no {nom}"),
        ("{name} gibt", "Er gibt", "it lacks {name}"),
        ("{count} Partien", "Partien", "its last form lacks {count}"),
        ('msgstr[1] "{count} Partien"', "", "it needs 2 forms, one for each plural"),
        ("nplurals=2; plural=(n != 1)", "nplurals=2; plural=(n % 3)", "its Plural-Forms do not give each of 2 forms"),
        ("Weiß", "<b>Weiß</b>", "it must have the same markup as the English: none"),
    ],
)
def test_the_check_names_what_is_amiss(package, old, new, fault):
    edit(package / "locales/de.po", {old: new})
    assert faults(package) == [fault]
    with pytest.raises(typer.Exit):
        catalogues(package=package, check=True)


def test_a_reworded_message_keeps_its_translation_until_someone_has_looked_at_it(package):
    edit(package / "__init__.py", {"the game": "this game"})
    assert faults(package) == ["it is missing", "it is obsolete"]
    catalogues(package=package)
    assert faults(package) == ["it is marked fuzzy"]
    assert "gibt auf" in (package / "locales/de.po").read_text(encoding="utf-8")


@pytest.mark.parametrize("code", ["klingonish", "../de", "en"])
def test_only_another_language_can_be_started(package, code):
    with pytest.raises(Failure, match="Give"):
        catalogues([code], package)


def test_a_file_in_another_encoding_is_named_and_left_alone(package):
    (file := package / "locales/de.po").write_bytes(before := file.read_text(encoding="utf-8").encode("latin-1"))
    with pytest.raises(Failure, match="not in UTF-8"):
        catalogues(package=package)
    assert file.read_bytes() == before
