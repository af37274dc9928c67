"""Who may hold and enter a tournament, how one is named, and what is left of someone who is erased."""

import pytest

from arbiter.lobby.announcements import DELAY_SECONDS
from arbiter.tournaments import limits
from arbiter.tournaments.director import SWEEP_SECONDS
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.room_notes import tournament_room
from tests.arbiter.refusals import refused_as
from tests.arbiter.stage import ADMIN, GUEST
from tests.arbiter.tournaments.evening import entered, started

CUP = "knockout chess 5+3"


async def listed(person):
    return [one["id"] for one in (await person.commands("tournaments")).data["tournaments"]]


async def names(evening):
    return list(await evening.points())


@pytest.mark.parametrize(
    "words",
    ["join", "Join {ID}.", "join the tournament", "join friday blitz", "join https://hall.example/tournaments/{id}"],
)
async def test_joining_as_people_type_it(hall, words):
    evening = await entered(hall, f"{CUP} called Friday Blitz", "")
    await (await hall.person("ana")).says(words.format(id=evening.id, ID=evening.id.upper()))
    assert await names(evening) == ["ana"]


async def test_an_id_is_asked_for_only_where_two_tournaments_can_be_meant(hall):
    first, second = await entered(hall, CUP, "ana"), await entered(hall, CUP, "")
    [ana], ben = first.players, await hall.person("ben")
    assert [await refused_as(ben, "join"), await refused_as(ben, "standings")] == ["ambiguous", "ambiguous"]
    assert (await ana.commands("standings")).data["id"] == first.id
    assert (await ana.commands("join")).data["id"] == second.id
    assert [await refused_as(ana, "withdraw"), await refused_as(ben, "withdraw")] == ["ambiguous", "not-found"]
    await ana.commands(f"withdraw {first.id}")
    assert [await names(first), await names(second)] == [[], ["ana"]]


@pytest.mark.parametrize("which", ["{table}", "ana"])
async def test_join_still_takes_a_seat_at_a_table_whatever_a_tournament_is_called(hall, which):
    await entered(hall, f"{CUP} called Ana", "")
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says("open chess")
    await ben.says(f"join {which.format(table=ana.state.table)}")
    assert ben.state.status == "playing"


async def test_what_cannot_be_done_is_refused_and_is_not_in_can(hall):
    evening = await entered(hall, CUP, "ana")
    [ana], olga, ben, id = evening.players, evening.organiser, await hall.person("ben"), evening.id
    assert [await refused_as(ana, f"{verb} {id}") for verb in ("join", "start")] == ["illegal", "forbidden"]
    assert [await refused_as(olga, f"{verb} {id}") for verb in ("withdraw", "start")] == ["illegal", "illegal"]
    assert await refused_as(ana, "join k3x9pq1") == "not-found"
    assert (await ben.commands(f"join {id}")).data["can"] == ["withdraw"]
    can = ["join", "start", "edit tournament", "add bots", "remove player", "cancel tournament"]
    assert [one["can"] for one in (await olga.commands("my status")).data["tournaments"]] == [can]
    await evening.start()
    assert await refused_as(olga, f"join {id}") == "illegal"


async def test_standings_have_pages_and_outlast_the_tournament(hall):
    evening = await started(hall, f"{CUP} break 0", " ".join(f"p{number}" for number in range(11)))
    await evening.play_out()
    await hall.crash()
    first, second = [(await evening.players[0].commands(f"standings {page}")).data for page in (1, 2)]
    assert [(len(one["players"]), one["more"]) for one in (first, second)] == [(10, True), (1, False)]
    assert (first["status"], first["me"]["rank"], await listed(evening.organiser)) == ("finished", 1, [])


async def test_a_private_one_is_listed_only_for_its_own_people_and_is_not_announced(hall):
    eve = await hall.person("eve")
    await eve.joins("lobby")
    public, private = await entered(hall, CUP, ""), await entered(hall, f"{CUP} private", "ana ben")
    await hall.wait(DELAY_SECONDS)
    assert [note.notice.data["tournament"] for note in hall.notes(room_notes.Announce)] == [public.id]
    assert (await listed(eve), await listed(private.players[0])) == ([public.id], [private.id, public.id])
    await private.start()
    assert (await eve.commands("tables")).data["tables"] == []


