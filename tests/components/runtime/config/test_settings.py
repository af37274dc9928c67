"""The settings file: its defaults, and a clear line for each fault."""

import pytest

from components.runtime.config.settings import load
from components.runtime.db.database import connect
from tablehall import UsageError

LEAST = 'domain = "Example.ORG"\nxmpp.secret = "hush"\n'


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (file := tmp_path / "hall.toml").write_text(text, encoding)
        return load(file)

    return read


def test_a_domain_and_a_secret_are_enough(read):
    settings = read(LEAST)
    assert settings.arbiter_jid == "arbiter.example.org"
    assert (settings.xmpp.host, settings.xmpp.port, settings.web.listen) == ("127.0.0.1", 5347, ("127.0.0.1", 8080))
    assert (settings.limits.enabled, settings.login.notify, settings.house) == (True, (), None)


def test_a_relative_database_lies_beside_the_settings(read, tmp_path):
    assert read(LEAST).database == f"sqlite:///{tmp_path}/hall.db"
    assert read(LEAST + 'database = "sqlite:////srv/hall.db"').database == "sqlite:////srv/hall.db"


def test_an_ipv6_address_is_written_in_brackets(read):
    assert read(LEAST + 'web.listen = "[::1]:80"').web.listen == ("::1", 80)


def test_a_byte_order_mark_is_allowed_but_another_encoding_is_not(read):
    assert read(LEAST, "utf-8-sig").domain == "example.org"
    with pytest.raises(UsageError, match="not UTF-8"):
        read(LEAST, "utf-16")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "'domain': add this setting; 'xmpp': add this setting"),
        ("domain = ", "not valid TOML"),
        (LEAST.replace("Example", "ada@example"), "'domain': write a domain"),
        (LEAST + "xmpp.prot = 1", "'xmpp.prot': there is no such setting"),
        (LEAST + "xmpp.port = 65536", "'xmpp.port'"),
        (LEAST + "web.listen = 8080", "'web.listen': write it as \"HOST:PORT\""),
        (LEAST + 'database = "sqlite:///:memory:"', "'database': write"),
        (
            LEAST + 'house = { accounts = ["example.org"], password = "x" }',
            "entry 1 of 'house.accounts': write an account",
        ),
        (LEAST + '"two\\nlines" = 1', "there is no such setting"),
    ],
)
def test_a_fault_is_named_in_one_line(read, text, fault):
    with pytest.raises(UsageError) as error:
        read(text)
    assert fault in str(error.value)
    assert "\n" not in str(error.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"cannot read .*absent\.toml"):
        load(tmp_path / "absent.toml")


def test_no_secret_shows_in_the_settings_or_in_a_fault(read):
    house = 'house = { accounts = ["hazel@example.org"], password = "hush" }\n'
    assert "hush" not in repr(read(LEAST + house + 'database = "postgresql://ada:hush@db/hall"'))
    with pytest.raises(UsageError) as error:
        read(LEAST + 'database = "mysql://ada:hush@db/hall"\npassword = "hush"')
    assert "hush" not in str(error.value)


@pytest.mark.parametrize("name", ["a?b", "a%41b", "a b#c"])
def test_the_database_is_beside_the_settings_whatever_the_folder_is_called(tmp_path, name):
    (folder := tmp_path / name).mkdir()
    (folder / "hall.toml").write_text('domain = "example.org"\nxmpp.secret = "s"')
    assert connect(load(folder / "hall.toml").database).url.database == str(folder / "hall.db")
