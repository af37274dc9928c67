"""Founding a club, coming and going, leading it, and closing it."""

import pytest
from sqlalchemy import delete, update

from arbiter.clubs import membership
from arbiter.clubs.names import RESERVED, read_new_name
from components.runtime.db import clubs, schema
from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tablehall.wire.protocol import NS
from tablehall.wire.xml import element
from tests.arbiter.clubs.founding import kings, roles
from tests.arbiter.refusals import refused_as
from tests.arbiter.stage import ADMIN, GUEST
from tests.arbiter.vocabulary import VOCABULARY

ROOM = "club-kings"


async def test_anyone_joins_a_new_club_from_any_server_and_it_outlives_a_crash(any_hall):
    lea, max_, _ = await kings(any_hall, "lea max@example.org ned")
    await lea.says("club describe kings We meet on <Fridays>.")
    await max_.says("club leave kings")
    await any_hall.hall.lifecycle.open()
    assert await roles(max_) == {"lea": "leader", "ned": "member"}
    assert "We meet on <Fridays>." in await max_.says("club Kings")
    assert [(club["name"], club["size"]) for club in (await max_.commands("clubs")).data["clubs"]] == [("kings", 2)]


@pytest.mark.parametrize(
    ("words", "offered"),
    [("Riverside Chess Club", "riverside-chess-club"), ("Könige", "konige"), ("join", "join-club"), ("64", "club-64")],
)
def test_a_name_that_will_not_do_is_refused_with_one_that_will(words, offered):
    with pytest.raises(Refusal, match=f'"club new {offered}"'):
        read_new_name(words)
    assert read_new_name(offered) == offered


def test_no_name_is_a_word_that_follows_club_in_a_command():
    assert {name.split()[1] for one in VOCABULARY.commands if (name := one.name).startswith("club ")} <= RESERVED


async def test_a_name_cannot_pass_for_another_club_or_for_the_hall(hall):
    _, max_ = await kings(hall)
    assert {await refused_as(max_, f"club new {name}") for name in ("KINGS", "k1ngs", "king-s")} == {"illegal"}
    assert await refused_as(max_, "club new official") == "forbidden"


async def test_a_guest_may_join_but_neither_found_nor_lead(hall):
    lea, guest = await kings(hall, f"lea {GUEST}")
    assert (
        await refused_as(guest, "club new queens") == await refused_as(lea, "club promote kings visitor") == "forbidden"
    )


async def test_leaders_are_told_of_a_request_even_when_offline_and_the_applicant_of_the_answer(hall):
    [lea], ben, cat = await kings(hall, "lea", "approval"), await hall.person("ben"), await hall.person("cat")
    await lea.log("logout")
    for applicant in (ben, ben, cat):
        assert (await applicant.commands("club join kings")).data["role"] == "applicant"
    assert [notice.data["jid"] for notice in lea.notices("club-request")] == [ben.bare, cat.bare]
    assert lea.stanzas[-1].get("to") == lea.bare
    assert await roles(ben) == {"lea": "leader"}
    await hall.crash()
    await lea.says("club approve kings ben")
    await lea.says("club decline kings cat")
    assert [one.notices("club-news")[0].data["role"] for one in (ben, cat)] == ["member", None]
    assert await roles(ben) == {"lea": "leader", "ben": "member"}


async def test_a_browser_gets_its_own_copy_of_the_news_with_no_body_until_it_logs_out(any_hall):
    [lea], ben, cat = (
        await kings(any_hall, "lea", "approval"),
        await any_hall.person("ben"),
        await any_hall.person("cat"),
    )
    browser = await any_hall.person("lea", "browser")
    await lea.commands("my status")
    await browser.asks(element("act", "my status", xmlns=NS, details="true"))
    await ben.commands("club join kings")
    await browser.log("logout")
    await browser.log("login")
    await cat.commands("club join kings")
    news = [one for one in any_hall.sent if one.tag == "message" and one.get("to").startswith(lea.bare)]
    assert [(one.get("to"), bool(one.findtext("body"))) for one in news] == [
        (lea.bare, True),
        (browser.jid, False),
        (lea.bare, True),
    ]


