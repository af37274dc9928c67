"""Reading scripts, and the commands that list steps and check files."""

import codecs
import re
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from tablehall import Seat, UsageError, load_agent, load_game
from tablehall._kit import cli
from tablehall._kit.files import read_accounts
from tablehall._kit.script import parse_script, read_script
from tablehall._kit.step_loader import load_steps
from tablehall._kit.vetting import HALL_KEYS
from tests.source import ROOT

STEPS = load_steps()
SCRIPT = 'Feature: Café\n\n  Scenario: Zoë\n    When I say "ça va"\n    And I join the table\'s room\n'
CURLY = SCRIPT.replace('"ça va"', "“ça va”").replace("'", "’")


def outline(script):
    return [
        (one.name, [(step.line, step.snippet.pattern, *step.values) for step in one.steps]) for one in script.scenarios
    ]


def mistakes(text):
    with pytest.raises(UsageError) as error:
        parse_script(text, Path("a.feature"), STEPS)
    return str(error.value)


@pytest.mark.parametrize("snippet", list(STEPS), ids=lambda snippet: snippet.example)
def test_a_steps_example_reads_as_that_step_alone_and_is_explained(snippet):
    assert STEPS.read(snippet.example)[0] is snippet
    assert snippet.summary


@pytest.mark.parametrize(
    "saved",
    [
        SCRIPT.encode(),
        SCRIPT.replace("\n", "\r\n").encode("utf-8-sig"),
        SCRIPT.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + SCRIPT.encode("utf-16-be"),
        SCRIPT.replace("\n", "\r").replace("  ", "\t").encode(),
        SCRIPT.replace("When I", "When\xa0I ").encode(),
        CURLY.encode(),
    ],
)
def test_a_script_reads_alike_however_it_was_saved(tmp_path, saved):
    (path := tmp_path / "a.feature").write_bytes(saved)
    assert outline(read_script(path, STEPS)) == [
        ("Zoë", [(4, "I say {string}", "ça va"), (5, "I join the table's room")])
    ]


def test_a_stray_byte_is_replaced_in_a_name_and_refused_in_a_step(tmp_path):
    (path := tmp_path / "a.feature").write_bytes(SCRIPT.replace("ç", "c").encode("cp1252"))
    assert outline(read_script(path, STEPS)) == [
        ("Zo\ufffd", [(4, "I say {string}", "ca va"), (5, "I join the table's room")])
    ]
    path.write_bytes(CURLY.encode("cp1252"))
    with pytest.raises(UsageError, match=r"a\.feature:4: .*Save the file as UTF-8\.\n.*a\.feature:5: "):
        read_script(path, STEPS)


@pytest.mark.parametrize("step", ["When\xa0I resign", "\xa0\xa0When I resign"])
def test_a_no_break_space_of_latin_1_hides_no_step(tmp_path, step):
    (path := tmp_path / "a.feature").write_text(f"Feature: F\nScenario: A\n{step}\nAnd I log out", "latin-1")
    with pytest.raises(UsageError, match=r"a\.feature:3: .*Save the file as UTF-8"):
        read_script(path, STEPS)


