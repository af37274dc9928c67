"""The files that `attach` plans for a Prosody that is not configured as Debian ships it."""

from pathlib import Path

import pytest

from components.runtime.config.settings import load
from deploy.attach.plan import SETTINGS, SITE, SNIPPET, Plan
from deploy.attach.survey import Survey
from tablehall import Failure
from tests.deploy.running import complaint
from tests.lab.programs import require

THEIRS = """
plugin_paths = { "modules" }
c2s_ports = { 15222 }
interfaces = { "127.0.0.2" }
component_ports = 15347
http_ports = { 15280 }
restrict_room_creation = true
limits = {}
VirtualHost "example.org"
VirtualHost "anonymous.example.org" authentication = "anonymous"
Include "more/*.lua"
"""


@pytest.fixture
def survey(tmp_path):
    def take(text=THEIRS):
        require("prosodyctl")
        (tmp_path / "more").mkdir(exist_ok=True)
        (tmp_path / "more/one.lua").write_text('VirtualHost "example.net"\nComponent "chat.example.net" "muc"')
        (tmp_path / "main.cfg.lua").write_text(text)
        return Survey.take(tmp_path / "main.cfg.lua")

    return take


def planned(prosody, domain="hall.example.org"):
    plan = Plan(domain, ["ada@example.org"], prosody, Path("/opt/hall/tablehall"), 8081)
    return plan, {file.path: file.content for file in plan.files()}


def test_the_operators_ports_are_used_and_a_domain_is_in_ascii_where_it_must_be(survey, tmp_path):
    plan, files = planned(survey(), "échecs.example.org")
    for path in (path for path in files if path.is_relative_to(SETTINGS.parent)):
        (copy := tmp_path / path.relative_to(SETTINGS.parent)).parent.mkdir(exist_ok=True)
        copy.write_text(files[path])
    settings = load(tmp_path / SETTINGS.name)
    assert (settings.xmpp.port, settings.house.server, settings.web.listen.port) == (15347, ("127.0.0.2", 15222), 8081)
    assert (settings.domain, settings.web.url) == ("échecs.example.org", "https://xn--checs-9ra.example.org")
    assert (settings.secrets, settings.admins) == ([plan.secret, plan.house_password], ("ada@example.org",))
    assert files[SITE].isascii()
    assert "127.0.0.1:15280" in files[SITE]
    assert "rooms.échecs.example.org" in {host.name for host in survey(files[SNIPPET]).hosts}


def test_the_operators_members_keep_their_uploads_and_the_operators_rules_stand(survey):
    plan, files = planned(survey())
    assert 'http_file_share_access = { "example.net", "example.org" }' in files[SNIPPET]
    assert "restrict_room_creation" not in files[SNIPPET]
    assert plan.replaced_options == ["limits"]


def test_the_hosts_whose_members_could_not_play_encrypted_are_named_and_the_halls_own_is_not_one(survey):
    theirs = THEIRS.replace('"example.org"', '"example.org" modules_enabled = { "pep" }')
    plan, files = planned(survey(theirs))
    assert plan.missing_modules == {"example.net": ["pep", "carbons"], "example.org": ["carbons"]}
    attached, _ = planned(survey(f'modules_enabled = {{ "pep", "carbons" }}\n{theirs}'))
    assert attached.missing_modules == {}
    [own] = [host for host in survey(files[SNIPPET]).hosts if host.name == plan.domain]
    assert {"pep", "carbons", "offline"} <= own.modules


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("{ 15280 }", "{}", "needs Prosody's http port"), ("plugin_paths", "other", "no folder"), ("{}", "{", "main.cfg")],
)
def test_a_configuration_that_will_not_do_is_named(survey, old, new, words):
    with pytest.raises(Failure, match=words):
        planned(survey(THEIRS.replace(old, new)))


@pytest.mark.parametrize("flags", [["--domain", 'a";.org'], ["--domain", "hall.example", "--admin", "ada"]])
def test_a_wrong_domain_or_account_is_refused(tablehall, flags):
    assert repr(flags[-1]) in complaint(tablehall("attach", *flags), 2)
