"""A tournament's standings and files over HTTP, and what its page is given."""

import asyncio
import csv
import io

import chess.pgn
import pytest
from aiohttp.test_utils import TestClient, TestServer
from pokerkit import HandHistory

from components.web import exports
from components.web.service import application
from components.web.tournaments import routes, snapshot
from components.web.tournaments.shared_reads import SharedReads
from tests.arbiter.stage import play, staged
from tests.arbiter.tournaments.evening import entered, started


@pytest.fixture
async def site(database_url, monkeypatch):
    monkeypatch.setattr(exports, "PAGE", 2)
    monkeypatch.setattr(routes, "SNAPSHOT_KEPT_FOR", 0)
    async with staged(database_url) as hall, TestClient(TestServer(application(hall.settings, hall.database))) as web:
        yield hall, web


async def json_at(web, path):
    return await (await web.get(path)).json()


def games_in(text):
    file = io.StringIO(text)
    return [game.headers for game in iter(lambda: chess.pgn.read_game(file), None)]


@pytest.mark.parametrize("small", [routes.SMALL, 0], ids=["in a thread", "in the worker"])
async def test_the_standings_are_current_and_in_order_of_rank(site, monkeypatch, small):
    hall, web = site
    monkeypatch.setattr(routes, "SMALL", small)
    evening = await entered(hall, "round-robin chess 5+3 break 0", "ana ben cat")
    assert (await json_at(web, f"/tournaments/{evening.id}.json"))["status"] == "waiting"
    await (await evening.start()).play_out()
    found = await json_at(web, f"/tournaments/{evening.id.upper()}.json")
    assert (found["status"], [(one["rank"], one["jid"][:3], one["points"]) for one in found["players"]]) == (
        "finished",
        [(1, "ana", 2), (2, "ben", 1), (3, "cat", 0)],
    )


async def test_the_files_have_each_finished_game_under_its_event_and_round(site):
    hall, web = site
    name = 'Zoë\'s "Blitz" \\ night'
    evening = await started(hall, f"round-robin chess 5+3 break 0 private called {name}")
    await evening.play_round()
    await evening.play_round()
    games = games_in(await (await web.get(f"/tournaments/{evening.id}.pgn")).text())
    assert [(game["Event"], game["Round"]) for game in games] == [(name, round) for round in "1122"]
    trf = await (await web.get(f"/tournaments/{evening.id}.trf")).text()
    assert {line[14:17] for line in trf.splitlines() if line.startswith("001")} == {"ana", "ben", "cat", "dan"}


async def test_a_game_names_who_went_berserk_and_has_both_its_result_and_the_corrected_one(site):
    hall, web = site
    arena = await started(hall, "arena 10 chess 5+3", "ana ben")
    [(white, black)] = arena.boards
    await black.says("berserk")
    await play(white, black, "e4 e5 resign")
    for written in (None, "1-0", "1/2-1/2", "+/-", "0-0"):
        if written:
            await arena.organiser.commands(f"correct result {white.state.table} {written}")
        game = chess.pgn.read_game(io.StringIO(await (await web.get(f"/tournaments/{arena.id}.pgn")).text()))
        tags = [game.headers.get(name) for name in ("Result", "CorrectedResult", "WhiteBerserk", "BlackBerserk")]
        assert tags == ["0-1", written, None, "true"]
        assert (f"to {written}." in " ".join(game.end().comments), game.end().clock()) == (bool(written), 150)


async def test_a_freezeouts_file_has_the_hands_of_every_table_and_no_hidden_card(site):
    hall, web = site
    evening = await started(hall, "freezeout 100 poker holdem heads-up called Deep stack")
    folds = 0
    for _ in range(8):
        await hall.wait(3)
        for player in [one for one in evening.players if one.states and one.state.my_turn]:
            await player.acts("fold")
            folds += 1
    hands = list(HandHistory.load_all(io.BytesIO(await (await web.get(f"/tournaments/{evening.id}.phhs")).read())))
    assert len(hands) == folds > 2 * exports.PAGE
    assert {(hand.event, *hand.actions[:2]) for hand in hands} == {("Deep stack", "d dh p1 ????", "d dh p2 ????")}
    assert {hand.table for hand in hands} == {one.state.table for one in evening.players}


async def test_no_name_becomes_a_formula_in_a_spreadsheet(site):
    hall, web = site
    evening = await started(hall, "round-robin chess 5+3 break 0", "=1+1 a;-2+3,b zoë")
    await evening.play_out()
    data = await (await web.get(f"/tournaments/{evening.id}.csv")).read()
    assert data.startswith(b"\xef\xbb\xbfrank,player,")
    assert data.endswith(b"\r\n")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    players = ["'=1+1@example.net", "a;'-2+3,b@example.net", "zoë@example.net"]
    assert [(row["player"], row["points"]) for row in rows] == list(zip(players, "210", strict=True))
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(data.decode()), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []


async def test_a_wrong_address_says_what_to_ask_for(site):
    hall, web = site
    id = (await entered(hall, "knockout chess 5+3", "")).id
    wrong = await web.get(f"/tournaments/{id}.trf")
    assert (wrong.status, "pgn, csv, json" in await wrong.text()) == (404, True)
    statuses = {"/tournaments": 200, f"/tournaments/{id}": 200, "/tournaments/nowhere1": 404}
    statuses |= {"/tournaments/nowhere1.json": 404, f"/archive/tournaments/{id}?page=x": 400}
    assert {path: (await web.get(path)).status for path in statuses} == statuses


async def test_a_page_of_the_standings_is_the_visitors_own_unless_another_is_asked_for(site, monkeypatch):
    hall, web = site
    monkeypatch.setattr(snapshot, "PAGE", 2)
    monkeypatch.setattr(snapshot, "WHOLE_FIELD", 2)
    evening = await started(hall, "knockout chess 5+3 break 0")
    await evening.play_out()
    path = f"/archive/tournaments/{evening.id}?player=dan@example.net"
    own, top = await json_at(web, path), await json_at(web, f"{path}&page=1&round=1")
    assert (own["standings"]["page"], own["standings"]["more"], own["boards"]["round"]) == (2, False, 2)
    assert [one["jid"][:3] for one in top["standings"]["players"]] == ["ana", "ben"]
    assert [(line["outcome"], line["opponent"]["row"]) for line in top["own"]["sheet"]] == [("loss", 1)]
    bracket = [[(side["jid"][:3], side["won"]) for side in match["sides"]] for match in top["bracket"]]
    assert bracket == [
        [("ana", True), ("dan", False)],
        [("ben", True), ("cat", False)],
        [("ana", True), ("ben", False)],
    ]


async def test_only_public_tournaments_that_were_played_out_are_listed_as_finished(site):
    hall, web = site
    for words in ("called Open", "private called Secret"):
        await (await started(hall, f"knockout chess 5+3 {words}", "ana ben")).play_out()
    await entered(hall, "knockout chess 5+3 called Later", "")
    assert [one["name"] for one in (await json_at(web, "/archive/tournaments"))["tournaments"]] == ["Open"]


async def test_a_crowd_shares_reads_and_none_gets_one_that_began_before_they_asked():
    reads, has_begun, may_end = [], asyncio.Event(), asyncio.Event()

    async def read(key):
        reads.append(key)
        number = len(reads)
        has_begun.set()
        await may_end.wait()
        return number

    shared = SharedReads(read)
    first = asyncio.create_task(shared.get("k"))
    await has_begun.wait()
    crowd = asyncio.gather(*(shared.get("k") for _ in range(2000)))
    await asyncio.sleep(0)
    may_end.set()
    assert (await first, set(await crowd)) == (1, {2})