def test_a_background_comes_first_and_each_row_of_an_outline_is_a_scenario():
    text = 'Feature: F\nBackground:\nGiven I resign\nScenario Outline: <g>\nWhen I seek "<g>"\n'
    script = parse_script(f"{text}Examples:\n|g|\n|chess|\n|poker|", Path(), STEPS)
    assert outline(script) == [(game, [(3, "I resign"), (5, "I seek {game}", game)]) for game in ("chess", "poker")]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("When I go too the loby", "The nearest is: I go to the lobby"),
        (
            'When I play "poker" as "house" for a minute',
            'The nearest is: I play "chess 10+0" as "random" for 60 seconds',
        ),
        ("When I pause for -1 seconds", "The nearest is: I pause for 0.5 seconds"),
        ('When I seek "ches 5+3"', 'no game called "ches". The nearest is "chess"'),
        ('When I make 2 moves as "randm"', 'The nearest is "random"'),
        ('When I watch "Whyte"', 'no scenario called "Whyte". The nearest is "White"'),
        ('Then I am refused as "ilegal"', 'The nearest is "illegal"'),
        ('Then the game ends by "mate"', 'no ending called "mate". The nearest is "checkmate"'),
        ('Then the hand ends by "fold"', 'The nearest is "a fold"'),
        ('Then the table shows "reslt" as "1-0"', 'no key called "reslt". The nearest is "result"'),
        ("Then I finish in place 0", "counted from 1"),
        ("When I repeat the last step 2 more times", "steps above this line is 0"),
        ("Wen I resign", "would be taken for a description"),
        ("when I resign", "would be taken for a description"),
        ("I resign", "would be taken for a description"),
        ("When I resign\n|a|", "No step takes a table"),
    ],
)
def test_a_mistake_gets_its_line_and_the_way_to_mend_it(line, advice):
    found = mistakes(f'Feature: F\nScenario: White\n{line}\nThen I lose\nWhen I seek "chess"\nAnd I seek "poker"')
    assert found.startswith("a.feature:3: ")
    assert advice in found


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("", 1, "There is no scenario"),
        ("Scenario: A\nWhen I resign", 1, "This cannot stand here"),
        ("Feature: F\nScenario: A\nWhen I resign\nThn I lose", 4, "Thn I lose: This cannot stand here"),
        ('Feature: F\nScenario: A\nWhen I resign\n"""', 5, "Unexpected end of file"),
        ("# language: xx\nFeature: F", 1, "Language not supported"),
        ("Feature: F\nScenari: A\nWhen I resign\nScenario: B\nWhen I resign", 3, "taken for a description"),
        ("Feature: F\nScenario: A\nScenario: B\nWhen I resign", 2, "has no steps"),
        ("Feature: F\nScenario: A\nWhen I resign\nExamples:\n|a|", 2, "would never run"),
        ('Feature: F\nScenario: A\nWhen I watch "A"\nScenario: A\nWhen I resign', 3, "a name of its own"),
    ],
)
def test_a_script_that_would_not_run_as_written_is_refused(text, line, advice):
    assert re.match(f"a.feature:{line}: .*{advice}", mistakes(text))


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("I fold my hand", "I fold"),
        ("I raise to ten", "in digits. The nearest is: I raise to 10"),
        ("I play e4", 'double quotes. The nearest is: I move "e4"'),
        ("I log in", "I am logged in"),
        ("I wait 5 seconds", "I pause for 0.5 seconds"),
        ("I give up", "I resign"),
        ("I have won", "I win"),
        ("I accept the draw", "is: I accept the offer"),
        ("I come first", "I finish in place 1"),
        ("nobody says anything", "I hear nothing for 2 seconds"),
        ('the error says "no"', 'I am refused with "too little"'),
        ("I am not refused", "fails the bot."),
        ('I move "e4', "A quotation mark is missing."),
        ("I bake a cake", "lists them all."),
    ],
)
def test_natural_words_lead_to_the_step_that_means_them_or_to_none(line, step):
    assert mistakes(f"Feature: F\nScenario: A\nWhen {line}").endswith(step)


@pytest.mark.parametrize(
    ("lines", "warning", "assertions"),
    [
        ('Scenario: A\nThen I am told ""', "Any words would fit", 0),
        ("Scenario: A\nThen I have made at least 0 moves", "always true", 0),
        ("Scenario: A\nThen I hear nothing for 0 seconds", "nothing can come", 0),
        ("Scenario: A\nthen the opponent is crushed\nWhen I resign", "does not run", 0),
        ('Scenario: A\nThen the game ends by "showdown"\nAnd I seek "chess"', "belongs to poker", 1),
        ('Scenario: A\nThen the game ends by "ko"', 'no ending called "ko"', 1),
        ('Scenario Outline: A\nThen I hear "<wrod>"\nExamples:\n|word|\n|hi|', 'no column "wrod"', 1),
    ],
)
def test_what_runs_but_is_hardly_meant_gets_a_warning_which_strict_refuses(tmp_path, lines, warning, assertions):
    (path := tmp_path / "a.feature").write_text(f"Feature: F\n{lines}")
    plain, strict = (CliRunner().invoke(cli.script, ["check", str(path), *flags]) for flags in ([], ["--strict"]))
    assert (plain.exit_code, strict.exit_code) == (0, 1)
    assert re.search(f"a.feature:3: Warning: .*{warning}.*\n.*Assertions: {assertions}", plain.stdout)


@pytest.mark.parametrize("path", sorted(ROOT.glob("[be]*/**/*.feature")), ids=lambda path: path.stem)
def test_our_own_scripts_have_no_mistake_and_no_warning(path):
    assert read_script(path, STEPS).warnings == ()


