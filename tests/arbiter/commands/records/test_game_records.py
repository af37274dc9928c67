"""`moves`, `fen` and `pgn`, during a game and after it, and `help` for a game."""

import io

import chess.pgn
import pytest

from tablehall import Refusal, game_names, load_game
from tests.arbiter.stage import FOOLS_MATE, play


def moves_and_result(notice):
    game = chess.pgn.read_game(io.StringIO(notice.data["record"]))
    return [move.uci() for move in game.mainline_moves()], game.headers["Result"], game.headers["Termination"]


async def test_a_running_game_of_chess_is_given_as_it_stands_after_a_takeback(hall):
    ana, ben = await hall.pair()
    assert await ana.says("moves") == "Nothing has been played yet."
    await play(ana, ben, "e4 e5 d4")
    await play(ana, ben, "takeback accept Nf3")
    assert await ben.says("moves") == "1. e4 e5 2. Nf3"
    assert await ben.says("fen") == ana.state.view["fen"]
    for words in ("pgn", "export"):
        assert moves_and_result(await ana.commands(words)) == (["e2e4", "e7e5", "g1f3"], "*", "unterminated")
    assert await (await hall.person("sam")).says(f"moves {ana.state.table}") == "1. e4 e5 2. Nf3"
    await ben.says("style words")
    assert (await ben.says("moves")).endswith("ana played knight to f3.")


async def test_in_a_rematch_export_has_the_finished_game_and_pgn_the_one_in_play(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, f"{FOOLS_MATE} rematch accept")
    await ben.says("d4")
    exported = await ana.commands("export")
    assert (exported.data["record"].count("[Event"), moves_and_result(exported)[1]) == (1, "0-1")
    assert f'"pgn {ana.state.table}"' in exported.text
    assert moves_and_result(await ana.commands("pgn"))[:2] == (["d2d4"], "*")


async def test_the_last_game_is_found_after_its_table_has_left_memory(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, FOOLS_MATE)
    await hall.wait(3600)
    assert await ana.says("moves") == "1. f3 e5 2. g4 Qh4#"


async def test_a_hand_in_play_is_told_without_anyones_cards(hall):
    mover, other = sorted(await hall.pair("poker"), key=lambda player: not player.state.my_turn)
    await mover.says("style letters")
    await mover.says("raise 6")
    told = await mover.says("moves")
    assert "raises to 6" in told
    assert not [card for one in (mover, other) for card in one.state.view["hole"] if card in told]
    for words in ("fen", "pgn", "export"):
        with pytest.raises(Refusal) as refused:
            await mover.commands(words)
        assert refused.value.condition == "not-found"


@pytest.mark.parametrize("words", ["moves", "fen", "pgn"])
async def test_a_plug_in_keeps_an_action_with_the_name_of_a_newer_command(hall, monkeypatch, words):
    ana = await hall.person("ana")
    await ana.says("play blocks")
    position, action = hall.hall.tables.own(ana.state.table).play.position, ana.state.view["legal"][0]
    monkeypatch.setattr(load_game("blocks"), "recognises", words.__eq__)
    monkeypatch.setattr(type(position), "read", lambda *_, **__: action)
    await ana.says(words)
    assert ana.state.seq == 2


@pytest.mark.parametrize("name", game_names())
async def test_help_explains_any_installed_game(hall, name):
    answer = await (await hall.person("ana")).says(f"Help {name}")
    assert f'"seek {load_game(name).example}"' in answer
    assert load_game(name).how_to_play() in answer
