"""Making an account and setting a password, as the hall's page asks for them."""

import asyncio
from contextlib import asynccontextmanager, closing

import pytest
from aiohttp.test_utils import TestClient, TestServer

import migrations
from components.runtime.accounts import links
from components.runtime.accounts.store import AccountStore
from components.runtime.config import own_file
from components.runtime.config.own import OwnSettings
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.web import registrar
from components.web.service import application

SITE, PASSWORD, OTHER = "https://club.example", "correct horse", "battery staple"


class Club:
    """A web service on a real database and a real store of accounts."""

    def __init__(self, folder, database):
        self.folder, self.database, self.edited = folder, database, folder / "settings.toml"
        own_file.write_first(self.edited)
        self.settings = Settings(
            domain="club.example",
            xmpp={"secret": "test"},
            web={"url": SITE},
            members={"accounts": folder / "prosody"},
            house={"accounts": ["hazel@club.example"], "password": PASSWORD},
            own_settings={"edited": self.edited, "accepted": folder / "accepted.json"},
        )
        self.store = AccountStore.of(self.settings)
        self.store.write("hazel", PASSWORD)

    @asynccontextmanager
    async def serving(self):
        async with TestClient(TestServer(application(self.settings, self.database))) as self.client:
            yield self

    def sets(self, admins=(), **members):
        members = {"accounts": self.settings.members.accounts} | members
        self.settings.take_up(OwnSettings(domain="club.example", admins=admins, members=members))

    async def link(self, kind="member", seconds=60, **columns):
        return await self._stored(*links.new(self.settings, kind, seconds, **columns))

    async def reset_link(self, name):
        return await self._stored(*links.new_reset(self.settings, f"{name}@club.example"))

    async def _stored(self, link, url):
        await self.database.run(lambda db: links.store(db, link))
        self.latest = link
        return url.partition("#")[2]

    async def post(self, route, client="192.0.2.1", origin=SITE, **form):
        """The account or the link's kind in the answer, or else the code of the refusal."""
        headers = {"Origin": origin, "X-Forwarded-For": client}
        response = await self.client.post(f"/account/{route}", json=form, headers=headers)
        answer = await response.json()
        return (answer.get("kind") or answer["account"].partition("@")[0]) if response.ok else answer["code"]

    async def join(self, secret, name, password=PASSWORD, **options):
        return await self.post("join", secret=secret, name=name, password=password, **options)

    @property
    def admins(self):
        return own_file.read(self.edited, "club.example").admins


@pytest.fixture(scope="module")
def empty_database(tmp_path_factory):
    migrations.upgrade(f"sqlite:///{(file := tmp_path_factory.mktemp('empty') / 'hall.db')}")
    return file.read_bytes()


@pytest.fixture
async def club(tmp_path, empty_database):
    (tmp_path / "hall.db").write_bytes(empty_database)
    with closing(Database(f"sqlite:///{tmp_path}/hall.db")) as database:
        async with Club(tmp_path, database).serving() as club:
            yield club


async def test_a_link_makes_one_account_and_neither_a_look_nor_a_mistake_uses_it(club):
    secret = await club.link()
    assert await club.post("link", secret=secret) == "member"
    assert (await club.client.get("/account/join", params={"secret": secret})).status == 405
    assert [await club.join(secret, name) for name in ("admin", "hazel", "haze1")] == ["name"] * 3
    assert await club.join(secret, "ada", "short") == "password"
    assert await club.join(secret, "Ada") == "ada"
    assert (club.store.accepts("ada", PASSWORD), club.store.accepts("ada", OTHER), club.admins) == (True, False, ())
    assert (await club.post("link", secret=secret), await club.join(secret, "ben")) == ("used", "used")


async def test_no_secret_and_no_password_is_stored_and_all_is_private(club):
    await club.join(secret := await club.link(), "ada")
    stored = b"".join(file.read_bytes() for file in club.folder.rglob("*") if file.is_file())
    assert (secret.encode() in stored, PASSWORD.encode() in stored) == (False, False)
    assert [path for path in (club.folder / "prosody").rglob("*") if path.stat().st_mode & 0o077] == []


