"""Wrong usage of `tablehall bot`, which is found before any connection is made."""

import os
from types import SimpleNamespace

import pytest
import typer
from typer.testing import CliRunner

from tablehall import UsageError
from tablehall.bot import cli, parts

app = typer.Typer()
app.command()(cli.bot)


@pytest.fixture(autouse=True)
def passwords(monkeypatch):
    given = []

    async def run(*_):
        pass

    monkeypatch.delenv(parts.PASSWORD_VARIABLE, raising=False)
    monkeypatch.setattr(parts, "Client", lambda account, password, **_: given.append(password))
    monkeypatch.setattr(cli, "_run", run)
    monkeypatch.setattr(cli, "log_to_terminal", lambda: None)
    return given


def bot(*words):
    return CliRunner().invoke(app, ["--account", "ada@localhost", *words], catch_exceptions=False)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("go random", "no game called"),
        ("chess deep", "no chess agent"),
        ("chess random --speed fast", "Choose from: bullet"),
        ("chess random --seek poker", "a game that the bot plays"),
        ("chess random --server localhost", "HOST:PORT"),
        ("chess random --opponent a@b@c", "not an XMPP address"),
        ("chess random --password-file absent", "cannot read absent"),
        ("chess random --variant bughouse", "Choose from: crazyhouse"),
        ("poker random --variant all", "has no variants"),
        ("chess", "name an agent"),
        ("chess absent.py:Bot", 'no file "absent.py"'),
        ("chess random --challenge chess", "must say whom"),
        ("chess random --greeting {you}", "has {you}"),
        ("chess random --time-limit 0", "--time-limit: .* greater than 0"),
        ("chess random --config absent", "cannot read absent"),
        ("chess random", "Set TABLEHALL_PASSWORD"),
    ],
)
def test_wrong_usage_says_what_to_do(words, advice):
    with pytest.raises(UsageError, match=advice):
        bot(*words.split())


def test_a_password_file_may_come_from_a_windows_editor(tmp_path, passwords):
    (file := tmp_path / "password").write_bytes(b"\xef\xbb\xbf two words \r\n")
    bot("chess", "random", "--password-file", str(file))
    assert passwords == [" two words "]


def test_at_a_terminal_the_password_is_asked_for_unseen(monkeypatch):
    monkeypatch.setattr(parts.sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(typer, "prompt", lambda _, hide_input: "typed" * hide_input)
    assert parts._password("ada@localhost", None, None) == "typed"


def test_a_guest_needs_no_password(passwords):
    bot("chess", "random", "--account", "guest.localhost")
    assert passwords == [None]


def test_no_engine_inherits_the_password(monkeypatch, passwords):
    inherited = []

    def load_agent(*_):
        inherited.append(os.environ.get(parts.PASSWORD_VARIABLE))
        return SimpleNamespace(plays_variants=False)

    monkeypatch.setenv(parts.PASSWORD_VARIABLE, "secret")
    monkeypatch.setattr(parts, "load_agent", load_agent)
    bot("chess", "uci")
    assert (passwords, inherited) == (["secret"], [None])


def test_the_help_warns_that_the_mark_is_for_good():
    assert "cannot be undone" in " ".join(bot("--help").output.split())


SETTINGS = 'game = "chess"\nagent = "random"\naccount = "ada@localhost"\n'


@pytest.fixture
def configured(tmp_path):
    def run(lines, *flags):
        (file := tmp_path / "bot.toml").write_text(SETTINGS + lines, encoding="utf-8-sig", newline="\r\n")
        CliRunner().invoke(app, ["--config", str(file), *flags], catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("max-games = 2", "write 'max_games' if you mean that"),
        ("max_games = 0", "greater than or equal to 1"),
        ("max_games = true", "write a whole number"),
        ('rated = "no"', "write true or false"),
        ('speed = ["blitz", "fast"]', "'fast' is not a speed"),
        ("speed = 3", "write it as a list"),
        ('server = "localhost"', "HOST:PORT"),
        ('hall = "ada@example.org"', "is not a hall"),
        ('challenge = "bots poker"', "a game that the bot plays"),
        ("time_limit = nan", "finite"),
        ('password_file = "absent"', "cannot read"),
        ("password = 123456", "as text, in quotes"),
        ('save = "bot.toml"\npassword = "secret"', "cannot save games in"),
    ],
)
def test_a_fault_in_the_file_is_named_by_its_line_and_key(configured, line, advice):
    with pytest.raises(UsageError, match=f"bot.toml: line 4, '{line.split()[0]}': .*{advice}") as fault:
        configured(line)
    assert "123456" not in str(fault.value)


def test_flags_override_the_file(configured, monkeypatch):
    policies = []
    monkeypatch.setattr(cli, "Matchmaker", lambda _, policy: policies.append(policy))
    lines = 'password = "secret"\nrated = true\nspeed = "Blitz, rapid"\nmax_games = 2'
    configured(lines)
    configured(lines, "poker", "--casual", "--speed", "bullet", "--max-games", "4")
    assert [(one.games, one.rated, one.speeds, one.max_games) for one in policies] == [
        (["chess"], True, ["blitz", "rapid"], 2),
        (["poker"], False, ["bullet"], 4),
    ]


def test_the_password_comes_from_a_flag_then_the_variable_then_the_file(configured, passwords, tmp_path, monkeypatch):
    for name in "beside", "flagged":
        (tmp_path / name).write_text(name)
    configured('password = "written"')
    configured(lines := 'password = "written"\npassword_file = "beside"')
    for flags in (), ("--password-file", str(tmp_path / "flagged")):
        monkeypatch.setenv(parts.PASSWORD_VARIABLE, "variable")
        configured(lines, *flags)
    assert passwords == ["written", "beside", "variable", "flagged"]
