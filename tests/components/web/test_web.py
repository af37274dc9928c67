"""The web service, on games that an arbiter has stored."""

import io

import chess.pgn
from pokerkit import HandHistory
from yarl import URL

from tests.arbiter.stage import play


async def test_a_game_is_exported_only_once_it_is_over(site):
    hall, web = site
    ana, ben = await hall.pair()
    await play(ana, ben, "f3 e5 g4")
    assert await (await web.get(f"/games/{ana.state.table}.pgn")).text() == ""
    await ben.says("Qh4")
    game = chess.pgn.read_game(io.StringIO(await (await web.get(f"/games/{ana.state.table}.pgn")).text()))
    assert (game.headers["White"], game.headers["Result"], game.end().ply()) == (ana.bare, "0-1", 4)


async def test_more_hands_than_a_page_are_exported_with_no_unshown_card(site):
    hall, web = site
    ana, ben = await hall.pair("poker")
    for _ in range(25):
        await (ana if ana.state.my_turn else ben).says("fold")
        await hall.wait(3)
    hands = list(HandHistory.load_all(io.BytesIO(await (await web.get(f"/games/{ana.state.table}.phhs")).read())))
    assert [hand.actions for hand in hands] == [["d dh p1 ????", "d dh p2 ????", "p2 f"]] * 25


async def test_a_wrong_address_says_what_to_ask_for(site):
    hall, web = site
    ana, _ = await hall.pair()
    wrong = await web.get(f"/games/{ana.state.table}.phhs")
    assert (wrong.status, (await web.get("/games/nowhere2.pgn")).status) == (404, 404)
    assert f"/games/{ana.state.table}.pgn" in await wrong.text()


async def test_the_front_page_says_how_to_connect(site):
    _, web = site
    assert "play@arbiter.hall.example" in await (await web.get("/")).text()


async def test_the_page_has_the_status_404_where_there_is_nothing_to_show(site):
    hall, web = site
    ana, ben = await hall.pair()
    await play(ana, ben, "f3 e5 g4 Qh4")
    table, page = ana.state.table, await (await web.get("/")).text()
    found = ["/leaderboards", f"/tables/{table.upper()}", f"/games/{table}", f"/games/{table}/1"]
    found += [f"/players/{ana.bare}/profile"]
    unknown = ["/nowhere", "/tables/", "/tables/nowhere2", "/games/nowhere2", f"/games/{table}/2", "/%", "/tables/%zz"]
    unknown += [f"/games/{table}/{'9' * 30}", "/players/nobody@example.net/profile", "/players/%E0%A4%A/profile"]
    unknown += ["/players/%00/profile", "/players/%ff@example.net/profile"]
    for path in found + unknown:
        response = await web.get(URL(path, encoded=True))
        assert (response.status, await response.text()) == (200 if path in found else 404, page), path


async def test_a_program_that_asks_for_what_is_not_there_gets_no_page(site):
    _, web = site
    for path in ("/archive/nothing", "/pictures/1.png", "/static/a/b", "/games/nowhere2.pgn", "/players/ana.txt"):
        response = await web.get(path)
        assert (response.status, response.content_type) == (404, "text/plain"), path
    assert (await web.post("/nowhere")).content_type == "text/plain"
