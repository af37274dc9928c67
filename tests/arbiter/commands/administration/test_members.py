"""How administrators invite, find and remove members."""

import pytest
from sqlalchemy import insert

from components.runtime.accounts import links
from components.runtime.accounts.store import AccountStore
from components.runtime.config.own import OwnSettings
from components.runtime.db.schema import members
from tests.arbiter.refusals import refused_as
from tests.arbiter.stage import ADMIN, GUEST, HOUSE, staged

BEN = "ben@hall.example"


@pytest.fixture
async def hall(database_url):
    async with staged(database_url) as stage:
        yield stage


def keep_accounts(hall, folder, **members):
    own = OwnSettings(domain="hall.example", admins=[ADMIN], members={"accounts": folder, **members})
    hall.hall.settings.take_up(own)


@pytest.fixture
def store(hall, tmp_path):
    keep_accounts(hall, tmp_path / "prosody")
    store = AccountStore.of(hall.hall.settings)
    for name in ("root", "ben", "ada"):
        store.write(name, "a password")
    return store


@pytest.fixture
async def root(hall, store):
    return await hall.person(ADMIN)


async def stored(hall, notice):
    return await hall.database.run(lambda db: links.find(db, notice.data["url"].partition("#")[2]))


@pytest.mark.parametrize(
    ("terms", "people", "hours", "note"),
    [
        ("", 1, 168, None),
        ("20", 20, 168, None),
        ("3 days", 1, 72, None),
        ("for 5 people for 1 hour", 5, 1, None),
        ("for Ben", 1, 168, "Ben"),
        ("20 people 3 days for 7b & <co>", 20, 72, "7b & <co>"),
    ],
)
async def test_an_invitation_has_the_terms_that_are_asked_for(hall, root, terms, people, hours, note):
    link = await stored(hall, await root.commands(f"new invitation {terms}"))
    assert (link.most_uses, round((link.expires_at - link.made_at) / 3600), link.note) == (people, hours, note)


async def test_terms_that_cannot_be_had_make_no_link(root):
    for terms in ("0", "1001 people", "91 days", "0 hours", "3 weeks", "for ben@example.net", f"for {'x' * 61}"):
        assert await refused_as(root, f"new invitation {terms}") == "malformed", terms
    assert (await root.commands("invitations")).data["links"] == []


async def test_links_are_listed_revoked_and_logged_without_their_secrets(hall, root):
    made = [await root.commands(words) for words in ("new invitation", f"reset password {BEN}", "new invitation 2")]
    ids = [one.data["id"] for one in made]
    await root.commands(f"revoke {ids[2]}")
    listed = (await root.commands("invitations")).data["links"]
    assert [(one["id"], one["state"]) for one in listed] == [(ids[1], "open"), (ids[0], "open"), (ids[2], "revoked")]
    for words in ("revoke 00000000", f"revoke {made[0].data['url']}"):
        assert await refused_as(root, words) == "not-found"
    acts = [one["act"] for one in (await root.commands("admin log")).data["acts"]]
    assert (len(acts), f"new invitation 1 person 7 days ({ids[0]})" in acts) == (4, True)
    assert [await hall.naming(one.data["url"].partition("#")[2]) for one in made] == [set()] * 3


async def test_a_reset_link_is_only_for_an_ordinary_members_account(root):
    for jid, condition in {ADMIN: "forbidden", HOUSE[0]: "not-found", "ben@example.net": "not-found"}.items():
        assert await refused_as(root, f"reset password {jid}") == condition


async def test_no_invitation_is_made_while_sign_up_is_off_or_beside_another_server(hall, root, tmp_path):
    keep_accounts(hall, tmp_path / "prosody", signup="off")
    assert await refused_as(root, "new invitation") == "forbidden"
    keep_accounts(hall, None)
    for words in ("new invitation", f"reset password {BEN}", f"remove account {BEN} for good"):
        assert await refused_as(root, words) == "forbidden"
    assert (await root.commands("members")).data["members"] == []


async def test_members_are_paged_and_found_without_guests_or_the_house(hall, root):
    jids = [ADMIN, GUEST, HOUSE[0], *(f"p{number}@example.net" for number in range(12))]
    rows = [{"jid": jid, "joined_at": at, "seen_at": at} for at, jid in enumerate(jids)]
    await hall.database.run(lambda db: db.execute(insert(members), rows))
    await root.commands("ban p11@example.net")
    pages = [(await root.commands(f"members {page}")).data for page in (1, 2)]
    listed = [one for page in pages for one in page["members"]]
    assert [one["jid"] for one in listed] == [BEN, *reversed(jids[3:]), ADMIN]
    assert [page["more"] for page in pages] == [True, False]
    flags = [{flag for flag, is_set in one.items() if is_set is True} for one in listed]
    assert (flags[0], flags[1], flags[2], flags[-1]) == ({"account"}, {"banned"}, set(), {"account", "admin", "online"})
    for words, count in {"BEN": 1, "p1": 3, "*11": 1, "%": 0, "* 2": 4}.items():
        assert len((await root.commands(f"members {words}")).data["members"]) == count, words


async def test_an_account_is_removed_only_once_that_is_confirmed(hall, root, store):
    await hall.database.run(lambda db: db.execute(insert(members).values(jid=BEN, joined_at=1, seen_at=1)))
    assert ((await root.commands("remove account Ben")).kind, store.has("ben")) == ("confirm", True)
    for jid, condition in {ADMIN: "illegal", HOUSE[0]: "illegal", "ben@example.net": "not-found"}.items():
        assert await refused_as(root, f"remove account {jid} for good") == condition
    await root.commands(f"remove account {BEN} for good")
    assert (store.names(), store.names_ever_given()) == ({"root", "ada"}, {"root", "ada", "ben"})
    assert (await root.commands("members ben")).data["members"][0]["removed"]
    assert [one["act"] for one in (await root.commands("admin log")).data["acts"]] == [f"remove account {BEN}"]


async def test_an_erasure_leaves_the_account_and_says_so(hall, store):
    ben, far = await hall.person(BEN), await hall.person("ben@example.net")
    assert ["account and its password stay" in await one.says("erase me") for one in (ben, far)] == [True, False]
    await ben.commands(f"erase me {BEN}")
    assert store.accepts("ben", "a password")


async def test_a_name_is_protected_before_its_account_has_logged_in(hall, store):
    guest = await hall.person(GUEST)
    assert await refused_as(guest, "my name Ben") == "illegal"
    store.write("cara", "a password")
    assert await refused_as(guest, "my name C a r a") == "illegal"


async def test_a_guest_who_had_a_members_name_first_is_not_taken_for_the_member(hall, root, store):
    await (await hall.person(GUEST)).commands("my name Mia")
    store.write("mia", "a password")
    assert "mia@hall.example" in (await root.commands("reset password mia")).text
    assert await refused_as(root, "mute mia 1h") == "ambiguous"
