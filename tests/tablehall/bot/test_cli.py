"""Wrong usage of `tablehall bot`, which is found before any connection is made."""

import os
from types import SimpleNamespace

import pytest
import typer
from typer.testing import CliRunner

from tablehall import UsageError
from tablehall.bot import cli

app = typer.Typer()
app.command()(cli.bot)


@pytest.fixture(autouse=True)
def passwords(monkeypatch):
    given = []

    async def run(*_):
        pass

    monkeypatch.delenv(cli.PASSWORD_VARIABLE, raising=False)
    monkeypatch.setattr(cli, "Client", lambda account, password, **_: given.append(password))
    monkeypatch.setattr(cli, "_run", run)
    monkeypatch.setattr(cli, "_log_to_terminal", lambda: None)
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
    monkeypatch.setattr(cli.sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(typer, "prompt", lambda _, hide_input: "typed" * hide_input)
    assert cli._password("ada@localhost", None, None) == "typed"


def test_a_guest_needs_no_password(passwords):
    bot("chess", "random", "--account", "guest.localhost")
    assert passwords == [None]


def test_no_engine_inherits_the_password(monkeypatch, passwords):
    inherited = []
    monkeypatch.setenv(cli.PASSWORD_VARIABLE, "secret")
    monkeypatch.setattr(cli, "load_agent", lambda *_: inherited.append(os.environ.get(cli.PASSWORD_VARIABLE)))
    bot("chess", "uci")
    assert (passwords, inherited) == (["secret"], [None])


def test_the_help_warns_that_the_mark_is_for_good():
    assert "cannot be undone" in " ".join(bot("--help").output.split())
