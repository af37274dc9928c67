"""`report`: what goes with it, whom it reaches, what it gives away, and what administrators do with it."""

import json

import pytest

from arbiter.moderation import report_rows
from arbiter.players.pseudonyms import is_erased
from components.runtime.xmpp import room_notes
from tests.arbiter.cluster.troupe import SHARDS, troupe
from tests.arbiter.moderating import CONTACT, admin_of, days_pass, in_room, leaves
from tests.arbiter.refusals import refusal
from tests.arbiter.stage import ADMIN, FOOLS_MATE, play


@pytest.fixture
async def root(hall):
    return await admin_of(hall)


@pytest.fixture
async def quarrel(hall):
    """Ana and a troll in the lobby, where the troll has been rude."""
    ana, eve = await in_room(hall, "ana", "Ana"), await in_room(hall, "eve", "Big Troll")
    await ana.says_in("lobby", "hello all")
    await eve.says_in("lobby", "you all\nstink")
    return ana, eve


async def listed(root, which="open"):
    return (await root.commands(f"reports {which}")).data["reports"]


async def only_report(root):
    [report] = await listed(root)
    return (await root.commands(f"read report {report['id']}")).data


def words_in(report):
    return [line["words"] for line in report["lines"]]


async def test_a_report_reaches_an_offline_administrator_with_the_halls_own_record(hall, root, quarrel):
    ana, eve = quarrel
    await root.log("logout")
    assert eve.bare not in await ana.says("report Big Troll insults us")
    [message] = [stanza for stanza in hall.sent if stanza.get("to") == ADMIN]
    assert message.get("type") == "chat"
    assert f'{eve.bare} (as "Big Troll"): you all stink' in message.findtext("body")
    await hall.crash()
    await root.log("login")
    assert root.notices("reports-open")[0].data == {"open": 1}
    report = await only_report(root)
    assert (report["reporter"], report["accused"], report["reason"]) == (ana.bare, eve.bare, "insults us")
    assert words_in(report) == ["hello all", "you all\nstink"]
    assert [(await one.commands("my status")).data["reports"] for one in (root, ana)] == [1, 0]


@pytest.mark.parametrize("from_the_browser", [False, True])
@pytest.mark.parametrize("words", ["report Big Troll rude", "Report Big Troll", "report nobody at all", "report eve"])
async def test_a_room_never_sees_a_report_even_one_that_fails(hall, quarrel, words, from_the_browser):
    said = {"text": words, "confidential_only": from_the_browser}
    await hall.note(room_notes.Said(room="lobby", jid=quarrel[0].jid, id="r", **said))
    assert len(hall.notes(room_notes.Talk)) == 2
    assert hall.notes(room_notes.Tell)[-1].notice.kind == ("reported" if "rude" in words else "refused")


async def test_only_what_the_reporter_could_hear_goes_with_it(hall, root):
    ana, _ = await hall.pair()
    table = ana.state.table
    await in_room(hall, "ana", "Ana", table)
    await leaves(await in_room(hall, "ana", "Ana"))
    eve, pest = await in_room(hall, "eve", "Troll"), await in_room(hall, "pest", "Pest")
    await eve.says_in("lobby", "said after she left")
    await in_room(hall, "eve", "Troll", table)
    await eve.says_in(table, "held back from the players")
    await in_room(hall, "cat", "Cat")
    await (cat := await hall.person("cat")).says(f"block {pest.bare}")
    await pest.says_in("lobby", "blocked")
    await cat.says(f"block {eve.bare}")
    await ana.says("report Troll rude")
    assert words_in(await only_report(root)) == []
    await root.says("close report all")
    await cat.says("report Troll rude")
    assert words_in(await only_report(root)) == ["said after she left"]
    assert (await refusal(await hall.person("dan"), "report Troll rude")).condition == "not-found"


async def test_a_busy_room_does_not_crowd_out_what_was_reported(hall, root, quarrel):
    for number in range(40):
        await quarrel[0].says_in("lobby", f"chatter number {number}")
    await quarrel[0].says("report Big Troll rude")
    assert words_in(await only_report(root))[:2] == ["you all\nstink", "chatter number 20"]


async def test_an_opponent_is_reported_by_short_name_with_their_talk_and_the_table(any_hall):
    (ana, ben), root = await any_hall.pair(), await any_hall.person(ADMIN)
    await ben.says("say you are slow")
    await root.says(f"mute {ana.bare}")
    await ana.says("report ben rude")
    report = await only_report(root)
    assert (report["accused"], report["table"], words_in(report)) == (ben.bare, ana.state.table, ["you are slow"])


async def test_a_silent_cheat_is_reported_with_the_last_game(hall, root):
    ana, ben = await hall.pair()
    await play(ana, ben, FOOLS_MATE)
    await hall.wait(1000)
    await ana.says("report ben uses an engine")
    assert (await only_report(root))["table"] == ana.state.table