async def test_guests_play_casual_tournaments_only(hall):
    casual, rated, guest = (
        await entered(hall, CUP, ""),
        await entered(hall, f"{CUP} rated", ""),
        await hall.person(GUEST),
    )
    assert (await guest.commands(f"join {casual.id}")).kind == "joined"
    assert (
        await refused_as(guest, f"join {rated.id}") == await refused_as(guest, f"tournament {CUP} rated") == "forbidden"
    )


async def test_the_organisers_block_keeps_someone_out_and_a_players_changes_no_pairing(hall):
    evening, eve = await entered(hall, CUP, "ana ben"), await hall.person("eve")
    await evening.organiser.says(f"block {eve.bare}")
    await evening.players[0].says("block ben@example.net")
    assert await refused_as(eve, f"join {evening.id}") == "forbidden"
    assert len((await evening.start()).boards) == 1


async def test_the_banned_are_withdrawn_and_the_muted_name_no_tournament(hall):
    evening, admin = await entered(hall, CUP, "ana ben"), await hall.person(ADMIN)
    await admin.says("ban ana@example.net")
    await admin.says("mute ben@example.net")
    await hall.wait(SWEEP_SECONDS)
    assert await names(evening) == ["ben"]
    assert await refused_as(evening.players[1], f"tournament {CUP} called Rude words") == "forbidden"


async def test_the_room_hears_of_each_round_and_needs_no_id(hall):
    await entered(hall, CUP, "")
    evening, eve = await entered(hall, CUP, "ana"), await hall.person("eve")
    for person, words in ((eve, "join"), (evening.organiser, "start"), (eve, "good luck"), (eve, "standings")):
        await person.joins(room := tournament_room(evening.id))
        await person.says_in(room, words)
    assert hall.notes(room_notes.Tell)[-1].notice.data["id"] == evening.id
    assert [note.text for note in hall.notes(room_notes.Talk)] == ["good luck"]
    await eve.says("resign")
    announced = [note.notice.kind for note in hall.notes(room_notes.Announce)]
    assert announced == ["tournament-started", "round", "tournament-ended"]
    await eve.joins("tournament-k3x9pq1")
    assert [note.room for note in hall.notes(room_notes.Deny)] == ["tournament-k3x9pq1"]


@pytest.mark.parametrize(
    ("limit", "makers", "spared"),
    [
        ("OF_AN_ORGANISER", ["ana"] * 3, "ben"),
        ("OF_A_GUEST", [GUEST] * 3, "ben"),
        ("OF_A_GROUP", [f"{name}{GUEST}" for name in "abc"], "ben"),
        ("OF_VISITORS", ["a@a.example", "b@b.example", "c@c.example"], "ben@hall.example"),
        ("IN_ALL", ["a@hall.example", "b@b.example", "c@hall.example"], None),
    ],
)
async def test_tournaments_are_limited_in_number(strict_hall, monkeypatch, limit, makers, spared):
    monkeypatch.setattr(limits, limit, 2)
    *first, last = [await strict_hall.person(name) for name in makers]
    for maker in first:
        await maker.commands(f"tournament {CUP}")
    assert await refused_as(last, f"tournament {CUP}") == "limited"
    if spared:
        assert (await (await strict_hall.person(spared)).commands(f"tournament {CUP}")).kind == "tournament"


async def test_entries_are_limited(strict_hall, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ENTRIES", 1)
    full, other = await entered(strict_hall, f"{CUP} up to 2 players", "ana ben"), await entered(strict_hall, CUP, "")
    assert await refused_as(await strict_hall.person("cat"), f"join {full.id}") == "limited"
    assert await refused_as(full.players[0], f"join {other.id}") == "limited"


async def test_a_tournament_goes_on_without_an_erased_player_and_an_erased_organiser(any_hall):
    evening = await started(any_hall, "round-robin chess 5+3 break 10 called For olga", "ana ben cat zelda")
    zelda, olga = evening.players[-1], evening.organiser
    await evening.play_round()
    for person in (zelda, olga):
        await person.commands(f"erase me {person.bare}")
    told, evening.organiser = len(zelda.stanzas), evening.players[0]
    for _ in range(2):
        await any_hall.wait(10)
        await evening.play_round()
    assert ((await evening.standings())["status"], len(zelda.stanzas)) == ("finished", told)
    assert await any_hall.naming("zelda") == await any_hall.naming("olga") == set()
