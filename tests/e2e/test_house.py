"""Playing the house bots."""

import asyncio

import chess

from tests.lab.hall import HOUSE
from tests.lab.programs import require
from tests.lab.tables import passive, ply, types


async def plays_chess(person, moves):
    for _ in range(moves):
        state = await person.sees(my_turn=True)
        await types(person, next(iter(chess.Board(state.view["fen"]).legal_moves)).uci())
    return await person.sees(my_turn=True)


async def test_the_house_plays_chess_at_several_tables_at_once(ana, ben):
    ana.says("play chess white")
    ben.says("play chess black")
    hers, his = await asyncio.gather(plays_chess(ana, 2), plays_chess(ben, 1))
    assert (hers.view["players"], ply(hers)) == ([ana.bare, HOUSE], 4)
    assert (his.view["players"], ply(his)) == ([HOUSE, ben.bare], 3)


async def test_at_level_8_the_house_finds_a_mate_that_needs_a_sacrifice(ana):
    require("stockfish", "/usr/games")
    ana.says("play chess level 8 black from r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1")
    state = await ana.sees(my_turn=True)
    assert (state.view["level"], state.view["last"]) == (8, "d5d8")
    assert "level 8" in state.view["title"]


async def test_the_house_declines_a_draw(ben):
    ben.says("play chess white")
    await plays_chess(ben, 1)
    await types(ben, "draw")
    await ben.sees(lambda state: "offer" not in state.view, status="playing")


async def test_the_house_plays_poker_hand_after_hand(ben):
    ben.says("play poker fast mixed")
    while (state := await ben.sees(my_turn=True)).view["hand"] < 3:
        await types(ben, "fold" if "call" in state.view["legal"] else passive(state))
    assert HOUSE in state.view["players"]
    assert state.view["house"] == ["mixed"]


async def test_a_house_that_was_killed_finds_its_game_again(lab, ana):
    ana.says("play chess white")
    await ana.sees(my_turn=True)
    lab.kill("house")
    await types(ana, "e4")
    await lab.start("house")
    assert ply(await ana.sees(my_turn=True)) == 2