async def test_a_nick_in_a_shards_room_can_be_reported_and_banned(database_url):
    async with troupe(database_url) as hall:
        (ana, ben), root = await hall.pair_at(SHARDS[1]), await hall.person(ADMIN)
        room = ana.state.table
        for person, nick in ((ana, "Ana"), (ben, "Big Ben")):
            await hall.from_rooms(SHARDS[1], room_notes.Knock(room=room, jid=person.jid))
            await hall.from_rooms(SHARDS[1], room_notes.Nicked(room=room, jid=person.jid, nick=nick))
        for person, words in ((ben, "you are slow"), (ana, "report Big Ben rude"), (ana, "report Big Ben again")):
            await hall.from_rooms(SHARDS[1], room_notes.Said(room=room, jid=person.jid, id=words, text=words))
        report = await only_report(root)
        assert words_in(report) == ["you are slow"]
        assert room in await root.says("ban Big Ben 1d rude")
        await root.commands(f"close report {report['id']}")
        await days_pass(hall, 31)
        assert await listed(root, "closed") == []


async def test_with_no_administrator_the_reporter_is_told_so(hall, root, quarrel):
    hall.settings.take_up(hall.settings.model_copy(update={"admins": ()}))
    told = await quarrel[0].says("report Big Troll rude")
    assert "no administrator" in told
    assert CONTACT in told
    assert await hall.naming("rude") == set()


async def test_repeats_fold_into_the_open_report(hall, root, quarrel):
    ana, eve = quarrel
    first = await ana.says("report Big Troll rude")
    await eve.says_in("lobby", "and again")
    assert await ana.says(f"report {eve.bare} still at it") == first
    report = await only_report(root)
    assert (report["times"], report["reason"], len(report["lines"])) == (2, "rude / still at it", 3)
    assert len(root.notices("report")) == 1


async def test_nobody_can_flood_the_administrators(strict_hall):
    hall, root = strict_hall, await admin_of(strict_hall)
    ana, eve = await hall.person("ana"), await hall.person("eve")
    for _ in range(5):
        await ana.commands(f"report {eve.bare} rude")
    assert (await refusal(ana, f"report {eve.bare} rude")).condition == "limited"
    *guests, last = await hall.guests(21)
    for guest in guests:
        await guest.commands(f"report {eve.bare} rude")
    assert CONTACT in (await refusal(last, f"report {eve.bare} rude")).text
    assert len(root.notices("report")) == 10
    await hall.wait(360)
    assert [notice.data for notice in root.notices("reports-open")] == [{"open": 21}]


async def test_a_full_list_still_takes_the_reports_of_the_halls_own_members(hall, root, quarrel, monkeypatch):
    monkeypatch.setattr(report_rows, "MOST_OPEN", 0)
    ana, eve = quarrel
    assert CONTACT in (await refusal(ana, f"report {eve.bare} rude")).text
    await (await hall.person("ida@hall.example")).commands(f"report {eve.bare} rude")
    assert len(await listed(root)) == 1


async def test_my_data_gives_away_neither_the_reporter_nor_who_is_behind_a_nick(hall, root, quarrel):
    ana, eve = quarrel
    await ana.says("report Big Troll insults us")
    hers, theirs = [(await one.commands("my data")).data for one in quarrel]
    assert [(one["accused"], one["reason"]) for one in hers["reports"]] == [("Big Troll", "insults us")]
    assert eve.bare not in json.dumps(hers)
    assert theirs["reported"] == [{"id": hers["reports"][0]["id"], "open": True}]
    assert not any(word in json.dumps(theirs) for word in (ana.bare, "insults"))


async def test_an_erasure_cannot_undo_an_open_report_but_closing_it_then_deletes_it(hall, root, quarrel):
    ana, eve = quarrel
    await ana.says("report Big Troll rude")
    await eve.commands(f"erase me {eve.bare}")
    report = await only_report(root)
    assert "you all\nstink" in words_in(report)
    await root.commands(f"close report {report['id']}")
    assert await hall.naming(eve.bare) == set()


async def test_an_erasure_takes_an_address_out_of_a_reason_even_if_it_was_written_with_capitals(hall, root, quarrel):
    ana, ida = quarrel[0], await hall.person("ida")
    await ana.says(f"report Big Troll rude to {ida.bare.title()}, and to f{ida.bare}")
    await ida.commands(f"erase me {ida.bare}")
    pseudonym, other = (await only_report(root))["reason"].removeprefix("rude to ").split(", and to ")
    assert is_erased(pseudonym)
    assert other == f"f{ida.bare}"


async def test_a_report_is_deleted_30_days_after_it_is_closed_or_90_after_it_is_made(hall, root, quarrel):
    ana, eve = quarrel
    await ana.says("report Big Troll rude")
    await root.commands(f"close report {(id := (await only_report(root))['id'])}")
    assert (await refusal(root, f"close report {id}")).condition == "not-found"
    await eve.says("report Ana a tell-tale")
    counts = []
    for days in (29, 2, 58, 2):
        await days_pass(hall, days)
        counts.append((len(await listed(root)), len(await listed(root, "closed"))))
    assert counts == [(1, 1), (1, 0), (1, 0), (0, 0)]
    assert await hall.naming("stink") == set()
