"""`fair play`: what it marks, what it leaves unmarked, and the reviews that it asks for."""

from functools import cache, partial
from random import Random

import chess
import pytest

from arbiter.fair_play import chip_flow, engine_use, move_times
from components.runtime.db import reviews
from tests.arbiter.card_room import PAUSE, first_button, play_hand, seated, stack_the_deck
from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.moderating import admin_of
from tests.arbiter.refusals import refusal
from tests.arbiter.stage import FOOLS_MATE, play
from tests.games.chess.review.made_reviews import made_review
from tests.reviewing import Reviewing


@cache
def moves():
    board, random = chess.Board(), Random(1)
    return [board.san_and_push(random.choice(sorted(board.legal_moves, key=str))) for _ in range(36)]


def read_in_process(hall):
    """Spares a test the start of the worker's process."""
    hall.hall.worker.run = hall.database.browse


async def long_game(hall, winner, loser, plies=20, seconds=None):
    players = await hall.pair("chess 15+10 rated white", (winner, loser))
    for number, move in enumerate(moves()[:plies]):
        if seconds:
            await hall.wait(seconds(number))
        await players[number % 2].says(move)
    await players[1].says("resign")


async def evidence(admin, words):
    data = (await admin.commands(f"fair play {words}")).data
    return data["marks"], {section["key"]: section for section in data["sections"]}


async def test_an_engines_games_are_marked_once_their_reviews_are_in_and_stand_beside_others(hall, monkeypatch):
    read_in_process(hall)
    admin, reviewing = await admin_of(hall), Reviewing(hall, monkeypatch)

    async def analyse(game, record, niceness):
        return made_review([0.9 if player.startswith("eve") else 0.4 for player in record.players])

    reviewing.analyse = analyse
    for number in range(11):
        await long_game(hall, "eve", f"victim{number}")
    await play(*await hall.pair("chess 15+10 rated white", ("ana", "eve")), FOOLS_MATE)
    marks, found = await evidence(admin, "eve@example.net")
    assert (marks, {game["state"] for game in found["engine"]["games"]}) == ([], {"no-process"})

    await reviewing.beat()
    monkeypatch.setattr(engine_use, "PLAYERS_ROOM", reviews.MOST_WAITING - 9)
    assert (await evidence(admin, "eve@example.net"))[1]["engine"]["waiting"] == 10
    assert len(await reviewing.statuses()) == 9
    await reviewing.drain()
    assert (await evidence(admin, "eve@example.net"))[0] == []
    await reviewing.drain()
    marks, found = await evidence(admin, "eve@example.net")
    assert marks == ["engine"]
    assert [row["of"] for row in found["engine"]["rows"]] == ["account", *["yardstick"] * 3]
    assert (await evidence(admin, "victim5@example.net"))[0] == []
    [earliest] = (await evidence(admin, "eve@example.net 2"))[1]["engine"]["games"]
    assert earliest["opponent"] == "victim0@example.net"

    peers = ["p0", "p1", "p2", "p3"]
    for number in range(8):
        await long_game(hall, peers[number % 4], peers[number % 4 - 1])
        table = (await hall.person(peers[number % 4])).state.table
        await hall.database.run(partial(reviews.enqueue, key=reviews.Key(table, 1), origin="log"))
    for name in ("eve", *peers):
        await hall.rated(name, 2400, "chess rapid")
    await reviewing.drain()
    own, others, *_ = (await evidence(admin, "eve@example.net"))[1]["engine"]["rows"]
    assert (own["games"], own["agreement"]) == (10, 90)
    assert (others["of"], others["games"], others["agreement"]) == ("peers", 16, 40)
    said = await admin.says("fair play eve@example.net")
    assert "no verdict" in said
    assert "It cannot see" in said


async def test_even_times_and_games_that_go_one_way_are_marked(hall):
    read_in_process(hall)
    admin, random = await admin_of(hall), Random(2)
    for _ in range(5):
        await long_game(hall, "eve", "ana", 36, lambda ply: random.choice((2, 4, 10, 25)) if ply % 2 else 5)
    assert (await evidence(admin, "eve@example.net"))[0] == ["times"]
    marks, found = await evidence(admin, "ana@example.net")
    [met] = found["opponents"]["findings"]
    assert (marks, met["jid"], met["losses"], met["short"]) == ([], "eve@example.net", 5, 0)
    assert found["times"]["findings"][0]["games"] == 5

    for _ in range(5):
        await play(*await hall.pair("chess 5+3 rated white", ("ben", "cat")), FOOLS_MATE)
    assert (await evidence(admin, "cat@example.net"))[0] == ["opponents"]
    assert (await refusal(admin, "fair play nobody@example.net")).condition == "not-found"
    for words in ("example.net", "eve@example.net soon"):
        assert (await refusal(admin, f"fair play {words}")).condition == "malformed"


async def test_chips_that_flow_one_way_are_marked_in_a_cluster(database_url, monkeypatch):
    async with troupe(database_url) as hall:
        admin = await admin_of(hall)
        stack_the_deck(monkeypatch, eve="As Ad", ana="7c 2d")

        async def lose_a_stack(game):
            people = await seated(hall, game, "eve ana")
            await play_hand(people, eve="all in", ana="all in")
            for person in people:
                await person.says("stand")
            await hall.wait(PAUSE)

        await lose_a_stack("poker heads-up")
        marks, found = await evidence(admin, "eve@example.net")
        [flow] = found["chips"]["findings"]
        assert (marks, flow["jid"], flow["lost"], flow["buy_ins"]) == ([], "ana@example.net", 0, 1)
        await lose_a_stack("poker heads-up")
        await lose_a_stack("poker sng heads-up")
        marks, found = await evidence(admin, "ana@example.net")
        assert (marks, found["chips"]["findings"][0]["buy_ins"]) == (["chips"], -3)

        stack_the_deck(monkeypatch, ana="As Ad", eve="7c 2d")
        await lose_a_stack("poker heads-up")
        assert (await evidence(admin, "ana@example.net"))[0] == []


async def test_other_peoples_hands_at_a_table_do_not_use_up_the_hands_that_are_read(hall, monkeypatch):
    read_in_process(hall)
    monkeypatch.setattr(chip_flow, "MOST_DEALS", 2)
    admin = await admin_of(hall)
    stack_the_deck(monkeypatch, eve="As Ad", ana="7c 2d", ben="Ks Kd", cat="Qs Qd")
    people = await seated(hall, "poker heads-up", "eve ana")
    await play_hand(people, eve="all in", ana="all in")
    for person in people:
        await person.says("stand")

    first_button(monkeypatch, 0)
    people = await seated(hall, "poker 3max", "ben cat eve")
    await play_hand(people)
    await hall.wait(PAUSE)
    assert len(people[0].state.view["order"]) == 3
    await play_hand(people)
    [flow] = (await evidence(admin, "eve@example.net"))[1]["chips"]["findings"]
    assert (flow["jid"], flow["buy_ins"]) == ("ana@example.net", 1)


@pytest.mark.parametrize(
    ("seconds", "percent"),
    [([0] * 8 + [4, 5, 6] * 3 + [60], 90), ([1, 4, 16] * 6, 30), ([0.5] * 40, None), ([5] * 17, None)],
)
def test_evenness_leaves_out_the_opening_and_says_nothing_of_fast_or_short_games(seconds, percent):
    assert move_times.evenness(seconds) == pytest.approx(percent)
