"""Bans and mutes: their reason and end, whom a name means, and what the sanctioned are told."""

import pytest

from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tests.arbiter.moderating import CONTACT, admin_of, days_pass, in_room, leaves, takes_nick
from tests.arbiter.refusals import refusal
from tests.arbiter.stage import ADMIN, GUEST, staged


@pytest.fixture
async def root(hall):
    return await admin_of(hall)


@pytest.fixture
async def on_each_database(database_url):
    async with staged(database_url) as stage:
        yield stage


async def sanctioned(root):
    return [(one["kind"], one["name"], one["reason"]) for one in (await root.commands("sanctions")).data["sanctions"]]


async def test_the_banned_are_told_the_reason_the_end_and_the_contact(hall, root):
    eve = await in_room(hall, "eve", "Troll")
    ban = (await root.commands("ban Troll 7d spamming")).data
    assert (ban["name"], ban["ends_at"] - ban["made_at"]) == (eve.bare, pytest.approx(7 * 86_400))
    for told in (eve.read, hall.notes(room_notes.Deny)[-1].text, await eve.says("who")):
        assert all(fact in told for fact in ("spamming", " UTC", CONTACT))
    shown = (await eve.commands("my status")).data["sanction"]
    assert shown == {"kind": "ban", "ends_at": ban["ends_at"], "reason": "spamming", "contact": CONTACT}


async def test_a_mute_ends_by_the_date_even_over_a_restart(hall, root):
    ana, ben = await hall.pair()
    await root.says(f"mute {ana.bare} 2 days shouting")
    await hall.crash()
    await days_pass(hall, 1.9)
    assert "shouting" in await ana.says("say HELLO")
    hall.days_later = 2.1
    await ana.says("say hello")
    assert [notice.data["text"] for notice in ben.notices("talk")] == ["hello"]
    await days_pass(hall, 0)
    assert "sanctions" not in await hall.naming(ana.bare)


async def test_an_end_is_told_once_unless_a_wider_sanction_holds_or_they_were_never_here(any_hall):
    root, eve = await any_hall.person(ADMIN), await any_hall.person("eve")
    for words in (f"mute {eve.bare} 1m", f"ban {eve.bare} 1m", "ban example.net", "mute ghost@example.org 1m"):
        await root.says(words)
    await days_pass(any_hall, 0)
    assert not eve.notices("lifted")
    for _ in range(2):
        await days_pass(any_hall, 1)
    assert [notice.data for notice in eve.notices("lifted")] == [{"of": "mute"}]
    assert not [stanza for stanza in any_hall.sent if stanza.get("to") == "ghost@example.org"]


@pytest.mark.parametrize("command", ["ban", "report"])
async def test_a_mistyped_nick_is_quoted_whole_and_words_that_work_are_offered(any_hall, command):
    root = await in_room(any_hall, ADMIN, "Boss")
    await in_room(any_hall, "eve", "Big Troll")
    fault, offered = (await refusal(root, f"{command} big trol 1h rude")).text.splitlines()
    assert ("big trol" in fault, offered) == (True, f'{command} "Big Troll" 1h rude')
    await root.commands(offered)


async def test_a_reporter_is_offered_no_nick_from_a_room_that_they_were_not_in(hall, root):
    await in_room(hall, "eve", "Big Troll")
    assert "Troll" not in (await refusal(await hall.person("ana"), "report big trol rude")).text


@pytest.mark.parametrize(("command", "answer"), [("ban", f"{ADMIN} is an administrator"), ("report", "That is you.")])
async def test_ones_own_name_is_known(hall, command, answer):
    root = await in_room(hall, ADMIN, "Boss")
    for name in ("Root", "Boss"):
        assert (await refusal(root, f"{command} {name} rude")).text.startswith(answer)


async def test_a_mistyped_command_of_administrators_is_guessed_for_them_alone(hall, root):
    assert 'Did you mean "sanctions"' in await root.says("sanctoins")
    assert "sanctions" not in await (await hall.person("ana")).says("sanctoins")