async def test_a_link_that_does_not_work_says_why(club):
    expired, whole, revoked = await club.link(seconds=-1), await club.link(), await club.link()
    await club.database.run(lambda db: links.revoke(db, club.latest.id))
    for secret, code in {expired: "expired", revoked: "revoked", whole[:-3]: "unknown", "": "unknown"}.items():
        assert (await club.post("link", secret=secret), await club.join(secret, "ada")) == (code, code)
    assert club.store.names() == {"hazel"}


async def test_of_those_who_race_for_a_link_only_as_many_get_in_as_it_is_for(club):
    secret = await club.link(most_uses=2)
    answers = await asyncio.gather(*(club.join(secret, name) for name in ("ada", "ben", "cat", "dan", "eve")))
    assert (answers.count("used"), club.store.names() - {*answers}) == (3, {"hazel"})


async def test_of_two_who_race_for_a_name_the_loser_keeps_their_link(club):
    secrets = {PASSWORD: await club.link(), OTHER: await club.link()}
    answers = await asyncio.gather(*(club.join(secret, "ada", password) for password, secret in secrets.items()))
    assert sorted(answers) == ["ada", "name"]
    for answer, (password, secret) in zip(answers, secrets.items(), strict=True):
        assert club.store.accepts("ada", password) == (answer == "ada")
        assert await club.post("link", secret=secret) == ("used" if answer == "ada" else "member")


@pytest.mark.parametrize(("people", "afterwards"), [(1, "used"), (2, "member")])
async def test_a_double_click_succeeds_twice_and_counts_once(club, people, afterwards):
    secret = await club.link(most_uses=people)
    assert await asyncio.gather(club.join(secret, "ada"), club.join(secret, "ada")) == ["ada", "ada"]
    assert await club.post("link", secret=secret) == afterwards