async def test_someone_who_has_asked_can_join_once_the_club_is_open(hall):
    [lea], ben = await kings(hall, "lea", "approval"), await hall.person("ben")
    assert (await ben.commands("club join kings")).data["can"] == ["leave"]
    await lea.says("club admission kings open")
    assert (await ben.commands("club kings")).data["can"] == ["join", "leave"]
    assert (await ben.commands("club join kings")).data["role"] == "member"


async def test_only_the_current_link_opens_a_club_that_is_joined_by_link(hall):
    [lea], ben = await kings(hall, "lea", "link"), await hall.person("ben")
    old, new = [(await lea.commands(f"club link kings {word}")).data["link"] for word in ("", "renew")]
    assert (await ben.commands("clubs")).data["clubs"] == []
    assert {await refused_as(ben, f"club join {way}") for way in ("kings", old, f"{new}é")} == {"forbidden"}
    await ben.says_in("lobby", f"club join {new} please")
    assert hall.notes(room_notes.Talk) == []
    assert (await ben.commands(f"club join {new}")).data["role"] == "member"


async def test_only_leaders_lead(hall):
    _, max_ = await kings(hall)
    orders = ["describe kings x", "admission kings link", "link kings", "requests kings", "close kings confirm"]
    orders += [f"{verb} kings lea" for verb in ("approve", "decline", "remove", "promote", "demote")]
    assert {await refused_as(max_, f"club {order}") for order in orders} == {"forbidden"}
    assert await refused_as(max_, "new season kings confirm") == "forbidden"


async def test_a_muted_leader_cannot_speak_through_a_description_or_a_new_clubs_name(hall):
    lea, _ = await kings(hall)
    await (await hall.person(ADMIN)).says(f"mute {lea.bare}")
    assert (
        await refused_as(lea, "club describe kings Rude words")
        == await refused_as(lea, "club new rude-words")
        == "forbidden"
    )


async def test_a_short_name_that_two_members_share_is_not_guessed(hall):
    lea, *_ = await kings(hall, "lea max max@example.org")
    assert await refused_as(lea, "club remove kings max") == "ambiguous"


async def test_the_room_is_for_members_and_someone_removed_is_put_out_and_kept_out(hall):
    (lea, max_), out = await kings(hall), await hall.person("out")
    for person in (lea, max_, out):
        await person.joins(ROOM)
    assert [note.jid for note in hall.notes(room_notes.Admit)] == [lea.jid, max_.jid]
    await max_.says_in(ROOM, "hello")
    await lea.says("club remove kings max")
    assert [(note.jid, note.members_only) for note in hall.notes(room_notes.Deny)] == [
        (out.jid, True),
        (max_.jid, True),
    ]
    await max_.says_in(ROOM, "this was on its way")
    await hall.note(room_notes.Occupants(room=ROOM, jids=[lea.jid, max_.jid]))
    assert [note.text for note in hall.notes(room_notes.Talk)] == ["hello"]
    assert hall.hall.audiences.of(ROOM) == {lea.jid}

    link = (await lea.commands("club link kings")).data["link"]
    assert await refused_as(max_, "club join kings") == await refused_as(max_, f"club join {link}") == "forbidden"
    assert await refused_as(max_, "club leave kings") == "illegal"
    await lea.says("club approve kings max")
    assert (await max_.commands("club join kings")).data["role"] == "member"


async def test_a_suit_named_at_a_table_is_talk(hall):
    ana, _ = await hall.pair("poker")
    await ana.joins(ana.state.table)
    await ana.says_in(ana.state.table, "clubs")
    assert [note.text for note in hall.notes(room_notes.Talk)] == ["clubs"]


async def test_the_last_leader_cannot_strand_a_club(hall):
    lea, _ = await kings(hall)
    orders = "club leave kings", "club demote kings lea", "club remove kings lea"
    assert {await refused_as(lea, order) for order in orders} == {"illegal"}
    await lea.says("club promote kings max")
    await lea.says("club leave kings")
    assert await roles(lea) == {"max": "leader"}