async def test_a_report_says_whether_a_sanction_could_apply(hall, root):
    ana, eve = await hall.person("ana"), await hall.person("eve")
    for accused in (ADMIN, eve.bare):
        await ana.commands(f"report {accused} rude")
    reports = (await root.commands("reports")).data["reports"]
    assert {one["accused"]: one["spared"] for one in reports} == {ADMIN: True, eve.bare: False}


async def test_a_cleared_name_cannot_be_chosen_again_for_a_day(hall, root):
    await (guest := await hall.person(GUEST)).commands("my name Big Troll")
    await root.commands("clear name Big Troll")
    assert "taken that name away" in (await refusal(guest, "my name big tr0ll")).text
    await days_pass(hall, 1.1)
    assert (await guest.commands("my name Big Troll")).data == {"name": "Big Troll"}


async def test_a_ban_ends_on_every_shard(any_hall):
    (ana, _), root = await any_hall.pair(), await any_hall.person(ADMIN)
    await root.says(f"ban {ana.bare} 1d")
    with pytest.raises(Refusal, match="banned"):
        await ana.acts("e4")
    any_hall.days_later = 1.1
    await ana.acts("e4")


async def test_a_new_sanction_replaces_the_old_and_a_wider_one_is_pointed_out(hall, root):
    for words in ("mute eve@example.net 1h first", "mute eve@example.net second", "mute example.net"):
        await root.says(words)
    await hall.crash()
    assert await sanctioned(root) == [("mute", "example.net", None), ("mute", "eve@example.net", "second")]
    assert "on example.net still holds" in await root.says("unmute eve@example.net")


@pytest.mark.parametrize("name", ["Big Bad Wolf", "big bad wolf", '"Big Bad Wolf"', "Big Bad W\u043elf"])
async def test_a_nick_with_spaces_is_parted_from_the_duration(hall, root, name):
    eve = await in_room(hall, "eve", "Big Bad Wolf")
    await root.says(f"ban {name} 1h huffing")
    assert await sanctioned(root) == [("ban", eve.bare, "huffing")]


async def test_a_nick_still_works_for_an_hour_after_it_was_changed_or_its_owner_left(hall, root):
    eve, fay = await in_room(hall, "eve", "Troll"), await in_room(hall, "fay", "Ogre")
    await takes_nick(eve, "Angel")
    await leaves(fay)
    assert (await root.commands("mute Troll")).data["name"] == eve.bare
    assert (await root.commands("mute Ogre")).data["name"] == fay.bare
    await days_pass(hall, 1.1 / 24)
    assert (await refusal(root, "ban Ogre")).condition == "malformed"
    assert (await root.commands("ban Angel")).data["name"] == eve.bare


@pytest.mark.parametrize("name", ["Mia", "Mia (guest)", "Zoe", "Guest VISI"])
async def test_a_guest_is_found_by_name_and_the_answer_says_what_that_is_worth(hall, root, name):
    guest = await hall.person(GUEST)
    for chosen in ("Mia", "Zoe"):
        await guest.commands(f"my name {chosen}")
    assert "can come back as a new one" in await root.says(f"ban {name} 1d rude")
    assert await sanctioned(root) == [("ban", GUEST, "rude")]


@pytest.mark.parametrize(
    ("nick", "words", "other"),
    [
        ("ben@example.net", "ban ben@example.net 1d", "ben@example.net"),
        ("example.org", "ban example.org 1d", "example.org"),
        ("Ben is", "ban Ben is rude", "ben@example.net"),
        ("Ben", "ban Ben", "ben@example.net"),
    ],
)
async def test_a_name_that_fits_several_hits_nobody_and_offers_words_that_work(hall, root, nick, words, other):
    await leaves(await in_room(hall, "ben", "Ben"))
    troll = await in_room(hall, GUEST, nick)
    await troll.commands("my name Mia")
    asked = await refusal(root, words)
    assert (asked.condition, await sanctioned(root)) == ("ambiguous", [])
    offered = asked.text.splitlines()[1:]
    assert {(await root.commands(line)).data["name"] for line in offered} == {troll.bare, other}