async def test_a_full_disk_uses_nothing_up(club, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    secret = await club.link("first")
    with monkeypatch.context() as patch:
        patch.setattr(AccountStore, "write", fail)
        assert await club.join(secret, "ada") == "unavailable"
    club.sets(admins=club.admins)
    assert await club.join(secret, "ada") == "ada"


async def test_a_crash_before_the_account_is_written_gives_the_link_its_use_back(club):
    await club.join(kept := await club.link(), "ben")
    secret = await club.link()
    await club.database.run(lambda db: links.use(db, club.latest))
    await club.database.run(lambda db: links.record_sign_up(db, "ada@club.example", club.latest))
    async with club.serving():
        assert (await club.join(secret, "ada"), await club.post("link", secret=kept)) == ("ada", "used")


async def test_the_first_link_of_any_start_makes_the_administrator_and_ends_the_others(club):
    earlier, later = await club.link("first"), await club.link("first")
    assert (await club.join(earlier, "ada"), await club.join(later, "eve")) == ("ada", "used")
    assert club.admins == ("ada@club.example",)


async def test_a_first_link_ends_when_the_settings_name_an_administrator(club):
    secret = await club.link("first")
    club.sets(admins=["bert@example.org"])
    assert await club.join(secret, "eve") == "used"


async def test_a_link_for_an_administrator_promotes_an_account_whose_password_is_given(club):
    club.store.write("ada", PASSWORD)
    club.store.write("ben", PASSWORD)
    secret = await club.link("admin")
    assert (await club.join(secret, "ada", OTHER), await club.join(secret, "hazel")) == ("name", "name")
    await club.join(secret, "ada")
    await club.join(secret, "ben")
    assert club.admins == ("ada@club.example",)


async def test_the_name_of_an_administrator_with_no_account_yet_is_only_for_an_administrators_link(club):
    club.sets(admins=["ada"], signup="open")
    assert (await club.join(None, "ada"), await club.join(await club.link(), "ada")) == ("name", "name")
    assert await club.join(await club.link("admin"), "ada") == "ada"


async def test_a_removed_name_is_not_given_again(club):
    await club.join(secret := await club.link(most_uses=2), "ada")
    club.store.remove("ada")
    assert await club.join(secret, "ada") == "name"


@pytest.mark.parametrize(
    ("signup", "answers"),
    [("open", ["ada", "ben", "cat"]), ("invitation", ["closed", "ben", "cat"]), ("off", ["closed", "closed", "cat"])],
)
async def test_the_setting_says_who_may_join(club, signup, answers):
    secrets = {"ada": None, "ben": await club.link(), "cat": await club.link("admin")}
    club.sets(signup=signup)
    assert [await club.join(secret, name) for name, secret in secrets.items()] == answers


async def test_a_hall_beside_another_server_makes_no_accounts(club):
    secret = await club.link()
    club.sets(signup="open", accounts=None)
    answers = await club.join(None, "ada"), await club.join(secret, "ada"), await club.post("password", name="hazel")
    assert answers == ("no-accounts",) * 3


async def test_open_sign_up_is_limited_by_network_and_in_all_and_invitations_are_not(club, monkeypatch):
    monkeypatch.setattr(registrar, "MOST_OPEN_SIGN_UPS_A_DAY", 6)
    club.sets(signup="open")
    answers = [await club.join(None, f"ada{number}", client=f"2001:db8::{number}") for number in range(2, 8)]
    assert answers[-2:] == ["ada6", "open-sign-ups"]
    assert (await club.join(None, "ben"), await club.join(None, "cat", client="192.0.2.2")) == ("ben", "full")
    assert await club.join(await club.link(), "cat", client="2001:db8::1") == "cat"


async def test_a_reset_link_works_once_and_a_newer_one_or_a_new_password_ends_it(club):
    club.store.write("ada", PASSWORD)
    older, secret = await club.reset_link("ada"), await club.reset_link("ada")
    assert await club.post("reset", secret=older, password=OTHER) == "revoked"
    assert await club.join(secret, "ben") == "unknown"
    assert await club.post("reset", secret=await club.link(), password=OTHER) == "unknown"
    assert [await club.post("reset", secret=secret, password=one) for one in ("short", OTHER, OTHER, PASSWORD)] == [
        *("password", "ada", "ada", "used")
    ]
    unused = await club.reset_link("ada")
    assert await club.post("password", name="ada", old=OTHER, password=PASSWORD) == "ada"
    assert await club.post("link", secret=unused) == "used"


async def test_a_change_of_password_needs_the_old_one_and_guesses_are_limited(club):
    club.store.write("ada", PASSWORD)
    assert await club.post("password", name="hazel", old=PASSWORD, password=OTHER) == "old"
    guesses = [await club.post("password", name="ada", old=f"guess {number}", password=OTHER) for number in range(11)]
    assert ({*guesses}, guesses[-1]) == ({"old", "wrong-passwords"}, "wrong-passwords")
    assert await club.post("password", name="ada", old=PASSWORD, password=OTHER) == "wrong-passwords"
    for _ in range(2):  # As when the first answer is lost.
        assert await club.post("password", "192.0.2.2", name="ada", old=PASSWORD, password=OTHER) == "ada"
    assert club.store.accepts("ada", OTHER)


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://club.example", "null"])
async def test_only_the_halls_own_encrypted_page_may_ask(club, origin):
    assert await club.join(await club.link(), "ada", origin=origin) == "origin"


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ('{"name": "ada"}', "text/plain"),
        *((body, "application/json") for body in ("", "[]", '{"name": 7}', '{"name": "\\ud800"}', " " * 9000)),
    ],
    ids=range(6),
)
async def test_what_is_not_the_pages_json_is_refused(club, body, kind):
    assert (await club.client.post("/account/join", data=body, headers={"Content-Type": kind})).status == 400


def test_a_hall_without_https_has_its_links_open_on_its_own_machine():
    web = {"url": "http://192.0.2.7:8080", "listen": "127.0.0.1:8081"}
    _, url = links.new(Settings(domain="localhost", xmpp={"secret": "test"}, web=web), "member", 60)
    assert url.startswith("http://127.0.0.1:8081/join#")
