"""Settings from the environment, and secrets from files."""

import pytest

from components.runtime.config.settings import load
from tablehall import UsageError


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(text='domain = "example.org"\nxmpp = { secret = "hush", port = 1 }', **variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"TABLEHALL_{name}", str(value))
        (file := tmp_path / "hall.toml").write_text(text or "")
        return load(file if text else None)

    return read


def test_a_variable_overrides_its_own_setting_and_no_other(read):
    settings = read(XMPP_PORT=2, LIMITS_ENABLED="false", LOGIN_NOTIFY="a.example, B.example", DOMAIN="")
    assert (settings.domain, settings.xmpp.port, settings.xmpp.secret.get_secret_value()) == ("example.org", 2, "hush")
    assert (settings.limits.enabled, settings.login.notify) == (False, ("a.example", "b.example"))


def test_no_file_is_needed(read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = read(None, DOMAIN="a.example", XMPP_SECRET="007", HOUSE_ACCOUNTS="ada@a.example", HOUSE_PASSWORD="x")
    assert (settings.house.accounts, settings.database) == (("ada@a.example",), f"sqlite:///{tmp_path}/hall.db")
    assert settings.xmpp.secret.get_secret_value() == "007"


def test_a_secret_in_a_file_loses_only_its_line_ending(read, tmp_path):
    (file := tmp_path / "secret").write_bytes(b" two words \r\n")
    assert read(XMPP_SECRET_FILE=file).xmpp.secret.get_secret_value() == " two words "


def test_a_password_for_a_bot_is_no_setting(read):
    assert read(PASSWORD="x").domain == "example.org"


def test_the_password_in_a_database_address_is_known_as_a_secret(read):
    assert {"hush", "p%40ss", "p@ss"} == set(read(DATABASE="postgresql://hall:p%40ss@db:5432/hall").secrets)


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"XMPP_PORT": "swordfish"}, "TABLEHALL_XMPP_PORT: Input should be a valid integer"),
        ({"LOGIN_NOTIFY": "ana@swordfish"}, "TABLEHALL_LOGIN_NOTIFY: write a domain"),
        ({"XMPP_SECERT": "swordfish"}, "TABLEHALL_XMPP_SECERT names no setting"),
        ({"XMPP_SECRET_FILE": "swordfish"}, "cannot read the file that TABLEHALL_XMPP_SECRET_FILE names"),
        ({"XMPP_SECRET_FILE": "/dev/null"}, "is empty"),
        ({"XMPP_SECRET": "swordfish", "XMPP_SECRET_FILE": "x"}, "Unset one of them"),
    ],
)
def test_a_fault_names_the_variable_and_never_its_value(read, variables, words):
    with pytest.raises(UsageError, match=words) as fault:
        read(**variables)
    assert "swordfish" not in str(fault.value)
