"""The club's settings.toml: its first form, its faults, and how it reaches the services."""

import re

import pytest

from components.runtime.config import environment, own_file
from components.runtime.config.own import OwnSettings
from components.runtime.config.settings import load
from deploy import own_settings
from deploy.folder import Folder
from tablehall import UsageError
from tests.components.runtime.config.logos import SVG


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path, "club.example")
    own_settings.prepare(folder)
    folder.settings.write_text('domain = "club.example"\nxmpp.secret = "hush"\n' + own_settings.SECTIONS)
    return folder


def start(folder, text, encoding="utf-8"):
    """The settings that a service has when `up` starts with this file."""
    folder.own_settings.write_bytes(text.encode(encoding))
    own_settings.prepare(folder)
    return load(folder.settings)


def test_the_first_file_changes_nothing_and_has_a_working_example_of_every_key(install_catalogue, folder):
    install_catalogue("de")
    assert own_file.read(folder.own_settings, "club.example") == OwnSettings(domain="club.example")
    examples = re.sub(r"(?m)^\w.*\n", "", folder.own_settings.read_text())
    examples = re.sub(r"(?m)^# For example: |^# (rules =|\d\.|\"\"\")", r"\1", examples)
    (folder.root / "logo.png").write_bytes(SVG)
    found, usual = start(folder, examples).model_dump(), OwnSettings(domain="x").model_dump()
    for section, _, key in (name.partition(".") for name in environment.keys(OwnSettings)):
        assert found[section][key] != usual[section][key] if key else found[section] != usual[section]


def test_a_start_never_overwrites_the_file(folder):
    assert start(folder, 'hall.name = "Riverside"').hall.name == "Riverside"
    assert folder.own_settings.read_text() == 'hall.name = "Riverside"'


def test_a_bare_name_is_an_account_on_the_halls_domain(folder):
    assert start(folder, 'admins = ["Ada", " bert@Far.example"]').admins == ("ada@club.example", "bert@far.example")


@pytest.mark.parametrize(("ending", "encoding"), [("\r\n", "utf-8-sig"), ("\r", "utf-8")])
def test_a_file_from_another_system_reads_the_same(folder, ending, encoding):
    text = '[hall]\nrules = """\nSé amable.\n“No” engines.\n"""\n'.replace("\n", ending)
    assert start(folder, text, encoding).hall.rules == "Sé amable.\n“No” engines."


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "latin-1"])
def test_another_encoding_is_named(folder, encoding):
    with pytest.raises(UsageError, match=r"not UTF-8 text.* Save it as UTF-8"):
        start(folder, 'hall.name = "Café"', encoding)


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ("[hall]\nname = “Riverside”", 2, "curly quotes"),
        ('[hall]\nname = "Riverside”\n', 2, "curly quotes"),
        ('[hall]\nname\xa0= "Riverside"', 2, "no-break"),
        ("[hall]\nname = Riverside", 2, "Put text in quotes"),
        ('[hall]\nname = "The "Rooks""', 2, "quotation mark inside"),
        ('[hall]\nrules = "One\nTwo"', 2, "several lines"),
        ('[hall]\nrules = """\n1 = 1\nTwo\n', 2, "Close the quotes"),
        ('[hall]\nlogo = "C:\\Users\\logo.png"', 2, "backslash"),
        ('[hall]\nname = ""\nname = "x"\n', 3, "twice"),
        ("[guests]\nplay = False", 2, "small letters"),
        ('[guests]\nplay = "never"', 2, "true or false"),
        ('[hall]\n# nmae\nnmae = "x"', 3, "write 'name' if"),
        ("\n[guest]\nplay = false", 2, "write 'guests' if"),
        ('[hall]\nadmins = ["ada"]', 2, "at the top of the file"),
        ('name = "x"', 1, r"under \[hall\]"),
        ('admins = "ada"', 1, "as a list"),
        ('\nadmins = [\n"ada",\n"Ada Lovelace"]', 2, "entry 2 of 'admins': .*a name or an account"),
        ('[members]\nsignup = "closed"', 2, '"invitation", "open" or "off"'),
        (f'[hall]\nname = "{"x" * 61}"', 2, "60 or fewer"),
        ('[hall]\nrules = "a\\u0007"', 2, r"U\+0007"),
        ('domain = "other.example"', 1, "from --domain"),
        ('\n[xmpp]\nsecret = "x"', 2, "`up` runs the XMPP server"),
        ('[members]\naccounts = "/"', 2, "`up` keeps the accounts"),
    ],
)
def test_a_fault_is_told_with_its_line_and_remedy_and_leaves_the_last_good_settings(folder, text, line, remedy):
    start(folder, 'hall.name = "Good"')
    with pytest.raises(UsageError, match=rf"settings\.toml.* line {line}\b.*{remedy}"):
        start(folder, text)
    assert load(folder.settings).hall.name == "Good"


def test_the_services_keep_the_last_good_logo(folder):
    (logo := folder.root / "our logo.svg").write_bytes(SVG)
    start(folder, 'hall.logo = "our logo.svg"')
    logo.unlink()
    with pytest.raises(UsageError, match="cannot read the logo"):
        own_settings.prepare(folder)
    assert load(folder.settings).hall.logo.read_bytes() == SVG


def test_adding_an_administrator_changes_one_line(folder):
    before = folder.own_settings.read_text()
    for account in ("ada@club.example", "bert@far.example", "ada@club.example"):
        own_file.add_admin(load(folder.settings), account)
    assert folder.own_settings.read_text() == before.replace("admins = []", 'admins = ["ada", "bert@far.example"]')
    assert load(folder.settings).admins == ("ada@club.example", "bert@far.example")


def test_an_administrator_is_added_above_the_sections_of_a_file_that_names_none(folder):
    own_file.add_admin(start(folder, '[hall]\r\nname = "Ours" # Since 1921\r\n', "utf-8-sig"), "ada@club.example")
    assert load(folder.settings).admins == ("ada@club.example",)
    assert "# Since 1921" in folder.own_settings.read_text()


def test_no_administrator_is_added_to_a_faulty_file(folder):
    folder.own_settings.write_text("admins = [")
    with pytest.raises(UsageError, match="line 1"):
        own_file.add_admin(load(folder.settings), "ada@club.example")
    assert folder.own_settings.read_text() == "admins = ["
