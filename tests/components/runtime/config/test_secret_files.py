"""Secrets from the folder beside the settings."""

import pytest

from components.runtime.config.settings import load
from tablehall import UsageError


@pytest.fixture
def read(tmp_path):
    def read(text="", **secrets):
        (tmp_path / "secrets").mkdir()
        for name, content in secrets.items():
            (tmp_path / "secrets" / name).write_bytes(content)
        (tmp_path / "hall.toml").write_text(f'domain = "example.org"\n{text}')
        return load(tmp_path / "hall.toml")

    return read


def test_the_folder_gives_the_secrets_however_they_are_saved(read):
    settings = read('house.accounts = ["ada@example.org"]', xmpp=b"one\n", house=b"\xef\xbb\xbftwo\r\n")
    assert settings.secrets == ["one", "two"]


def test_a_password_alone_makes_no_house(read):
    assert read(xmpp=b"one", house=b"two").house is None


def test_the_file_and_the_environment_come_first(read, monkeypatch):
    monkeypatch.setenv("TABLEHALL_HOUSE_PASSWORD", "four")
    settings = read('xmpp.secret = "three"\nhouse.accounts = ["ada@example.org"]', xmpp=b"", house=b"")
    assert settings.secrets == ["three", "four"]


@pytest.mark.parametrize(("content", "words"), [(b"\n", "is empty"), ("one".encode("utf-16"), "not UTF-8")])
def test_a_file_that_will_not_do_is_named(read, content, words):
    with pytest.raises(UsageError, match=f"secrets/xmpp.* {words}"):
        read(xmpp=content)