def test_a_testers_step_goes_before_the_kits_and_asserts_under_then(tmp_path):
    (path := tmp_path / "own.py").write_text(
        'from tablehall import snippet\n@snippet("I fold")\nasync def own(bot): ...'
    )
    text = "Feature: F\nScenario: A\nWhen I fold\nThen I resign\nAnd I fold"
    steps = parse_script(text, Path(), load_steps([path])).scenarios[0].steps
    assert [(step.snippet.work.__name__ == "own", step.asserts) for step in steps] == [
        (True, False),
        (False, False),
        (True, True),
    ]


def test_every_key_on_the_protocols_page_is_known():
    table = (ROOT / "docs/protocol.md").read_text().split("view for the recipient, and these keys:")[1].split("\n\n")[1]
    named = {key for row in table.splitlines() for key in re.findall("`(.+?)`", row.split("|")[1])}
    assert {"title", "outcome"} <= named <= set(HALL_KEYS)


@pytest.mark.parametrize(
    "words", ["chess", "chess crazyhouse", "chess three-check", "poker", "poker stud", "blocks 4x4", "blocks 10x20 3"]
)
def test_a_game_lists_the_endings_and_keys_that_it_gives(words):
    name, *options = words.split()
    game, random = load_game(name), Random(1)
    format, agent = game.configure(options, seats=2), load_agent(name, "random", random)
    position = game.start(game.deal(format, [Seat("a", 200), Seat("b", 200)], None, random).setup)
    keys = set(game.empty_view(format))
    while not position.outcome:
        keys |= set(view := position.view(seat := position.turn[0]))
        position.apply(seat, position.read(seat, agent.act(view)))
    assert keys | set(position.view(None)) <= set(game.view_keys)
    assert position.outcome.reason in game.endings


def test_check_tells_every_mistake_in_every_file(tmp_path):
    (good := tmp_path / "good.feature").write_text(SCRIPT)
    (bad := tmp_path / "bad.feature").write_text(f"{SCRIPT}And I resin\nAnd I loose")
    checked = CliRunner().invoke(cli.script, ["check", str(bad), str(good)])
    assert checked.exit_code == 1
    assert [line.split(": ")[0] for line in checked.stdout.splitlines()] == [f"{bad}:6", f"{bad}:7", str(good)]


def test_steps_lists_a_programmers_own_after_the_kits(tmp_path):
    (path := tmp_path / "own.py").write_text(
        'from tablehall import snippet\n@snippet("I hop {int}", "I hop 3")\nasync def hop(bot, n):\n    "Hops."'
    )
    listed = CliRunner().invoke(cli.script, ["steps", "--steps", str(path)]).stdout
    assert all(snippet.example in listed for snippet in STEPS)
    assert listed.endswith("  I hop 3\n      Hops.\n\n")


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("", "holds no steps"),
        ("1 / 0", "ZeroDivisionError.*line 2"),
        ('@snippet("I hop {int}")\nasync def hop(bot, n): ...', "needs an example"),
        ('@snippet("I hop {far}")\nasync def hop(bot, n): ...', "is no Cucumber expression"),
        ('@snippet("I hop")\ndef hop(bot): ...', "async def"),
        (
            '@snippet("I resign")\nasync def a(bot): ...\n@snippet("I {word}", "I go")\nasync def b(bot): ...',
            "Reword one",
        ),
    ],
)
def test_a_faulty_file_of_steps_says_how_to_mend_it(tmp_path, source, advice):
    (path := tmp_path / "own.py").write_text(f"from tablehall import snippet\n{source}")
    with pytest.raises(UsageError, match=advice):
        load_steps([path]).read("I resign")


def test_accounts_keep_the_spaces_in_their_passwords(tmp_path):
    (path := tmp_path / "accounts.txt").write_bytes("# Ours\r\n\r\nAna@example.org\tcorrect horse\r\n".encode("utf-16"))
    assert read_accounts(path) == [("ana@example.org", "correct horse")]


@pytest.mark.parametrize(
    "line", ["ben@example.org,hunter2", "ben hunter2", "ANA@example.org/two hunter2", "ben@example.org hunter2é"]
)
def test_a_wrong_account_is_named_by_its_line_and_never_shows_its_password(tmp_path, line):
    (path := tmp_path / "accounts.txt").write_text(f"ana@example.org one\n{line}", "latin-1")
    with pytest.raises(UsageError, match=r"accounts\.txt:2: ") as error:
        read_accounts(path)
    assert "hunter2" not in str(error.value)