async def test_a_banned_member_gets_no_news_and_is_not_left_to_lead(hall):
    lea, max_, ned, ola = await kings(hall, "lea max ned ola", "approval")
    await lea.commands("club promote kings max")
    admin = await hall.person(ADMIN)
    for person in (max_, ned):
        await admin.commands(f"ban {person.bare}")
    await (await hall.person("ben")).commands("club join kings")
    assert [len(one.notices("club-request")) for one in (lea, max_)] == [1, 0]
    assert (await lea.commands("club kings")).data["can"] == ["lead"]
    assert await refused_as(lea, "club leave kings") == "illegal"
    assert await refused_as(lea, "club promote kings ned") == "forbidden"
    await lea.commands("club demote kings max")
    await lea.says(f"erase me {lea.bare}")
    assert await roles(ola) == {"ola": "leader", "max": "member", "ned": "member"}


async def test_an_erased_leaders_club_passes_to_its_earliest_member_who_is_no_guest_or_else_closes(any_hall):
    lea, guest, max_ = await kings(any_hall, f"lea {GUEST} max")
    await lea.says(f"club describe kings Ask {lea.bare}, or {max_.bare}.")
    assert [row["role"] for row in (await lea.commands("my data")).data["club_members"]] == ["leader"]
    await lea.says(f"erase me {lea.bare}")
    assert await any_hall.naming(lea.bare) == set()
    assert await roles(max_) == {"max": "leader", "visitor": "member"}
    assert max_.notices("club-news")[-1].data["role"] == "leader"
    await max_.says(f"erase me {max_.bare}")
    assert await refused_as(guest, "club kings") == "not-found"


async def test_closing_asks_first_tells_the_members_and_frees_a_name_that_was_never_used(hall):
    lea, max_ = await kings(hall)
    await max_.joins(ROOM)
    assert (await lea.commands("club close kings")).kind == "confirm"
    assert len(await roles(max_)) == 2
    await lea.says("club close kings confirm")
    assert max_.notices("club-news")[-1].data == {"club": "kings", "role": None}
    assert hall.hall.audiences.of(ROOM) == set()
    await max_.commands("club new kings")
    assert await roles(max_) == {"max": "leader"}


async def test_a_name_is_freed_even_if_a_crash_follows_the_closing(hall):
    _, max_ = await kings(hall)
    await hall.database.run(lambda db: db.execute(update(schema.clubs).values(closed_at=1)))
    await hall.database.run(lambda db: db.execute(delete(schema.club_members)))
    await hall.crash()
    await hall.wait(0)
    assert (await max_.commands("club new kings")).data["role"] == "leader"


async def test_an_administrator_closes_any_club_and_that_is_logged(any_hall):
    (lea, max_), admin = await kings(any_hall), await any_hall.person(ADMIN)
    assert await refused_as(max_, "close club kings") == "unknown"
    await admin.commands("close club kings It is spam.")
    assert "It is spam." in lea.read
    assert [one["act"] for one in (await admin.commands("admin log")).data["acts"]] == ["close club kings It is spam."]


async def test_members_come_in_pages(hall, monkeypatch):
    monkeypatch.setattr(clubs, "PAGE_MEMBERS", 2)
    lea, max_, ned = await kings(hall, "lea max ned")
    pages = [(await lea.commands(f"club kings {page}")).data for page in (1, 2)]
    assert [[one["jid"] for one in page["members"]] for page in pages] == [[lea.bare, max_.bare], [ned.bare]]
    assert [page["more"] for page in pages] == [True, False]


@pytest.mark.parametrize(
    ("limit", "who", "words"),
    [
        ("MOST_CLUBS", "out", "club new queens"),
        ("MOST_LED", "lea", "club new queens"),
        ("MOST_JOINED", "max", "club new queens"),
        ("MOST_MEMBERS", "out", "club join kings"),
        ("MOST_APPLICANTS", "out", "club join kings"),
        ("MOST_LEADERS", "lea", "club promote kings max"),
    ],
)
async def test_each_limit_holds(strict_hall, monkeypatch, limit, who, words):
    await kings(strict_hall, admission="approval")
    await (await strict_hall.person("ned")).commands("club join kings")
    monkeypatch.setattr(membership, limit, 1)
    assert await refused_as(await strict_hall.person(who), words) == "limited"
