"""The records behind the browser's pages, on games that an arbiter has stored."""

from tests.arbiter.stage import ADMIN, play


async def read(web, path):
    response = await web.get(f"/archive/{path}")
    assert response.status == 200, await response.text()
    return await response.json()


async def test_a_game_has_a_replay_only_once_it_is_over(site):
    hall, web = site
    ana, ben = await hall.pair()
    await play(ana, ben, "f3 e5 g4")
    for number in (0, 1):
        assert (await web.get(f"/archive/games/{ana.state.table}/{number}")).status == 404
    await ben.says("Qh4")
    replay = await read(web, f"games/{ana.state.table}/1")
    assert [frame["view"]["last"] for frame in replay["frames"]] == [None, "f2f3", "e7e5", "g2g4", "d8h4"]
    assert replay == await read(web, f"games/{ana.state.table}/0")


async def test_a_replay_tells_namesakes_apart_by_their_addresses(site):
    hall, web = site
    white, black = await hall.pair(names=("ana@example.net", "ana@example.com"))
    await play(white, black, "f3 e5 g4 Qh4")
    frames = (await read(web, f"games/{white.state.table}/1"))["frames"]
    assert [frame["news"][0].split()[0] for frame in frames[1:3]] == [white.bare, black.bare]


async def test_a_replay_holds_no_card_that_was_discarded_or_never_shown(site):
    hall, web = site
    players = await hall.pair("poker single-draw")
    hidden = [card for player in players for card in player.state.view["hole"]]
    for words in ("call", "check", "discard 1 2", "pat", "fold"):
        await next(player for player in players if player.state.my_turn).says(words)
    text = await (await web.get(f"/archive/games/{players[0].state.table}/1")).text()
    assert '"discard"' in text
    assert [card for card in hidden if f'{card}"' in text or f":{card}:" in text] == []


async def test_a_rated_game_reaches_the_players_page_and_the_leaderboard(site):
    hall, web = site
    ana, ben = await hall.pair("chess 5+3 white rated")
    await play(ana, ben, "f3 e5 g4 Qh4")
    page, board = await read(web, f"players/{ben.bare}"), await read(web, "leaders")
    (rating,) = page["ratings"]
    assert rating["course"] == [1500, rating["rating"]]
    assert [(game["table"], game["score"]) for game in page["games"]] == [(ben.state.table, 1)]
    assert (board["pool"], [row["jid"] for row in board["players"]]) == ("chess blitz", [ben.bare, ana.bare])
    assert (await read(web, "leaders?bots"))["players"] == []
    await (await hall.person(ADMIN)).says(f"ban {ben.bare} 7d engine")
    assert [(row["rank"], row["jid"]) for row in (await read(web, "leaders"))["players"]] == [(1, ana.bare)]


async def test_a_variant_has_a_leaderboard_of_its_own_after_those_of_the_speeds(site):
    hall, web = site
    await hall.rated("old", 1200)
    ana, ben = await hall.pair("chess atomic white rated")
    await play(ana, ben, "Nf3 a6 Ne5 a5 Nxf7")
    assert [one["pool"] for one in (await read(web, f"players/{ana.bare}"))["ratings"]] == ["chess atomic"]
    assert (await read(web, "leaders"))["pools"] == ["chess blitz", "chess atomic"]
    assert [row["jid"] for row in (await read(web, "leaders?pool=chess+atomic"))["players"]] == [ana.bare, ben.bare]


async def test_a_replay_has_the_clocks_after_each_move_and_what_the_game_did_to_the_ratings(site):
    hall, web = site
    ana, ben = await hall.pair("chess 1+0 white rated")
    await play(ana, ben, "f3 e5")
    await hall.wait(20)
    await ana.says("g4")
    await hall.wait(65)
    replay = await read(web, f"games/{ana.state.table}/1")
    seconds = [[round(ms / 1000) for ms in frame["clocks"]] for frame in replay["frames"]]
    assert (replay["clock"], seconds) == ("1+0", [[60, 60], [60, 60], [60, 60], [40, 60], [40, 0]])
    won = ana.state.view["ratings"][0] - 1500
    assert replay["ratings"] == [{"before": 1500, "change": won}, {"before": 1500, "change": -won}]


async def test_a_casual_game_without_a_clock_has_neither_ratings_nor_clocks(site):
    hall, web = site
    ana, ben = await hall.pair("chess untimed white")
    await play(ana, ben, "f3 e5 g4 Qh4")
    replay = await read(web, f"games/{ana.state.table}/1")
    assert (replay["ratings"], replay["frames"][-1]["clocks"]) == ([None, None], None)
    assert [(await read(web, f"players/{jid}"))["known"] for jid in (ana.bare, "nobody@example.net")] == [True, False]


async def test_a_private_table_is_found_only_by_its_id(site):
    hall, web = site
    ana, ben = await hall.pair("chess white private")
    await play(ana, ben, "f3 e5 g4 Qh4")
    assert (await read(web, f"players/{ben.bare}"))["games"] == []
    assert (await read(web, f"games/{ben.state.table}/1"))["players"] == [ana.bare, ben.bare]


async def test_a_wrong_request_says_what_is_wrong(site):
    _, web = site
    for path, advice in {"leaders?page=0": "from 1", "players/ana": "in full", "games/nowhere2/1": "no such"}.items():
        response = await web.get(f"/archive/{path}")
        assert response.status in (400, 404)
        assert advice in await response.text()


async def test_the_names_of_a_few_guests_can_be_asked_for(site):
    hall, web = site
    named, nameless = await hall.guests(2)
    await named.says("my name Mia")
    assert await read(web, f"names?jid={named.bare}&jid={nameless.bare}&jid=%00") == {named.bare: "Mia (guest)"}
    assert (await web.get("/archive/names", params=[("jid", named.bare)] * 51)).status == 400