async def test_a_nick_cannot_borrow_the_form_that_is_kept_for_addresses(hall, root):
    eve = await in_room(hall, "eve", "xmpp:example.org")
    assert (await root.commands("ban xmpp:example.org")).data["name"] == eve.bare


@pytest.mark.parametrize(("name", "remark"), [("eve@exmaple.net", True), ("exmaple.net", True), ("example.net", False)])
async def test_what_the_hall_has_never_seen_is_remarked_on_and_not_written_to(hall, root, name, remark):
    await hall.person("ana")
    assert ("never seen" in await root.says(f"ban {name}")) == remark
    assert await sanctioned(root) == [("ban", name, None)]
    assert not [stanza for stanza in hall.sent if stanza.get("to") == name]


@pytest.mark.parametrize(
    ("name", "ranked"),
    [("eve@sub.example.org", "root steve"), ("example.org", "root"), ("hall.example", "eve root steve")],
)
async def test_the_banned_are_off_the_leaderboard_while_it_lasts(on_each_database, name, ranked):
    root = await (hall := on_each_database).person(ADMIN)

    async def top():
        return " ".join(one["jid"].partition("@")[0] for one in (await root.commands("top")).data["players"])

    for account, rating in (("eve@sub.example.org", 2500), (ADMIN, 2000), ("steve@sub.example.org", 1500)):
        await hall.rated(account, rating)
    await root.says("mute example.org")
    await root.says(f"ban {name} 1d")
    assert await top() == ranked
    hall.days_later = -2
    await root.says(f"ban {name} 1d")  # By the real date it has ended.
    assert await top() == "eve root steve"


async def test_each_act_is_logged_once_with_the_address_and_kept_for_a_year(any_hall):
    root, (ana, _) = await any_hall.person(ADMIN), await any_hall.pair()
    await in_room(any_hall, "eve", "Troll")
    acts = ["mute eve@example.net 1h <b>\u00e9", "announce Hi", f"abort table {ana.state.table}"]
    for words in ("mute Troll 1h\n<b>\u00e9", "ban nobody", "sanctions", *acts[1:]):
        await root.says(words)
    await days_pass(any_hall, 364)
    logged = (await root.commands("admin log")).data["acts"]
    assert [(one["admin"], one["act"]) for one in reversed(logged)] == [(ADMIN, act) for act in acts]
    await days_pass(any_hall, 2)
    assert (await root.commands("admin log")).data["acts"] == []


async def test_a_lifting_is_told_unless_a_wider_sanction_still_holds(hall, root):
    eve = await hall.person("eve")
    for words in (f"mute {eve.bare}", f"ban {eve.bare}", "ban example.net", f"unban {eve.bare}", f"unmute {eve.bare}"):
        await root.says(words)
    assert [notice.data for notice in eve.notices("lifted")] == [{"of": "mute"}]


@pytest.mark.parametrize("written", ["Big Troll", "eve@example.net"])
async def test_a_nick_in_a_report_works_for_as_long_as_that_is_open(on_each_database, written):
    root = await (hall := on_each_database).person(ADMIN)
    eve, ana = await in_room(hall, "eve", "Big Troll"), await in_room(hall, "ana", "ana")
    await eve.says_in("lobby", "you all stink")
    await ana.commands(f"report {written} insults")
    await leaves(eve)
    await days_pass(hall, 2)
    assert (await root.commands("mute big troll 1h")).data["name"] == eve.bare
    await root.commands("close report all")
    assert (await refusal(root, "ban Big Troll")).condition == "malformed"


async def test_a_guests_name_is_cleared_for_good_and_the_guest_is_told(hall, root):
    await (guest := await hall.person(GUEST)).commands("my name Big Troll")
    await root.commands("mute Big Troll 1h")
    assert "Big Troll" in await root.says("sanctions")
    await root.commands("clear name Big Troll")
    assert len(guest.notices("unnamed")) == 1
    await hall.crash()
    assert (await guest.commands("my name")).data == {"name": None}
    assert (await root.commands("admin log")).data["acts"][0]["act"] == f"clear name {GUEST}"
    assert (await refusal(root, f"clear name {GUEST}")).condition == "not-found"
